import assert from "node:assert/strict";
import { test } from "node:test";

import { Compound, Engine, PrologError } from "ferz";

import { all, engineWith, QUEENS } from "./support.js";

test("eight queens have 92 answers", async () => {
  const boards = await all((await engineWith(QUEENS)).query("queens(N, Qs)", { N: 8 }), "Qs");
  assert.deepEqual([boards.length, boards[0]], [92, [1, 7, 5, 8, 2, 4, 6, 3]]);
});

test("once gives one answer or null", async () => {
  const engine = await Engine.create();
  assert.deepEqual(await engine.once("member(X, [a, b])."), { X: "a" });
  assert.deepEqual(await engine.once("true"), {});
  assert.equal(await engine.once("fail"), null);
});

test("consult returns errors and warnings with their places, and loads the rest", async () => {
  const engine = await Engine.create();
  const [error, warning] = engine.consult("pets.pl", "\ufeffcat(tom).\r\ncat(felix.\r\ndog('😀', Name).\r\n");
  assert.deepEqual([error.severity, error.file, error.line], ["error", "pets.pl", 2]);
  const [{ text, start, end, line }] = warning.excerpts;
  assert.deepEqual([warning.severity, line, text.slice(start, end)], ["warning", 3, "Name"]);
  assert.deepEqual(await all(engine.query("cat(X)"), "X"), ["tom"]);
  assert.deepEqual(engine.consult("pets.pl", "cat(kit)."), []);
  assert.deepEqual(await all(engine.query("cat(X)"), "X"), ["kit"]);
});

test("an error has its term and its place", async () => {
  const engine = await engineWith("\nshare(N, S) :- S is 100 / N.");
  const error = await engine.once("share(0, S)").catch(error => error);
  assert.ok(error instanceof PrologError && error instanceof Error);
  assert.deepEqual([error.kind, error.file, error.line], ["exception", "test.pl", 2]);
  assert.deepEqual(error.term.args[0], new Compound("evaluation_error", ["zero_divisor"]));
  await assert.rejects(engine.once("throw(oops)"), { term: "oops" });
  await assert.rejects(engine.once("foo("), { kind: "syntax" });
  await assert.rejects(engine.once("halt(3)"), { kind: "halt", status: 3 });
  await assert.rejects(engine.once("open(secret, read, _)"), /permission/);
  assert.equal((await engine.once("share(4, S)")).S, 25);
});

test("each limit ends a query or a load, and leaves the engine sound", async () => {
  const engine = await engineWith("grow(X) :- grow([X|X]), grow(X).", { limits: { inferences: 1e7, memory: 16 << 20 } });
  await assert.rejects(engine.once("catch((repeat, fail), _, true)"), { kind: "inference_limit" });
  await assert.rejects(engine.once("sleep(60)", {}, { limits: { time: 0.05 } }), { kind: "time_limit" });
  await assert.rejects(engine.once("grow(a)"), { kind: "memory_limit" });
  assert.throws(() => engine.consult("spin.pl", ":- repeat, fail."), { kind: "inference_limit" });
  await assert.rejects(engine.once("true", {}, { limits: { seconds: 1 } }), TypeError);
  await assert.rejects(Engine.create({ limits: { time: NaN } }), RangeError);
  assert.ok(await engine.once("numlist(1, 1000, L), sum_list(L, 500500)"));
});

test("the usual limit on memory is an error too", async () => {
  const engine = await engineWith("grow(X) :- grow([X|X]), grow(X).");
  await assert.rejects(engine.once("grow(a)"), { kind: "memory_limit" });
  await assert.rejects(engine.once("length(L, 1000000000)"), { kind: "memory_limit" });
  assert.ok(await engine.once("true"));
});

for (const goal of ["repeat, fail", "repeat", "sleep(3600)", "numlist(1, 300000, _L), repeat, msort(_L, _), fail"]) {
  test(`a timer can abort ${goal}`, async () => {
    const engine = await engineWith(":- dynamic cleaned/0.");
    const [controller, reason] = [new AbortController(), new Error("enough")];
    engine.define("started", 0, () => Boolean(setTimeout(() => controller.abort(reason), 20)));
    const answers = engine.query(`setup_call_cleanup(started, (${goal}), assertz(cleaned))`, {}, { signal: controller.signal });
    await assert.rejects(all(answers), error => error === reason);
    assert.ok(await engine.once("cleaned"));
  });
}

