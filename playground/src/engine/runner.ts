// The page's side of the prompt: what the engine is doing, what it has loaded, and how to get it back.

import type { Reply, Report, Source, Wish } from "./protocol.ts";
import { Thread } from "./thread.ts";

export type Phase = "idle" | "running" | "wish" | "input" | "stopping";

const MILLISECONDS_TO_HEAR = 2_000;
// Once it has heard, the engine may search a while for the loop that it was in.
const MILLISECONDS_TO_STOP = 10_000;
const MILLISECONDS_BETWEEN_DRAWINGS = 40;

export class Runner {
  phase: Phase = "idle";
  readonly #tell: (reports: Report[]) => void;
  #thread: Thread | null = this.#startThread();
  #loaded: Source | null = null;
  #deadline: number | undefined;

  /** `tell` is called after every change of phase, with no reports if there are none. */
  constructor(tell: (reports: Report[]) => void) {
    this.#tell = tell;
  }

  get hasProgram(): boolean {
    return this.#loaded !== null;
  }

  hasLoaded({ name, text }: Source): boolean {
    return this.#loaded?.name === name && this.#loaded.text === text;
  }

  /** Only while idle. With no `source`, the engine goes on with the program and the facts that it has. */
  run(query: string, source: Source | null): void {
    this.#loaded = source ?? this.#loaded;
    this.#thread ??= this.#startThread();
    this.#thread.post({ kind: "run", source, query });
    this.#enter("running");
  }

  wish(wish: Wish): void {
    if (this.phase !== "wish") return;
    this.#thread?.post({ kind: "wish", wish });
    this.#enter("running");
  }

  input(text: string | null): void {
    if (this.phase !== "input") return;
    this.#thread?.post({ kind: "input", text });
    this.#enter("running");
  }

  /** Asks the engine to stop. Asked twice, it does not wait. */
  stop(): void {
    if (this.phase === "idle") return;
    if (this.phase === "stopping") return this.#giveUp("the query was stopped");
    this.#thread?.post({ kind: "interrupt" });
    this.#allow(MILLISECONDS_TO_HEAR);
    this.#enter("stopping");
  }

  /** Forgets the program and any query, without a word. */
  reset(): void {
    if (this.phase !== "idle") this.#dismissThread();
    this.#loaded = null;
    this.#enter("idle");
  }

  #startThread(): Thread {
    return new Thread((reply) => this.#hear(reply));
  }

  #dismissThread(): void {
    this.#thread?.terminate();
    this.#thread = null;
  }

  #allow(milliseconds: number): void {
    clearTimeout(this.#deadline);
    const reason = "the query was stopped in a step that cannot be interrupted";
    this.#deadline = setTimeout(() => this.#giveUp(reason), milliseconds);
  }

  #giveUp(reason: string): void {
    this.#dismissThread();
    this.#loaded = null;
    const text = `${reason}; the next query loads the program afresh`;
    this.#enter("idle", [
      { kind: "remark", text },
      { kind: "done", outcome: "unloaded" },
    ]);
  }

  #enter(phase: Phase, reports: Report[] = []): void {
    if (phase !== "stopping") clearTimeout(this.#deadline);
    this.phase = phase;
    this.#tell(reports);
  }

  #hear(reply: Reply): void {
    if (reply.kind === "crashed") return this.#giveUp(`the engine has broken down (${reply.reason})`);
    if (reply.kind !== "reports") return;
    let phase = this.phase;
    for (const report of reply.reports) {
      if (report.kind === "heard" && phase === "stopping") this.#allow(MILLISECONDS_TO_STOP);
      if (report.kind === "waiting" && phase !== "stopping") phase = report.for;
      if (report.kind === "done") phase = "idle";
      if (report.kind === "done" && report.outcome === "unloaded") this.#loaded = null;
    }
    const thread = this.#thread;
    setTimeout(() => thread?.post({ kind: "drawn" }), MILLISECONDS_BETWEEN_DRAWINGS);
    this.#enter(phase, reply.reports);
  }
}
