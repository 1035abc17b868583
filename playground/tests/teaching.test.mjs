import assert from "node:assert/strict";
import { scenario } from "./student.mjs";

const EXAMPLES = {
  "By unification": /Qs = \[1, 7, 5, 8, 2, 4, 6, 3\]/,
  "By testing": /Qs = \[4, 2, 7, 3, 6, 8, 5, 1\]/,
  "By constraints": /Qs = \[(\d+, ){11}\d+\]/,
  "A family": /Who = ares/,
  Lists: /Front = \[\],\nBack = \[a, b, c\]/,
  "A guessing game": /Is it 50\?/,
  "A cut": /Fare = free\./,
  "A loop to repair": /this is left recursion/,
  Tests: /4 passed, 1 failed/,
  "A grammar": /Tree = s\(np\(the, queen\)/,
  Tabling: /Number = 280571172992510140037611932413038677189525\./,
  "A puzzle": /\[9, 5, 6, 7\]\+\[1, 0, 8, 5\]/,
};

// For each page and each of its trials: what the answers say, or the story's words at the step that opens.
const LESSON = [
  [{ answer: /Qs = \[5, 3, 1, 6, 4, 2\]/ }, { attacks: true }],
  [{ answer: /Squares = \[1-4, 2-3, 3-2, 4-1\]/ }, { attacks: true }],
  [{ answer: /Ups = \[_, _, 1, _, _, _, _\]/ }, { answer: /false\./ }, { attacks: true }],
  [{ story: /Row 4/ }, { story: /Queen 3 is refused at column 2/ }],
  [{ story: /Queen 1 .*column 4/ }, { story: /Ups/ }, { story: /Queen 1/ }],
  [{ answer: /Qs = \[2, 4, 1, 3\]\./ }, { answer: /_A in 3\.\.4/ }, { answer: /Qs = \[(\d+, ){29}\d+\]/ }],
];

scenario("every example is free of messages, and does what it says", {}, async (student) => {
  await student.press("Examples");
  assert.equal(await student.count("#examples .card"), Object.keys(EXAMPLES).length);
  await student.picture("wide-examples");
  await student.keys("Escape");
  for (const [title, pattern] of Object.entries(EXAMPLES)) {
    await student.openExample(title);
    await student.press("Run");
    await student.reads(pattern);
    await student.sees("#problems", /^No problems$/);
    if (title === "A loop to repair") await student.picture("wide-loop");
  }
});

scenario("every trial of the lesson shows what its words say", {}, async (student) => {
  await student.press("Lesson");
  for (const [number, trials] of LESSON.entries()) {
    await student.sees("#lesson-count", new RegExp(`^${number + 1} of ${LESSON.length}$`));
    assert.ok((await student.count(".spotlight")) > 0);
    const buttons = await student.page.locator("#lesson-text li button").all();
    assert.equal(buttons.length, trials.length);
    for (const [index, { answer, attacks, story }] of trials.entries()) {
      await buttons[index].click();
      assert.ok((await student.count(".spotlight")) > 0);
      if (answer) await student.reads(answer);
      if (attacks) await student.page.getByRole("img", { name: /Some attack each other/ }).waitFor();
      if (story) await student.sees(student.story.locator("#headline, #reason"), story);
      await student.picture(`lesson-${number + 1}-${index + 1}`);
    }
    if (number < LESSON.length - 1) await student.press("Go on");
  }
  await student.page.reload();
  await student.sees("#lesson-title", /^One step further$/);
});

scenario("Explain shows the board and the tree, and follows an edit of place_queen/4", {}, async (student) => {
  const { story } = student;
  const { text } = await student.savedFile();
  await student.setQuery("queens(4, Qs).");
  await student.press("Explain");
  await story.getByRole("button", { name: "Next answer" }).click();
  await student.sees(story.locator("#headline"), /\[3, 1, 4, 2\]/);
  await student.sees(story.locator(".name"), /^Columns\nUps\nDowns$/);
  await student.picture("wide-board");

  const claim = "place_queen(Row, [Row|_], [Row|_], [Row|_]).";
  await student.write(text.replace(claim, "place_queen(Row, [Row|_], [Row|_]"));
  await student.sees("#explain-status", /cannot be explained: line 3\d: syntax error/);
  await student.write(text.replace(claim, "place_queen(Row, [Row|_], _, [Row|_])."));
  await student.sees(story.locator(".name"), /Ups\s*unused/);
  await student.sees(story.locator("#count"), /^[1-9]/);

  await student.write(text);
  await student.page.getByLabel("All answers").check();
  await story.getByRole("button", { name: "Solution 2" }).waitFor();
  await student.press("Search tree");
  await student.sees(story.locator("#title"), /^The search for queens\(4, Qs\)$/);
  await student.press("Full width");
  await student.picture("wide-tree");
  assert.equal(await student.page.locator("#program").isVisible(), false);
  const [download] = await Promise.all([student.page.waitForEvent("download"), student.press("Save page")]);
  assert.equal(download.suggestedFilename(), "explanation.html");
});

scenario("Explain tells of a loop, and gets over a search or a query that is too much", {}, async (student) => {
  await student.openExample("A loop to repair");
  await student.press("Explain");
  await student.story.getByRole("tree").press("End");
  await student.sees(student.story.locator("#notes"), /left recursion/);
  await student.setQuery("flows(");
  await student.sees("#explain-status", /cannot be explained: .*syntax error/);
  await student.setQuery("X is 7 ** 90000000 mod 10.");
  await student.sees("#explain-status", /Following/);
  await student.setQuery("flows(spring, To).");
  await student.sees(student.story.locator("#title"), /flows\(spring, To\)/);
});
