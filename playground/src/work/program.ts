// A program as it is stored and shared, and the reading of stored data.

import * as v from "valibot";

/** Of links and of everything in the browser's storage. Data of every earlier version must go on opening. */
export const FORMAT_VERSION = 1;

/** The most that a file or a link may hold. */
export const MOST_BYTES = 2_000_000;

export const ProgramSchema = v.object({
  name: v.string(),
  text: v.string(),
  query: v.string(),
  /** It came in a link, and nobody has asked to run it yet. */
  isHeld: v.optional(v.boolean()),
});
export type Program = v.InferOutput<typeof ProgramSchema>;

export type Reading<Data> = { data: Data } | { fault: "damaged" | "newer" };

export const serialise = (data: object): string => JSON.stringify({ version: FORMAT_VERSION, ...data });

export function deserialise<Data>(schema: v.GenericSchema<unknown, Data>, json: string): Reading<Data> {
  const versioned = v.safeParse(v.pipe(v.string(), v.parseJson(), v.looseObject({ version: v.number() })), json);
  if (!versioned.success) return { fault: "damaged" };
  if (versioned.output.version > FORMAT_VERSION) return { fault: "newer" };
  const parsed = v.safeParse(schema, versioned.output);
  return parsed.success ? { data: parsed.output } : { fault: "damaged" };
}

/** The editor knows one line ending, and stored text must equal the editor's. */
export const withPlainLineEnds = (text: string): string => text.replace(/\r\n?/g, "\n");
