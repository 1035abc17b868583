import assert from "node:assert/strict";
import { test } from "node:test";
import { getIndentation, indentUnit } from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import { Variable } from "ferz";
import { prolog } from "../src/editor/language.ts";
import { libraryEntries, programEntries } from "../src/editor/vocabulary.ts";
import { boardSize, goalOf } from "../src/explain/subject.ts";
import { boardsIn } from "../src/worker/boards.ts";
import { Outbox } from "../src/worker/outbox.ts";

function tokens(text, kind) {
  const found = [];
  prolog.parser
    .parse(text)
    .iterate({ enter: ({ name, from, to }) => void (name === kind && found.push(text.slice(from, to))) });
  return found;
}

test("quotes, character codes and comments do not confuse the colours", () => {
  const text = "a(0'%, 0''', '%\\'', \"\\x41\\\") :- X =.. [b|1.5e3]. % c's\n/* d.\ne */ é(Ünï).";
  assert.deepEqual(tokens(text, "heading"), ["a", "é"]);
  assert.deepEqual(tokens(text, "number"), ["0'%", "0'''", "1.5e3"]);
  assert.deepEqual(tokens(text, "string"), ["'%\\''", '"\\x41\\"']);
  assert.deepEqual(tokens(text, "comment"), ["% c's", "/* d.", "e */"]);
  assert.deepEqual(tokens(text, "variableName"), ["X", "Ünï"]);
});

test("a rational is one number, a dict's tag is a functor, and the dot before a key ends no clause", () => {
  const text = "a(P, X) :- P = point{in: 1r3, y: _{}}, X is P.in * 2r5.\nb.";
  assert.deepEqual(tokens(text, "number"), ["1r3", "2r5"]);
  assert.deepEqual(tokens(text, "propertyName"), ["point"]);
  assert.deepEqual(tokens(text, "heading"), ["a", "b"]);
  assert.deepEqual(tokens(text, "operator"), ["=", ":", ":", "is", ".", "*"]);
});

test("each line of a clause is indented as it is usually written", () => {
  const lines = [
    "p(X) :-",
    "    (   X > 0",
    "    ->  q([a,",
    "           b]),",
    "        r",
    "    ;   s",
    "    ).",
    "t.",
  ];
  const state = EditorState.create({ doc: lines.join("\n"), extensions: [prolog, indentUnit.of("    ")] });
  assert.deepEqual(
    lines.map((_, index) => getIndentation(state, state.doc.line(index + 1).from)),
    lines.map((line) => line.search(/\S/)),
  );
});

test("help lines come from the library's list and from a program's comments", () => {
  assert.deepEqual(libraryEntries("listing(:What): Show it (all): now.\n#=(?A, ?B): Equal.\nblanks//: Layout.\n"), [
    { name: "listing", head: "listing(:What)", help: "Show it (all): now." },
    { name: "blanks", head: "blanks//", help: "Layout." },
  ]);
  assert.deepEqual(programEntries("% Far away.\n\n% p(+In)\n% Does it.\np(1).\np(2).\nq(f(X), Y) :-\n    r(X, Y).\n"), [
    { name: "p", head: "p(+In)", help: "Does it." },
    { name: "q", head: "q(f(X), Y)", help: "" },
  ]);
});

test("only a list of rows is a board", () => {
  const cyclic = [1];
  cyclic.push(cyclic);
  const values = {
    A: [2, new Variable(), 1],
    B: [[1], [1, 1]],
    C: [1, 3],
    D: [],
    E: [1.5, 1],
    F: "a",
    G: cyclic,
    _H: [1],
  };
  assert.deepEqual(boardsIn(values), [[2, null, 1], [1], [1, 1]]);
});

test("only queens(N, Qs) with place_queen has the board's story", () => {
  assert.equal(goalOf(" ?- X = 'a.' .\n"), "X = 'a.'");
  const queries = ["?- queens( 5 , Board ).", "queens(N, Qs).", "queens(4, [2|_]).", "queens(4, Qs), fail."];
  assert.deepEqual(
    queries.map((query) => boardSize("place_queen(_, _, _, _).", query)),
    [5, null, null, null],
  );
  assert.equal(boardSize("queens(_, _).", queries[0]), null);
});

test("a flood waits for the page, and every character is either sent or counted", () => {
  const batches = [];
  const outbox = new Outbox((reports) => batches.push(reports));
  const lines = Array.from({ length: 100_000 }, (_, index) => `${index}\n`);
  for (const line of lines) outbox.write(line, false);
  assert.equal(batches.length, 1);
  outbox.acknowledge();
  const [[first], [rest, overflow, ...others]] = batches;
  assert.equal(first.text + rest.text, lines.slice(0, 5000).join(""));
  assert.match(overflow.tail, /^99989\n[^]*\n99999\n$/);
  assert.equal(first.text.length + rest.text.length + overflow.omitted + overflow.tail.length, lines.join("").length);
  assert.deepEqual(others, []);
});
