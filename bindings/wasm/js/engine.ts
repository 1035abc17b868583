// Rules in a JavaScript program: loading them, asking about them, and adding predicates.

import { type Answer, checkedLimits, checkKeys, Core, type Limits, type Options, type Story } from "./core.js";
import type { Diagnostic } from "./messages.js";
import type { Predicate } from "./predicates.js";
import type { Value } from "./terms.js";
import { checkedText } from "./transfer.js";

/** Values for some of a query's variables, by name. They are terms, and are never read as text. */
export type Bindings = Readonly<Record<string, Value>>;

export interface QueryOptions {
  /** Once it is aborted, the query ends and throws its reason. */
  signal?: AbortSignal;
  /** Where this has none, the engine's apply. */
  limits?: Limits;
  /** Facts of dynamic predicates that hold for this query alone, however it ends. */
  assume?: readonly Value[];
}

const MOST_ARGUMENTS = 255;

/** One query's use of the engine, from its turn to its last cleanup goal. */
class Run {
  #ending: Promise<void> | undefined;
  /** Whether the caller has an answer, and has not yet asked for another. */
  isParked = false;

  constructor(
    private readonly core: Core,
    private readonly signal: AbortSignal | undefined,
    private readonly release: () => void,
  ) {
    signal?.addEventListener("abort", this.#abandon);
  }

  /** Nobody may ever come back to a parked query. Whoever does is told of the signal. */
  readonly #abandon = (): void => {
    if (this.isParked) this.end().catch(() => {});
  };

  start(text: string, bindings: Bindings, { inferences, time, memory }: Limits, facts: readonly Value[]): void {
    this.signal?.throwIfAborted();
    this.core.call(prolog => prolog.query(text, inferences, time, memory));
    for (const [name, value] of Object.entries(bindings)) {
      this.core.give([value]);
      this.core.call(prolog => prolog.bind(checkedText(name, "a variable's name")));
    }
    for (const fact of facts) {
      this.core.give([fact]);
      this.core.call(prolog => prolog.assume());
    }
  }

