// The lesson's pane: a page at a time, each with a program and some things to try on it.

import * as v from "valibot";
import { button, byId, enable, make, prose } from "../dom.ts";
import type { Program } from "../work/program.ts";
import type { Store } from "../work/storage.ts";
import { type LessonPage, PAGES, type Trial } from "./pages.ts";

const KEY = "lesson";
const PlaceSchema = v.object({ page: v.number(), isOpen: v.boolean() });

export interface Classroom {
  /** Opens a program with a passage of it lit. */
  present(program: Program, passage: string): void;
  run(): void;
  explain(step: number): void;
  remark(words: (Node | string)[]): void;
  showLesson(isOpen: boolean): void;
}

export class Lesson {
  readonly #classroom: Classroom;
  readonly #tab: Store;
  #number = 0;
  #isOpen = false;

  /** After a reload it is at the same page, and leaves the program as it is. */
  constructor(classroom: Classroom, tab: Store) {
    this.#classroom = classroom;
    this.#tab = tab;
    byId("lesson-back").onclick = () => this.#turnTo(this.#number - 1);
    byId("lesson-on").onclick = () => this.#turnTo(this.#number + 1);
    byId("lesson-close").onclick = () => this.close();
    const place = tab.read(KEY, PlaceSchema);
    const page = place && PAGES[place.page];
    if (!page) return;
    this.#number = place.page;
    this.#draw(page);
    this.#setOpen(place.isOpen);
  }

  get isOpen(): boolean {
    return this.#isOpen;
  }

  open(): void {
    if (this.#isOpen) this.#classroom.showLesson(true);
    else this.#turnTo(this.#number);
  }

  close(): void {
    this.#setOpen(false);
  }

  #setOpen(isOpen: boolean): void {
    this.#isOpen = isOpen;
    this.#tab.write(KEY, { page: this.#number, isOpen });
    this.#classroom.showLesson(isOpen);
  }

  #turnTo(number: number): void {
    const page = PAGES[number];
    if (!page) return;
    this.#number = number;
    this.#draw(page);
    this.#classroom.present(page.program, page.passage);
    this.#setOpen(true);
    byId("lesson-title").focus();
  }

  #draw(page: LessonPage): void {
    byId("lesson-title").textContent = page.title;
    byId("lesson-count").textContent = `${this.#number + 1} of ${PAGES.length}`;
    byId("lesson-text").replaceChildren(
      ...page.paragraphs.map((paragraph) => make("p", {}, ...prose(paragraph))),
      make("ol", {}, ...page.trials.map((trial) => this.#drawTrial(page, trial))),
    );
    byId("lesson-text").scrollTop = 0;
    enable(byId("lesson-back"), this.#number > 0);
    enable(byId("lesson-on"), this.#number < PAGES.length - 1);
  }

  #drawTrial(page: LessonPage, trial: Trial): HTMLElement {
    const result = make("p", { class: "result", role: "status" });
    const tryIt = (): void => {
      const { edit, query, step } = trial;
      const text = edit ? page.program.text.replace(edit.before, () => edit.after) : page.program.text;
      this.#classroom.present({ ...page.program, text, query }, edit?.after ?? page.passage);
      if (step === undefined) this.#classroom.run();
      else this.#classroom.explain(step);
      result.replaceChildren(...prose(trial.result));
      result.scrollIntoView({ block: "nearest" });
      // On a narrow screen the outcome has taken the lesson's place.
      if (result.offsetParent === null) this.#classroom.remark(prose(trial.result));
    };
    const label = trial.edit ? "Edit for me" : "Try it";
    const action = button(tryIt, { "aria-label": `${label}: ${trial.task.replaceAll("`", "")}` }, label);
    return make("li", {}, make("p", {}, ...prose(trial.task)), action, result);
  }
}
