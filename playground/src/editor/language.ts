// Prolog's tokens, for colour and indentation. The engine's reader decides what is right.

import { HighlightStyle, StreamLanguage, type StringStream, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";

interface State {
  /** The end of the comment or quoted text that the last line left open. */
  closer: "*/" | "'" | '"' | "`" | null;
  isInClause: boolean;
  /** Of the brackets that are open, the column of the first thing in each. */
  columns: number[];
}

const NUMBER =
  /^(?:0'(?:\\(?:x[\da-f]+\\?|[0-7]+\\?|.)|''|.)|0x[\da-f]+|0o[0-7]+|0b[01]+|\d+'[\da-z]+|\d+(?:_\d+)*(?:r\d+(?:_\d+)*|(?:\.\d+)?(?:e[+-]?\d+)?))/iu;
const VARIABLE = /^[\p{Lu}_][\p{L}\p{M}\p{N}_]*/u;
const NAME = /^\p{L}[\p{L}\p{M}\p{N}_]*/u;
const SYMBOLS = /^[-+*/\\^<>=~:.?@#&$]+/;
const ESCAPE = /^(?:x[\da-fA-F]+\\|[0-7]+\\|.)/;
const CONTROL = new Set([":-", "?-", "-->", "->", "*->", "\\+"]);
const WORD_OPERATORS = new Set(["is", "mod", "rem", "div", "xor", "in", "ins", "dynamic", "discontiguous", "table"]);
// Each open bracket is copied with the state, so a line of them must not cost its square.
const DEEPEST = 100;

function restOfEnclosed(stream: StringStream, state: State, closer: string): string {
  while (!stream.eol()) {
    if (stream.match(closer)) {
      state.closer = null;
      break;
    }
    if (stream.next() === "\\" && closer !== "*/") stream.match(ESCAPE);
  }
  return closer === "*/" ? "comment" : "string";
}

function token(stream: StringStream, state: State): string | null {
  if (state.closer) return restOfEnclosed(stream, state, state.closer);
  if (stream.eatSpace()) return null;
  if (stream.match(/^%.*/)) return "comment";
  if (stream.match("/*")) return restOfEnclosed(stream, state, (state.closer = "*/"));
  const isHead = !state.isInClause;
  state.isInClause = true;
  if (stream.match(/^\.(?=\s|%|$)/)) {
    Object.assign(state, { isInClause: false, columns: [] });
    return "keyword";
  }
  if (stream.match(/^['"`]/)) return restOfEnclosed(stream, state, (state.closer = stream.current() as "'"));
  if (stream.match(NUMBER)) return "number";
  if (stream.match(VARIABLE)) return "variableName";
  if (stream.match(NAME)) {
    if (isHead) return "heading";
    if (stream.match(/^[({]/, false)) return "propertyName";
    const isKey = stream.peek() === ":" || stream.string[stream.start - 1] === ".";
    return !isKey && WORD_OPERATORS.has(stream.current()) ? "operator" : null;
  }
  if (stream.match(SYMBOLS)) return CONTROL.has(stream.current()) ? "keyword" : "operator";
  const sign = stream.next() ?? "";
  if ("([{".includes(sign) && state.columns.length < DEEPEST) {
    state.columns.push(stream.column() + 1 + (/^ *(?=[^ %])/.exec(stream.string.slice(stream.pos))?.[0].length ?? 0));
  }
  if (")]}".includes(sign)) state.columns.pop();
  return "!;".includes(sign) ? "keyword" : "punctuation";
}

export const prolog = StreamLanguage.define<State>({
  name: "prolog",
  startState: () => ({ closer: null, isInClause: false, columns: [] }),
  token,
  indent(state, textAfter, { unit }) {
    if (state.closer) return null;
    const column = state.columns.at(-1);
    if (column === undefined) return state.isInClause ? unit : 0;
    // An if-then-else has its signs under its opening bracket.
    return /^(?:;|\*?->|\))/.test(textAfter) ? Math.max(unit, column - unit) : column;
  },
  languageData: {
    commentTokens: { line: "%", block: { open: "/*", close: "*/" } },
    closeBrackets: { brackets: ["(", "[", "{"], before: ")]}.,;|" },
    indentOnInput: /^\s*(?:;|\*?->|\))$/,
  },
});

export const colours = syntaxHighlighting(
  HighlightStyle.define([
    { tag: tags.comment, class: "token-comment" },
    { tag: tags.heading, class: "token-head" },
    { tag: tags.propertyName, class: "token-functor" },
    { tag: tags.variableName, class: "token-variable" },
    { tag: [tags.number, tags.string], class: "token-literal" },
    { tag: tags.keyword, class: "token-control" },
    { tag: tags.operator, class: "token-operator" },
  ]),
);
