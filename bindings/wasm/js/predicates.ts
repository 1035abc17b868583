// Predicates that are written in JavaScript, and their open calls, for `src/predicates.rs`.

import { PrologError } from "./messages.js";
import { Compound, type Term, type Value, Variable } from "./terms.js";
import { described } from "./transfer.js";

/** A value for each argument. */
export type Row = readonly Value[];

/**
 * It gets the arguments, where a `Variable` is unbound. It returns `true` or `false`; or one row, which is unified
 * with them; or an iterator of rows, as a generator does, which is asked for the next on backtracking.
 */
// The caller knows the types of the arguments better than a signature can.
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type Predicate = (...args: any[]) => boolean | Row | Iterator<Row, unknown, undefined>;

const [ROW, LAST_ROW, THROWN, NO_MORE] = [0, 1, 2, 3];
const ANYTHING = new Variable();

interface Definition {
  indicator: string;
  run: Predicate;
}

interface Call extends Definition {
  args: Term[];
  rows?: Iterator<unknown, unknown>;
}

function isIterator(value: unknown): value is Iterator<unknown> {
  return typeof (value as Iterator<unknown> | null)?.next === "function" && !(Symbol.asyncIterator in (value as object));
}

export class Predicates {
  /** The latest exception of a predicate, with the ball that stands for it. */
  thrown: { cause: unknown; ball: Compound<Value> } | undefined;
  readonly #definitions = new Map<number, Definition>();
  readonly #numbers = new Map<string, number>();
  readonly #calls = new Map<number, Call>();
  #lastCall = 0;

  constructor(
    private readonly receive: () => Term[],
    private readonly give: (values: readonly unknown[]) => void,
  ) {}

  /** `install` is told the predicate's number, and throws if the name cannot be defined. */
  define(indicator: string, run: Predicate, install: (number: number) => void): void {
    const number = this.#numbers.get(indicator) ?? this.#numbers.size;
    install(number);
    this.#numbers.set(indicator, number);
    this.#definitions.set(number, { indicator, run });
  }

  open(predicate: number): number {
    this.#lastCall = (this.#lastCall + 1) >>> 0;
    this.#calls.set(this.#lastCall, { ...this.#definitions.get(predicate)!, args: this.receive() });
    return this.#lastCall;
  }

  advance(number: number): number {
    try {
      return this.#nextRow(this.#calls.get(number)!);
    } catch (cause) {
      try {
        this.give([cause instanceof PrologError && cause.term !== undefined ? cause.term : this.#ball(cause)]);
      } catch (unfit) {
        this.give([this.#ball(unfit)]);
      }
      return THROWN;
    }
  }

  #ball(cause: unknown): Value {
    const [name, message] = cause instanceof Error ? [cause.name, cause.message] : ["Error", typeof cause === "string" ? cause : described(cause)];
    const texts = [name, message].map(text => `${text}`.replace(/\p{Surrogate}/gu, "\uFFFD"));
    this.thrown = { cause, ball: new Compound("javascript_error", texts) };
    return new Compound("error", [this.thrown.ball, ANYTHING]);
  }

  #nextRow(call: Call): number {
    if (!call.rows) {
      const { run } = call;
      const result: unknown = run(...call.args);
      if (result === false) return NO_MORE;
      if (!isIterator(result)) return this.#giveRow(call, result === true ? call.args : result, LAST_ROW);
      call.rows = result;
    }
    const { done, value } = call.rows.next();
    return done ? NO_MORE : this.#giveRow(call, value, ROW);
  }

  #giveRow({ indicator, args }: Call, row: unknown, outcome: number): number {
    if (!Array.isArray(row) || row.length !== args.length) {
      const found = Array.isArray(row) ? `an array of ${row.length}` : described(row);
      throw new TypeError(`${indicator} gave ${found}; it must give true, false, an array of ${args.length} or an iterator of those, at once`);
    }
    // An argument that is handed back needs no copy, and a whole float stays a float.
    this.give(Array.from(row, (value: unknown, index) => (Object.is(value, args[index]) ? ANYTHING : value)));
    return outcome;
  }

  close(number: number): void {
    const rows = this.#calls.get(number)?.rows;
    this.#calls.delete(number);
    try {
      rows?.return?.();
    } catch {
      // The call has been cut, so no goal is left to throw to.
    }
  }

  closeAll(): void {
    [...this.#calls.keys()].forEach(number => this.close(number));
  }
}
