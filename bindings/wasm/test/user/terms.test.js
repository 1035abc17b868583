import assert from "node:assert/strict";
import { test } from "node:test";
import { runInNewContext } from "node:vm";

import { Compound, Dict, Engine, Float, PrologString, Rational, Variable } from "ferz";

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

test("rationals cross exactly, and come in lowest terms", async () => {
  const huge = 10n ** 40n;
  assert.deepEqual(await read(`[1r3, -2r4, 1r${huge}]`), [new Rational(1n, 3n), new Rational(-1, 2), new Rational(1, huge)]);
  const answer = await engine.once("Sum is X + Y, Whole is Y * 6", { X: new Rational(2, -4), Y: new Rational(huge, 3n * huge) });
  assert.deepEqual([answer.Sum.numerator, answer.Sum.denominator, answer.Whole], [-1n, 6n, 2]);
  assert.equal(await written(new Rational(6, 3)), "2");
  assert.equal(String(new Rational(1, -3)), "-1r3");
  assert.throws(() => new Rational(1, 0), RangeError);
  assert.throws(() => new Rational(0.5, 2), RangeError);
});

test("a dict keeps its tag, and tells a number from an atom as a key", async () => {
  const point = await read("point{y: [1r2], x: inner{}, 1: a, '1': b}");
  assert.deepEqual(point, new Dict("point", [[1, "a"], ["1", "b"], ["x", new Dict("inner", [])], ["y", [new Rational(1, 2)]]]));
  assert.deepEqual([...point.keys()], [1, "1", "x", "y"]);
  assert.ok(await engine.once("X == point{y: [1r2], x: inner{}, 1: a, '1': b}", { X: point }));
  assert.deepEqual(await read("Tag{same: Tag}"), new Dict(new Variable("Tag"), [["same", new Variable("Tag")]]));
  const { D, Both } = await engine.once("D = t{self: D}, Both = [D, D]");
  assert.ok(D.get("self") === D && Both[0] === Both[1]);
});

test("a plain object is a dict, and any key stays data", async () => {
  const X = JSON.parse('{"name": "Ann", "pets": [{"legs": 4}], "__proto__": {"admin": true}, "constructor": 1, "7": 2}');
  assert.ok(await engine.once("X = a{name: 'Ann', pets: [b{legs: 4}], '__proto__': c{admin: true}, constructor: 1, '7': 2}", { X }));
  const { Y } = await engine.once("Y = X", { X });
  assert.equal(Y.get("__proto__").get("admin"), "true");
  assert.deepEqual([Y.admin, Object.fromEntries(Y).admin, Y.tag instanceof Variable], [undefined, undefined, true]);
  for (const other of [Object.assign(Object.create(null), { a: 1 }), runInNewContext("({ a: 1 })")]) {
    assert.equal((await engine.once("A = X.a", { X: other })).A, 1);
  }
});

test("an unfit dict is refused, and the engine goes on", async () => {
  const cyclic = {};
  cyclic.self = new Dict("t", [["back", cyclic]]);
  const withKeys = (...keys) => new Dict("t", keys.map(key => [key, 0]));
  for (const X of [cyclic, { a: undefined }, new Map(), withKeys(1.5), withKeys(2n ** 70n), withKeys(1, 1n), withKeys(["a"])]) {
    await assert.rejects(engine.once("X = _", { X }), TypeError);
  }
  assert.throws(() => new Dict([["a", 1]]), TypeError);
  assert.equal(await written(withKeys("b", "a")), "t{a:0,b:0}");
});

test("a predicate takes and gives dicts and rationals", async () => {
  engine.define("halved", 2, order => [order, { share: new Rational(order.get("size"), 2) }]);
  assert.ok(await engine.once("halved(order{size: 3}, _{share: 3r2})"));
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
  for (let level = 0; level < 200_000; level++) deep = [[deep], new Compound("s", [deep]), { s: deep }][level % 3];
  let { Y } = await engine.once("Y = X", { X: deep });
  let depth = 0;
  for (; Y !== "z"; depth++) Y = Y instanceof Dict ? Y.get("s") : (Y.args ?? Y)[0];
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
