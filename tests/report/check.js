// Run in a report by `cargo xtask check-report`. It works the page as a reader does, and adds a line
// for each check to the page.
{
  const lines = [];
  const check = (what, actual, wanted) => {
    const isFine = wanted instanceof RegExp ? wanted.test(actual) : actual === wanted;
    lines.push(isFine ? `ok: ${what}` : `FAIL: ${what}: wanted ${wanted}, actual ${actual}`);
  };
  const find = (selector) => document.querySelector(selector);
  const texts = (selector) => [...document.querySelectorAll(selector)].map((it) => it.textContent).join("|");
  const type = (selector, value) => {
    find(selector).value = value;
    for (const kind of ["input", "change"]) find(selector).dispatchEvent(new Event(kind));
  };
  const pixelsOf = (colour) => {
    const canvas = find("canvas");
    const pixels = new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer);
    return pixels.filter((pixel) => pixel === colour).length;
  };
  const YELLOW = 0xff66d1ff;

  const checkNames = () => {
    check("no name ran as a script", window.broken, undefined);
    check("no name became an element", find("img, b"), null);
    check("names are shown as they are", texts("#who option"), /^<\/script><script>window.*\|<img src=x/);
    check("it opens on the death", texts("#inspector"), /at 3.25s, <img .* is killed by game code/);

    type("#time", 1.5);
    check("the cursor shows the resources", texts("#inspector .resource"), "Health70 / 100|Mana50 / 50");
    check("and the effects", texts("#inspector .chips"), "=1+1");
    check("and the hit", texts("#inspector .story"), /raw amount 60.*gives 30 = .*target.Armor = 100/);
    check("and the modifiers", texts("#inspector details"), /Armor is 50.*multiply 0.5 from =1\+1/);
    type("#who", 0);
    type("#time", 2.5);
    check("regeneration is followed", texts("#inspector .resource"), /Mana35 \/ 50/);
    check("a refusal has its reason", texts("#inspector .verdict"), /^<.--<script>cooldown until 3s$/);
    check("damage is summed", texts("#damage-rows .row"), /^no character70\|direct70\|<\/script>.*30\|<.--<script>30$/);

    const withWindow = pixelsOf(YELLOW);
    type("#cast-filter", "bystander");
    check("a hit window is drawn, and goes with its character", withWindow - pixelsOf(YELLOW) > 100, true);
    type("#cast-filter", "");
    const { left, top, width } = find("canvas").getBoundingClientRect();
    find("canvas").dispatchEvent(new PointerEvent("pointerdown", { clientX: left + width - 1, clientY: top + 10 }));
    check("a click moves the cursor", find("#time").value, "6.25");

    type("#log-filter", "RESPAWNS");
    check("the log is filtered", texts("#log .line"), /^5.250<img[^|]* respawns$/);
    find("#log .line").click();
    check("a line leads to its moment", `${find("#time").value} ${find("#who").value}`, "5.25 1");
    find("#zoom-in").click();
    find("#zoom-in").click();
    check("damage follows the zoom", texts("#damage-rows"), "No damage in this stretch.");
  };

  const checkCrowd = () => {
    lines.push(`measured: ${texts("#summary")}, ${texts("#log-count")}, open after ${Math.round(performance.now())} ms`);
    const measure = (what, act) => {
      const started = performance.now();
      for (let turn = 1; turn <= 20; turn++) {
        act(turn);
        document.body.getBoundingClientRect();
        find("canvas").getContext("2d").getImageData(0, 0, 1, 1);
      }
      lines.push(`measured: ${what} takes ${Math.round((performance.now() - started) / 20)} ms`);
    };
    measure("moving the cursor", (turn) => type("#time", turn * 29));
    measure("choosing a character", (turn) => type("#who", turn * 2));
    measure("filtering the log", (turn) => type("#log-filter", turn % 2 ? "venom goblin" : ""));
    measure("zooming", (turn) => find(turn > 10 ? "#zoom-out" : "#zoom-in").click());
    check("all ten minutes are there", texts("#summary") + texts("#notices"), /^600s .* 50 characters .* deaths$/);
    check("only what is in view is an element", document.querySelectorAll("*").length < 3000, true);
  };

  window.addEventListener("error", (event) => lines.push(`FAIL: ${event.message}`));
  try {
    (find("#who").length < 50 ? checkNames : checkCrowd)();
    lines.push("ok: every check has run");
  } catch (error) {
    lines.push(`FAIL: ${error.stack}`);
  }
  document.body.append(Object.assign(document.createElement("output"), { textContent: lines.join("\n") }));
}
