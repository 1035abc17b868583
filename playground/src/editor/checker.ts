// Checking the program as it is typed, and saying how it stands.

import type { Diagnostic } from "ferz";
import { byId, enable } from "../dom.ts";
import { Helper } from "../engine/helper.ts";
import type { Source } from "../engine/protocol.ts";
import { counted, messageOf } from "../words.ts";
import type { Editor } from "./editor.ts";

const MILLISECONDS_OF_REST = 500;
const MOST_SECONDS = 10;

function summary(diagnostics: Diagnostic[]): string {
  const errors = diagnostics.filter(({ severity }) => severity === "error").length;
  const counts = [
    [errors, "error"],
    [diagnostics.length - errors, "warning"],
  ] as const;
  return counts.flatMap(([count, noun]) => (count ? counted(count, noun) : [])).join(", ");
}

export class Checker {
  readonly #editor: Editor;
  readonly #helper = new Helper(MOST_SECONDS);
  readonly #status = byId("problems");
  #timer: number | undefined;
  #wanted: Source | null = null;
  #hasMessages = false;

  constructor(editor: Editor) {
    this.#editor = editor;
    this.#status.onclick = () => this.#hasMessages && editor.toggleMessages();
  }

  /** Checks once the typing rests. */
  check(source: Source): void {
    this.#wanted = source;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.#run(source), MILLISECONDS_OF_REST);
  }

  /** Drops what is under way, and what has been said. */
  forget(status: string): void {
    this.#wanted = null;
    clearTimeout(this.#timer);
    this.#helper.cancel();
    this.#say("unknown", status);
  }

  async #run(source: Source): Promise<void> {
    try {
      const diagnostics = await this.#helper.run("check", source);
      if (!diagnostics || source !== this.#wanted) return;
      this.#editor.underline(source.name, diagnostics);
      const worst = diagnostics.find(({ severity }) => severity === "error") ?? diagnostics[0];
      if (!worst) return this.#say("sound", "No problems");
      const place = worst.file === source.name && worst.line ? `Line ${worst.line}: ` : "";
      this.#say(worst.severity === "error" ? "error" : "warning", `${summary(diagnostics)}. ${place}${worst.message}`);
    } catch (error) {
      this.#editor.underline(source.name, []);
      this.#say("unknown", `Not checked: ${messageOf(error)}`);
    }
  }

  #say(state: "sound" | "warning" | "error" | "unknown", text: string): void {
    this.#hasMessages = state === "warning" || state === "error";
    this.#status.dataset.state = state;
    if (this.#status.textContent !== text) this.#status.textContent = text;
    enable(this.#status, this.#hasMessages);
  }
}
