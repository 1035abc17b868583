// The top of the answers: the queries that the program's comments suggest.

import { button, byId, make } from "../dom.ts";
import { suggestedQueries } from "../editor/vocabulary.ts";

const MOST_SUGGESTIONS = 8;

export function suggestQueries(text: string, ask: (query: string) => void): void {
  const queries = suggestedQueries(text).slice(0, MOST_SUGGESTIONS);
  const buttons = queries.map((query) => button(() => ask(query), {}, make("code", {}, query)));
  byId("suggestions").replaceChildren(...(queries.length ? [make("span", {}, "Try"), ...buttons] : []));
}
