// Measures the report of a long fight, for `cargo xtask check-report --crowd`.

import { readFileSync, readdirSync } from "node:fs";

import { open, pageTest, scratch, texts, tribunal } from "./harness.mjs";

pageTest("a report of a crowd", async () => {
  tribunal("balance", "tests/report/crowd.toml", "--record", scratch("crowd"));
  tribunal("report", scratch(`crowd/${readdirSync(scratch("crowd"))[0]}`), "-o", scratch("crowd.html"));
  const page = await open(scratch("crowd.html"));
  await page.evaluate(readFileSync(new URL("../report/check.js", import.meta.url), "utf8"));
  console.log(await texts("output"));
});
