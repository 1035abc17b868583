// The open program, and the panes that work on it. Nothing of a program that is held gets to an engine.

import { Conversation } from "../answers/conversation.ts";
import { suggestQueries } from "../answers/introduction.ts";
import { Transcript } from "../answers/transcript.ts";
import { byId, isTouchScreen } from "../dom.ts";
import { Checker } from "../editor/checker.ts";
import type { Vocabulary } from "../editor/completion.ts";
import { Editor } from "../editor/editor.ts";
import { QueryLine } from "../editor/query-line.ts";
import type { Source } from "../engine/protocol.ts";
import { Explainer } from "../explain/explainer.ts";
import { withoutPrompt } from "../explain/subject.ts";
import type { Desk } from "../work/desk.ts";
import type { QueryHistory } from "../work/history.ts";
import type { Bookmark } from "../work/link.ts";
import type { Program } from "../work/program.ts";
import { Layout } from "./layout.ts";
import { notify, withdraw } from "./notices.ts";

export const UNTITLED = "program.pl";

export class Workbench {
  /** Called when the user has changed the program or its query, or has let it run. */
  onChange: () => void = () => {};
  readonly layout = new Layout();
  readonly conversation: Conversation;
  readonly explainer: Explainer;
  readonly editor: Editor;
  readonly #queryLine: QueryLine;
  readonly #checker: Checker;
  readonly #desk: Desk;
  readonly #history: QueryHistory;
  readonly #name = byId<HTMLInputElement>("name");

  constructor(desk: Desk, history: QueryHistory, library: Vocabulary["library"]) {
    this.#desk = desk;
    this.#history = history;
    const transcript = new Transcript((excerpt) => {
      if (excerpt.file !== desk.program.name) return null;
      return () => {
        this.layout.show("program");
        this.editor.goTo(excerpt);
      };
    });
    this.conversation = new Conversation(transcript, {
      source: () => this.#source,
      recall: (query) => this.recall(query),
      focusQuery: () => this.#queryLine.focus(),
    });
    const vocabulary = { programText: () => desk.program.text, library };
    this.editor = new Editor(byId("editor"), vocabulary, (text) => this.#change({ text }));
    this.#queryLine = new QueryLine(byId("query"), vocabulary, {
      onChange: (query) => query !== desk.program.query && this.#change({ query }),
      onEnter: () => this.run(),
      earlierQueries: () => history.queries,
    });
    this.#checker = new Checker(this.editor);
    this.explainer = new Explainer(() => desk.program);
    this.layout.onExplaining = (isExplaining) => {
      if (!isExplaining) return this.explainer.pause();
      this.#release();
      this.explainer.refresh();
    };
    this.#name.oninput = () => this.#change({ name: this.#name.value.trim() || UNTITLED });
    this.#name.onblur = () => (this.#name.value = desk.program.name);
  }

  get #source(): Source {
    const { name, text } = this.#desk.program;
    return { name, text };
  }

  /** Shows the program that the desk has now, with nothing left of the one before. */
  present(bookmark?: Bookmark): void {
    const { name, text, query, isHeld } = this.#desk.program;
    this.layout.show("answers");
    this.layout.show("program");
    this.conversation.reset();
    this.explainer.reset(bookmark);
    this.editor.open(text);
    this.#name.value = name;
    this.#queryLine.text = query;
    this.#checker.forget(isHeld ? "Not checked until you run it" : "Checking…");
    this.#follow();
    withdraw("link", "file", "fork", "kept", "lesson");
    if (isHeld) this.#offerToRun(bookmark);
  }

  run(): void {
    const query = withoutPrompt(this.#queryLine.text);
    if (query === "") return this.#queryLine.focus();
    this.#release();
    withdraw("kept", "lesson");
    this.#history.add(query);
    this.layout.show("answers");
    this.conversation.ask(query);
  }

  explain(bookmark: Bookmark): void {
    this.explainer.reset(bookmark);
    if (this.layout.isExplaining) this.explainer.refresh();
    this.layout.show("explain");
  }

  recall(query: string): void {
    this.#queryLine.text = query;
    if (!isTouchScreen()) this.#queryLine.focus();
  }

  #offerToRun(bookmark?: Bookmark): void {
    const actions: Record<string, () => void> = {};
    if (bookmark) actions[`Explain at step ${bookmark.step}`] = () => this.explain(bookmark);
    else if (this.#desk.program.query.trim()) actions["Run the query"] = () => this.run();
    actions["Only check it"] = () => this.#release();
    notify("link", { text: "This program came in a link. Nothing of it runs until you ask.", actions });
  }

  #release(): void {
    if (!this.#desk.program.isHeld) return;
    withdraw("link");
    this.#checker.forget("Checking…");
    this.#change({ isHeld: undefined });
  }

  #change(changes: Partial<Program>): void {
    this.#desk.change(changes);
    this.onChange();
    if (!("query" in changes)) this.#follow();
    if (this.layout.isExplaining) this.explainer.refreshSoon();
  }

  #follow(): void {
    const { name, text, isHeld } = this.#desk.program;
    document.title = `${name} · ferz playground`;
    if (!isHeld) this.#checker.check(this.#source);
    suggestQueries(text, (query) => {
      this.recall(query);
      this.run();
    });
  }
}
