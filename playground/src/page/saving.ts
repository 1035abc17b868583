// When work is saved, and what is said if that goes wrong.

import type { Desk } from "../work/desk.ts";
import type { Shelf } from "../work/shelf.ts";
import type { Trouble } from "../work/storage.ts";
import { counted } from "../words.ts";
import { notify, withdraw } from "./notices.ts";

const MILLISECONDS_TO_SAVE = 300;
const TROUBLES: Record<Trouble, string> = {
  full: "This browser’s storage is full, so your latest work is only in this tab. Save it as a file, or delete programs that you no longer need.",
  refused:
    "This browser does not let the page store anything, so your work is only in this tab. Save it as a file before you leave.",
};

/** Gives the function to call after each change. */
export function startSaving(
  desk: Desk,
  shelf: Shelf,
  actions: { saveFile: () => void; showFiles: () => void },
): () => void {
  let timer: number | undefined;
  let told: Trouble | null = null;

  function saveIfDue(): void {
    if (timer !== undefined) desk.save();
    // A tab that has been asleep has missed what the others wrote.
    else desk.defend();
  }

  desk.onSaved = (hasForked) => {
    clearTimeout(timer);
    timer = undefined;
    if (hasForked) {
      const text = `Another tab has changed ${desk.program.name} too. Both versions are kept.`;
      notify("fork", { text, actions: { "Show both": actions.showFiles } });
    }
    if (shelf.trouble === told) return;
    told = shelf.trouble;
    if (told) notify("storage", { text: TROUBLES[told], isTrouble: true, actions: { "Save file": actions.saveFile } });
    else withdraw("storage");
  };

  addEventListener("storage", () => desk.defend());
  addEventListener("pagehide", saveIfDue);
  document.addEventListener("visibilitychange", saveIfDue);
  addEventListener("beforeunload", (event) => {
    saveIfDue();
    if (shelf.trouble) event.preventDefault();
  });

  desk.save();
  const unreadable = shelf.unreadable().length;
  if (unreadable > 0) {
    const text = `${counted(unreadable, "saved program")} cannot be read. Nothing has been deleted.`;
    notify("unreadable", { text, isTrouble: true, actions: { Show: actions.showFiles } });
  }

  return () => {
    timer ??= setTimeout(() => desk.save(), MILLISECONDS_TO_SAVE);
  };
}
