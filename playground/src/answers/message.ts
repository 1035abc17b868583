// A message as the prompt lays it out: its words, the source line with the fault marked, and the fix.

import type { Diagnostic, Excerpt } from "ferz";
import { button, make, prose } from "../dom.ts";

/** Gives the way to an excerpt's place, if that is in the editor. */
export type Locator = (excerpt: Excerpt) => (() => void) | null;

export const drawRemark = (text: string): HTMLElement =>
  make("div", { class: "message note" }, make("p", {}, make("b", {}, "note: "), text));

function drawExcerpt(excerpt: Excerpt, locate: Locator): HTMLElement {
  const { file, line, column, text, start, end, label } = excerpt;
  const element = make("div", { class: "excerpt" });
  if (file) {
    const place = [file, line, ...(column ? [column] : [])].join(":");
    const go = locate(excerpt);
    element.append(go ? button(go, { class: "link", title: "Go to this line" }, place) : make("span", {}, place));
  }
  if (text) {
    const marked = make("mark", {}, text.slice(start, end) || " ");
    element.append(
      make("pre", {}, text.slice(0, start), marked, text.slice(end), label ? make("i", {}, `  ${label}`) : ""),
    );
  }
  return element;
}

/** Lines after the first are laid out in columns. */
function drawWords(label: HTMLElement, text: string): HTMLElement[] {
  const [first = "", ...rest] = text.split("\n");
  return [
    make("p", {}, label, ...prose(first)),
    ...(rest.length ? [make("pre", { class: "detail" }, rest.join("\n"))] : []),
  ];
}

export function drawMessage({ severity, message, help, excerpts }: Diagnostic, locate: Locator): HTMLElement {
  const kind = (severity === "error" && /^\p{L}+ error: /u.exec(message)?.[0]) || "";
  return make(
    "div",
    { class: `message ${severity}` },
    ...drawWords(make("b", {}, kind || `${severity}: `), message.slice(kind.length)),
    ...excerpts.map((excerpt) => drawExcerpt(excerpt, locate)),
    ...(help ? drawWords(make("b", { class: "help" }, "help: "), help) : []),
  );
}
