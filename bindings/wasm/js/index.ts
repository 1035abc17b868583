export type { Answer, Limits, Options, Story } from "./core.js";
export { type Bindings, Engine, type QueryOptions } from "./engine.js";
export { type Diagnostic, type ErrorKind, type Excerpt, PrologError } from "./messages.js";
export type { Predicate, Row } from "./predicates.js";
export { type Progress, Session } from "./session.js";
export { Compound, Dict, Float, Handle, PrologString, Rational, type Term, type Value, Variable } from "./terms.js";
