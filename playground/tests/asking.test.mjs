import assert from "node:assert/strict";
import { eventually, scenario } from "./student.mjs";

scenario("one click gives an answer with its board, and the buttons steer the query", {}, async (student) => {
  await student.picture("wide-start");
  await student.press("Run");
  await student.reads(/\?- queens\(8, Qs\)\.\s+Qs = \[1, 7, 5, 8, 2, 4, 6, 3\]/);
  assert.equal(await student.page.getByRole("img", { name: /8 by 8.*1, 7, 5, 8, 2, 4, 6, 3\.$/ }).count(), 1);
  await student.press("Next");
  await student.reads(/3\] ;\s+Qs = \[1, 7, 4, 6, 8, 2, 5, 3\]/);
  await student.picture("wide-answers");
  await student.press("Why");
  await student.reads(/queens\(8, \[1, 7, 4, 6, 8, 2, 5, 3\]\) +% clause 1 \(queens\.pl:15\)/);
  await student.reaches("wish");
  assert.equal(await student.count(".answer"), 2);
  await student.press("All");
  await student.reads(/no more answers\.$/);
  assert.equal(await student.count(".answer .board"), 92);

  await student.press("Run");
  await student.reaches("wish");
  await student.press("Stop");
  await student.reads(/6, 3\] \.$/);

  await student.ask("findall(Qs, queens(6, Qs), All), numlist(7, 9, Other).");
  await student.reads(/Other = \[7, 8, 9\]\./);
  assert.equal(await student.count(".answer:last-child .board"), 4);
});

scenario("an answer may hold dicts and rationals beside a board", {}, async (student) => {
  await student.ask("queens(4, Qs), Share is 1r3 + 1r6, Piece = queen{worth: 9}, Worth = Piece.worth.");
  await student.reads(/Qs = \[3, 1, 4, 2\],\s+Share = 1r2,\s+Piece = queen\{worth: ?9\},\s+Worth = 9/);
  assert.equal(await student.count(".answer .board"), 1);
});

scenario("a failure offers why not, and the last answer its proof", {}, async (student) => {
  await student.openExample("A family");
  await student.press("grandparent(zeus, ares).");
  await student.reads(/false\./);
  await student.press("Why not?");
  await student.reads(/grandparent\(zeus, ares\) fails\. It gets furthest here/);
  await student.ask("?- parent(hermes, Who)");
  await student.reads(/Who = pan\.$/);
  await student.press("Why");
  await student.reads(/parent\(hermes, pan\) +% clause 8/);
  await student.picture("wide-why");
});

scenario("facts last until the program changes or is cleared, and halt harms nothing", {}, async (student) => {
  await student.write(":- dynamic seen/1.\n:- initialization(writeln(loading)).\n");
  const asksForSeen = async (pattern) => {
    await student.ask("findall(X, seen(X), Xs).");
    await student.reads(pattern);
  };
  await student.ask("assertz(seen(1)).");
  await student.reads(/loading\s+true\./);
  await asksForSeen(/Xs\)\.\s+Xs = \[1\]\.$/);
  await student.press("Clear");
  await asksForSeen(/^\?- findall.*\s+loading\s+Xs = \[\]\.$/);
  await student.ask("halt.");
  await student.reads(/has halted/);
  await student.write("seen(2).");
  await asksForSeen(/Xs = \[2\]\.$/);
});

scenario("output appears as it is written, and read/1 asks for input", {}, async (student) => {
  await student.openExample("A guessing game");
  await student.press("Run");
  for (const [question, reply] of [
    [/Is it 50\?/, "higher."],
    [/higher\.\s+Is it 75\?/, "yes."],
  ]) {
    await student.reads(question);
    await student.reaches("input");
    await student.picture("wide-input");
    await student.page.keyboard.type(`${reply}\n`);
  }
  await student.reads(/Your number is 75\.\s+true\./);
  await student.ask("read(X).");
  await student.press("End input");
  await student.reads(/X = end_of_file\./);
  await student.ask("read(Y).");
  await student.reaches("input");
  await student.page.keyboard.type("‘A b’.\n");
  await student.reads(/Y = 'A b'\./);
  await student.ask("read(Z).");
  await student.reaches("input");
  await student.press("Stop");
  await student.reaches("idle");
  await student.ask("write(early), repeat, fail.");
  await student.reads(/fail\.\s+early/);
  await student.ask("trace, guess(2, 1).");
  await student.reads(/Call: guess\(2, 1\)\n {2}clause 1/);
});

