// The program that this tab has open. Whatever is changed here goes on the shelf before anything replaces it.

import * as v from "valibot";
import { type Program, ProgramSchema } from "./program.ts";
import { type Draft, type Shelf, isSameFile, newDraft } from "./shelf.ts";
import type { Store } from "./storage.ts";

const TAB_KEY = "tab";
const TabSchema = v.object({ key: v.string(), program: ProgramSchema, isAuthor: v.boolean() });

export class Desk {
  /** Called after each save. `hasForked` says that another tab has changed the program, so that there are two now. */
  onSaved: (hasForked: boolean) => void = () => {};
  readonly #shelf: Shelf;
  readonly #tab: Store;
  #draft: Draft;
  /** Whether this tab has made the text. If not, there is nothing here to lose. */
  #isAuthor = false;

  /** Opens what the tab had before a reload, or else the newest program, or else `first`. */
  constructor(shelf: Shelf, tab: Store, first: Program) {
    this.#shelf = shelf;
    this.#tab = tab;
    const before = tab.read(TAB_KEY, TabSchema);
    if (!before) {
      this.#draft = shelf.drafts()[0] ?? newDraft(first);
      return;
    }
    const stored = shelf.find(before.key);
    const own = { ...newDraft(before.program), key: before.key };
    this.#isAuthor = before.isAuthor;
    if (stored && isSameFile(stored.program, before.program)) this.#draft = { ...stored, program: before.program };
    else this.#draft = before.isAuthor ? own : (stored ?? own);
  }

  get program(): Program {
    return this.#draft.program;
  }

  get key(): string {
    return this.#draft.key;
  }

  get isAuthor(): boolean {
    return this.#isAuthor;
  }

  /** Takes effect in the storage at the next `save`. */
  change(changes: Partial<Program>): void {
    const program = { ...this.program, ...changes };
    if (!isSameFile(program, this.program)) {
      this.#isAuthor = true;
      this.#draft.changedAt = Date.now();
    }
    this.#draft.program = program;
  }

  save(): void {
    const key = this.key;
    if (this.#isAuthor || this.#shelf.holds(this.#draft)) this.#shelf.keep(this.#draft);
    const trouble = this.#tab.write(TAB_KEY, { key: this.key, program: this.program, isAuthor: this.#isAuthor });
    // A reload must not bring an older text back.
    if (trouble) this.#tab.remove(TAB_KEY);
    this.onSaved(key !== this.key);
  }

  /** For when another tab has written to the storage. */
  defend(): void {
    if (this.#isAuthor && !this.#shelf.holds(this.#draft)) this.save();
  }

  /** An example can be had again, so it goes on the shelf only once it is changed. */
  openExample(program: Program): void {
    this.save();
    this.#take(newDraft(program), false);
  }

  /** A file or a link goes on the shelf, unless it is there already. */
  openArrival(program: Program): void {
    this.save();
    const twin = this.#shelf.drafts().find((draft) => isSameFile(draft.program, program));
    this.#take(Object.assign(twin ?? newDraft(program), { program, changedAt: Date.now() }), true);
  }

  openSaved(key: string): void {
    this.save();
    const draft = this.#shelf.drafts().find((saved) => saved.key === key);
    if (draft) this.#take(draft, this.#shelf.isUnsaved(draft));
  }

  /** Removes the open program from the shelf, and opens `next`. */
  discard(next: Program): void {
    this.#shelf.remove(this.key);
    this.#take(newDraft(next), false);
  }

  #take(draft: Draft, isAuthor: boolean): void {
    this.#draft = draft;
    this.#isAuthor = isAuthor;
    this.save();
  }
}
