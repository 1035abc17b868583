// What an engine has to say: messages about a program, and errors.

import type { Term, Value } from "./terms.js";

/** A piece of source that a message points into. */
export interface Excerpt {
  /** The name given to `consult`. It is empty for a query. */
  readonly file: string;
  /** The number, from 1, of the line that `text` starts with. */
  readonly line: number;
  /** Where the marked part starts in its whole line, in code points from 1. */
  readonly column?: number;
  /** The line, or a part of a very long one. It is empty where only the line's number is known. */
  readonly text: string;
  /** The marked part is `text.slice(start, end)`. */
  readonly start: number;
  readonly end: number;
  /** The words that go beside the mark. */
  readonly label?: string;
}

/** A message about a program. */
export interface Diagnostic {
  readonly severity: "error" | "warning" | "note";
  /** What is wrong, in plain words and without the place. */
  readonly message: string;
  /** One way to mend it. */
  readonly help?: string;
  readonly file?: string;
  readonly line?: number;
  readonly column?: number;
  /** The place of the fault first, then any others. */
  readonly excerpts: readonly Excerpt[];
  /** All of it as text: `file:line: message`, then the other places and the help. */
  readonly text: string;
}

export type ErrorKind =
  | "syntax"
  | "exception"
  | "conversion"
  | "parameter"
  | "halt"
  | "aborted"
  | "interrupted"
  | "time_limit"
  | "inference_limit"
  | "memory_limit"
  | "io";

interface Details {
  kind?: ErrorKind;
  message?: string;
  status?: number;
  diagnostics?: readonly Diagnostic[];
  cause?: unknown;
}

/** An error from Prolog. Throw one from a predicate of your own to throw its term: `new PrologError("oops")`. */
export class PrologError extends Error {
  override readonly name = "PrologError";
  readonly kind: ErrorKind;
  /** The ball of an exception, or the term of a syntax error. */
  readonly term: Term | undefined;
  /** What `halt/1` was given. */
  readonly status: number | undefined;
  readonly diagnostics: readonly Diagnostic[];
  /** The place in the program, where that is known. */
  readonly file: string | undefined;
  readonly line: number | undefined;
  readonly column: number | undefined;

  constructor(term: Value | undefined, { kind, message, status, diagnostics = [], ...options }: Details = {}) {
    super(message ?? "a Prolog exception", options);
    this.kind = kind ?? "exception";
    this.term = term as Term | undefined;
    this.status = status;
    this.diagnostics = diagnostics;
    const [first] = diagnostics;
    [this.file, this.line, this.column] = [first?.file, first?.line, first?.column];
  }
}