  async #nextSolution(beforeSlice: () => void): Promise<boolean> {
    for (;;) {
      const step = await this.core.step(beforeSlice);
      if (step.kind === "solution" || step.kind === "done") return step.kind === "solution";
      if (step.kind === "message") this.core.outside.complain(`${step.diagnostic.severity}: ${step.diagnostic.text}\n`);
      if (step.kind === "trace") this.core.outside.complain(`${"  ".repeat(Math.min(step.depth, 40))}${step.text}\n`);
    }
  }

  async next(): Promise<Answer | null> {
    this.isParked = false;
    return (await this.#nextSolution(() => this.signal?.throwIfAborted())) ? this.core.values() : null;
  }

  /** Cuts the query, runs its cleanup goals, and lets the next query have its turn. */
  end(): Promise<void> {
    this.isParked = false;
    return (this.#ending ??= this.#cleanUp());
  }

  async #cleanUp(): Promise<void> {
    try {
      this.core.use(prolog => prolog.stop());
      // After an interrupt, cleanup goals have only a short allowance.
      await this.#nextSolution(() => this.signal?.aborted && this.core.interrupt());
    } catch (error) {
      if (!this.signal?.aborted) throw error;
    } finally {
      this.signal?.removeEventListener("abort", this.#abandon);
      this.release();
    }
  }
}

/**
 * A Prolog engine: a program, and the machine that answers queries about it. It reaches no files and no network.
 *
 * ```js
 * const engine = await Engine.create();
 * engine.consult("family.pl", "parent(tom, bob). parent(tom, liz).");
 * for await (const { Child } of engine.query("parent(Who, Child)", { Who: "tom" })) console.log(Child);
 * ```
 */
export class Engine {
  readonly #core: Core;
  #run: Run | undefined;
  /** The queries that wait for their turn, each as what starts it. */
  readonly #waiting = new Set<() => void>();

  private constructor(core: Core) {
    this.#core = core;
  }

  static async create(options: Options = {}): Promise<Engine> {
    return new Engine(await Core.create(options, false));
  }

  #idleCore(): Core {
    if (this.#run) throw new Error("the engine is in the middle of a query; let that end, or leave its loop, first");
    return this.#core;
  }

  /**
   * Loads a program, runs its directives, and returns its errors and warnings. A faulty clause is left out and the
   * others are loaded. Consulting the same name again replaces its clauses. Only a limit or `halt` throws.
   */
  consult(name: string, text: string): Diagnostic[] {
    checkedText(name, "a program's name");
    checkedText(text, "a program");
    return this.#idleCore().call(prolog => prolog.load(name, text));
  }

  /** The likely mistakes that show only in the whole program, such as a call of a predicate that it does not define. */
  check(): Diagnostic[] {
    return this.#idleCore().call(prolog => prolog.hints());
  }

  /** Adds a fact, or a rule, at the end of its dynamic predicate. */
  assert(clause: Value): void {
    const core = this.#idleCore();
    core.give([clause]);
    core.call(prolog => prolog.assert());
  }

  /** Removes every fact that unifies with `pattern`, and counts them. */
  retract(pattern: Value): number {
    const core = this.#idleCore();
    core.give([pattern]);
    return core.call(prolog => prolog.retract());
  }

  /**
   * Adds a predicate that is written in JavaScript, or replaces it.
   *
   * ```js
   * engine.define("shout", 2, text => [text, text.toUpperCase()]);
   * engine.define("digit", 1, function* () { for (let n = 0; n < 10; n++) yield [n]; });
   * ```
   */
  define(name: string, arity: number, predicate: Predicate): void {
    checkedText(name, "a predicate's name");
    if (!Number.isInteger(arity) || arity < 0 || arity > MOST_ARGUMENTS) throw new RangeError(`an arity must be a whole number from 0 to ${MOST_ARGUMENTS}`);
    if (typeof predicate !== "function") throw new TypeError("a predicate must be a function");
    const core = this.#idleCore();
    core.predicates.define(`${name}/${arity}`, predicate, number => core.call(prolog => prolog.define(name, arity, number)));
  }

  /** Queries run one at a time, in the order in which they were begun. */
  #turn(signal: AbortSignal | undefined): Promise<Run> {
    // Inside that query's loop, waiting for its end would be waiting for ever.
    if (this.#run?.isParked) this.#idleCore();
    signal?.throwIfAborted();
    return new Promise((resolve, reject) => {
      const giveUp = () => this.#waiting.delete(start) && reject(signal?.reason as Error);
      const start = () => {
        this.#waiting.delete(start);
        signal?.removeEventListener("abort", giveUp);
        this.#run = new Run(this.#core, signal, () => {
          this.#run = undefined;
          this.#waiting.values().next().value?.();
        });
        resolve(this.#run);
      };
      if (!this.#run) return start();
      this.#waiting.add(start);
      signal?.addEventListener("abort", giveUp);
    });
  }

  async *#answers(text: string, bindings: Bindings, options: QueryOptions, parks: boolean): AsyncGenerator<Answer, void, void> {
    checkedText(text, "a query");
    checkKeys(options, "option", ["signal", "limits", "assume"]);
    const limits = checkedLimits(options.limits);
    const run = await this.#turn(options.signal);
    try {
      run.start(text, bindings, limits, options.assume ?? []);
      for (let answer; (answer = await run.next()); ) {
        options.signal?.throwIfAborted();
        run.isParked = parks;
        yield answer;
      }
    } finally {
      await run.end();
    }
  }

  /**
   * The answers to a query, each found when it is asked for. It runs in slices, so the event loop lives. Leaving the
   * loop early ends it. Keep values out of `text`, and give them as `bindings`.
   */
  query(text: string, bindings: Bindings = {}, options: QueryOptions = {}): AsyncGenerator<Answer, void, void> {
    return this.#answers(text, bindings, options, true);
  }

  /** The first answer, or `null` if there is none. */
  async once(text: string, bindings: Bindings = {}, options: QueryOptions = {}): Promise<Answer | null> {
    for await (const answer of this.#answers(text, bindings, options, false)) return answer;
    return null;
  }

  /** Runs a goal and tells its search, as `ferz --explain` does. It does not yield, so give the engine limits. */
  explain(goal: string): Story {
    return this.#idleCore().explain(goal);
  }

  /** Tells how the loaded `queens/2` and `place_queen/4` fill a board, as `ferz queens explain` does. */
  explainQueens(size: number, { all = false }: { all?: boolean } = {}): Story {
    return this.#idleCore().explainQueens(size, all);
  }

  /** Lets go of all the engine's memory. Whatever uses it afterwards throws, a query that is under way too. */
  free(): void {
    this.#core.free();
    this.#run?.end().catch(() => {});
  }
}
