import assert from "node:assert/strict";
import { test } from "node:test";

import { Compound, Engine, PrologError, Variable } from "ferz";

import { all } from "./support.js";

test("a function tests, or gives one row", async () => {
  const engine = await Engine.create();
  engine.define("even", 1, number => number % 2 === 0);
  engine.define("shout", 2, text => [text, text.toUpperCase()]);
  engine.define("wrap", 2, value => [value, new Compound("box", [value instanceof Variable ? value : 0])]);
  assert.deepEqual(await all(engine.query("between(1, 5, N), even(N)"), "N"), [2, 4]);
  assert.ok(await engine.once("call_cleanup(shout(hey, 'HEY'), Finished = true), Finished == true"));
  assert.ok(await engine.once("wrap(X, box(Y)), X == Y, wrap(2.0, _)"));
  engine.define("even", 1, () => false);
  assert.equal(await engine.once("even(2)"), null);
});

test("a generator gives rows on demand, and is closed when it is cut", async () => {
  const [engine, log] = [await Engine.create(), []];
  engine.define("natural", 1, function* () {
    try {
      for (let number = 0; ; number++) yield [number];
    } finally {
      log.push("closed");
    }
  });
  engine.define("price", 2, () => new Map([["tea", 3], ["jam", 4]]).entries());
  assert.deepEqual(await engine.once("natural(A), A > 2, price(What, P), P > 3"), { A: 3, What: "jam", P: 4 });
  await assert.rejects(engine.once("natural(none)", {}, { limits: { inferences: 1000 } }), { kind: "inference_limit" });
  assert.deepEqual(log, ["closed", "closed"]);
});

test("an exception can be caught in Prolog, and is otherwise the error's cause", async () => {
  const [engine, cause] = [await Engine.create(), new RangeError("too far")];
  engine.define("broken", 0, () => { throw cause; });
  engine.define("refuse", 1, term => { throw new PrologError(new Compound("refused", [term])); });
  engine.define("runaway", 0, function forever() { return !forever(); });
  assert.deepEqual(await engine.once("catch(broken, error(javascript_error(Name, Text), _), true)"), { Name: "RangeError", Text: "too far" });
  await assert.rejects(engine.once("broken"), error => error.cause === cause && /too far/.test(error.message));
  assert.deepEqual(await engine.once("catch(refuse(7), refused(X), true)"), { X: 7 });
  await assert.rejects(engine.once("runaway"), /call stack/);
  assert.ok(await engine.once("true"));
});

test("a result that is no answer is an error, and never a success", async () => {
  const engine = await Engine.create();
  for (const predicate of [() => undefined, () => 1, () => [1, 2], async () => true, async function* () { yield [1]; }, () => [{ a: undefined }]]) {
    engine.define("odd", 1, predicate);
    await assert.rejects(engine.once("odd(_)"), error => error.cause instanceof TypeError);
  }
  assert.throws(() => engine.define("atom", 1, () => true), PrologError);
  assert.throws(() => engine.define("wide", 1e6, () => true), RangeError);
});

test("a predicate cannot break the engine that is calling it", async () => {
  const engine = await Engine.create();
  for (const misuse of [() => engine.consult("a.pl", "a."), () => engine.free(), () => engine.define("b", 0, () => true)]) {
    engine.define("misuse", 0, misuse);
    await assert.rejects(engine.once("misuse"), /middle of a query|its own callbacks/);
    assert.match(engine.consult("directive.pl", ":- misuse.")[0].message, /its own callbacks/);
  }
  assert.ok(await engine.once("true"));
});
