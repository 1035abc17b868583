// What the page and its workers say to each other.

import type { Diagnostic } from "ferz";

export interface Source {
  name: string;
  text: string;
}

/** The row of each column's queen, or null for a column that has none. */
export type Board = (number | null)[];

export type Wish = "next" | "all" | "why" | "enough";

export type Command =
  /** With a `source`, a fresh engine loads that first. */
  | { kind: "run"; source: Source | null; query: string }
  | { kind: "wish"; wish: Wish }
  | { kind: "input"; text: string | null }
  | { kind: "interrupt" }
  /** The page has drawn the last reports, and can take more. */
  | { kind: "drawn" };

export type Outcome = "answered" | "failed" | "stopped" | "error" | "unloaded";

export type Report =
  | { kind: "output"; text: string; isError: boolean }
  /** Output beyond the cap. It replaces an overflow that came just before it. */
  | { kind: "overflow"; omitted: number; tail: string }
  | { kind: "message"; diagnostic: Diagnostic }
  | { kind: "remark"; text: string }
  | { kind: "answer"; text: string; boards: Board[] }
  /** The sign that closes the last answer. */
  | { kind: "ending"; sign: "." | " ." | " ;" }
  | { kind: "failed"; hadAnswer: boolean }
  | { kind: "waiting"; for: "wish" | "input" }
  /** The worker is alive, and has passed an interrupt on. */
  | { kind: "heard" }
  /** After "unloaded" the engine has no program that could be asked. */
  | { kind: "done"; outcome: Outcome };

export type Subject = { view: "tree"; goal: string } | { view: "board"; size: number; all: boolean };

/** Work that has one result, and leaves nothing behind. */
export interface Jobs {
  check(source: Source): Promise<Diagnostic[]>;
  explain(task: { source: Source; subject: Subject }): Promise<{ html: string } | { obstacle: string }>;
  help(nothing: null): Promise<string>;
}
export type Job = { [Name in keyof Jobs]: { kind: "job"; name: Name; task: Parameters<Jobs[Name]>[0] } }[keyof Jobs];

export type Request = { kind: "start"; wasm: WebAssembly.Module } | Command | Job;

export type Reply =
  { kind: "reports"; reports: Report[] } | { kind: "result"; result: unknown } | { kind: "crashed"; reason: string };
