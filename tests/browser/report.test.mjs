// Works the page of `tribunal report` with a real pointer and real keys. The scenarios are in tests/report.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";

import { open, pageTest, scratch, texts, tribunal } from "./harness.mjs";
import { drawn, labels, pixelsOf, placeOf } from "./timeline.mjs";

let page;

/** Opens the report of a scenario. `call` is its name and any flags. */
async function report(call, hash = "") {
  const [[name, ...flags], file] = [call.split(" "), scratch(`${call.replace(/\W/g, "-")}.html`)];
  if (!existsSync(file)) tribunal("report", name.includes(".") ? scratch(name) : `tests/report/${name}.toml`, ...flags, "-o", file);
  page = await open(file, hash);
}

const value = (selector) => page.$eval(selector, (it) => it.value);
const selected = () => texts("#who option:checked");
const resources = () => texts("#inspector .resource");
const totals = () => texts("#totals-rows > *");
const stretch = async () => `${await value("#from")} ${await value("#to")}`;
const shows = async (selector, pattern) => assert.match(await texts(selector), pattern);

async function type(selector, text) {
  await page.$eval(selector, (it) => (it.focus(), it.select()));
  await page.keyboard.press("Backspace");
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
  await page.$eval(selector, (it) => it.blur());
}

/** Clicks the element that has this text, scrolling the log to it if need be. */
async function click(selector, text) {
  const { x, y } = await page.evaluate(
    (selector, text) => {
      const find = () => [...document.querySelectorAll(selector)].find((it) => it.textContent.includes(text));
      const log = document.querySelector("#log-lines");
      for (let top = 0; !find() && top < log.scrollHeight; top += 100) {
        log.scrollTop = top;
        log.dispatchEvent(new Event("scroll"));
      }
      find().scrollIntoView({ block: "nearest" });
      return new Promise((done) => requestAnimationFrame(() => done(find().getBoundingClientRect().toJSON())));
    },
    selector,
    text,
  );
  await page.mouse.click(x + 10, y + 10);
}

async function drag(from, to) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 2 });
  await page.mouse.up();
}

pageTest("names stay text, and a moment is explained", async () => {
  await report("names");
  assert.equal(await page.evaluate(() => window.broken), undefined);
  assert.equal(await page.$("img, h1 b, main b"), null);
  await shows("#who option", /^<\/script><script>wind.*\|<img src=x/);
  await shows("#inspector", /at 3.25s, <img .* is killed by game code/);

  await type("#time", "1.5");
  assert.equal(await resources(), "Health70 / 100|Mana50 / 50");
  assert.equal(await texts("#inspector .chips"), "=1+1");
  await shows("#inspector .story", /raw amount 60.*gives 30 = .*target.Armor = 100/);
  await shows("#inspector details", /Armor is 50.*multiply 0.5 from =1\+1/);
  await page.select("#who", "0");
  await type("#time", "2500ms");
  assert.match(await resources(), /Mana35 \/ 50/);
  await shows("#inspector .verdict", /^<!--<script>cooldown until 3s$/);

  const withWindow = await pixelsOf(page, 0xffd166);
  await type("#cast-filter", "bystander");
  assert.ok(withWindow - (await pixelsOf(page, 0xffd166)) > 100, "a hit window is drawn, and goes with its character");
  await type("#cast-filter", "");
  await type("#log-filter", "RESPAWNS");
  await shows("#log .line", /^5.250<img[^|]* respawns$/);
});

