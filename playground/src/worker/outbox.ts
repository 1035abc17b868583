// Reports on their way to the page. They wait until it has drawn the last ones, and only so much output passes
// between two acts of the user, so that a flood costs the page no more than a trickle.

import type { Report } from "../engine/protocol.ts";
import { boundary } from "../words.ts";

const MOST_CHARACTERS = 200_000;
const MOST_LINES = 5_000;
const MOST_PIECES = 2_000;
const TAIL_CHARACTERS = 1_000;
const TAIL_LINES = 12;

export class Outbox {
  readonly #send: (reports: Report[]) => void;
  #waiting: Report[] = [];
  #unacknowledged = 0;
  #spent = { characters: 0, lines: 0, pieces: 0 };
  #overflow: { length: number; tail: string } | null = null;
  #wasError = false;

  constructor(send: (reports: Report[]) => void) {
    this.#send = send;
  }

  get isSpent(): boolean {
    const { characters, lines, pieces } = this.#spent;
    return characters >= MOST_CHARACTERS || lines >= MOST_LINES || pieces >= MOST_PIECES;
  }

  /** Allows as much again. */
  renew(): void {
    this.#spent = { characters: 0, lines: 0, pieces: 0 };
    this.#overflow = null;
  }

  write(text: string, isError: boolean): void {
    const length = this.isSpent ? 0 : this.#spend(text);
    if (length > 0) this.#queueOutput(text.slice(0, length), isError);
    if (length < text.length) this.#queueOverflow(text.slice(length));
    this.#flushIfWelcome();
  }

  add(report: Report): void {
    this.#spent.pieces++;
    if (report.kind === "answer") this.#spent.characters += report.text.length;
    this.#overflow = null;
    this.#waiting.push(report);
    this.#flushIfWelcome();
  }

  /** For what the user is waiting for. */
  sendNow(report: Report): void {
    this.#waiting.push(report);
    this.#flush();
  }

  acknowledge(): void {
    this.#unacknowledged--;
    this.#flushIfWelcome();
  }

  /** Gives the length of the part of `text` that fits. */
  #spend(text: string): number {
    let length = boundary(text, Math.min(text.length, MOST_CHARACTERS - this.#spent.characters));
    for (let at = text.indexOf("\n"); at >= 0 && at < length; at = text.indexOf("\n", at + 1)) {
      if (++this.#spent.lines === MOST_LINES) length = at + 1;
    }
    this.#spent.characters += length;
    return length;
  }

  #queueOutput(text: string, isError: boolean): void {
    if (isError !== this.#wasError) this.#spent.pieces++;
    this.#wasError = isError;
    const last = this.#waiting.at(-1);
    if (last?.kind === "output" && last.isError === isError) last.text += text;
    else this.#waiting.push({ kind: "output", text, isError });
  }

  #queueOverflow(text: string): void {
    if (this.#overflow === null) this.#overflow = { length: 0, tail: "" };
    this.#overflow.length += text.length;
    this.#overflow.tail = (this.#overflow.tail + text).slice(-TAIL_CHARACTERS);
    if (this.#waiting.at(-1)?.kind === "overflow") this.#waiting.pop();
    const { length, tail } = this.#overflow;
    this.#waiting.push({ kind: "overflow", omitted: length - tail.length, tail });
  }

  #flushIfWelcome(): void {
    if (this.#unacknowledged === 0 && this.#waiting.length > 0) this.#flush();
  }

  #flush(): void {
    const reports = this.#waiting.map(withShortTail);
    this.#waiting = [];
    this.#unacknowledged++;
    this.#send(reports);
  }
}

function withShortTail(report: Report): Report {
  if (report.kind !== "overflow") return report;
  const tail = report.tail.slice(boundary(report.tail, 0)).split("\n").slice(-TAIL_LINES).join("\n");
  return { kind: "overflow", omitted: report.omitted + report.tail.length - tail.length, tail };
}
