// A program in the fragment of an address: "v1.", then JSON, compressed with zlib, in base64url.

import * as v from "valibot";
import { fromBase64, toBase64 } from "../base64.ts";
import { FORMAT_VERSION, MOST_BYTES, withPlainLineEnds } from "./program.ts";

const Text = v.pipe(v.string(), v.transform(withPlainLineEnds));
const BookmarkSchema = v.object({
  view: v.picklist(["board", "tree"]),
  all: v.boolean(),
  step: v.pipe(v.number(), v.safeInteger(), v.minValue(0)),
});
const LinkSchema = v.object({ name: v.string(), text: Text, query: Text, explain: v.optional(BookmarkSchema) });

/** A place in an explanation. */
export type Bookmark = v.InferOutput<typeof BookmarkSchema>;
export type Link = v.InferOutput<typeof LinkSchema>;

/** Its message is for the user. */
export class LinkError extends Error {}

const DAMAGED = "This link is damaged, or was cut short on its way. Ask for the whole link again, or for the file.";
const FOREIGN = "This address does not end in a program: a playground link has “#v1.” in it.";
const NEWER = "This link was made by a newer playground. Open it in that one, or ask for the file.";
const TOO_LARGE = `A link cannot hold more than ${MOST_BYTES / 1e6} MB. Share the program as a file.`;
// A chunk is inflated whole, to as much as a thousand times its size.
const CHUNK_BYTES = 4096;

export async function toFragment(link: Link): Promise<string> {
  const json = new Blob([JSON.stringify(link)]);
  if (json.size > MOST_BYTES) throw new LinkError(TOO_LARGE);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  return `#v${FORMAT_VERSION}.${toBase64(new Uint8Array(packed))}`;
}

async function inflate(packed: Uint8Array<ArrayBuffer>): Promise<string> {
  let [taken, made] = [0, 0];
  const chunks = new ReadableStream<BufferSource>({
    pull(controller) {
      if (taken >= packed.length) controller.close();
      else controller.enqueue(packed.subarray(taken, (taken += CHUNK_BYTES)));
    },
  });
  const reader = chunks.pipeThrough(new DecompressionStream("deflate")).getReader();
  const parts: BlobPart[] = [];
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    if ((made += part.value.length) > MOST_BYTES) {
      await reader.cancel();
      throw new LinkError(TOO_LARGE);
    }
    parts.push(part.value);
  }
  return new Blob(parts).text();
}

/** Takes a whole address, or only its fragment. */
export async function fromAddress(address: string): Promise<Link> {
  // Mail breaks long lines, and a sentence leaves its punctuation at the end.
  const fragment = address.slice(address.indexOf("#") + 1).replace(/\s|%20|%0[AD]/gi, "");
  const [, version, payload = ""] = /^v(\d+)\.?([\w-]*)/.exec(fragment) ?? [];
  if (version === undefined) throw new LinkError(FOREIGN);
  if (Number(version) > FORMAT_VERSION) throw new LinkError(NEWER);
  try {
    return v.parse(LinkSchema, JSON.parse(await inflate(fromBase64(payload))));
  } catch (error) {
    throw error instanceof LinkError ? error : new LinkError(DAMAGED);
  }
}
