import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { open, pageTest, scratch, texts, tribunal } from "./harness.mjs";

const realms = "docs/examples/realms";
const hostile = "<img src=x onerror=alert(1)>";

/** Writes a file in the scratch folder, and gives its path. */
function file(name, text) {
  writeFileSync(scratch(name), text);
  return scratch(name);
}

const arena = (blow) => `
constants.Blow = ${blow}
resources.Health = { max = 100, vital = true }
archetypes.Knight = { values.Health = "max", abilities = ["Strike"] }
archetypes."${hostile}" = { values.Health = "max", abilities = ["Chop"] }
archetypes.Rat = { values.Health = "max", abilities = ["Nip"] }
abilities.Strike = { target = "enemy", do = [{ damage = "Blow" }] }
abilities.Chop = { target = "enemy", do = [{ damage = 20 }] }
abilities.Nip = { target = "enemy", do = [{ damage = 1 }] }`;

function balance(...args) {
  tribunal("balance", ...args, "-o", scratch("balance.html"));
  return open(scratch("balance.html"));
}

const fitsItsWindow = (page) => page.$eval("html", (it) => it.scrollWidth <= it.clientWidth);

pageTest("balance ranks all pairs, and a cell of the matrix leads to its matchup", async () => {
  const page = await balance(realms, "--seeds", "6");
  const names = await texts("#ranking tr + tr th");
  assert.equal(names.split("|").length, 6);
  assert.ok(names.indexOf("Paladin") < names.indexOf("Goblin"), names);
  assert.match(await texts("#assumptions"), /100 cm apart.*Paladin: Smite, ShieldBash, Slash; never Block, Dodge/s);
  assert.equal(await page.$("#warnings"), null);

  const cell = await page.$('#ranking a[title^="Paladin against Goblin"]');
  assert.equal(await cell.evaluate((it) => it.textContent), "100.0%");
  await cell.click();
  await page.waitForSelector("section:target");
  assert.match(await texts("section:target h2"), /Goblin vs Paladin/);
  assert.ok(await (await page.$("section:target h2")).isIntersectingViewport());
  assert.ok(await fitsItsWindow(page));
});

pageTest("balance opens on its warnings, and shows canceled uses, healing and kills without a win", async () => {
  const plan = file(
    "faults.toml",
    `rules = '${fileURLToPath(new URL(`../../${realms}`, import.meta.url))}'
seeds = 4
matchups = [{ side = "Paladin", against = "Goblin" }, { side = "Cleric", against = ["Goblin", "Ogre"] }]
[fighters]
Paladin.priorities = ["Smite", "Dodge", "Stab"]
Cleric = { reaction = "100ms", priorities = [{ use = "Renew", if = "Health < 80" }, "HolyBolt"] }
Goblin = {}
Ogre.reaction = "6s"`,
  );
  const page = await balance(plan);
  assert.ok(await (await page.$("#warnings")).isIntersectingViewport());
  assert.match(await texts("#warnings li"), /faults.toml:5: .*does not have `Stab`/);
  assert.match(await texts("#warnings li"), /Paladin cancels \d+% of its own uses of Smite by starting Dodge/);
  assert.match(await texts("#matchup-1 .sides > :first-child th"), /canceled/);
  assert.match(await texts("#matchup-2 .sides > :first-child th"), /healing/);
  assert.match(await texts("#matchup-2 .sides > :first-child p"), /never wins, but kills in \d of 4 fights/);
});

pageTest("balance against other rules shows what changed, with its range", async () => {
  const page = await balance(file("new.toml", arena(20)), "--against", file("old.toml", arena(15)), "--seeds", "30");
  const rows = await page.$$eval("#changes tr[class]", (all) => all.map((it) => it.innerText.trim()).join("\n"));
  assert.match(rows, /^Knight wins\t[\d.]+%\t[\d.]+%\t\+[\d.]+\t\+[\d.]+ to \+[\d.]+\tup$/m);
  assert.match(rows, /^Knight wins\t100.0%\t100.0%\t\+0.0\t-[\d.]+ to \+[\d.]+\tsame$/m);
  // A clear gain is drawn wholly to the right of no change.
  const [zero, range] = await page.$$eval("#changes .up .spread i", (all) => all.map((it) => it.getBoundingClientRect().left));
  assert.ok(range > zero);
  assert.ok((await texts(".note")).includes(`No fight ends differently in ${hostile} vs Rat`));
  assert.equal(await page.$("img"), null);
});

pageTest("a sweep plots each win rate inside its band", async () => {
  const page = await balance(file("new.toml", arena(20)), "--sweep", "Blow=10..35", "--steps", "6", "--seeds", "20");
  const points = await page.$eval(".plot .first", (side) =>
    [...side.querySelectorAll("circle")].map((it) => {
      const [x, y] = [it.cx.baseVal.value, it.cy.baseVal.value];
      const band = [...side.querySelector("polygon").points].filter((corner) => Math.abs(corner.x - x) < 0.01);
      return { x, y, band: band.map((corner) => corner.y), tip: it.textContent };
    }),
  );
  assert.equal(points.length, 6);
  for (const { y, band: [low, high] } of points) assert.ok(high <= y + 0.01 && y <= low + 0.01 && low - high > 10);
  assert.equal(points[0].tip, "At 10, Knight wins 0.0% (likely 0.0% to 16.1%)");
  assert.ok(points[5].x > points[0].x && points[5].y < points[0].y - 150);
  assert.match(await texts("#sweep .legend"), /The lead passes from <img.* to Knight between/);
  assert.match(await texts(".plot text.present"), /now 20/);

  await page.click("#sweep summary");
  assert.match(await page.$eval("#sweep details", (it) => it.innerText), /10\t0.0%\t0.0% to 16.1%\t100.0%/);
  assert.equal(await page.$("img"), null);
  assert.ok(await fitsItsWindow(page));
});
