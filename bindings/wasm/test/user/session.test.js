import assert from "node:assert/strict";
import { test } from "node:test";

import { Session } from "ferz";

async function open(program = "") {
  const log = [];
  const session = await Session.create({ output: text => log.push(text) });
  session.consult("test.pl", program);
  await talk(session, []);
  return [session, log];
}

/** Everything up to the end of the work. Each wish for input gets the next of `lines`. */
async function talk(session, log, lines = []) {
  for (let progress; (progress = await session.next()).kind !== "done"; ) {
    if (progress.kind === "input") session.input(lines.shift() ?? null);
    log.push(`<${progress.text ?? progress.diagnostic?.message ?? progress.error?.message ?? progress.kind}>`);
  }
  return log.splice(0).join("");
}

test("answers, failures, errors and traces are in the prompt's words", async () => {
  const [session, log] = await open("cat(tom).");
  const ask = text => (session.ask(text), talk(session, log));
  assert.equal(await ask("?- member(X, [1, f(_)]), write(X), integer(X)."), (await ask("member(X, [1, f(_)]), write(X), integer(X)")));
  assert.equal(await ask("cat(X)"), "<X = tom>");
  assert.equal(await ask("cat(rex)"), "<failed>");
  assert.match(await ask("whynot"), /tom/);
  assert.match(await ask("cat("), /syntax error/);
  assert.match(await ask("trace, cat(X), notrace"), /^<Call: cat\(X\)>/);
});

test("why shows the proof of an answer, and then the answer again", async () => {
  const [session, log] = await open("pet(X) :- cat(X).  cat(tom).  cat(kit).");
  session.ask("pet(X)");
  await session.next();
  assert.deepEqual(session.values(), { X: "tom" });
  session.why();
  assert.match(await talk(session, log), /cat\(tom\)[^]*<X = tom><X = kit>$/);
});

test("every way of reading waits for input, and loses none of it", async () => {
  const [session, log] = await open("ask(X) :- write('name? '), read(X).");
  const ask = (text, ...lines) => (session.ask(text), talk(session, log, lines));
  assert.equal(await ask("ask(X)", "f(a,\n", "b).\n"), "name? <input><input><X = f(a, b)>");
  assert.equal(await ask("read(X)"), "<input><X = end_of_file>");
  assert.equal(await ask("get_char(A), get_char(B), get_char(C)", "é\n", "z\n"), "<input><input><A = é,\nB = '\\n',\nC = z>");
  assert.equal(await ask("read_string(user_input, 5, S)", "ab\n", "cd\n"), '<input><input><S = "ab\\ncd">');
  assert.equal(await ask('read_string(user_input, ";", "", _, S)', "a\n", "b;\n"), '<input><input><S = "a\\nb">');
  assert.equal(await ask("[user], typed(X)", "typed(\n", "1).\n"), "<input><input><input><X = 1>");
});

test("an interrupt says where the program was, and ends a wait for input", async () => {
  const [session, log] = await open("\nspin(X) :- spin(X).");
  session.ask("writeln(begun), spin(a)");
  const progress = session.next();
  while (log.length === 0) await new Promise(resolve => setTimeout(resolve, 10));
  session.interrupt();
  const { error } = await progress;
  assert.deepEqual([error.kind, error.line], ["interrupted", 2]);
  for (const goal of ["repeat, catch(read(_), _, true), fail", "setup_call_cleanup(read(_), (repeat, fail), read(_))"]) {
    session.ask(goal);
    assert.equal((await session.next()).kind, "input");
    session.interrupt();
    assert.match(await talk(session, log), /stopped/);
  }
});

test("new work ends a query whose cleanup goal reads", async () => {
  const [session, log] = await open();
  session.ask("call_cleanup(repeat, (read(X), write(X)))");
  await session.next();
  session.ask("true");
  assert.equal(await talk(session, log), "end_of_file<true>");
});

test("checking is silent, runs nothing for long, and gives the hints", async () => {
  const [session, log] = await open();
  session.check("test.pl", ":- write(hello), read(_).\n:- repeat, fail.\n:- sleep(3600).\n:- initialization(throw(ran)).\npet(X) :- cats(X).\ncat(tom).");
  assert.match(await talk(session, log), /^<[^<]*cats\/1[^<]*>$/);
});
