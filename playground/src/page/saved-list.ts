// The list of saved programs, in the Files dialog.

import { button, byId, make } from "../dom.ts";
import { download } from "../work/files.ts";
import type { Draft, Shelf, Unreadable } from "../work/shelf.ts";
import { counted } from "../words.ts";
import { thenClosing } from "./dialogs.ts";

interface Keeper {
  openKey(): string;
  open(key: string): void;
  remove(key: string): void;
}

const FAULTS = { damaged: "A damaged program", newer: "A program from a newer playground" };

export function listSaved(shelf: Shelf, keeper: Keeper): void {
  const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });
  const remover = (key: string, name: string): HTMLElement => {
    const remove = (): void => {
      if (!confirm(`Delete ${name}? This cannot be undone.`)) return;
      keeper.remove(key);
      listSaved(shelf, keeper);
      byId("new").focus();
    };
    return button(remove, { class: "quiet", "aria-label": `Delete ${name}` }, "Delete");
  };

  const drawDraft = (draft: Draft): HTMLElement => {
    const { key, program, changedAt } = draft;
    const facts = [when.format(changedAt), counted(program.text.trimEnd().split("\n").length, "line")];
    if (key === keeper.openKey()) facts.push("open now");
    if (shelf.isUnsaved(draft)) facts.push("not saved: it is only in this tab");
    const open = thenClosing("files", () => keeper.open(key));
    return make(
      "li",
      {},
      button(open, { class: "card" }, make("b", {}, program.name), " ", make("span", {}, facts.join(" · "))),
      remover(key, program.name),
    );
  };

  const drawUnreadable = ({ key, raw, fault }: Unreadable): HTMLElement => {
    const words = [
      make("b", {}, FAULTS[fault]),
      " ",
      make("span", {}, "It cannot be opened here. Press to save its text as a file."),
    ];
    return make(
      "li",
      {},
      button(() => download("recovered.txt", raw), { class: "card" }, ...words),
      remover(key, FAULTS[fault].toLowerCase()),
    );
  };

  byId("saved-list").replaceChildren(...shelf.drafts().map(drawDraft), ...shelf.unreadable().map(drawUnreadable));
}
