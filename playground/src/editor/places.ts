// From the engine's lines and code points to the editor's offsets.

import type { Text } from "@codemirror/state";
import type { Diagnostic, Excerpt } from "ferz";

export interface Range {
  from: number;
  to: number;
}

/** The text may have changed since, so the range is kept inside it. */
export function rangeOf(doc: Text, excerpt: Pick<Excerpt, "line" | "column" | "text" | "start" | "end">): Range {
  const lineNumber = excerpt.line + excerpt.text.slice(0, excerpt.start).split("\n").length - 1;
  const line = doc.line(Math.max(1, Math.min(lineNumber, doc.lines)));
  if (excerpt.column === undefined || excerpt.text === "") return { from: line.from, to: line.to };
  const from = line.from + [...line.text].slice(0, excerpt.column - 1).join("").length;
  return { from, to: Math.min(from + excerpt.end - excerpt.start, doc.length) };
}

/** Where a message belongs in the file `name`: at the top, if it names no place there. */
export function placeOf(doc: Text, name: string, { excerpts, file, line }: Diagnostic): Range {
  const wholeLine = { line: file === name ? (line ?? 1) : 1, text: "", start: 0, end: 0 };
  return rangeOf(doc, excerpts.find((excerpt) => excerpt.file === name) ?? wholeLine);
}
