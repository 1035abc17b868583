// The line that a query is typed on.

import { insertNewline } from "@codemirror/commands";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { basics } from "./basics.ts";
import type { Vocabulary } from "./completion.ts";

interface Listener {
  onChange(query: string): void;
  onEnter(): void;
  /** The newest first. */
  earlierQueries(): string[];
}

export class QueryLine {
  readonly #view: EditorView;
  readonly #listener: Listener;
  /** While the arrows go through the history: what was typed, then the earlier queries. */
  #walk: { queries: string[]; at: number } | null = null;

  constructor(parent: HTMLElement, vocabulary: Vocabulary, listener: Listener) {
    this.#listener = listener;
    const enter = (): boolean => {
      this.#walk = null;
      listener.onEnter();
      return true;
    };
    const onChange = (query: string): void => {
      if (query !== this.#walk?.queries[this.#walk.at]) this.#walk = null;
      listener.onChange(query);
    };
    const extensions = [
      keymap.of([
        { key: "Enter", run: enter, shift: insertNewline },
        { key: "ArrowUp", run: () => this.#recall(1) },
        { key: "ArrowDown", run: () => this.#recall(-1) },
      ]),
      basics("Query", vocabulary, onChange),
      EditorView.lineWrapping,
      placeholder("Ask a question"),
      EditorView.contentAttributes.of({ enterkeyhint: "go" }),
    ];
    this.#view = new EditorView({ parent, extensions });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  set text(insert: string) {
    const changes = this.#view.state.changes({ from: 0, to: this.#view.state.doc.length, insert });
    this.#view.dispatch({ changes, selection: { anchor: changes.newLength } });
  }

  focus(): void {
    this.#view.focus();
  }

  /** Within a query of several lines, the arrows move the cursor. */
  #recall(direction: 1 | -1): boolean {
    const { doc, selection } = this.#view.state;
    if (doc.lineAt(selection.main.head).number !== (direction === 1 ? 1 : doc.lines)) return false;
    this.#walk ??= { queries: [...new Set([this.text, ...this.#listener.earlierQueries()])], at: 0 };
    const query = this.#walk.queries[this.#walk.at + direction];
    if (query === undefined) return true;
    this.#walk.at += direction;
    this.text = query;
    return true;
  }
}
