// The page's entry: it makes the parts, and gives each control its work.

import "./styles/main.css";
import { byId } from "./dom.ts";
import { type Entry, libraryEntries } from "./editor/vocabulary.ts";
import { Helper } from "./engine/helper.ts";
import { QUEENS } from "./examples.ts";
import { Lesson } from "./lesson/lesson.ts";
import { chooseExample, chooseQuery, showDialog, thenClosing } from "./page/dialogs.ts";
import { notify, withdraw } from "./page/notices.ts";
import { Opener, forgetLink } from "./page/opener.ts";
import { listSaved } from "./page/saved-list.ts";
import { startSaving } from "./page/saving.ts";
import { share } from "./page/share.ts";
import { startTheme } from "./page/theme.ts";
import { UNTITLED, Workbench } from "./page/workbench.ts";
import { Desk } from "./work/desk.ts";
import { download } from "./work/files.ts";
import { QueryHistory } from "./work/history.ts";
import { Shelf } from "./work/shelf.ts";
import { Store } from "./work/storage.ts";

const SECONDS_FOR_HELP = 20;

const store = new Store(() => localStorage);
const tabStore = new Store(() => sessionStorage);
const shelf = new Shelf(store);
const desk = new Desk(shelf, tabStore, QUEENS);
const queryHistory = new QueryHistory(store);

let library: Promise<Entry[]> | undefined;
const loadLibrary = (): Promise<Entry[]> =>
  (library ??= new Helper(SECONDS_FOR_HELP).run("help", null).then(
    (lines) => libraryEntries(lines ?? ""),
    () => [],
  ));

const workbench = new Workbench(desk, queryHistory, loadLibrary);
const { layout, conversation, explainer, editor } = workbench;
const opener = new Opener(desk, shelf, workbench);
const filePicker = byId<HTMLInputElement>("file-picker");

function saveFile(): void {
  const { name, text } = desk.program;
  download(name.includes(".") ? name : `${name}.pl`, text);
}

function showFiles(): void {
  desk.save();
  listSaved(shelf, {
    openKey: () => desk.key,
    open: (key) => opener.openSaved(key),
    remove: (key) => opener.remove(key),
  });
  showDialog("files");
}

function startProgram(): void {
  opener.openExample({ name: UNTITLED, text: "", query: "" });
  editor.focus();
}

function shareProgram(): void {
  const { name, text, query } = desk.program;
  void share({ name, text, query, explain: layout.isExplaining ? explainer.bookmark : undefined });
}

function openLinkInAddress(): void {
  if (location.hash.length > 1) void opener.openLink(location.href);
}

startTheme(store, () => explainer.frame.matchTheme());
workbench.present();
const saveSoon = startSaving(desk, shelf, { saveFile, showFiles });
workbench.onChange = () => {
  forgetLink();
  saveSoon();
};

const lesson = new Lesson(
  {
    present(program, passage) {
      opener.openExample(program);
      const from = program.text.indexOf(passage);
      editor.light({ from, to: from + passage.length });
    },
    run: () => workbench.run(),
    explain: (step) => workbench.explain({ view: "board", all: false, step }),
    remark: (text) => notify("lesson", { text }),
    showLesson(isOpen) {
      withdraw("lesson");
      layout.showLesson(isOpen);
    },
  },
  tabStore,
);

const CLICKS: Record<string, () => void> = {
  "examples-button": () => chooseExample((program) => opener.openExample(program)),
  "lesson-button": () => (lesson.isOpen ? lesson.close() : lesson.open()),
  "start-lesson": () => lesson.open(),
  "files-button": showFiles,
  "share-button": shareProgram,
  "help-button": () => showDialog("help"),
  "history-button": () => chooseQuery(queryHistory.queries, (query) => workbench.recall(query)),
  "show-lesson": () => lesson.open(),
  "show-program": () => layout.show("program"),
  "show-answers": () => layout.show("answers"),
  "show-explain": () => layout.show("explain"),
  run: () => workbench.run(),
  clear: () => conversation.reset(),
  new: thenClosing("files", startProgram),
  open: thenClosing("files", () => filePicker.click()),
  save: thenClosing("files", saveFile),
};
for (const [id, action] of Object.entries(CLICKS)) byId(id).onclick = action;

const SHORTCUTS = new Map([
  ["Enter", () => workbench.run()],
  ["s", saveFile],
  ["o", () => filePicker.click()],
]);
addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.altKey || event.shiftKey || document.querySelector("dialog[open]")) return;
  if (event.key === "Escape") return conversation.stop();
  const action = event.ctrlKey || event.metaKey ? SHORTCUTS.get(event.key) : undefined;
  if (!action) return;
  event.preventDefault();
  action();
});

filePicker.onchange = () => {
  const file = filePicker.files?.[0];
  if (file) void opener.openFile(file);
  filePicker.value = "";
};
addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
// Captured, since the editor would paste the file into the open program.
addEventListener(
  "drop",
  (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    event.stopPropagation();
    void opener.openFile(file);
  },
  { capture: true },
);

byId("link-form").onsubmit = (event) => {
  event.preventDefault();
  const field = byId<HTMLInputElement>("link-field");
  thenClosing("files", () => void opener.openLink(field.value))();
  field.value = "";
};
addEventListener("hashchange", openLinkInAddress);
openLinkInAddress();
// The help lines are fetched before the first name is typed, and after the page has started.
for (const id of ["editor", "query"]) byId(id).addEventListener("focusin", () => void loadLibrary(), { once: true });
document.body.classList.remove("starting");
