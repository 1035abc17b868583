// What a screen reader hears of a query: the end of what it had to say, each time that it comes to rest.

import { byId, make } from "../dom.ts";
import type { Report } from "../engine/protocol.ts";

const MOST_CHARACTERS = 600;

function wordsOf(report: Report): string {
  switch (report.kind) {
    case "output":
      return report.text;
    case "overflow":
      return report.tail;
    case "answer":
    case "remark":
      return `${report.text}\n`;
    case "message":
      return `${report.diagnostic.severity}: ${report.diagnostic.text}\n`;
    case "failed":
      return report.hadAnswer ? "no more answers.\n" : "false.\n";
    default:
      return "";
  }
}

export class Announcer {
  #unsaid = "";

  hear(reports: Report[]): void {
    this.#unsaid = (this.#unsaid + reports.map(wordsOf).join("")).slice(-MOST_CHARACTERS);
    if (!reports.some(({ kind }) => kind === "waiting" || kind === "done")) return;
    // A new element is read out even if its words are the same as before.
    byId("announcer").replaceChildren(make("p", {}, this.#unsaid));
    this.#unsaid = "";
  }
}
