// The worker's side of the prompt: it loads the program, asks the query, and reports what comes of it.

import { type Diagnostic, type PrologError, Session } from "ferz";
import type { Outcome, Source, Wish } from "../engine/protocol.ts";
import { counted } from "../words.ts";
import { boardsIn, speaksOfQueens } from "./boards.ts";
import type { Outbox } from "./outbox.ts";

const MEMORY = 256 << 20;
const ANSWERS_AT_ONCE = 500;
const MOST_MESSAGES = 100;
const LONGEST_ANSWER = 100_000;
const LONGEST_ANSWER_WITH_BOARDS = 5_000;
const DEEPEST_INDENT = 40;

/** What is known of one load, or of one query. */
interface Work {
  session: Session;
  hasBoards: boolean;
  outcome: Outcome;
  answers: number;
  messages: number;
  /** How many more answers are wanted without asking. */
  wanted: number;
  /** Whether the next answer is the last one again, after its proof. */
  isRepeating: boolean;
}

export class Prompt {
  readonly #wasm: WebAssembly.Module;
  readonly #outbox: Outbox;
  #session: Session | null = null;
  #isBusy = false;
  #isInterrupted = false;
  #onWish: ((wish: Wish) => void) | null = null;
  #onInput: (() => void) | null = null;

  constructor(wasm: WebAssembly.Module, outbox: Outbox) {
    this.#wasm = wasm;
    this.#outbox = outbox;
  }

  async run(query: string, source: Source | null): Promise<void> {
    [this.#isBusy, this.#isInterrupted] = [true, false];
    this.#outbox.renew();
    if (source) await this.#load(source);
    let outcome: Outcome = "unloaded";
    if (this.#session) {
      this.#session.ask(query);
      outcome = await this.#follow(this.#session, speaksOfQueens(query));
    }
    this.#isBusy = false;
    this.#outbox.sendNow({ kind: "done", outcome });
  }

  grant(wish: Wish): void {
    this.#onWish?.(wish);
  }

  input(text: string | null): void {
    this.#session?.input(text);
    this.#onInput?.();
  }

  interrupt(): void {
    // The query may have ended while the request was on its way.
    if (!this.#isBusy) return;
    this.#isInterrupted = true;
    this.#outbox.sendNow({ kind: "heard" });
    if (this.#onWish) return this.#onWish("enough");
    this.#session?.interrupt();
    this.#onInput?.();
  }

  /** Leaves no session if the load is cut short. */
  async #load({ name, text }: Source): Promise<void> {
    this.#unload();
    const session = await Session.create({
      wasm: this.#wasm,
      limits: { memory: MEMORY },
      output: (written) => this.#outbox.write(written, false),
      errorOutput: (written) => this.#outbox.write(written, true),
    });
    this.#session = session;
    session.consult(name, text);
    if (this.#isInterrupted) session.interrupt();
    const outcome = await this.#follow(session, false);
    if (outcome === "unloaded" || outcome === "stopped" || this.#isInterrupted) this.#unload();
  }

  #unload(): void {
    this.#session?.free();
    this.#session = null;
  }

  async #follow(session: Session, hasBoards: boolean): Promise<Outcome> {
    const work: Work = {
      session,
      hasBoards,
      outcome: "answered",
      answers: 0,
      messages: 0,
      wanted: 0,
      isRepeating: false,
    };
    for (;;) {
      const progress = await session.next();
      switch (progress.kind) {
        case "answer":
          await this.#showAnswer(work, progress.text, progress.mayHaveMore);
          break;
        case "failed":
          this.#outbox.add({ kind: "failed", hadAnswer: work.answers > 0 });
          if (work.answers === 0) work.outcome = "failed";
          break;
        case "message":
          this.#showMessage(work, progress.diagnostic);
          break;
        case "trace":
          this.#outbox.write(`${"  ".repeat(Math.min(progress.depth, DEEPEST_INDENT))}${progress.text}\n`, true);
          break;
        case "input":
          await this.#waitForInput();
          break;
        case "error":
          work.outcome = this.#showError(progress.error);
          break;
        case "done":
          if (work.messages > MOST_MESSAGES)
            this.#remark(`${counted(work.messages - MOST_MESSAGES, "more message")} not shown`);
          return work.outcome;
      }
    }
  }

  async #showAnswer(work: Work, text: string, mayHaveMore: boolean): Promise<void> {
    if (!work.isRepeating) {
      work.answers++;
      const isDrawn = work.hasBoards && text.length <= LONGEST_ANSWER_WITH_BOARDS;
      this.#outbox.add({
        kind: "answer",
        text: shortened(text),
        boards: isDrawn ? boardsIn(work.session.values()) : [],
      });
    }
    if (!mayHaveMore) return this.#outbox.add({ kind: "ending", sign: "." });
    const wish = await this.#nextWish(work);
    work.isRepeating = wish === "why";
    if (wish === "why") return work.session.why();
    if (wish === "enough") work.session.stop();
    this.#outbox.add({ kind: "ending", sign: wish === "enough" ? " ." : " ;" });
  }

  async #nextWish(work: Work): Promise<Wish> {
    if (this.#isInterrupted) return "enough";
    if (work.wanted > 1 && !this.#outbox.isSpent) {
      work.wanted--;
      return "next";
    }
    if (work.wanted > 0) this.#remark(`${counted(work.answers, "answer")} so far; All goes on from here`);
    const wish = await new Promise<Wish>((resolve) => {
      this.#onWish = resolve;
      this.#outbox.sendNow({ kind: "waiting", for: "wish" });
    });
    this.#onWish = null;
    this.#outbox.renew();
    work.wanted = wish === "all" ? ANSWERS_AT_ONCE : 0;
    return wish;
  }

  async #waitForInput(): Promise<void> {
    if (this.#isInterrupted) return this.#session?.interrupt();
    await new Promise<void>((resolve) => {
      this.#onInput = resolve;
      this.#outbox.sendNow({ kind: "waiting", for: "input" });
    });
    this.#onInput = null;
    this.#outbox.renew();
  }

  #showMessage(work: Work, diagnostic: Diagnostic): void {
    if (++work.messages <= MOST_MESSAGES) this.#outbox.add({ kind: "message", diagnostic });
  }

  #showError(error: PrologError): Outcome {
    if (error.kind === "halt") {
      this.#remark("the program has halted; the next query loads it afresh");
      return "unloaded";
    }
    for (const diagnostic of error.diagnostics) this.#outbox.add({ kind: "message", diagnostic });
    if (error.diagnostics.length === 0)
      this.#remark(error.kind === "interrupted" ? "the query was stopped" : error.message);
    return error.kind === "interrupted" ? "stopped" : "error";
  }

  #remark(text: string): void {
    this.#outbox.add({ kind: "remark", text });
  }
}

function shortened(text: string): string {
  const excess = text.length - LONGEST_ANSWER;
  return excess > 0 ? `${text.slice(0, LONGEST_ANSWER)} … (${counted(excess, "more character")})` : text;
}
