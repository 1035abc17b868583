// Opening a dialog, and the two that only list things: the examples and the earlier queries.

import { button, byId, make } from "../dom.ts";
import { EXAMPLES } from "../examples.ts";
import type { Program } from "../work/program.ts";

export function showDialog(id: string): HTMLDialogElement {
  const dialog = byId<HTMLDialogElement>(id);
  // Its content fills the dialog, so only a press on the backdrop has the dialog itself as its target.
  let isOnBackdrop = false;
  dialog.onpointerdown = ({ target }) => void (isOnBackdrop = target === dialog);
  dialog.onclick = ({ target }) => {
    if (isOnBackdrop && target === dialog) dialog.close();
  };
  dialog.showModal();
  return dialog;
}

/** Closes the dialog first, since that moves the focus. */
export const thenClosing = (id: string, action: () => void) => (): void => {
  byId<HTMLDialogElement>(id).close();
  action();
};

export function chooseExample(open: (program: Program) => void): void {
  const groups = Object.entries(EXAMPLES).flatMap(([heading, examples]) => {
    const cards = examples.map(({ title, summary, program }) =>
      button(
        thenClosing("examples", () => open(program)),
        { class: "card" },
        make("b", {}, title),
        " ",
        make("span", {}, summary),
      ),
    );
    return [make("h3", {}, heading), make("div", { class: "cards" }, ...cards)];
  });
  byId("example-list").replaceChildren(...groups);
  showDialog("examples").querySelector<HTMLElement>(".card")?.focus();
}

export function chooseQuery(queries: string[], recall: (query: string) => void): void {
  const cards = queries.map((query) =>
    button(
      thenClosing("history", () => recall(query)),
      { class: "card" },
      make("code", {}, query),
    ),
  );
  byId("history-list").replaceChildren(
    ...(cards.length ? cards : [make("p", {}, "The queries that you run will be listed here.")]),
  );
  showDialog("history");
  cards[0]?.focus();
}
