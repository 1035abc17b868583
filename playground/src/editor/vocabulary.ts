// The predicates that can be named, each with its help line.

export interface Entry {
  name: string;
  /** As in `append(?Front, ?Back, ?Whole)`. */
  head: string;
  help: string;
}

const LONGEST_HEAD = 120;

/** From the `head: Sentence.` lines of `apropos/1`. Operators are left out: nobody needs them completed. */
export function libraryEntries(lines: string): Entry[] {
  return Array.from(
    lines.matchAll(/^(([a-z]\w*)(?:\(.*?\))?(?:\/\/)?): (.*)$/gm),
    ([, head = "", name = "", help = ""]) => ({ name, head, help }),
  );
}

/** From the first clause of each name that starts a line, and from the comment just above it. */
export function programEntries(text: string): Entry[] {
  const entries = new Map<string, Entry>();
  let comment: string[] = [];
  for (const line of text.split("\n")) {
    if (line.startsWith("%")) {
      comment.push(line.replace(/^%+!?\s*/, ""));
      continue;
    }
    const [firstHead, name] =
      /^(\p{Ll}[\p{L}\p{N}_]*)(?:\(.*?\)(?=\s*(?::-|-->|\.)))?/u.exec(line.slice(0, LONGEST_HEAD)) ?? [];
    if (name && firstHead && !entries.has(name)) {
      const head = comment[0]?.startsWith(`${name}(`) ? comment.shift() : firstHead;
      entries.set(name, { name, head: head ?? name, help: comment.join(" ") });
    }
    comment = [];
  }
  return [...entries.values()];
}

/** The queries that a program suggests, in comments such as `% ?- goal.` */
export function suggestedQueries(text: string): string[] {
  return [
    ...new Set(Array.from(text.matchAll(/^%+[ \t]*\?-[ \t]*(\S.{0,200}\.)[ \t]*$/gm), ([, query = ""]) => query)),
  ];
}
