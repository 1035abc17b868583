// Asking a query and steering it: Next, All, Why, Stop, and the line that a program reads from.

import { button, byId, enable, isTouchScreen } from "../dom.ts";
import { straightened } from "../editor/punctuation.ts";
import type { Outcome, Report, Source, Wish } from "../engine/protocol.ts";
import { type Phase, Runner } from "../engine/runner.ts";
import { Announcer } from "./announcer.ts";
import type { Transcript } from "./transcript.ts";

export interface Surroundings {
  source(): Source;
  recall(query: string): void;
  focusQuery(): void;
}

const KEYS = new Map<string, Wish>([
  [";", "next"],
  ["n", "next"],
  ["a", "all"],
  ["w", "why"],
  [".", "enough"],
]);
const STATUS: Record<Phase, string> = {
  idle: "",
  running: "Running…",
  wish: "",
  input: "Waiting for input",
  stopping: "Stopping…",
};
// These speak of the last query, which a fresh engine would not know.
const ASKS_OF_LAST = /^why(?:not)?\s*\.?$/;

export class Conversation {
  readonly #runner = new Runner((reports) => this.#hear(reports));
  readonly #announcer = new Announcer();
  readonly #transcript: Transcript;
  readonly #around: Surroundings;
  readonly #controls = byId("controls");
  readonly #inputForm = byId("input-form");
  readonly #input = byId<HTMLInputElement>("input");
  readonly #offer = button(() => this.ask("whynot."), { id: "why-not" }, "Why not?");
  #query = "";
  /** The query that waits for the one before it to stop. */
  #queued: string | null = null;
  #canAskWhy = false;
  #phase: Phase = "idle";

  constructor(transcript: Transcript, around: Surroundings) {
    this.#transcript = transcript;
    this.#around = around;
    for (const wish of ["next", "all", "why"] as const) byId(wish).onclick = () => this.#wish(wish);
    byId("stop").onclick = () => this.stop();
    this.#controls.onkeydown = (event) => {
      const wish = event.ctrlKey || event.metaKey || event.altKey ? undefined : KEYS.get(event.key);
      if (!wish) return;
      event.preventDefault();
      this.#wish(wish);
    };
    this.#inputForm.onsubmit = (event) => {
      event.preventDefault();
      this.#giveInput(`${straightened(this.#input.value)}\n`);
    };
    byId("end-input").onclick = () => this.#giveInput(null);
    this.#showPhase();
  }

  /** Stops any query that is under way. The program is loaded afresh if it has changed. */
  ask(query: string): void {
    if (this.#runner.phase !== "idle") {
      this.#queued = query;
      if (this.#runner.phase !== "stopping") this.#runner.stop();
      return;
    }
    const source = this.#around.source();
    const isLoaded = this.#runner.hasLoaded(source) || (this.#runner.hasProgram && ASKS_OF_LAST.test(query));
    this.#query = query;
    if (document.activeElement === this.#offer) byId("stop").focus();
    this.#offer.remove();
    this.#transcript.addQuery(query, () => this.#around.recall(query));
    this.#runner.run(query, isLoaded ? null : source);
  }

  stop(): void {
    this.#queued = null;
    this.#runner.stop();
  }

  /** Starts over, with nothing said and nothing loaded. */
  reset(): void {
    this.#queued = null;
    this.#canAskWhy = false;
    this.#offer.remove();
    this.#transcript.clear();
    this.#runner.reset();
  }

  #wish(wish: Wish): void {
    this.#transcript.follow();
    if (wish === "why" && this.#runner.phase === "idle" && this.#canAskWhy) this.ask("why.");
    else this.#runner.wish(wish);
  }

  #giveInput(text: string | null): void {
    if (this.#runner.phase !== "input") return;
    if (text !== null) this.#transcript.addInput(text);
    this.#input.value = "";
    this.#runner.input(text);
  }

  #hear(reports: Report[]): void {
    this.#transcript.show(reports);
    this.#announcer.hear(reports);
    for (const report of reports) if (report.kind === "done") this.#finish(report.outcome);
    this.#showPhase();
    const queued = this.#queued;
    if (queued === null || this.#runner.phase !== "idle") return;
    this.#queued = null;
    this.ask(queued);
  }

  #finish(outcome: Outcome): void {
    const isOwnQuery = !ASKS_OF_LAST.test(this.#query);
    this.#canAskWhy = isOwnQuery && outcome === "answered";
    if (isOwnQuery && (outcome === "failed" || outcome === "stopped")) this.#transcript.addOffer(this.#offer);
  }

  #showPhase(): void {
    const { phase } = this.#runner;
    const [before, focused] = [this.#phase, document.activeElement];
    this.#phase = phase;
    enable(byId("next"), phase === "wish");
    enable(byId("all"), phase === "wish");
    enable(byId("why"), phase === "wish" || (phase === "idle" && this.#canAskWhy));
    enable(byId("stop"), phase !== "idle");
    this.#controls.dataset.phase = phase;
    byId("phase").textContent = STATUS[phase];
    // The line stays between two reads, so that a phone's keyboard stays too.
    if (phase !== "running") this.#inputForm.hidden = phase !== "input";
    if (phase !== before && this.#queued === null) this.#moveFocus(phase, focused);
  }

  /** The keys go where the prompt would take them, but never away from the editor or a dialog. */
  #moveFocus(phase: Phase, focused: Element | null): void {
    if (phase === "input") return this.#input.focus();
    const isSteering = this.#controls.contains(focused) || this.#inputForm.contains(focused);
    if (phase === "wish" && (isSteering || byId("ask").contains(focused))) byId("next").focus();
    if (phase === "idle" && isSteering && !isTouchScreen()) this.#around.focusQuery();
  }
}
