// Which panes are seen. A wide screen has the program beside the answers or the explanation; a narrow one has one pane.

import { byId, press } from "../dom.ts";

export type Pane = "lesson" | "program" | "answers" | "explain";

// The same width as in the styles.
const narrow = matchMedia("(max-width: 860px)");

export class Layout {
  /** Called when the explanation comes into view, or leaves it. */
  onExplaining: (isExplaining: boolean) => void = () => {};
  readonly #main = byId("panes");
  #front: Pane = "program";
  #side: "answers" | "explain" = "answers";
  #wasExplaining = false;

  constructor() {
    narrow.onchange = () => this.#draw();
    byId("widen").onclick = () => this.#widen(!this.#main.classList.contains("widened"));
    this.#draw();
  }

  get isExplaining(): boolean {
    return (narrow.matches ? this.#front : this.#side) === "explain";
  }

  show(pane: Pane): void {
    this.#front = pane;
    if (pane === "answers" || pane === "explain") this.#side = pane;
    else this.#widen(false);
    this.#draw();
  }

  showLesson(isOpen: boolean): void {
    this.#main.classList.toggle("with-lesson", isOpen);
    press(byId("lesson-button"), isOpen);
    if (isOpen) this.show("lesson");
    else if (this.#front === "lesson") this.show("program");
  }

  #widen(isWide: boolean): void {
    this.#main.classList.toggle("widened", isWide);
    press(byId("widen"), isWide);
  }

  #draw(): void {
    Object.assign(this.#main.dataset, { front: this.#front, side: this.#side });
    const shown = narrow.matches ? this.#front : this.#side;
    for (const pane of ["lesson", "program", "answers", "explain"]) press(byId(`show-${pane}`), pane === shown);
    if (this.#wasExplaining === this.isExplaining) return;
    this.#wasExplaining = this.isExplaining;
    this.onExplaining(this.isExplaining);
  }
}
