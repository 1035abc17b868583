import assert from "node:assert/strict";
import { test } from "node:test";

import { Compound, Engine, Handle, PrologError, Variable } from "ferz";

const context = what => new Compound("context", [what]);

test("an assumed fact holds for its query alone, however that ends", async () => {
  const engine = await Engine.create();
  engine.consult("policy.pl", ":- dynamic context/1.  :- table may/1.  may(What) :- context(What).");
  assert.equal((await engine.once("may(X)", {}, { assume: [context("mfa")] })).X, "mfa");
  assert.equal(await engine.once("may(_)"), null);
  const options = { assume: [context("vpn")], limits: { inferences: 1000 } };
  await assert.rejects(engine.once("may(vpn), repeat, fail", {}, options), PrologError);
  assert.equal(await engine.once("may(_) ; context(_)"), null);
});

test("facts are added and removed, and a misspelt predicate is found", async () => {
  const engine = await Engine.create();
  ["a", "b", "a"].forEach(what => engine.assert(context(what)));
  assert.equal(engine.retract(context("a")), 2);
  assert.equal(engine.retract(context(new Variable())), 1);
  engine.consult("policy.pl", "banned(eve).  deny(Who) :- baned(Who).");
  assert.deepEqual(engine.check().map(hint => hint.help), ["did you mean banned/1?"]);
});

test("a handle comes back as itself, even after a collection", async () => {
  const [engine, release] = [await Engine.create(), new Date(0)];
  engine.assert(context(new Handle(release)));
  await engine.once("H = _", { H: new Handle(new Date(1)) });
  const answer = await engine.once("garbage_collect, context(H), H == Same", { Same: new Handle(release) });
  assert.equal(answer.H.value, release);
  await assert.rejects(engine.once("context(H), atom_length(H, _)"), PrologError);
});
