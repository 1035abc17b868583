// The Explain pane: the story of the query on the query line, which follows the edits.

import { byId, enable, press } from "../dom.ts";
import { Helper } from "../engine/helper.ts";
import type { Subject } from "../engine/protocol.ts";
import { download } from "../work/files.ts";
import type { Bookmark } from "../work/link.ts";
import type { Program } from "../work/program.ts";
import { messageOf } from "../words.ts";
import { StoryFrame } from "./frame.ts";
import { boardSize, goalOf } from "./subject.ts";

const MILLISECONDS_OF_REST = 700;
const MOST_SECONDS = 30;

export class Explainer {
  readonly frame = new StoryFrame(byId("story"));
  readonly #helper = new Helper(MOST_SECONDS);
  readonly #program: () => Program;
  readonly #all = byId<HTMLInputElement>("explain-all");
  #preferred: Bookmark["view"] = "board";
  #timer: number | undefined;
  /** What was last asked for, as JSON. */
  #asked: { task: string; subject: string } | null = null;

  constructor(program: () => Program) {
    this.#program = program;
    for (const view of ["board", "tree"] as const) {
      byId(`explain-${view}`).onclick = () => {
        this.#preferred = view;
        this.refresh();
      };
    }
    this.#all.onchange = () => this.refresh();
    byId("explain-save").onclick = () => this.frame.html && download("explanation.html", this.frame.html);
  }

  get bookmark(): Bookmark {
    return { view: this.#subject().view, all: this.#all.checked, step: this.frame.step };
  }

  /** Forgets the story. The next one opens at `bookmark`. */
  reset(bookmark: Bookmark = { view: "board", all: false, step: 0 }): void {
    this.pause();
    this.frame.clear();
    this.frame.step = bookmark.step;
    this.#preferred = bookmark.view;
    this.#all.checked = bookmark.all;
    this.#asked = null;
  }

  pause(): void {
    clearTimeout(this.#timer);
    this.#helper.cancel();
    if (this.#asked) this.#asked.task = "";
  }

  refreshSoon(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.refresh(), MILLISECONDS_OF_REST);
  }

  refresh(): void {
    clearTimeout(this.#timer);
    const { name, text, query } = this.#program();
    const subject = this.#subject();
    byId("explain-views").hidden = boardSize(text, query) === null;
    byId("explain-all-label").hidden = subject.view !== "board";
    for (const view of ["board", "tree"]) press(byId(`explain-${view}`), view === subject.view);
    const asked = {
      task: JSON.stringify([name, text, subject]),
      subject: JSON.stringify([subject.view, goalOf(query)]),
    };
    if (asked.task === this.#asked?.task) return;
    // An edit of the program keeps the step, so that one sees what it has changed there.
    const isOtherStory = this.#asked !== null && asked.subject !== this.#asked.subject;
    this.#asked = asked;
    if (isOtherStory) this.frame.step = 0;
    void this.#tell(name, text, subject);
  }

  #subject(): Subject {
    const { text, query } = this.#program();
    const size = this.#preferred === "board" ? boardSize(text, query) : null;
    return size === null ? { view: "tree", goal: goalOf(query) } : { view: "board", size, all: this.#all.checked };
  }

  async #tell(name: string, text: string, subject: Subject): Promise<void> {
    if (subject.view === "tree" && subject.goal === "") {
      this.#helper.cancel();
      return this.#say("blocked", "Type a query on the line below, and its search is drawn here.");
    }
    this.#say("working", "Following the search…");
    try {
      const told = await this.#helper.run("explain", { source: { name, text }, subject });
      if (told === null) return;
      if ("obstacle" in told) return this.#say("blocked", `This cannot be explained: ${told.obstacle}`);
      this.frame.show(told.html);
      this.#say("told", "");
    } catch (error) {
      this.#say("blocked", `This cannot be explained: ${messageOf(error)}`);
    }
  }

  #say(state: "working" | "told" | "blocked", text: string): void {
    byId("explain").dataset.state = state;
    byId("explain-status").textContent = text;
    enable(byId("explain-save"), this.frame.html !== null);
  }
}
