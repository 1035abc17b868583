import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { ADDRESS, eventually, scenario } from "./student.mjs";

const sample = (name) => readFileSync(new URL(`samples/${name}`, import.meta.url), "utf8").trim();

async function savedPrograms(student) {
  await student.press("Files");
  const names = await student.page.locator("#saved-list b").allInnerTexts();
  await student.picture("wide-files");
  await student.keys("Escape");
  return names;
}

async function openFile(student, name, buffer) {
  await student.press("Files");
  const [chooser] = await Promise.all([student.page.waitForEvent("filechooser"), student.press("Open a file…")]);
  await chooser.setFiles({ name, mimeType: "text/plain", buffer });
}

scenario("work survives a reload, and an example does not destroy it", {}, async (student, openTab) => {
  await student.write("mine(1).");
  await student.setQuery("mine(X).");
  await student.page.reload();
  await student.sees("#editor .cm-content", /^mine\(1\)\.$/);
  await student.sees("#query", /^mine\(X\)\.$/);
  await student.write("mine(2).");
  await student.openExample("By unification");
  await student.sees("#editor", /N-queens/);
  await student.press("Go back to it");
  await student.sees("#editor .cm-content", /^mine\(2\)\.$/);
  await student.page.close();

  const later = await openTab();
  await later.sees("#editor .cm-content", /^mine\(2\)\.$/);
  assert.deepEqual(await savedPrograms(later), ["queens.pl"]);
  later.page.once("dialog", (dialog) => dialog.accept());
  await later.press("Files");
  await later.press("Delete queens.pl");
  await later.page.reload();
  await later.sees("#editor", /N-queens/);
  assert.deepEqual(await savedPrograms(later), []);
});

scenario("two tabs never overwrite each other", {}, async (one, openTab) => {
  await one.write("shared.");
  assert.deepEqual(await savedPrograms(one), ["queens.pl"]);
  const other = await openTab();
  await other.sees("#editor .cm-content", /^shared\.$/);
  await other.write("second.");
  await one.sees("#notices", /Another tab has changed queens\.pl too/);
  await one.write("first.");
  for (const [student, text] of [
    [one, /^first\.$/],
    [other, /^second\.$/],
  ]) {
    await student.page.reload();
    await student.sees("#editor .cm-content", text);
  }
  await eventually(async () => assert.equal((await savedPrograms(other)).length, 2));
});

scenario(
  "a link holds the program, the query and the step, and runs nothing until asked",
  {},
  async (teacher, openTab) => {
    await teacher.write(`${(await teacher.savedFile()).text}% é 😀\nlonely(Variable).\n`);
    await teacher.setQuery("queens(4, Qs).");
    await teacher.press("Explain");
    await teacher.story.getByRole("slider").fill("13");
    await teacher.press("Share");
    await teacher.sees("#share-contents", /step 13/);
    await teacher.picture("wide-share");
    const link = await teacher.page.getByLabel("The link", { exact: true }).inputValue();
    await teacher.keys("Escape");
    await teacher.page.close();

    const student = await openTab();
    await student.write("unsaved(work).");
    await student.sees("#problems", /^No problems$/);
    await student.page.evaluate(`
    window.requests = [];
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (request) { requests.push(JSON.stringify(request)); post.call(this, request); };
    location.href = ${JSON.stringify(link)};`);
    await student.sees("#notices", /Nothing of it runs until you ask/);
    await student.sees("#query", /^queens\(4, Qs\)\.$/);
    await student.picture("wide-link");
    assert.match((await student.savedFile()).text, /% é 😀\nlonely/);
    await student.page.waitForTimeout(1200);
    assert.doesNotMatch(await student.page.evaluate("requests.join()"), /lonely/);
    await student.press("Explain at step 13");
    await student.sees(student.story.locator("#headline"), /Queen 3 is refused at column 2/);
    await student.sees("#problems", /1 warning/);
    assert.match(await student.page.evaluate("requests.join()"), /lonely/);
    assert.equal(student.page.url(), ADDRESS);
    await student.press("Go back to it");
    await student.sees("#editor .cm-content", /^unsaved\(work\)\.$/);
  },
);

