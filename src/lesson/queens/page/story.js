// The story, which is what the engine did, and the facts that follow from it. Nothing here knows how queens attack.

import { range, readStory } from "../../page/elements.js";

const [outline, ...told] = readStory();
export const { size, lists, clauses } = outline;
export const EACH = [0, 1, 2];
export const USED = EACH.filter(list => !lists[list].unused);

const nothingBuilt = EACH.map(() => [0, 0]);
const offStage = kind => [kind, 0, 0, [null, null, null], nothingBuilt, null, null, null];
export const steps = [offStage("start"), ...told, ...outline.isWhole ? [offStage("end")] : []]
  .map(([kind, queen, column, cells, built, bindings, passage, detail]) => ({ kind, queen, column, cells, built, bindings, passage, detail }));

export const keyOf = (list, cell) => `${list}:${cell}`;
export const nameOf = (list, cell) => lists[list].name[0] + (cell - lists[list].first + 1);
export const startOf = (step, list) => step.cells[list] === null ? null : step.cells[list] - step.column + 1;
export const isAtSquare = step => ["move", "place", "clash", "undo"].includes(step.kind);
export const boundAt = step => outline.bindings[step.bindings] ?? [];
export const valueAt = (step, list, cell = step.cells[list]) => boundAt(step).find(bound => bound[0] === list && bound[1] === cell)?.[2];
export const refusalOf = ({ detail: [rival, passed, argument, goal] }) => ({ rival, passed, argument, goal });

const COLOURS = 8;
export const colourOf = value => typeof value === "number" ? `var(--queen-${value % COLOURS})` : "var(--faint)";

/** @returns {object[]} the steps that placed the queens who are on the board at a step, oldest first */
export function standingAt(step) {
  const standing = [];
  for (let placed = step.newest; placed; placed = placed.older) standing.unshift(placed);
  return standing;
}

// A queen's turn lasts from the placing of the one before her until that one is taken back.
let newest = null, answers = 0, solutions = 0;
const firstTurn = new Set(), cellsByPlace = new Map(), rowStarts = new Map();
for (const step of steps) {
  if (step.kind === "undo") newest = newest.older;
  const tried = newest?.nextTurn ?? firstTurn;
  if (step.kind === "place" || step.kind === "clash") tried.add(step.column);
  if (step.kind === "place") newest = Object.assign(step, { older: newest, nextTurn: new Set() });
  if (step.kind === "solution") {
    answers += 1;
    solutions += step.detail.isSound;
  }
  Object.assign(step, { newest, answers, solutions, columnsTried: tried.size });
  if (step.column) cellsByPlace.set(`${step.queen},${step.column}`, step.cells);
  if (step.column && !rowStarts.has(step.queen)) rowStarts.set(step.queen, EACH.map(list => startOf(step, list)));
}

// A square that no queen has come to has the cells that its row's view of the lists gives it.
export const squares = range(1, size + 1).flatMap(row => range(1, size + 1).map(column => {
  const seen = cellsByPlace.get(`${row},${column}`) ?? (rowStarts.get(row) ?? []).map(start => start === null ? null : start + column - 1);
  const cells = seen.flatMap((cell, list) => cell === null ? [] : [[list, cell]]);
  return { row, column, cells, keys: cells.map(cell => keyOf(...cell)) };
}));
export const squaresOf = key => squares.filter(square => square.keys.includes(key));

/** @returns {?string} the key of the cell that has refused a queen at this step */
export function guiltyKey(step) {
  const list = step.kind === "clash" ? refusalOf(step).rival : null;
  return list === null ? null : keyOf(list, step.cells[list]);
}
