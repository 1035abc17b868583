// Completing a name, and describing the one under the pointer.

import {
  type Completion,
  type CompletionContext,
  type CompletionResult,
  acceptCompletion,
  autocompletion,
  completionStatus,
  moveCompletionSelection,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import type { EditorState, Extension } from "@codemirror/state";
import { type EditorView, type Tooltip, hoverTooltip, keymap } from "@codemirror/view";
import { make } from "../dom.ts";
import { type Entry, programEntries } from "./vocabulary.ts";

export interface Vocabulary {
  programText(): string;
  library(): Promise<Entry[]>;
}

const WORD = /[\p{L}_][\p{L}\p{N}_]*/u;
const VARIABLES = /(?<![\p{L}\p{N}_])\p{Lu}[\p{L}\p{N}_]*/gu;
const LONGEST_CLAUSE = 2_000;

const isProse = (state: EditorState, at: number, side: -1 | 1): boolean =>
  ["comment", "string"].includes(syntaxTree(state).resolveInner(at, side).name);

/** A program's own definition of a name hides the library's. */
async function entriesOf(vocabulary: Vocabulary): Promise<{ own: Entry[]; library: Entry[] }> {
  const own = programEntries(vocabulary.programText());
  const names = new Set(own.map(({ name }) => name));
  return { own, library: (await vocabulary.library()).filter(({ name }) => !names.has(name)) };
}

function variablesBefore(state: EditorState, at: number): Completion[] {
  const clause =
    state
      .sliceDoc(Math.max(0, at - LONGEST_CLAUSE), at)
      .replace(/%.*/g, "")
      .split(/\.\s/)
      .at(-1) ?? "";
  return [...new Set(clause.match(VARIABLES))].map((label) => ({ label }));
}

async function complete(context: CompletionContext, vocabulary: Vocabulary): Promise<CompletionResult | null> {
  const word = context.matchBefore(WORD) ?? { from: context.pos, text: "" };
  if (isProse(context.state, context.pos, -1) || (word.text.length < 2 && !context.explicit)) return null;
  if (/^[\p{Lu}_]/u.test(word.text)) return { from: word.from, options: variablesBefore(context.state, word.from) };
  const { own, library } = await entriesOf(vocabulary);
  const option =
    (boost: number) =>
    ({ name, head, help }: Entry) => ({ label: name, detail: head.slice(name.length), help, boost });
  // The word that is being typed may be the head of a clause, and so an entry itself.
  const options = [...own.filter(({ head }) => head !== word.text).map(option(1)), ...library.map(option(0))];
  return { from: word.from, options };
}

async function describe(view: EditorView, at: number, vocabulary: Vocabulary): Promise<Tooltip | null> {
  const word = view.state.wordAt(at);
  if (!word || isProse(view.state, word.from, 1)) return null;
  const name = view.state.sliceDoc(word.from, word.to);
  const { own, library } = await entriesOf(vocabulary);
  const lines = [...own, ...library]
    .filter((entry) => entry.name === name && entry.help)
    .map(({ head, help }) => make("p", {}, make("code", {}, head), help));
  if (lines.length === 0) return null;
  return {
    pos: word.from,
    end: word.to,
    above: true,
    create: () => ({ dom: make("div", { class: "help-lines" }, ...lines) }),
  };
}

/** With no list open, Tab keeps its work of moving the focus. */
function acceptWithTab(view: EditorView): boolean {
  if (completionStatus(view.state) !== "active") return false;
  if (!selectedCompletion(view.state)) moveCompletionSelection(true)(view);
  return acceptCompletion(view);
}

export function completion(vocabulary: Vocabulary): Extension {
  const helpLine = ({ help }: Completion & { help?: string }) =>
    help ? make("span", { class: "completion-help" }, help) : null;
  return [
    autocompletion({
      override: [(context) => complete(context, vocabulary)],
      // Enter after a whole word must start a line, or run the query.
      selectOnOpen: false,
      interactionDelay: 0,
      filterStrict: true,
      icons: false,
      addToOptions: [{ render: helpLine, position: 90 }],
    }),
    hoverTooltip((view, at) => describe(view, at, vocabulary), { hoverTime: 600, hideOnChange: true }),
    keymap.of([{ key: "Tab", run: acceptWithTab }]),
  ];
}
