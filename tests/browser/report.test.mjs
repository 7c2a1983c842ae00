import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { open, pageTest, scratch, texts, tribunal } from "./harness.mjs";

pageTest("a report can be worked, and its names stay text", async () => {
  tribunal("report", "tests/report/names.toml", "-o", scratch("names.html"));
  const page = await open(scratch("names.html"));
  await page.evaluate(readFileSync(new URL("../report/check.js", import.meta.url), "utf8"));
  assert.doesNotMatch(await texts("output"), /FAIL/);
  assert.match(await texts("output"), /every check has run/);
});
