// The programs of the Examples menu.

import queens from "../../examples/queens.pl";
import queensClpfd from "../../examples/queens_clpfd.pl";
import queensSelect from "../../examples/queens_select.pl";
import cut from "../examples/cut.pl";
import family from "../examples/family.pl";
import grammar from "../examples/grammar.pl";
import guess from "../examples/guess.pl";
import lists from "../examples/lists.pl";
import loop from "../examples/loop.pl";
import puzzle from "../examples/puzzle.pl";
import tabling from "../examples/tabling.pl";
import tests from "../examples/tests.pl";
import { suggestedQueries } from "./editor/vocabulary.ts";
import { type Program, withPlainLineEnds } from "./work/program.ts";

export interface Example {
  title: string;
  summary: string;
  program: Program;
}

/** A checkout on Windows may have given the file other line ends. */
export const bundled = (name: string, text: string, query = suggestedQueries(text)[0] ?? ""): Program => ({
  name,
  text: withPlainLineEnds(text),
  query,
});

export const QUEENS = bundled("queens.pl", queens, "queens(8, Qs).");
export const QUEENS_BY_TESTING = bundled("queens_select.pl", queensSelect, "queens(8, Qs).");
export const QUEENS_BY_CONSTRAINTS = bundled("queens_clpfd.pl", queensClpfd, "queens(12, Qs).");

export const EXAMPLES: Record<string, Example[]> = {
  "The queens": [
    { title: "By unification", summary: "Each diagonal is a variable that one queen can claim.", program: QUEENS },
    {
      title: "By testing",
      summary: "Choose a row, and compare it with every queen so far.",
      program: QUEENS_BY_TESTING,
    },
    {
      title: "By constraints",
      summary: "State the rules first, and search afterwards.",
      program: QUEENS_BY_CONSTRAINTS,
    },
  ],
  "First steps": [
    { title: "A family", summary: "Facts, rules and a first recursion.", program: bundled("family.pl", family) },
    {
      title: "Lists",
      summary: "Join two lists, or run it backwards to split one.",
      program: bundled("lists.pl", lists),
    },
    {
      title: "A guessing game",
      summary: "A program that writes, and reads your replies.",
      program: bundled("guess.pl", guess),
    },
  ],
  "Something to mend": [
    {
      title: "A cut",
      summary: "What it takes away, and how it gives a wrong answer.",
      program: bundled("cut.pl", cut),
    },
    {
      title: "A loop to repair",
      summary: "Right as logic, and yet it never answers.",
      program: bundled("loop.pl", loop),
    },
    { title: "Tests", summary: "Five tests of leap years, one of which fails.", program: bundled("tests.pl", tests) },
  ],
  "Further on": [
    { title: "A grammar", summary: "Parse sentences, and make them up.", program: bundled("grammar.pl", grammar) },
    {
      title: "Tabling",
      summary: "Remembered answers end loops and save work.",
      program: bundled("tabling.pl", tabling),
    },
    { title: "A puzzle with constraints", summary: "SEND + MORE = MONEY.", program: bundled("puzzle.pl", puzzle) },
  ],
};
