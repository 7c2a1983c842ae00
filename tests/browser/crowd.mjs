// Measures the report of a long fight in Chromium, for `cargo xtask check-report --crowd`.

import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";

import { open, pageTest, scratch, texts, tribunal } from "./harness.mjs";

const TURNS = 10;

/** Runs in the page: does one thing, and waits until it is laid out and drawn. */
function act(what, turn) {
  const find = (selector) => document.querySelector(selector);
  const type = (selector, value) => {
    find(selector).value = value;
    for (const kind of ["input", "change"]) find(selector).dispatchEvent(new Event(kind));
  };
  if (what === "moving the cursor") type("#time", turn * 59);
  if (what === "choosing a character") type("#who", turn * 4);
  if (what === "filtering the log") type("#log-filter", turn % 2 ? "takes damage" : "");
  if (what === "zooming") find(turn > 5 ? "#zoom-out" : "#zoom-in").click();
  return new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
}

/** Prints the processor time that the page's own thread takes, which a busy machine hardly changes. */
async function measure(file) {
  const page = await open(file);
  const session = await page.createCDPSession();
  await session.send("Performance.enable");
  const used = async () => (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ThreadTime").value * 1000;
  const time = async (what, turns, work) => {
    const before = await used();
    for (let turn = 1; turn <= turns; turn++) await work(turn);
    console.log(`${what} takes ${Math.round(((await used()) - before) / turns)} ms`);
  };
  console.log(`${await texts("#summary")}\nthe page has ${Math.round(statSync(file).size / 1000)} kB`);
  await time("opening", 1, () => page.reload());
  for (const what of ["moving the cursor", "choosing a character", "filtering the log", "zooming"]) {
    await time(what, TURNS, (turn) => page.evaluate(act, what, turn));
  }
  return page;
}

pageTest("a report of a crowd holds all of it, and only what is in view is an element", async () => {
  tribunal("balance", "tests/report/crowd.toml", "--record", scratch("crowd"));
  tribunal("report", scratch(`crowd/${readdirSync(scratch("crowd"))[0]}`), "-o", scratch("crowd.html"));
  const page = await measure(scratch("crowd.html"));
  assert.match(await texts("#summary, #notices div"), /^600s .* 50 characters .* deaths$/);
  assert.ok((await page.$$eval("*", (all) => all.length)) < 5000);
});
