import assert from "node:assert/strict";
import { test } from "node:test";

import { Compound, Engine, Float, PrologString, Variable } from "ferz";

const engine = await Engine.create();
const read = async text => (await engine.once(`X = (${text})`)).X;
const written = async X => (await engine.once("format(atom(Text), '~q', [X])", { X })).Text;

test("terms come as JavaScript's own values where it has them", async () => {
  assert.deepEqual(await read("[a, 'B c', [], [[1]], -2.5, 'é😀', true]"), ["a", "B c", [], [[1]], -2.5, "é😀", "true"]);
  assert.deepEqual(await read('f("text", Y, Y)'), new Compound("f", [new PrologString("text"), new Variable("Y"), new Variable("Y")]));
  assert.deepEqual(await read("[1|T]"), new Compound("[|]", [1, new Variable("T")]));
  assert.equal(await read("'[]'"), "[]");
});

test("an integer is a bigint just where a number would be inexact", async () => {
  const edge = 2n ** 53n;
  const given = [edge - 1n, edge, -edge + 1n, -edge, 2n ** 63n, -(10n ** 50n), 5n];
  const { Y } = await engine.once("Y = X", { X: given });
  assert.deepEqual(Y, [Number(edge - 1n), edge, Number(-edge + 1n), -edge, 2n ** 63n, -(10n ** 50n), 5]);
});

test("values become terms, and never query text", async () => {
  assert.equal(await written("x), halt, (y"), "'x), halt, (y'");
  assert.equal(await written([1, 1.5, new Float(2), 1e300, true, new PrologString("s")]), '[1,1.5,2.0,1.0e+300,true,"s"]');
  assert.ok(await engine.once("X = f(A, B, C), A == B, A \\== C", { X: new Compound("f", [new Variable("V"), new Variable("V"), new Variable()]) }));
});

test("a value with no term is refused, and the engine goes on", async () => {
  const cyclic = [];
  cyclic.push([cyclic]);

  for (const X of [null, undefined, Symbol("x"), () => 1, new Date(), new Array(2), cyclic, "\ud800", new Compound("f", 3), new Compound(3, [1])]) {
    await assert.rejects(engine.once("X = _", { X }), TypeError);
  }
  await assert.rejects(engine.once("X = 1", { Y: 1 }), { kind: "parameter", message: /no such variable/ });
  assert.equal(await written([1]), "[1]");
});

test("deep and long terms cross both ways", async () => {
  let deep = "z";
  for (let level = 0; level < 200_000; level++) deep = level % 2 ? [deep] : new Compound("s", [deep]);
  let { Y } = await engine.once("Y = X", { X: deep });
  let depth = 0;
  for (; Y !== "z"; depth++) Y = (Y.args ?? Y)[0];
  assert.equal(depth, 200_000);
  assert.equal((await engine.once("numlist(1, 500000, L)")).L.length, 500_000);
  assert.equal((await engine.once("numlist(1, 200000, _L), append(_L, _, Open)")).Open.args[0], 1);
});

test("sharing and cycles are kept", async () => {
  const { X, L } = await engine.once("X = f(X), L = [a|L]");
  assert.equal(X.args[0], X);
  assert.equal(L.args[1], L);
  const { T } = await engine.once("length(_Steps, 100), foldl([_, A, f(A, A)]>>true, _Steps, z, T)");
  assert.equal(T.args[0], T.args[1]);
});

test("a small value that stands for a huge one is refused", async () => {
  let doubled = [];
  for (let level = 0; level < 100; level++) doubled = [doubled, doubled];
  await assert.rejects(engine.once("X = _", { X: doubled }), RangeError);
  engine.consult("tails.pl", "tails([], []). tails([H|T], [[H|T]|Ts]) :- tails(T, Ts).");
  await assert.rejects(engine.once("numlist(1, 100000, _L), tails(_L, Tails)"), /too_large_for_javascript/);
});

test("pending constraints come with the answer", async () => {
  const answer = await engine.once("dif(X, a), _Hidden = 1");
  assert.deepEqual(Object.keys(answer), ["X"]);
  assert.deepEqual(answer.constraints, [new Compound("dif", [new Variable("X"), "a"])]);
});
