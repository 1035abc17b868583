// The ways in which a program comes onto the workbench: as an example, from the shelf, from a file or from a link.

import { suggestedQueries } from "../editor/vocabulary.ts";
import { QUEENS } from "../examples.ts";
import type { Desk } from "../work/desk.ts";
import { readFile } from "../work/files.ts";
import { type Bookmark, fromAddress } from "../work/link.ts";
import type { Program } from "../work/program.ts";
import type { Shelf } from "../work/shelf.ts";
import { messageOf } from "../words.ts";
import { notify } from "./notices.ts";
import { UNTITLED, type Workbench } from "./workbench.ts";

const LONGEST_NAME = 100;

/** Once the program has moved on, a reload must not bring the link back over it. */
export function forgetLink(): void {
  if (location.hash) history.replaceState(null, "", location.href.replace(/#.*/s, ""));
}

export class Opener {
  readonly #desk: Desk;
  readonly #shelf: Shelf;
  readonly #workbench: Workbench;

  constructor(desk: Desk, shelf: Shelf, workbench: Workbench) {
    this.#desk = desk;
    this.#shelf = shelf;
    this.#workbench = workbench;
  }

  openExample(program: Program): void {
    forgetLink();
    this.#replace(() => this.#desk.openExample(program));
  }

  openSaved(key: string): void {
    forgetLink();
    if (key !== this.#desk.key) this.#replace(() => this.#desk.openSaved(key));
  }

  remove(key: string): void {
    if (key === this.#desk.key) {
      forgetLink();
      this.#desk.discard(QUEENS);
      this.#workbench.present();
    } else {
      this.#shelf.remove(key);
      this.#desk.save();
    }
  }

  async openFile(file: File): Promise<void> {
    try {
      const { text, warning } = await readFile(file);
      forgetLink();
      this.#replace(() => this.#desk.openArrival({ name: file.name, text, query: suggestedQueries(text)[0] ?? "" }));
      if (warning) notify("file", { text: warning, isTrouble: true });
    } catch (error) {
      notify("file", { text: messageOf(error), isTrouble: true });
    }
  }

  async openLink(address: string): Promise<void> {
    try {
      const { name, text, query, explain } = await fromAddress(address);
      if (address !== location.href) forgetLink();
      const program = { name: name.trim().slice(0, LONGEST_NAME) || UNTITLED, text, query, isHeld: true };
      this.#replace(() => this.#desk.openArrival(program), explain);
    } catch (error) {
      notify("link", { text: messageOf(error), isTrouble: true });
    }
  }

  #replace(open: () => void, bookmark?: Bookmark): void {
    this.#desk.save();
    const { key, program, isAuthor } = this.#desk;
    open();
    this.#workbench.present(bookmark);
    if (!isAuthor || key === this.#desk.key) return;
    notify("kept", {
      text: `Your ${program.name} is kept under Files.`,
      actions: { "Go back to it": () => this.openSaved(key) },
    });
  }
}
