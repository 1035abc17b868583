// The browser's storage, which may be missing, refused or full.

import type * as v from "valibot";
import { deserialise, serialise } from "./program.ts";

// Every page on a disk or on a host shares one storage.
const PREFIX = "ferz-playground:";

export type Trouble = "full" | "refused";

export class Store {
  readonly #storage: Storage | null;

  constructor(open: () => Storage | null) {
    try {
      this.#storage = open();
    } catch {
      this.#storage = null;
    }
  }

  keys(): string[] {
    const all = Array.from({ length: this.#storage?.length ?? 0 }, (_, index) => this.#storage?.key(index) ?? "");
    return all.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  }

  raw(key: string): string | null {
    return this.#storage?.getItem(PREFIX + key) ?? null;
  }

  /** Gives null for what is missing or cannot be read. */
  read<Data>(key: string, schema: v.GenericSchema<unknown, Data>): Data | null {
    const reading = deserialise(schema, this.raw(key) ?? "");
    return "data" in reading ? reading.data : null;
  }

  write(key: string, data: object): Trouble | null {
    if (!this.#storage) return "refused";
    try {
      this.#storage.setItem(PREFIX + key, serialise(data));
      return null;
    } catch (error) {
      return error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "refused";
    }
  }

  remove(key: string): void {
    this.#storage?.removeItem(PREFIX + key);
  }
}
