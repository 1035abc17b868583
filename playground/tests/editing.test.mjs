import assert from "node:assert/strict";
import { eventually, scenario } from "./student.mjs";

const focused = (student) => student.page.evaluate("document.activeElement.ariaLabel ?? document.activeElement.id");

scenario("messages and hints are underlined as one types", {}, async (student) => {
  await student.sees("#problems", /^No problems$/);
  await student.sees("#editor .token-head", /^queens\nplace_queens/);
  await student.write("river(nile).\nwet('😀', Place) :- rivre(Place).\n");
  await student.sees("#problems", /^1 warning\. Line 2: nothing defines rivre\/1/);
  await student.sees(".cm-lintRange-warning", /^rivre\(Place\)$/);
  await student.page.locator("#problems").click();
  await student.sees(".cm-panel-lint", /did you mean river\/1/);
  await student.write("likes(ann, tea)\nlikes(bo, milk).\n");
  await student.sees("#problems", /^1 error\. Line 1: .*full stop/);
  await student.picture("wide-underlined");
  await student.write("likes(ann, tea).\n");
  await student.sees("#problems", /^No problems$/);
  assert.equal(await student.count(".cm-lintRange"), 0);
});

scenario("checking survives any directive, and shows none of its output", {}, async (student) => {
  await student.write(":- writeln(secret), read(_).\n:- repeat, fail.\n:- numlist(1, 100000000, _).\np(Lonely).\n");
  await student.page.locator(".cm-lintRange", { hasText: "Lonely" }).waitFor();
  assert.equal(await student.text("#items"), "");
});

scenario("names are completed with their help lines, and clauses are indented", {}, async (student) => {
  await student.write("% twice(+Number, -Double)\n% Doubles it.\ntwice(N, D) :- D is 2 * N.\n");
  await student.page.keyboard.type("go(Items) :-\nnumli");
  await student.sees(".cm-tooltip-autocomplete", /numlist\(.*\)\s+\S+.*\./);
  await student.picture("wide-completion");
  await student.keys("Tab");
  await student.page.keyboard.type("(1, 3, It");
  await student.sees(".cm-tooltip-autocomplete", /^Items$/);
  await student.keys("ArrowDown", "Enter");
  await student.page.keyboard.type("),\ntwi");
  await student.sees(".cm-tooltip-autocomplete", /twice\(\+Number, -Double\)\s+Doubles it\./);
  await student.page.keyboard.type("ce(1, _).\nsay(‘hi’, “there”).");
  const { text } = await student.savedFile();
  assert.equal(
    text.slice(text.indexOf("go(")),
    "go(Items) :-\n    numlist(1, 3, Items),\n    twice(1, _).\nsay('hi', \"there\").",
  );
  await student.page.locator(".token-functor", { hasText: "numlist" }).hover();
  await student.sees(".help-lines", /^numlist\(/);
});

scenario("the keyboard alone does it all, and the editor is no trap", {}, async (student) => {
  const tabTo = async (wanted) => {
    for (let presses = 0; (await focused(student)) !== wanted; presses++) {
      assert.ok(presses < 30, `Tab never reaches ${wanted}`);
      await student.keys("Tab");
    }
  };
  await tabTo("Program");
  await student.keys("ControlOrMeta+End");
  await student.page.keyboard.type("digit(1). digit(2). digit(3). digit(4).");
  await tabTo("Query");
  await student.keys("ControlOrMeta+a");
  await student.page.keyboard.type("digit(D).\n");
  for (const [key, pattern] of [
    [";", /D = 2$/],
    ["w", /digit\(2\) +% clause 2/],
    ["a", /D = 4\.$/],
  ]) {
    await student.reaches("wish");
    await student.keys(key);
    await student.reads(pattern);
  }
  await student.sees("#announcer", /D = 3\s+D = 4/);
  await eventually(async () => assert.equal(await focused(student), "Query"));
  await student.keys("ControlOrMeta+a");
  await student.page.keyboard.type("digit(E).\n");
  await student.reaches("wish");
  await student.keys("Escape");
  await student.reads(/E = 1 \.$/);
  await student.keys("ArrowUp");
  await student.sees("#query", /^digit\(D\)\.$/);
  await student.keys("ArrowDown");
  await student.sees("#query", /^digit\(E\)\.$/);

  await tabTo("Program");
  await student.keys("ControlOrMeta+Enter");
  await student.reaches("wish");
  assert.equal(await focused(student), "Program");
  await tabTo("show-explain");
  await student.keys("Enter");
  await student.sees(student.story.locator("#title"), /digit\(E\)/);
  await tabTo("Query");
  await tabTo("examples-button");
  await student.keys("Enter", "Tab", "Enter");
  await student.sees("#editor", /solved by choosing a row/);
});
