// Which story a query can be told as.

/** A query may be pasted with its `?-`. */
export const withoutPrompt = (query: string): string => query.trim().replace(/^\?-\s*/, "");

/** The goal alone, with no prompt before it and no full stop after it. */
export const goalOf = (query: string): string =>
  withoutPrompt(query)
    .replace(/(?<![-+*/\\^<>=~:.?@#&$])\.$/, "")
    .trimEnd();

/** The size of the board, if the query is `queens(N, Qs)` and the program has the shape that the board's story needs. */
export function boardSize(text: string, query: string): number | null {
  const size = /^queens\(\s*(\d{1,4})\s*,\s*[A-Z_]\w*\s*\)$/.exec(goalOf(query))?.[1];
  return size !== undefined && text.includes("place_queen(") ? Number(size) : null;
}