scenario(
  "the sample link opens, and stays held through edits and reloads",
  { fragment: sample("link-v1.txt") },
  async (student) => {
    await student.sees("#editor", /likes\(zoë, tea\)/);
    await student.write("likes(zoë, milk).");
    await student.page.reload();
    await student.sees("#problems", /Not checked until you run it/);
    await student.press("Run the query");
    await student.reads(/What = milk\./);

    await student.page.goto(ADDRESS + sample("link-v1.txt").slice(0, -9));
    await student.sees("#notices", /damaged, or was cut short/);
    await student.sees("#editor", /milk/);
    await student.press("Files");
    await student.page.getByLabel("A playground link").fill(`https://example.org/prolog.html${sample("link-v1.txt")}`);
    await student.press("Open the link");
    await student.sees("#editor", /tea/);
  },
);

const SAVED = `() => Object.entries(${sample("saved-v1.json")}).forEach(([key, value]) => localStorage.setItem(key, JSON.stringify(value)))`;
scenario("the sample of saved work opens, beside a record that is damaged", { prepare: SAVED }, async (student) => {
  await student.sees("#editor", /likes\(zoë, tea\)/);
  assert.equal(await student.button("Dark colours").getAttribute("aria-pressed"), "true");
  await student.press("Earlier queries");
  await student.press("likes(Who, tea).");
  await student.press("Run");
  await student.reads(/Who = zoë\./);
  // The new page writes it, so that nothing hangs on how soon a write from the old one arrives.
  await student.page.addInitScript(
    `if (location.protocol === "file:")
      localStorage.setItem("ferz-playground:program:torn", '{"version":1,"program":{"text":"half(')`,
  );
  await student.page.reload();
  await student.sees("#notices", /1 saved program cannot be read/);
  assert.deepEqual(await savedPrograms(student), ["drinks.pl", "linked.pl", "A damaged program"]);
});

const UNWILLING_STORAGE = {
  "storage is full": `() => { for (let size = 1 << 22, key = 0; size > 0; ) try { localStorage.setItem(key++, "x".repeat(size)); } catch { size >>= 1; } }`,
  "does not let the page store": `() => ["localStorage", "sessionStorage"].forEach((name) =>
    Object.defineProperty(window, name, { get() { throw new DOMException("denied", "SecurityError"); } }))`,
};
for (const [words, prepare] of Object.entries(UNWILLING_STORAGE)) {
  scenario(`nothing is lost when the page says "${words}"`, { prepare }, async (student) => {
    await student.write("precious(work).");
    await student.sees("#notices", new RegExp(words));
    await student.openExample("Lists");
    const [question] = await Promise.all([
      student.page.waitForEvent("dialog"),
      student.page.close({ runBeforeUnload: true }),
    ]);
    assert.equal(question.type(), "beforeunload");
    await question.dismiss();
    await student.press("Files");
    await student.press(/only in this tab/);
    assert.equal((await student.savedFile()).text, "precious(work).");
  });
}

scenario("files open as people save them, or say what is wrong", {}, async (student) => {
  const text = "likes(zoë, tea).\nlikes(bo, '😀').\n";
  const windows = `\uFEFF${text.replaceAll("\n", "\r\n")}`;
  const forms = {
    "plain.pl": Buffer.from(text),
    "notepad.pl": Buffer.from(windows),
    "little.pl": Buffer.from(windows, "utf16le"),
    "big.pl": Buffer.from(windows, "utf16le").swap16(),
    "old mac.pro": Buffer.from(text.replaceAll("\n", "\r")),
  };
  for (const [name, bytes] of Object.entries(forms)) {
    await openFile(student, name, bytes);
    await eventually(async () => assert.equal(await student.page.title(), `${name} · ferz playground`));
    assert.deepEqual(await student.savedFile(), { name, text });
  }
  const faulty = [
    [Buffer.from("a.\nlikes(zoë).", "latin1"), /not in UTF-8: line 2/],
    [Buffer.from(text, "utf16le"), /not plain text in UTF-8/],
    [Buffer.alloc(2_000_001, "a"), /larger than 2 MB/],
  ];
  for (const [bytes, words] of faulty) {
    await openFile(student, "odd.pl", bytes);
    await student.sees("#notices", words);
  }
  const dataTransfer = await student.page.evaluateHandle(
    `{ const data = new DataTransfer(); data.items.add(new File(["dropped."], "drop.pl")); data }`,
  );
  await student.page.locator("#editor .cm-content").dispatchEvent("drop", { dataTransfer });
  await student.sees("#editor .cm-content", /^dropped\.$/);
});
