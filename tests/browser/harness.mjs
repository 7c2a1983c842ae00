// One browser and one scratch folder, for all the tests of the pages. `cargo xtask check-report` sets
// TRIBUNAL to the program and BROWSER to a Chromium or a Firefox.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import puppeteer from "puppeteer-core";

const { TRIBUNAL, BROWSER, SCREENSHOTS } = process.env;
const root = fileURLToPath(new URL("../..", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "tribunal-pages-"));

// Chromium's sandbox refuses to start as root.
const chromiumFlags = ["--disable-gpu", "--disable-quic", "--disable-component-update", ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])];
const browser = await puppeteer.launch({
  executablePath: BROWSER,
  defaultViewport: { width: 1400, height: 900 },
  ...(/firefox/i.test(basename(BROWSER)) ? { browser: "firefox" } : { args: chromiumFlags }),
});
const page = await browser.newPage();
const errors = [];
page.on("pageerror", (error) => errors.push(error.stack ?? error.message));

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** A path in the scratch folder. */
export const scratch = (name) => join(folder, name);

/** Runs the program in the root of the checkout, and gives what it prints. It must succeed. */
export function tribunal(...args) {
  const { status, stdout, stderr, error } = spawnSync(TRIBUNAL, args, { cwd: root, encoding: "utf8" });
  assert.ifError(error);
  assert.equal(status, 0, `tribunal ${args.join(" ")}\n${stdout}${stderr}`);
  return stdout;
}

/** Loads a file afresh, with `hash` as the end of its address, and gives Puppeteer's page. */
export async function open(file, hash = "") {
  await page.goto("about:blank");
  await page.goto(pathToFileURL(file).href + hash);
  return page;
}

/** The texts of all that a selector finds on the open page, with `|` between them. */
export const texts = (selector) => page.$$eval(selector, (all) => all.map((it) => it.textContent).join("|"));

/** A test that also fails if the page's script throws. With SCREENSHOTS, it leaves a picture in that folder. */
export function pageTest(name, body) {
  test(name, async () => {
    errors.length = 0;
    try {
      await body();
    } finally {
      if (SCREENSHOTS) await page.screenshot({ path: join(SCREENSHOTS, `${name.replace(/\W+/g, "-")}.png`) });
    }
    assert.deepEqual(errors, []);
  });
}
