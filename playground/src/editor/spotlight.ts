// A passage that stays lit, with or without the focus, until the text changes.

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import type { Range } from "./places.ts";

const lit = Decoration.mark({ class: "spotlight" });

export const setSpotlight = StateEffect.define<Range>();

export const spotlight = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, docChanged }) {
    const range = effects.find((effect) => effect.is(setSpotlight))?.value;
    if (range) return range.from < range.to ? Decoration.set(lit.range(range.from, range.to)) : Decoration.none;
    return docChanged ? Decoration.none : marks;
  },
  provide: (field) => EditorView.decorations.from(field),
});
