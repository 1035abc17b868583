// One instance of the module, under both `Engine` and `Session`. Dropping the instance is what frees its memory.

import glue, { type Exports, type Prolog } from "./glue.js";
import { type Diagnostic, PrologError } from "./messages.js";
import { compiled, type Source } from "./module.js";
import { Outside, type Write } from "./outside.js";
import { nextSlice, timeLeft } from "./pacing.js";
import { Predicates } from "./predicates.js";
import { Compound, type Term } from "./terms.js";
import { checkedText, give, Receiver } from "./transfer.js";

/** What a query, or a load, may spend. */
export interface Limits {
  /** Calls, over all the answers. */
  inferences?: number;
  /** Seconds of running, over all the answers. The time between answers and between slices is free. */
  time?: number;
  /** Bytes that the engine may hold: 256 MiB by default, and at most 1 GiB. */
  memory?: number;
}

export interface Options {
  limits?: Limits;
  /** Gets `user_output` as it is written. By default that goes to standard output, or to the console. */
  output?: Write;
  /** The same for `user_error` and for warnings. */
  errorOutput?: Write;
  /** Strict ISO Prolog, rather than what a user of SWI-Prolog expects. */
  iso?: boolean;
  /** Only where `ferz.wasm` cannot be found beside the package's code, as in some bundles. */
  wasm?: Source;
}

/** The value of each variable, but those whose names start with `_`. */
export type Answer = { readonly [variable: string]: Term } & {
  /** The goals that are still pending on its variables, such as `dif(X, a)`. It is not enumerable. */
  readonly constraints: Term[];
};

/** A run, told for a learner. */
export interface Story {
  /** One page that steps through it, and makes no request. */
  readonly html: string;
  readonly text: string;
}

export type Step =
  | { kind: "answer"; text: string; mayHaveMore: boolean }
  | { kind: "solution" }
  | { kind: "failed" }
  | { kind: "message"; diagnostic: Diagnostic }
  | { kind: "trace"; text: string; depth: number; port: string }
  | { kind: "input" }
  | { kind: "done" };

interface Failure {
  error: ConstructorParameters<typeof PrologError>[1];
  hasTerm: boolean;
}

const USUAL_MEMORY = 256 * 2 ** 20;
/** A module has 4 GiB at most, and the engine's peak is above its limit. */
const MOST_MEMORY = 2 ** 30;

/** Refuses a misspelt key, which would otherwise leave a limit or an option quietly unset. */
export function checkKeys(options: object, what: string, known: string[]): void {
  const unknown = Object.keys(options).find(key => !known.includes(key));
  if (unknown !== undefined) throw new TypeError(`there is no ${what} called ${unknown}; there are ${known.join(", ")}`);
}

export function checkedLimits(limits: Limits = {}): Limits {
  checkKeys(limits, "limit", ["inferences", "time", "memory"]);
  for (const [name, value] of Object.entries(limits)) {
    if (value !== undefined && !(typeof value === "number" && value >= 0)) throw new RangeError(`the limit ${name} must be a number that is not negative`);
  }
  if (limits.memory !== undefined && limits.memory > MOST_MEMORY) throw new RangeError("the limit memory can be at most 1 GiB");
  return limits;
}

export class Core {
  readonly outside: Outside;
  readonly predicates = new Predicates(() => this.#receiver.take(), values => this.give(values));
  readonly #receiver = new Receiver();
  #instance: { exports: Exports; prolog: Prolog; stopper: { trigger(): void } } | undefined;
  /** Why there is no instance. */
  #loss = "it has been freed";
  #isInside = false;

  private constructor({ output, errorOutput }: Options) {
    this.outside = new Outside(output, errorOutput);
  }

  static async create(options: Options, takesInput: boolean): Promise<Core> {
    checkKeys(options, "option", ["limits", "output", "errorOutput", "iso", "wasm"]);
    const { inferences, time, memory = USUAL_MEMORY } = checkedLimits(options.limits);
    const core = new Core(options);
    const exports = glue(core.outside, core.#receiver, core.predicates);
    await exports({ module_or_path: await compiled(options.wasm) });
    // Node may settle a compilation outside its event loop, and return there only once no optimising is under way.
    await nextSlice();
    const prolog = new exports.Prolog(options.iso ?? false, takesInput, inferences, time, memory);
    core.#instance = { exports, prolog, stopper: prolog.stopper() };
    return core;
  }

  /** Every use of the session goes through this. */
  use<T>(work: (prolog: Prolog) => T): T {
    if (!this.#instance) throw new Error(`the engine cannot be used: ${this.#loss}`);
    if (this.#isInside) throw new Error("the engine cannot be used from inside one of its own callbacks");
    this.#isInside = true;
    try {
      return work(this.#instance.prolog);
    } catch (cause) {
      // Whatever has passed through the module, such as a trap, has left it half way.
      this.#loss = `it has crashed (${this.outside.panic ?? String(cause)})`;
      this.#instance = undefined;
      throw new Error(`the engine cannot be used: ${this.#loss}`, { cause });
    } finally {
      this.#isInside = false;
    }
  }

  /** What a call of the session comes to, or its error. */
  call<T>(work: (prolog: Prolog) => string): T {
    const result: unknown = JSON.parse(this.use(work));
    if (typeof result === "object" && result !== null && "error" in result) throw this.#error(result as Failure);
    return result as T;
  }

  #error({ error, hasTerm }: Failure): PrologError {
    const term = hasTerm ? this.#receiver.take()[0] : undefined;
    const formal = term instanceof Compound && term.name === "error" ? term.args[0] : undefined;
    const { thrown } = this.predicates;
    let origin: { cause: unknown } | undefined;
    if (formal instanceof Compound && formal.name === thrown?.ball.name && formal.args[1] === thrown.ball.args[1]) origin = thrown;
    else if (error?.kind === "io" || (formal instanceof Compound && formal.name === "io_error")) origin = this.outside.fault;
    this.predicates.thrown = this.outside.fault = undefined;
    return new PrologError(term, { ...error, ...(origin && { cause: origin.cause }) });
  }

  give(values: readonly unknown[]): void {
    if (this.#instance) give(this.#instance.exports, this.#receiver, values);
  }

  /** Runs in slices until there is something to tell. `beforeSlice` may stop the work. */
  async step(beforeSlice?: () => void): Promise<Step> {
    for (;;) {
      if (timeLeft() === 0) await nextSlice();
      beforeSlice?.();
      const step = this.call<Step | null>(prolog => prolog.step(timeLeft()));
      if (step) return step;
    }
  }

  values(): Answer {
    const names = this.call<string[] | null>(prolog => prolog.values());
    if (!names) throw new Error("there are values only at an answer");
    const terms = this.#receiver.take();
    const answer = Object.fromEntries(names.map((name, index) => [name, terms[index]]));
    return Object.defineProperty(answer, "constraints", { value: terms.slice(names.length) }) as Answer;
  }

  interrupt(): void {
    this.#instance?.stopper.trigger();
  }

  explain(goal: string): Story {
    checkedText(goal, "a goal");
    return this.call(prolog => prolog.explain(goal));
  }

  explainQueens(size: number, all: boolean): Story {
    if (!Number.isInteger(size) || size < 0) throw new RangeError("the size of a board must be a whole number that is not negative");
    return this.call(prolog => prolog.explain_queens(Math.min(size, 2 ** 30), all));
  }

  free(): void {
    if (this.#isInside) throw new Error("the engine cannot be freed from inside one of its own callbacks");
    this.#instance = undefined;
    this.predicates.closeAll();
    this.#receiver.releaseAll();
  }
}
