import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { LinkError, fromAddress, toFragment } from "../src/work/link.ts";

const SAMPLE = readFileSync(new URL("samples/link-v1.txt", import.meta.url), "utf8").trim();
const SAMPLE_LINK = {
  name: "drinks.pl",
  text: "% Who likes what 🍵\nlikes(zoë, tea).\n",
  query: "likes(zoë, What).",
  explain: { view: "tree", all: false, step: 2 },
};

const packed = (text) => `#v1.${deflateSync(text).toString("base64url")}`;
const refuses = (address, words) =>
  assert.rejects(
    fromAddress(address),
    (error) => error instanceof LinkError && words.test(error.message),
    address.slice(0, 200),
  );

test("a link of version 1 opens", async () => {
  assert.deepEqual(await fromAddress(`file:///playground.html${SAMPLE}`), SAMPLE_LINK);
});

test("a link gives back what went into it", async () => {
  const link = {
    name: "a b.pl",
    text: Array.from({ length: 20_000 }, (_, index) => `n(${index * 7919}, "\\é😀").\n`).join(""),
    query: "",
  };
  const fragment = await toFragment(link);
  assert.match(fragment, /^#v1\.[\w-]+$/);
  assert.deepEqual(await fromAddress(fragment), link);
});

test("a link survives the line breaks and the punctuation of a mail", async () => {
  for (const gap of ["\r\n", " ", "%20", "%0D%0A"]) {
    assert.deepEqual(await fromAddress(`${SAMPLE.slice(0, 40)}${gap}${SAMPLE.slice(40)}).`), SAMPLE_LINK);
  }
});

test("a link that is cut short or changed anywhere is said to be damaged", async () => {
  for (let at = "#v1".length; at < SAMPLE.length - 2; at++) {
    await refuses(SAMPLE.slice(0, at), /damaged/);
    if (at > "#v1".length)
      await refuses(SAMPLE.slice(0, at) + (SAMPLE[at] === "A" ? "g" : "A") + SAMPLE.slice(at + 1), /damaged/);
  }
  for (const json of ["null", "{", '{"name":1,"text":"","query":""}', "[".repeat(500_000)])
    await refuses(packed(json), /damaged/);
});

test("a foreign, a newer and a huge link each have their own words", async () => {
  await refuses("#section", /does not end in a program/);
  await refuses(SAMPLE.replace("#v1", "#v2"), /newer playground/);
  await refuses(packed(Buffer.alloc(50_000_000, " ")), /more than 2 MB/);
  await assert.rejects(toFragment({ name: "", text: "%".repeat(2_000_000), query: "" }), /more than 2 MB/);
});
