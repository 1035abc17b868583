// Drives dist/index.html from file://, in the Chromium that CHROMIUM names or that is on the PATH.
// With SCREENSHOTS set to a folder, it saves pictures there.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

export const ADDRESS = new URL("../dist/index.html", import.meta.url).href;
export const WIDE = { viewport: { width: 1366, height: 768 } };
export const PHONE = { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true };

const PATIENCE = 30_000;
const FLAGS = ["--disable-gpu", "--disable-quic"];

function findChromium() {
  const places = process.env.PATH.split(delimiter).flatMap((folder) =>
    ["chromium", "chromium-browser"].map((name) => join(folder, name)),
  );
  return (
    process.env.CHROMIUM ?? places.find(existsSync) ?? assert.fail("put chromium on the PATH, or its path in CHROMIUM")
  );
}

let browser;
after(async () => (await browser)?.close());

/** Tries a check again until it passes. */
export async function eventually(check) {
  for (const deadline = Date.now() + PATIENCE; ; await new Promise((resolve) => setTimeout(resolve, 40))) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

class Student {
  constructor(page) {
    this.page = page;
    this.story = page.frameLocator("#story iframe:not(.loading)");
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: typeof name === "string" });
  }

  press(name) {
    return this.button(name).click();
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async #replace(name, text) {
    await this.page.getByRole("textbox", { name, exact: true }).click();
    await this.keys("ControlOrMeta+a", "Delete");
    await this.page.keyboard.insertText(text);
  }

  write(program) {
    return this.#replace("Program", program);
  }

  setQuery(query) {
    return this.#replace("Query", query);
  }

  async ask(query) {
    await this.setQuery(query);
    await this.press("Run");
  }

  async openExample(title) {
    await this.press("Examples");
    await this.press(new RegExp(`^${title}`));
  }

  /** Waits for the text of an element, given as a locator or a selector, to match. */
  sees(where, pattern) {
    const locator = typeof where === "string" ? this.page.locator(where) : where;
    return eventually(async () => assert.match((await locator.allInnerTexts()).join("\n"), pattern));
  }

  reads(pattern) {
    return this.sees("#items", pattern);
  }

  reaches(phase) {
    return this.page.locator(`#controls[data-phase="${phase}"]`).waitFor({ state: "attached" });
  }

  count(selector) {
    return this.page.locator(selector).count();
  }

  text(selector) {
    return this.page.locator(selector).innerText();
  }

  /** The whole program, which the editor draws only a part of. */
  async savedFile() {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.keys("ControlOrMeta+s")]);
    return {
      name: download.suggestedFilename(),
      text: Buffer.concat(await (await download.createReadStream()).toArray()).toString(),
    };
  }

  async picture(name) {
    if (process.env.SCREENSHOTS) await this.page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
  }
}

/** A test in a browser profile of its own. It fails if a page makes a request, throws, or logs an error. */
export function scenario(name, { prepare, fragment = "", ...device }, body) {
  test(name, async () => {
    browser ??= chromium.launch({ executablePath: findChromium(), args: FLAGS });
    const context = await (await browser).newContext({ ...WIDE, ...device });
    context.setDefaultTimeout(PATIENCE);
    const complaints = [];
    context.on(
      "request",
      (request) => /^(blob|data):/.test(request.url()) || request.url() === ADDRESS || complaints.push(request.url()),
    );
    context.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
    context.on("weberror", (failure) => complaints.push(failure.error().stack));
    if (prepare) await context.addInitScript(`if (location.protocol === "file:") (${prepare})()`);
    async function openTab(address = ADDRESS) {
      const page = await context.newPage();
      await page.goto(address);
      return new Student(page);
    }
    try {
      await body(await openTab(ADDRESS + fragment), openTab);
      assert.deepEqual(complaints, []);
    } finally {
      await context.close();
    }
  });
}
