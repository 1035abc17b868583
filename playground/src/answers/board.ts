// An answer drawn as a board, with row 1 at the top. Queens that attack each other are joined by a line.

import { makeSvg } from "../dom.ts";
import type { Board } from "../engine/protocol.ts";

interface Queen {
  column: number;
  row: number;
}

const attacks = (one: Queen, other: Queen): boolean =>
  one.row === other.row || Math.abs(one.row - other.row) === Math.abs(one.column - other.column);

function darkSquares(size: number): string {
  const stripes = Array.from({ length: Math.floor(size / 2) }, (_, index) => 2 * index + 1);
  return stripes.map((at) => `M${at} 0h1v${size}h-1zM0 ${at}v1h${size}v-1z`).join("");
}

export function drawBoard(board: Board): SVGElement {
  const size = board.length;
  const queens = board.flatMap((row, index) => (row === null ? [] : [{ column: index + 1, row }]));
  const fights = queens.flatMap((one, index) =>
    queens
      .slice(index + 1)
      .filter((other) => attacks(one, other))
      .slice(0, 1)
      .map((other) => [one, other] as const),
  );
  const fighters = new Set(fights.flat());
  const rows = board.map((row) => row ?? "none").join(", ");
  const label = `A board of ${size} by ${size}. The rows of the queens, column by column: ${rows}.${fights.length ? " Some attack each other." : ""}`;
  return makeSvg(
    "svg",
    { class: "board", viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": label, style: `--size: ${size}` },
    makeSvg("path", { class: "squares", d: darkSquares(size) }),
    ...fights.map(([one, other]) =>
      makeSvg("line", {
        class: "attack",
        x1: one.column - 0.5,
        y1: one.row - 0.5,
        x2: other.column - 0.5,
        y2: other.row - 0.5,
      }),
    ),
    ...queens.map((queen) =>
      makeSvg("use", {
        class: fighters.has(queen) ? "attacked" : "safe",
        href: "#queen",
        x: queen.column - 1,
        y: queen.row - 1,
        width: 1,
        height: 1,
      }),
    ),
  );
}
