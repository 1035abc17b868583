// Programs to and from the user's disk.

import { MOST_BYTES, withPlainLineEnds } from "./program.ts";

const DOWNLOAD_MILLISECONDS = 60_000;

/** A FileReader heeds a byte order mark, which `File.text` does not. */
function decode(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error(`${file.name} cannot be read.`));
    reader.readAsText(file);
  });
}

/** An error's message is for the user, as is a warning. */
export async function readFile(file: File): Promise<{ text: string; warning?: string }> {
  if (file.size > MOST_BYTES)
    throw new Error(`${file.name} is larger than ${MOST_BYTES / 1e6} MB, which is the most that opens here.`);
  const text = withPlainLineEnds(await decode(file));
  if (text.includes("\0"))
    throw new Error(`${file.name} is not plain text in UTF-8. Save it as that, and open it again.`);
  const lost = text.indexOf("\uFFFD");
  if (lost < 0) return { text };
  const line = text.slice(0, lost).split("\n").length;
  return {
    text,
    warning: `${file.name} is not in UTF-8: line ${line} has “\uFFFD” for a letter. Save it as UTF-8, and open it again.`,
  };
}

export function download(name: string, text: string): void {
  // With a type of text, browsers add ".txt" to the name.
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
}
