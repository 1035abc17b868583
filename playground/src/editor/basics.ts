// What the program's editor and the query line have in common.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentUnit } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, tooltips } from "@codemirror/view";
import { type Vocabulary, completion } from "./completion.ts";
import { colours, prolog } from "./language.ts";
import { straightened } from "./punctuation.ts";

/** Pasted text does not come this way, and stays as it is. */
const plainPunctuation = EditorView.inputHandler.of((view, from, to, text) => {
  const insert = straightened(text);
  if (insert === text) return false;
  view.dispatch({
    changes: { from, to, insert },
    selection: { anchor: from + insert.length },
    userEvent: "input.type",
  });
  return true;
});

// Mod-Enter runs the query, from anywhere on the page.
const editingKeys = defaultKeymap.filter(({ key }) => key !== "Mod-Enter");

export function basics(label: string, vocabulary: Vocabulary, onChange: (text: string) => void): Extension {
  return [
    prolog,
    colours,
    indentUnit.of("    "),
    history(),
    bracketMatching(),
    closeBrackets(),
    highlightSpecialChars(),
    completion(vocabulary),
    plainPunctuation,
    tooltips({ parent: document.body }),
    keymap.of([...closeBracketsKeymap, ...editingKeys, ...historyKeymap]),
    EditorView.contentAttributes.of({
      "aria-label": label,
      tabindex: "0",
      autocapitalize: "off",
      autocorrect: "off",
      spellcheck: "false",
    }),
    EditorView.updateListener.of((update) => {
      if (update.docChanged) onChange(update.state.doc.toString());
    }),
  ];
}