test("an abort ends a cleanup goal that loops, and a query that nobody comes back to", async () => {
  const engine = await Engine.create();
  const controller = new AbortController();
  const answers = engine.query("call_cleanup(repeat, (repeat, fail))", {}, { signal: controller.signal });
  await answers.next();
  controller.abort();
  assert.ok(await engine.once("true"));
  await assert.rejects(answers.next(), { name: "AbortError" });
  await assert.rejects(engine.once("assertz(ran)", {}, { signal: controller.signal }), { name: "AbortError" });
  assert.equal(await engine.once("current_predicate(ran/0)"), null);
});

test("leaving a loop early ends the query", async () => {
  let output = "";
  const engine = await Engine.create({ output: text => (output += text) });
  for await (const { N } of engine.query("call_cleanup((between(1, inf, N), write(N)), write(' é done'))")) if (N === 3) break;
  assert.equal(output, "123 é done");
});

test("a sleep that spans slices lasts its time", async () => {
  assert.ok(await (await Engine.create()).once("get_time(_A), sleep(0.05), call(sleep, 0.05), get_time(_B), _B - _A > 0.09"));
});

test("queries take turns, and one inside another's loop is refused", async () => {
  const engine = await engineWith(QUEENS);
  const results = await Promise.all([all(engine.query("queens(9, Qs)"), "Qs"), engine.once("X = 1"), all(engine.query("queens(4, Qs)"), "Qs")]);
  assert.deepEqual([results[0].length, results[1], results[2].length], [352, { X: 1 }, 2]);
  const seen = [];
  for await (const { X } of engine.query("member(X, [a, b])")) {
    await assert.rejects(engine.once("true"), /middle of a query/);
    assert.throws(() => engine.consult("other.pl", ""), /middle of a query/);
    seen.push(X);
  }
  assert.deepEqual(seen, ["a", "b"]);
});

test("an exception of the output callback is the cause of an error", async () => {
  const cause = new Error("full");
  const engine = await Engine.create({ output: () => { throw cause; } });
  await assert.rejects(engine.once("writeln(hello)"), error => error.cause === cause);
  assert.ok(await engine.once("true"));
});

test("engines share nothing, and a freed one gives its memory back", async () => {
  const [one, other] = [await engineWith("mine."), await Engine.create()];
  await assert.rejects(other.once("mine"), /mine\/0/);
  await one.once("numlist(1, 3000000, _L), nb_setval(kept, _L)");
  const running = one.once("repeat, fail");
  const before = process.memoryUsage.rss();
  one.free();
  await assert.rejects(running, /freed/);
  await assert.rejects(one.once("true"), /freed/);
  for (let round = 0; round < 100 && process.memoryUsage.rss() > before - 40e6; round++) {
    globalThis.gc();
    await new Promise(resolve => setTimeout(resolve, 20));
  }
  assert.ok(process.memoryUsage.rss() <= before - 40e6);
});

test("the search and the queens are told as the command line tells them", async () => {
  const engine = await engineWith(QUEENS);
  assert.match(engine.explain("queens(1, Qs)").text, /Qs = \[1\]/);
  assert.match(engine.explainQueens(4).text, /Columns = \[3, 1, 4, 2\]/);
  assert.match(engine.explainQueens(4, { all: true }).html, /^<!doctype html>/);
  assert.throws(() => engine.explain("queens("), { kind: "syntax" });
  assert.throws(() => engine.explainQueens(1000), /choose a smaller N/);
  assert.equal((await all(engine.query("queens(6, Qs)"))).length, 4);
});

test("dates are in the local time zone, and seeds differ", async () => {
  process.env.TZ = "Asia/Tokyo";
  const engines = [await Engine.create(), await Engine.create()];
  assert.equal((await engines[0].once("format_time(atom(T), '%R', 0)")).T, "09:00");
  const [one, other] = await Promise.all(engines.map(engine => engine.once("X is random(1 << 50)")));
  assert.notEqual(one.X, other.X);
});
