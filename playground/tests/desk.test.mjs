import assert from "node:assert/strict";
import { test } from "node:test";
import { Desk } from "../src/work/desk.ts";
import { Shelf } from "../src/work/shelf.ts";
import { Store } from "../src/work/storage.ts";

const EXAMPLE = { name: "example.pl", text: "example.", query: "" };

class FakeStorage extends Map {
  isFull = false;
  getItem = (key) => this.get(key) ?? null;
  removeItem = (key) => this.delete(key);
  key = (index) => [...this.keys()][index];
  get length() {
    return this.size;
  }
  setItem(key, value) {
    if (this.isFull) throw new DOMException("full", "QuotaExceededError");
    this.set(key, value);
  }
}

function openTab(shared, own = new FakeStorage()) {
  const shelf = new Shelf(new Store(() => shared));
  const desk = new Desk(shelf, new Store(() => own), EXAMPLE);
  desk.save();
  const type = (text) => {
    desk.change({ text });
    desk.save();
  };
  return { shelf, desk, type, reload: () => openTab(shared, own) };
}

const stored = (shared) =>
  new Shelf(new Store(() => shared))
    .drafts()
    .map(({ program }) => program.text)
    .sort();

test("an example is kept only once it is changed, and a file only once", () => {
  const shared = new FakeStorage();
  const { desk, type } = openTab(shared);
  desk.change({ query: "example." });
  desk.save();
  assert.deepEqual(stored(shared), []);
  type("a.");
  type("ab.");
  for (let times = 0; times < 2; times++) desk.openArrival({ name: "file.pl", text: "file.", query: "" });
  assert.deepEqual(stored(shared), ["ab.", "file."]);
});

test("a tab that only looks makes no copy, and one that types makes its own", () => {
  const shared = new FakeStorage();
  const writer = openTab(shared);
  writer.type("one.");
  const reader = openTab(shared);
  writer.type("two.");
  reader.desk.defend();
  reader.desk.change({ query: "one." });
  reader.desk.save();
  assert.deepEqual(stored(shared), ["two."]);
  reader.type("three.");
  assert.deepEqual(stored(shared), ["three.", "two."]);
});

test("of two tabs that write at the same moment, the loser saves again", () => {
  const shared = new FakeStorage();
  const one = openTab(shared);
  one.type("start.");
  const [other, before] = [openTab(shared), new Map(shared)];
  one.type("one.");
  for (const [key, value] of before) shared.set(key, value);
  other.type("other.");
  assert.deepEqual(stored(shared), ["other."]);
  one.desk.defend();
  assert.deepEqual(stored(shared), ["one.", "other."]);
});

test("a tab that never heard of another's change has its own text after a reload", () => {
  const shared = new FakeStorage();
  const one = openTab(shared);
  one.type("one.");
  openTab(shared).type("other.");
  assert.equal(one.reload().desk.program.text, "one.");
  assert.deepEqual(stored(shared), ["one.", "other."]);
});

test("what a full storage refuses is saved as soon as there is room", () => {
  const shared = new FakeStorage();
  const { desk, shelf, type } = openTab(shared);
  type("old.");
  const oldKey = desk.key;
  desk.openExample(EXAMPLE);
  shared.isFull = true;
  type("new.");
  desk.openExample(EXAMPLE);
  assert.equal(shelf.trouble, "full");
  shared.isFull = false;
  shelf.remove(oldKey);
  assert.deepEqual([shelf.trouble, stored(shared)], [null, ["new."]]);
});

test("a record that is damaged or newer is never written over", () => {
  for (const [raw, fault] of [
    ["{torn", "damaged"],
    ['{"version":1}', "damaged"],
    ['{"version":2}', "newer"],
  ]) {
    const shared = new FakeStorage();
    const { shelf, type } = openTab(shared);
    type("mine.");
    shared.set(shared.key(0), raw);
    type("mine still.");
    assert.deepEqual(
      shelf.unreadable().map((record) => [record.raw, record.fault]),
      [[raw, fault]],
    );
    assert.deepEqual(stored(shared), ["mine still."]);
  }
});
