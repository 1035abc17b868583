// The program's editor.

import { indentOnInput } from "@codemirror/language";
import {
  type Diagnostic as Underline,
  closeLintPanel,
  lintGutter,
  lintKeymap,
  openLintPanel,
  setDiagnostics,
} from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";
import type { Diagnostic, Excerpt } from "ferz";
import { isTouchScreen } from "../dom.ts";
import { basics } from "./basics.ts";
import type { Vocabulary } from "./completion.ts";
import { type Range, placeOf, rangeOf } from "./places.ts";
import { setSpotlight, spotlight } from "./spotlight.ts";

export class Editor {
  readonly #view: EditorView;
  readonly #extensions: Extension;

  constructor(parent: HTMLElement, vocabulary: Vocabulary, onChange: (text: string) => void) {
    this.#extensions = [
      basics("Program", vocabulary, onChange),
      lintGutter(),
      lineNumbers(),
      highlightActiveLine(),
      highlightActiveLineGutter(),
      indentOnInput(),
      search({ top: true }),
      spotlight,
      placeholder("Write facts and rules here, such as   likes(ada, logic)."),
      keymap.of([...searchKeymap, ...lintKeymap]),
    ];
    this.#view = new EditorView({ parent });
  }

  /** Undo does not reach back into another program. */
  open(text: string): void {
    this.#view.setState(EditorState.create({ doc: text, extensions: this.#extensions }));
    this.#view.dispatch({ effects: EditorView.scrollIntoView(0) });
  }

  underline(name: string, diagnostics: readonly Diagnostic[]): void {
    const { state } = this.#view;
    const underlines = diagnostics.map((diagnostic): Underline => ({
      ...placeOf(state.doc, name, diagnostic),
      severity: diagnostic.severity === "note" ? "info" : diagnostic.severity,
      message: diagnostic.help ? `${diagnostic.message}\nhelp: ${diagnostic.help}` : diagnostic.message,
    }));
    this.#view.dispatch(setDiagnostics(state, underlines));
    if (underlines.length === 0) closeLintPanel(this.#view);
  }

  toggleMessages(): void {
    if (!closeLintPanel(this.#view)) openLintPanel(this.#view);
  }

  /** Lights a passage until the next edit. */
  light(range: Range): void {
    this.#view.dispatch({
      selection: { anchor: range.from },
      effects: [setSpotlight.of(range), EditorView.scrollIntoView(range.from, { y: "center" })],
    });
  }

  goTo(excerpt: Excerpt): void {
    this.light(rangeOf(this.#view.state.doc, excerpt));
    this.focus();
  }

  focus(): void {
    if (!isTouchScreen()) this.#view.focus();
  }
}
