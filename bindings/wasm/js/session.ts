// The `?-` prompt with no terminal, for a front end of one's own.

import { type Answer, Core, type Options, type Step, type Story } from "./core.js";
import { PrologError } from "./messages.js";
import { checkedText } from "./transfer.js";

/**
 * What `Session.next` has come to.
 *
 * - `answer`: its `text` is the prompt's, with no full stop. The next call looks for another.
 * - `failed`: there is no answer, or no further one.
 * - `message`: a warning, a hint or a faulty clause.
 * - `trace`: a line that `trace/0` or `spy/1` has asked for, with no indent.
 * - `input`: the program waits for `Session.input`.
 * - `error`: the work has ended with it, and its cleanup goals have run.
 * - `done`: the work is over, as every further call says again.
 */
export type Progress = Exclude<Step, { kind: "solution" }> | { kind: "error"; error: PrologError };

/**
 * An engine with the manners of the prompt: its words, hints, traces and explanations. `consult`, `check` and `ask`
 * only begin a piece of work, and end any that is under way; `next` does it.
 *
 * ```js
 * const session = await Session.create();
 * session.ask("member(X, [a, b]).");
 * for (let progress; (progress = await session.next()).kind !== "done"; ) {
 *   if (progress.kind === "answer") console.log(progress.text);
 * }
 * ```
 */
export class Session {
  readonly #core: Core;
  /** What the next call of `next` gives: the query could not be read. */
  #refusal: PrologError | undefined;
  #isRunning = false;

  private constructor(core: Core) {
    this.#core = core;
  }

  static async create(options: Options = {}): Promise<Session> {
    return new Session(await Core.create(options, true));
  }

  #load(method: "consult" | "check", name: string, text: string): void {
    checkedText(name, "a program's name");
    checkedText(text, "a program");
    this.#core.use(prolog => prolog[method](name, text));
    [this.#refusal, this.#core.outside.isMuted] = [undefined, method === "check"];
  }

  /** Begins to load a program. Its faults and warnings come as messages, and after them hints. */
  consult(name: string, text: string): void {
    this.#load("consult", name, text);
  }

  /** The same for an editor: no output, no input, no `initialization/1` goal, and no directive runs for long. */
  check(name: string, text: string): void {
    this.#load("check", name, text);
  }

  /** Begins a query. `why` alone explains the last one, and `whynot` the last that failed, on the output. */
  ask(text: string): void {
    checkedText(text, "a query");
    this.#refusal = undefined;
    try {
      this.#core.call(prolog => prolog.ask(text));
    } catch (error) {
      if (!(error instanceof PrologError)) throw error;
      this.#refusal = error;
    }
    this.#core.outside.isMuted = false;
  }

  /** Goes on until there is something to tell. The event loop lives meanwhile. */
  async next(): Promise<Progress> {
    if (this.#isRunning) throw new Error("next() has been called again before it has come to anything");
    this.#isRunning = true;
    try {
      if (this.#refusal) throw this.#refusal;
      return (await this.#core.step()) as Progress;
    } catch (error) {
      if (!(error instanceof PrologError)) throw error;
      return { kind: "error", error };
    } finally {
      [this.#isRunning, this.#refusal] = [false, undefined];
    }
  }

  /** The values in the answer that `next` gave last. */
  values(): Answer {
    return this.#core.values();
  }

  /** At an answer: has `next` write its proof to the output, and then give the same answer again. */
  why(): void {
    this.#core.use(prolog => prolog.why());
  }

  /** Gives the program text to read, a whole line at a time, or with `null` the end of its input. */
  input(text: string | null): void {
    if (text !== null) checkedText(text, "input");
    this.#core.use(prolog => prolog.input(text));
  }

  /** Wants no more answers. The calls of `next` that follow run the cleanup goals, and give hints. */
  stop(): void {
    this.#core.use(prolog => prolog.stop());
  }

  /** Does what Ctrl-C does, at any time. The error that follows says where the program was. */
  interrupt(): void {
    this.#core.interrupt();
  }

  /** As `Engine.explain`. */
  explain(goal: string): Story {
    return this.#core.explain(goal);
  }

  /** As `Engine.explainQueens`. */
  explainQueens(size: number, { all = false }: { all?: boolean } = {}): Story {
    return this.#core.explainQueens(size, all);
  }

  /** As `Engine.free`. */
  free(): void {
    this.#core.free();
  }
}