pageTest("each client shows its own predictions, and only what it is told", async () => {
  await report("clients", "#at=1.05&who=mage");
  await shows("#summary", /2 clients, 200ms round trip/);
  assert.equal(await texts("#machines button"), "Server|Client 1|Client 2|Side by side");
  assert.match(await resources(), /Mana50 \/ 50/);

  await click("#machines button", "Client 1");
  assert.match(await resources(), /Mana30 \/ 50/);
  assert.equal(await texts("#inspector .chips span"), "Bolt (predicted)");
  assert.match(await labels(page), /Bolt \(confirmed\)\|Bolt \(rolled back\)/);
  await type("#log-filter", "mage bolt");
  await shows("#log .line", /^1.000mage uses Bolt on goblin \(predicted\)\|.*1.200mage's Bolt is confirmed\|.*2.200mage's Bolt is rolled back\|/);
  await shows("#log .line", /2.200mage's Bolt on goblin is refused as blocked/);
  await type("#log-filter", "heal");
  await shows("#log .line", /^2.500mage's Heal on friend is refused as blocked/);

  await click("#machines button", "Client 2");
  assert.equal(await resources(), "Health500 / 500");
  await type("#time", "3.75");
  await shows("#inspector", /This client does not have it/);
  await report("clients", "#at=2.75&who=goblin&on=2");
  await shows("#inspector", /This client does not have it/);
});

pageTest("one character is shown side by side on every machine", async () => {
  await report("clients", "#at=1.05&who=mage");
  await click("#machines button", "Side by side");
  assert.match(await labels(page), /^Server\|mage\|.*Client 1\|mage\|.*Client 2\|mage\|/);
  await shows("#inspector .machine", /^Server.*Mana50 \/ 50\|Client 1.*Mana30 \/ 50Bolt \(predicted\)This client controls it.\|Client 2Health500 \/ 500$/);
  assert.equal(await texts("#inspector .differs"), "Mana30 / 50");
  await type("#time", "2.05");
  assert.equal(await texts("#inspector .differs"), "Mana10 / 50|Armor is 10; on the server, Armor is 6");
  await type("#log-filter", "uses");
  await shows("#log .line", /^1.000Client 1mage uses[^|]*\|1.100Servermage uses[^|]*\|1.200Client 2mage uses/);
});

pageTest("the network flags give a scenario clients, and a recording says that it has none", async () => {
  await report("instant --clients 1 --latency 100ms --jitter 2ms --loss 1% --from 1.5s", "#at=2.02&who=knight&on=all");
  await shows("#summary", /1 client, 100ms round trip, 2ms jitter, 1% loss/);
  await shows("#inspector .machine", /^ServerHealth440 .*\|Client 1Health500 /);

  tribunal("run", "tests/report/instant.toml", "--clients", "1", "--record", scratch("net.recording"));
  await report("net.recording");
  await shows("#notices", /had clients, but a recording holds only what the server did/);
});

pageTest("the totals follow the character filter and the stretch, and have healing", async () => {
  await report("instant");
  assert.equal(await totals(), "Damage by source212|knight145|Flurry145|goblin67|direct67|Healing by source25|cleric25|Heal25");
  const knights = "Damage taken60|goblin60|direct60|Damage dealt145|goblin145|Flurry145|Healing received25|cleric25|Heal25|Healing done0";
  await type("#cast-filter", "Knight");
  assert.equal(await totals(), knights);
  await type("#from", "1.5s");
  await type("#to", "2s");
  assert.equal(await totals(), "Damage taken60|goblin60|direct60|Damage dealt0|Healing received0|Healing done0");
  await report("instant", "#who=knight");
  await page.click("#log-own");
  assert.equal(await totals(), knights);
});

pageTest("a source that left before the page begins keeps its name", async () => {
  await report("comings --from 2.5s");
  assert.match(await totals(), /^Damage by source10\|rat10\|Poison10\|/);
});

pageTest("every hit of an instant is counted and explained, with the state at its step", async () => {
  await report("instant");
  assert.match(await labels(page), /\|−145 in 6 hits\|/);
  await shows("#inspector .story summary", /^goblin takes 15 (.*\|){5}goblin takes 30 [^|]*$/);
  await click("#log .line", "goblin takes 15");
  await shows("#inspector .story", /^goblin takes 15 .*Health loses 15: 500 -> 485$/);
  assert.equal(await resources(), "Health485 / 500");
  await page.keyboard.press("ArrowRight");
  await shows("#inspector .story", /Health loses 20: 485 -> 465$/);
  assert.equal(await resources(), "Health465 / 500");

  // These two are queued, and run in one call.
  await click("#log .line", "scout gains Stun");
  await shows("#inspector", /StunState.Stunned.*Armor is 6$/);
  await click("#log .line", "scout loses Stun");
  await shows("#inspector", /Mana50 \/ 50Abilities.*Armor is 10$/);
});

pageTest("a refusal shows its reason and its target, beside the state that caused it", async () => {
  await report("instant");
  await click("#log .line", "Heal on knight is refused");
  assert.equal(await selected(), "cleric");
  await shows("#inspector .story", /^cleric's Heal on knight is refused as blocked \(State.Stunned.*Stun was applied at 1s/);
  await shows("#inspector .verdict", /^Boltblocked by Stun[^|]*\|Flurrycan start\|Healrefused as blocked/);
  await shows("#inspector details", /Armor is 6.*from Stun/);
  await click("#log .line", "Aid on scout is refused");
  await shows("#inspector .verdict", /^Boltcan start\|Flurrycan start\|Healrefused as out_of_range \(2000 cm away, range 500 cm\)$/);
});

pageTest("all failures are listed, marked and clickable, and the page opens on the first", async () => {
  await report("failing");
  await shows("#failures button", /^line 10: .*wanted 1, actual 490(\|line [^|]*){3}\|line 18: .*wanted 5, actual 480$/);
  assert.deepEqual([await value("#time"), await selected(), await resources()], ["1s", "goblin", "Health490 / 500"]);
  await click("#failures button", "line 12");
  assert.equal(await resources(), "Health480 / 500");

  const flags = (await drawn(page)).filter(({ text }) => text === "!");
  assert.equal(flags.length, 4);
  await page.mouse.click(flags[1].x, flags[1].y);
  assert.deepEqual([await value("#time"), await selected()], ["2s", "knight"]);
  await shows("#inspector .story", /^line 14: /);

  await report("failing --from 1.5s --to 3s");
  await shows("#failures button:enabled", /^line 14[^|]*\|line 16[^|]*$/);
  await shows("#failures button:disabled", /^line 10.*line 12.*line 18.*outside this page\)$/);
  await report("clients");
  assert.deepEqual([await texts("#machines [aria-pressed=true]"), await value("#time"), await selected()], ["Client 1", "3s", "mage"]);
});

pageTest("targets have lanes, holds have spans, and their refusals say what was asked", async () => {
  await report("targets");
  assert.match(await labels(page), /\|lever\|Lever\|.*Pull at lever failed \(blocked\).*\|Pull by knight[^|]*\|Pull by cleric\|Up \(Main\)\|Down \(Main\)\|/);
  const hold = await placeOf(page, "Pull by cleric");
  await page.mouse.click(hold.x + 20, hold.y);
  assert.equal(await texts("#inspector .chips span"), "Pull by cleric|Up (Main)");
  assert.equal(await page.$eval("canvas", (it) => it.title), "Pull by cleric\n1.5s to 2.5s");
  await type("#log-filter", "refused");
  await shows("#log .line", /^1.200knight's Pull at lever \(Main\) is refused as blocked.*\|3.000knight's pickup of flask \(Potion\) is refused as dead$/);

  await report("targets --from 2s", "#at=2.2&who=lever");
  assert.equal(await texts("#inspector .chips span"), "Pull by cleric|Up (Main)");
});

pageTest("a link finds who had a name at its time, in any letter case, and takes a time's unit", async () => {
  for (const [hash, time, who] of [
    ["#at=333ms&who=KNIGHT", "0.333s", "Knight"],
    ["#at=1&who=rat", "1s", "rat"],
    ["#at=0.05m&who=Rat", "3s", "rat (2)"],
    ["#at=3&who=rat&nth=1", "3s", "rat"],
  ]) {
    await report("comings", hash);
    assert.deepEqual([await value("#time"), await selected(), await texts("#link-problems")], [time, who, ""]);
  }
  await report("comings", "#at=soon&who=nobody");
  await shows("#link-problems div", /"at=soon" is not a time.*\|.*is called "nobody"/);
});

pageTest("the link keeps the machine, the step, the zoom and the filters", async () => {
  await report("clients", "#at=1");
  await click("#machines button", "Client 1");
  await click("#log .line", "is rolled back");
  await click("#log-kinds button", "damage");
  await page.click("#log-own");
  await type("#cast-filter", "hero");
  await type("#log-filter", "bolt");
  await type("#from", "2");
  await type("#to", "2.5");
  await page.waitForFunction(() => location.hash.includes("to=2.5"), { polling: 50 });
  const look = async () => [await stretch(), await labels(page), await texts("#inspector, #log .line, #totals, [aria-pressed=true]")];
  const before = await look();
  await report("clients", await page.evaluate(() => location.hash));
  assert.deepEqual(await look(), before);
  assert.equal(before[0], "2s 2.5s");
});

pageTest("a stretch can be dragged, keys need no focus, and a click on a name leaves the cursor", async () => {
  await report("instant", "#at=2.5&who=goblin");
  await page.keyboard.press("+");
  assert.equal(await stretch(), "1.25s 3.25s");
  await page.keyboard.press("0");
  const [name, one, three] = [await placeOf(page, "scout"), await placeOf(page, "1s"), await placeOf(page, "3s")];
  await drag(name, { x: name.x + 8, y: name.y });
  assert.deepEqual([await selected(), await value("#time")], ["scout", "2.5s"]);

  await drag({ x: three.x, y: name.y }, { x: one.x, y: name.y });
  const [from, to] = (await stretch()).split(" ").map(parseFloat);
  assert.ok(Math.abs(from - 1) < 0.02 && Math.abs(to - 3) < 0.02, `${from} to ${to}`);
  await drag(await placeOf(page, "2s"), { x: 5, y: one.y });
  assert.equal(await value("#time"), `${from}s`);
  await type("#log-filter", "-");
  assert.equal(await stretch(), `${from}s ${to}s`);
});

pageTest("long names keep their ends", async () => {
  await report("comings");
  assert.match(await labels(page), /^BP_[^|]*…[^|]*001\|Goblin\|BP_[^|]*…[^|]*002\|/);
  await shows("#log .line", /^0.000BP_[^|]*…[^|]*001 appears as Goblin\|0.000BP_[^|]*…[^|]*002 appears/);
  const isEndInSight = (name) => name.lastChild.getBoundingClientRect().right <= name.getBoundingClientRect().right + 1 && name.lastChild.textContent.endsWith("001");
  assert.ok(await page.$eval("#totals .source .name", isEndInSight));
});

pageTest("a scenario with no wait is drawn step by step", async () => {
  await report("no-wait");
  assert.ok((await pixelsOf(page, 0x5fd49a)) > 300, "its health is a curve");
  assert.match(await labels(page), /−200\|−50\|Stun\|step 0\|/);
  await type("#time", "3");
  assert.match(await resources(), /^Health300 \/ 500/);

  await report("no-wait --clients 1");
  assert.ok((await pixelsOf(page, 0x5fd49a)) > 300, "and with clients it is level");
});
