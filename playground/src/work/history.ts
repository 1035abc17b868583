// The queries that have been asked, in any tab.

import * as v from "valibot";
import type { Store } from "./storage.ts";

const KEY = "history";
const HistorySchema = v.object({ queries: v.array(v.string()) });
const MOST_QUERIES = 100;
const LONGEST_QUERY = 2_000;

export class QueryHistory {
  readonly #store: Store;
  #unsaved: string[] | null = null;

  constructor(store: Store) {
    this.#store = store;
  }

  /** The newest first. */
  get queries(): string[] {
    return this.#unsaved ?? this.#store.read(KEY, HistorySchema)?.queries ?? [];
  }

  add(query: string): void {
    if (query.length > LONGEST_QUERY) return;
    const queries = [query, ...this.queries.filter((earlier) => earlier !== query)].slice(0, MOST_QUERIES);
    this.#unsaved = this.#store.write(KEY, { queries }) ? queries : null;
  }
}
