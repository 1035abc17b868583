import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { test } from "node:test";
import axe from "axe-core";
import { ADDRESS, PHONE, WIDE, eventually, scenario } from "./student.mjs";

/** Nothing sticks out of the screen, and axe finds no missing label and no poor contrast. */
async function assertSound(student, name) {
  await student.picture(name);
  const overhang = `[...document.querySelectorAll("html, header, main, main > *, dialog[open] > div")].filter((it) => it.scrollWidth > it.clientWidth + 1).map((it) => it.id || it.tagName)`;
  assert.deepEqual(await student.page.evaluate(overhang), [], name);
  const { violations } = await student.page.evaluate(
    `axe.run({ iframes: false, runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"] })`,
  );
  assert.deepEqual(
    violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`)),
    [],
    name,
  );
}

test("the page is under 1.9 MB gzipped, and names the licences of what is in it", () => {
  const page = readFileSync(new URL(ADDRESS));
  assert.ok(gzipSync(page).length < 1.9e6);
  for (const name of ["@codemirror/view", "valibot", "dashu"]) assert.ok(page.includes(name), name);
});

for (const [name, device, colorScheme] of [
  ["phone", PHONE, "light"],
  ["phone", PHONE, "dark"],
  ["wide", WIDE, "light"],
  ["wide", WIDE, "dark"],
]) {
  scenario(`every pane fits and is labelled: ${name}, ${colorScheme}`, { ...device, colorScheme }, async (student) => {
    const check = (pane) => assertSound(student, `${name}-${colorScheme}-${pane}`);
    const use = (label) => (device.hasTouch ? student.button(label).tap() : student.press(label));
    await student.page.evaluate(axe.source);
    await student.sees("#problems", /No problems/);
    await check("program");
    await use("Run");
    await student.reads(/Qs = \[1, 7, 5, 8, 2, 4, 6, 3\]/);
    await use("Next");
    await student.reads(/Qs = \[1, 7, 4, 6, 8, 2, 5, 3\]/);
    await check("answers");
    await use("Lesson");
    await check("lesson");
    for (let page = 1; page < 4; page++) await use("Go on");
    await use(/See a queen refused/);
    await student.sees(student.story.locator("#headline"), /refused/);
    if (device.hasTouch) {
      await student.sees("#notices", /No arithmetic is left/);
      await use("Dismiss this notice");
    }
    await check("explain");
    for (const dialog of ["Examples", "Files", "Share", "Help"]) {
      await use(dialog);
      await student.page.getByRole("dialog", { name: dialog }).waitFor();
      await check(dialog.toLowerCase());
      await use("Close");
    }
  });
}

scenario("a phone's keyboard is told to leave the text alone", PHONE, async (student) => {
  for (const field of ["#editor .cm-content", "#query .cm-content", "#input", "#name"]) {
    const settings = await student.page
      .locator(field)
      .evaluate((it) => ["autocapitalize", "autocorrect", "spellcheck"].map((name) => it.getAttribute(name)));
    assert.deepEqual(settings, ["off", "off", "false"], field);
  }
});

scenario("a chosen theme reaches the explanation, and lasts", {}, async (student) => {
  const paperOf = (scope) =>
    scope.locator("body").evaluate((it) => it.ownerDocument.defaultView.getComputedStyle(it).backgroundColor);
  await student.press("Explain");
  const light = await paperOf(student.story);
  assert.equal(await paperOf(student.page), light);
  await student.press("Dark colours");
  const dark = await paperOf(student.page);
  assert.notEqual(dark, light);
  await eventually(async () => assert.equal(await paperOf(student.story), dark));
  await student.page.reload();
  assert.equal(await paperOf(student.page), dark);
});
