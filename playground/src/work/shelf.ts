// The user's programs, each under a key of its own. A record is replaced only by a tab that has seen it as it is.

import * as v from "valibot";
import { type Program, ProgramSchema, deserialise } from "./program.ts";
import type { Store, Trouble } from "./storage.ts";

const KEY_PREFIX = "program:";
const RecordSchema = v.object({
  program: ProgramSchema,
  changedAt: v.pipe(v.number(), v.minValue(0), v.maxValue(8.64e15)),
});

export interface Draft {
  key: string;
  program: Program;
  changedAt: number;
  /** What this tab last saw under the key. */
  seen: Program | null;
}

export interface Unreadable {
  key: string;
  raw: string;
  fault: "damaged" | "newer";
}

const newKey = (): string => KEY_PREFIX + crypto.getRandomValues(new BigUint64Array(1))[0]?.toString(36);

export const newDraft = (program: Program): Draft => ({ key: newKey(), program, changedAt: Date.now(), seen: null });

export const isSameFile = (one: Program | null | undefined, other: Program | null): boolean =>
  one != null && one.name === other?.name && one.text === other.text;

export class Shelf {
  readonly #store: Store;
  /** What the storage would not take stays here, and is offered to it again. */
  readonly #unsaved = new Map<Draft, Trouble>();

  constructor(store: Store) {
    this.#store = store;
  }

  get trouble(): Trouble | null {
    return this.#unsaved.values().next().value ?? null;
  }

  isUnsaved(draft: Draft): boolean {
    return this.#unsaved.has(draft);
  }

  /** Whether the draft's record is there, as this tab last saw it. */
  holds(draft: Draft): boolean {
    return isSameFile(this.find(draft.key)?.program, draft.seen);
  }

  find(key: string): Draft | null {
    const record = this.#store.read(key, RecordSchema);
    return record && { key, ...record, seen: record.program };
  }

  /** The newest first. */
  drafts(): Draft[] {
    const unsaved = [...this.#unsaved.keys()];
    const saved = this.#keys().flatMap((key) =>
      unsaved.some((draft) => draft.key === key) ? [] : (this.find(key) ?? []),
    );
    return [...unsaved, ...saved].sort((one, other) => other.changedAt - one.changedAt);
  }

  unreadable(): Unreadable[] {
    return this.#keys().flatMap((key) => {
      const raw = this.#store.raw(key) ?? "";
      const reading = deserialise(RecordSchema, raw);
      return "fault" in reading ? [{ key, raw, fault: reading.fault }] : [];
    });
  }

  /** If something else has come under the draft's key, that stays, and the draft gets a new key. */
  keep(draft: Draft): void {
    const stored = this.find(draft.key)?.program;
    const isFree =
      this.#store.raw(draft.key) === null || isSameFile(stored, draft.seen) || isSameFile(stored, draft.program);
    if (!isFree) Object.assign(draft, { key: newKey(), seen: null });
    const trouble = this.#store.write(draft.key, { program: draft.program, changedAt: draft.changedAt });
    if (trouble) {
      this.#unsaved.set(draft, trouble);
    } else {
      draft.seen = draft.program;
      this.#unsaved.delete(draft);
    }
  }

  remove(key: string): void {
    this.#store.remove(key);
    for (const draft of [...this.#unsaved.keys()]) {
      if (draft.key === key) this.#unsaved.delete(draft);
      else this.keep(draft);
    }
  }

  #keys(): string[] {
    return this.#store.keys().filter((key) => key.startsWith(KEY_PREFIX));
  }
}
