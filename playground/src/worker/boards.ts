// Which values of an answer are placings of queens.

import { type Term, Variable } from "ferz";
import type { Board } from "../engine/protocol.ts";

const LARGEST_BOARD = 40;
const MOST_BOARDS = 12;

/** Any short list of small numbers would pass for a board, so the query has to speak of one. */
export const speaksOfQueens = (query: string): boolean => /queen|\bboard\(/i.test(query);

function asBoard(term: Term): Board | null {
  if (!Array.isArray(term) || term.length > LARGEST_BOARD) return null;
  const isRow = (row: Term): row is number =>
    typeof row === "number" && Number.isInteger(row) && row >= 1 && row <= term.length;
  const isBoard = term.some(isRow) && term.every((row) => isRow(row) || row instanceof Variable);
  return isBoard ? term.map((row) => (isRow(row) ? row : null)) : null;
}

/** A value may be a board, or a list of them. */
export function boardsIn(values: Record<string, Term>): Board[] {
  return Object.entries(values)
    .flatMap(([name, value]) => (name.startsWith("_") || !Array.isArray(value) ? [] : [value, ...value]))
    .map(asBoard)
    .filter((board) => board !== null)
    .slice(0, MOST_BOARDS);
}
