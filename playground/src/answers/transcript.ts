// The queries so far, and what came of them. It keeps only so much, so that the page stays quick.

import { button, byId, make } from "../dom.ts";
import type { Report } from "../engine/protocol.ts";
import { boundary, counted } from "../words.ts";
import { drawBoard } from "./board.ts";
import { type Locator, drawMessage, drawRemark } from "./message.ts";

const MOST_ITEMS = 2_500;
const MOST_CHARACTERS = 600_000;
// A block of output is laid out again whenever it grows.
const BLOCK_CHARACTERS = 4_000;
const PIXELS_FROM_END = 60;

export class Transcript {
  readonly #scroller = byId("transcript");
  readonly #items = byId("items");
  readonly #locate: Locator;
  #characters = 0;
  #lastAnswer: HTMLElement | null = null;
  /** Whether the view follows what is added. Scrolling back ends that. */
  #isFollowing = true;

  constructor(locate: Locator) {
    this.#locate = locate;
    let top = 0;
    this.#scroller.onscroll = () => {
      const { scrollTop, scrollHeight, clientHeight } = this.#scroller;
      if (scrollHeight - scrollTop - clientHeight < PIXELS_FROM_END) this.#isFollowing = true;
      else if (scrollTop < top) this.#isFollowing = false;
      top = scrollTop;
    };
    const observer = new ResizeObserver(() => this.#scrollIfFollowing());
    for (const element of [this.#scroller, this.#items]) observer.observe(element);
  }

  clear(): void {
    this.#items.replaceChildren();
    this.#characters = 0;
    this.#scroller.scrollTop = 0;
  }

  follow(): void {
    this.#isFollowing = true;
    this.#scrollIfFollowing();
  }

  addQuery(query: string, recall: () => void): void {
    this.#add(
      button(
        recall,
        { class: "asked", title: "Put this on the query line", tabindex: -1 },
        make("span", {}, "?- "),
        query,
      ),
    );
    this.follow();
  }

  addInput(text: string): void {
    const last = this.#items.lastElementChild;
    this.#extend(last?.matches(".output") ? last : this.#add(make("pre", { class: "output" })), make("kbd", {}, text));
    this.follow();
  }

  /** Shows a control after everything else. It is the caller's to remove. */
  addOffer(offer: HTMLElement): void {
    this.#items.after(offer);
    this.#scrollIfFollowing();
  }

  show(reports: Report[]): void {
    for (const report of reports) this.#show(report);
    while (this.#items.childElementCount > MOST_ITEMS || this.#characters > MOST_CHARACTERS) {
      const oldest = this.#items.firstElementChild;
      if (!oldest) break;
      this.#remove(oldest);
      this.#items.firstElementChild?.classList.add("after-gap");
    }
    this.#scrollIfFollowing();
  }

  #show(report: Report): unknown {
    switch (report.kind) {
      case "output":
        return this.#write(report.text, report.isError ? "output aside" : "output");
      case "overflow":
        return this.#showOverflow(report.omitted, report.tail);
      case "message":
        return this.#add(drawMessage(report.diagnostic, this.#locate));
      case "remark":
        return this.#add(drawRemark(report.text));
      case "answer":
        this.#lastAnswer = make("pre", {}, report.text);
        return this.#add(make("div", { class: "answer" }, this.#lastAnswer, ...report.boards.map(drawBoard)));
      case "ending":
        return (
          this.#lastAnswer?.isConnected && this.#extend(this.#lastAnswer, make("span", { class: "sign" }, report.sign))
        );
      case "failed":
        return this.#add(
          report.hadAnswer
            ? make("pre", { class: "no-more" }, "no more answers.")
            : make("pre", { class: "false" }, "false."),
        );
    }
  }

  #write(text: string, style: string): void {
    for (let rest = text; rest;) {
      const last = this.#items.lastElementChild;
      const held = last?.textContent ?? "";
      const isFull = held.length >= (held.endsWith("\n") ? BLOCK_CHARACTERS : 4 * BLOCK_CHARACTERS);
      const block = last?.className === style && !isFull ? last : this.#add(make("pre", { class: style }));
      const lineEnd = rest.indexOf("\n", BLOCK_CHARACTERS) + 1;
      const length = boundary(rest, Math.min(lineEnd || rest.length, 4 * BLOCK_CHARACTERS));
      this.#extend(block, rest.slice(0, length));
      rest = rest.slice(length);
    }
  }

  #showOverflow(omitted: number, tail: string): void {
    const last = this.#items.lastElementChild;
    if (last?.matches(".overflow")) this.#remove(last);
    const gap = omitted > 0 ? make("p", {}, `${counted(omitted, "character")} of output left out`) : "";
    this.#add(make("div", { class: "overflow" }, gap, make("pre", {}, tail)));
  }

  #add(item: HTMLElement): HTMLElement {
    this.#extend(this.#items, item);
    return item;
  }

  #extend(parent: Element, child: HTMLElement | string): void {
    this.#characters += (typeof child === "string" ? child : child.textContent).length;
    parent.append(child);
  }

  #remove(item: Element): void {
    this.#characters -= item.textContent.length;
    item.remove();
  }

  #scrollIfFollowing(): void {
    if (this.#isFollowing && this.#items.firstChild) this.#scroller.scrollTop = this.#scroller.scrollHeight;
  }
}
