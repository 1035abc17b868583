// The lesson: from attack/2 to the diagonals. In its prose, backticks mark code.

import indexed from "../../examples/lesson/indexed.pl";
import named from "../../examples/lesson/named.pl";
import { QUEENS, QUEENS_BY_CONSTRAINTS, QUEENS_BY_TESTING, bundled } from "../examples.ts";
import type { Program } from "../work/program.ts";

export interface Trial {
  task: string;
  /** What to notice. It is shown once the trial has been made. */
  result: string;
  query: string;
  edit?: { before: string; after: string };
  /** The step of the explanation to open, in place of running the query. */
  step?: number;
}

export interface LessonPage {
  title: string;
  program: Program;
  /** The passage that the page is about. */
  passage: string;
  paragraphs: string[];
  trials: Trial[];
}

const CLAIM = "place_queen(Row, [Row|_], [Row|_], [Row|_]).";
const MOVE = "place_queen(Row, [_|Columns], [_|Ups], [_|Downs]) :-\n    place_queen(Row, Columns, Ups, Downs).";

export const PAGES: LessonPage[] = [
  {
    title: "Test each pair",
    program: { ...QUEENS_BY_TESTING, query: "queens(6, Qs)." },
    passage: "(   Row is Other + Distance\n    ;   Row is Other - Distance\n    )",
    paragraphs: [
      "No two queens may share a row, a column or a diagonal. An answer lists the row of the queen in each column.",
      "This program hands out each row once, so only the diagonals need a test. `attack/2` compares a new queen with every one that is placed: are they as many rows apart as columns?",
    ],
    trials: [
      {
        task: "Ask for six queens.",
        query: "queens(6, Qs).",
        result: "Press Next for the others. There are four in all.",
      },
      {
        task: "Take out the line with `Other - Distance`. Which boards get through?",
        edit: { before: "Row is Other + Distance\n    ;   Row is Other - Distance", after: "Row is Other + Distance" },
        query: "queens(6, Qs).",
        result:
          "Red lines join the queens that attack each other. They all slope the same way: each equation guards one direction.",
      },
    ],
  },
  {
    title: "Name the diagonals",
    program: bundled("named.pl", named, "queens(6, Qs)."),
    passage: "Up is Row + Column,\n    \\+ member(Up, Ups),\n    Down is Row - Column,\n    \\+ member(Down, Downs)",
    paragraphs: [
      "`Distance` is a difference of columns. Move each queen’s numbers to one side, and `attack/2` turns out to ask whether two queens have the same `Row + Column`, or the same `Row - Column`.",
      "Those two numbers are the names of a square’s diagonals. So we need not compare queens at all. It is enough to remember which names are taken.",
    ],
    trials: [
      {
        task: "Which squares of a board of four have the sum 5?",
        query: "findall(Row-Column, (between(1, 4, Row), between(1, 4, Column), Row + Column =:= 5), Squares).",
        result: "They run from corner to corner: one diagonal, and one number.",
      },
      {
        task: "Forget the sums: pass on `Ups` in place of `[Up|Ups]`.",
        edit: { before: "[Up|Ups], [Down|Downs]", after: "Ups, [Down|Downs]" },
        query: "queens(6, Qs).",
        result:
          "The test is still there, but it finds an empty list. Queens now share the diagonals that rise to the right.",
      },
    ],
  },
  {
    title: "Claim a variable",
    program: bundled("indexed.pl", indexed, "queens(6, Qs)."),
    passage:
      "Up is Column + Row - 1,\n    nth1(Up, Ups, Row),\n    Down is Column - Row + Size,\n    nth1(Down, Downs, Row)",
    paragraphs: [
      "An unbound variable unifies with anything, but only once. So one unification both checks that a cell is free and takes it. `nth1(Column, Columns, Row)` has been claiming columns in this way all along.",
      "Treat the diagonals alike. Shift their names to start at 1, and use them as positions in two more lists of variables. The tests with `\\+` are gone.",
    ],
    trials: [
      {
        task: "Let queen 1 claim the third diagonal.",
        query: "length(Ups, 7), nth1(3, Ups, 1).",
        result: "One cell is hers. The other six are still free.",
      },
      {
        task: "Now let queen 2 try for the same one.",
        query: "length(Ups, 7), nth1(3, Ups, 1), nth1(3, Ups, 2).",
        result: "It fails, since 2 does not unify with 1. That is the whole test for an attack.",
      },
      {
        task: "Have every queen claim her up diagonal with `taken`, in place of `Row`.",
        edit: { before: "nth1(Up, Ups, Row)", after: "nth1(Up, Ups, taken)" },
        query: "queens(6, Qs).",
        result: "`taken` unifies with `taken`, so nobody is refused. Each queen needs a mark of her own.",
      },
    ],
  },
  {
    title: "Slide the lists",
    program: { ...QUEENS, query: "queens(4, Qs)." },
    passage: CLAIM,
    paragraphs: [
      "Both positions are `Column` plus an amount that depends only on the row. Cut that amount off the front of each list, and the three cells of a square stand at the same position in all three.",
      "`place_queen/4` walks along the lists together, and its first clause claims three cells at once. `place_queens/4` slides them from row to row: one more cell on `Ups`, one fewer on `Downs`.",
    ],
    trials: [
      {
        task: "Watch the lists slide.",
        query: "queens(4, Qs).",
        step: 1,
        result: "Press Step. Each row sees the same variables, moved along by one.",
      },
      {
        task: "See a queen refused.",
        query: "queens(4, Qs).",
        step: 13,
        result: "The cell holds 2, and the clause needs 3 there. No arithmetic is left.",
      },
    ],
  },
  {
    title: "Change the program",
    program: { ...QUEENS, query: "queens(4, Qs)." },
    passage: `${CLAIM}\n${MOVE}`,
    paragraphs: [
      "Explain tells what your own program does, and it follows as you type. Guess what each edit will do, and then make it yourself, or have it made.",
    ],
    trials: [
      {
        task: "Swap the two clauses of `place_queen/4`. Where does queen 1 go?",
        edit: { before: `${CLAIM}\n${MOVE}`, after: `${MOVE}\n${CLAIM}` },
        query: "queens(4, Qs).",
        step: 9,
        result: "She walks off the end first, and claims on the way back. The solutions come in the other order.",
      },
      {
        task: "Put `_` for the third argument of the first clause.",
        edit: { before: CLAIM, after: "place_queen(Row, [Row|_], _, [Row|_])." },
        query: "queens(4, Qs).",
        step: 0,
        result: "Nobody claims an up diagonal now. Press Next answer to see the damage.",
      },
      {
        task: "Stop `Ups` from sliding: pass on `Ups` in place of `[_|Ups]`.",
        edit: { before: "Columns, [_|Ups], Downs)", after: "Columns, Ups, Downs)" },
        query: "queens(4, Qs).",
        step: 5,
        result: "A list that does not slide only guards the columns a second time.",
      },
    ],
  },
  {
    title: "One step further",
    program: { ...QUEENS_BY_CONSTRAINTS, query: "board(4, Qs), Qs = [2|_]." },
    passage: "Queen #\\= Other,\n    Queen #\\= Other + Distance,\n    Queen #\\= Other - Distance",
    paragraphs: [
      "A claimed variable refuses a queen only when she tries the square. A constraint takes the square away as soon as it is attacked, so a dead end shows before the search walks into it.",
    ],
    trials: [
      {
        task: "Put the first of four queens in row 2.",
        query: "board(4, Qs), Qs = [2|_].",
        result: "That forces the other three, with no search at all.",
      },
      {
        task: "Now put her in the corner.",
        query: "board(4, Qs), Qs = [1|_].",
        result: "The others keep two rows each, as in `_A in 3..4`. The rest were gone before anybody tried them.",
      },
      {
        task: "Place thirty queens.",
        query: "queens(30, Qs).",
        result: "The queen with the fewest rows left always goes next.",
      },
    ],
  },
];