scenario("Stop says where a loop was, in a query or in a directive", {}, async (student) => {
  await student.write("spin :- spin.\n");
  await student.ask("writeln(begun), spin.");
  await student.reads(/spin\.\s+begun/);
  await student.press("Stop");
  await student.reads(/spin\/0/);
  await student.reaches("idle");
  await student.picture("wide-stopped");
  await student.write("spin :- spin.\n:- writeln(started), spin.\n");
  await student.ask("X = 1.");
  await student.reads(/started\s*$/);
  await student.press("Stop");
  await student.reaches("idle");
  assert.doesNotMatch(await student.text("#items"), /X = 1\.\s+X = 1/);
  await student.write("fine.\n");
  await student.ask("fine.");
  await student.reads(/fine\.\s+true\.$/);
});

scenario("a query that will not stop costs the worker, and not the text", {}, async (student) => {
  await student.write("stubborn :- setup_call_cleanup(true, (writeln(begun), spin), spin).\nspin :- repeat, fail.\n");
  await student.ask("stubborn.");
  await student.reads(/begun/);
  await eventually(async () => {
    await student.keys("Escape");
    assert.equal(await student.count('#controls[data-phase="idle"]'), 1);
  });
  await student.ask("writeln(long), X is 7 ** 90000000 mod 10.");
  await student.reads(/10\.\s+long/);
  await student.press("Stop");
  await student.reads(/cannot be interrupted; the next query loads the program afresh/);
  await student.ask("clause(spin, Body).");
  await student.reads(/Body = \(repeat, ?fail\)\./);
});

scenario("floods of output, of answers and of memory leave the page usable", {}, async (student) => {
  await student.ask("between(1, inf, N), writeln(line(N)), fail.");
  await student.reads(/characters of output left out\s+line/);
  await student.write("hog(List) :- hog([x|List]).\n");
  await student.press("Stop");
  await student.reaches("idle");
  await student.press("Clear");
  await student.ask("repeat, write(xxxxxxxxxx), fail.");
  await student.sees(".overflow p", /left out/);
  await student.ask("forall(between(1, 50000, N), writeln(N)).");
  await student.reads(/\n50000\s+true\.$/);
  assert.ok((await student.text("#items")).length < 700_000);

  await student.press("Clear");
  await student.ask("between(1, inf, N).");
  await student.press("All");
  await student.reads(/N = 501\s+note: 501 answers so far/);
  await student.ask("hog([]).");
  await student.reads(/N = 501 \.[^]*out of memory/);
  await student.ask("numlist(1, 100000, L).");
  await student.reads(/more characters\)\.$/);
  assert.equal((await student.savedFile()).text, "hog(List) :- hog([x|List]).\n");
});

scenario("a program's text stays text, and a message leads to its line", {}, async (student) => {
  const markup = "<img src=x onerror=alert(1)></script>";
  await student.write(`% ?- say('${markup}').\nsay(X) :- write(X).\nbad('${markup}') :- X is foo + 1, say(X).\n`);
  await student.press(`say('${markup}').`);
  await student.reads(/\n<img src=x onerror=alert\(1\)><\/script>/);
  await student.ask("bad(Y).");
  await student.sees(".message.error mark", /^X is foo \+ 1$/);
  await student.press(/^queens\.pl:3:/);
  await student.sees(".spotlight", /^X is foo \+ 1$/);
  await student.ask("say(.");
  await student.reads(/syntax error: /);
  assert.equal(await student.count("img:not(.cm-widgetBuffer)"), 0);
  await student.picture("wide-messages");
});
