// Fills the head of the page, and ties the controls and the keys to the reader's choices.

function drawHead() {
  const subjects = [...server.subjects.values()];
  /** @param {"hits" | "deaths"} key */
  const total = (key) => subjects.reduce((sum, subject) => sum + subject[key].length, 0);
  const [targets, clients] = [cast.filter(({ isTarget }) => isTarget).length, machines.length - 1];
  const facts = [
    data.end > data.start ? `${Number((data.end - data.start).toFixed(3))}s` : "no time passes",
    counted(cast.length - targets, "character"),
    targets > 0 && counted(targets, "target"),
    counted(total("hits"), "hit"),
    counted(total("deaths"), "death"),
    clients > 0 && `${counted(clients, "client")}, ${data.network}`,
  ];
  byId("summary").textContent = facts.filter(Boolean).join("  ·  ");
  byId("notices").append(...data.notices.map((notice) => element("div", "", [`Note: ${notice}`])));
  const marks = [["hit window", theme.accent], ...(clients > 0 ? [["predicted", theme.prediction]] : [])];
  for (const [name, colour] of [...resourceColours, ...marks]) byId("legend").append(element("span", "", [swatch(colour), name]));
  cast.forEach(({ label }, place) => byId("who").append(new Option(shorten(label, 44), String(place))));
  Object.assign(byId("scrubber"), { min: whole.from, max: whole.to });
}

function drawFailures() {
  byId("failures").hidden = failures.length === 0;
  byId("failures-count").textContent = `The scenario fails: ${counted(failures.length, "failure")}`;
  for (const { text, line } of failures) {
    const button = Object.assign(element("button", "", [line ? text : `${text} (outside this page)`]), { disabled: !line });
    byId("failures-list").append(button);
    if (!line) continue;
    button.addEventListener("click", () => goToLine(line));
    views.push(() => button.setAttribute("aria-pressed", String(state.line === line)));
  }
}

function drawMachines() {
  byId("machines").hidden = machines.length === 1;
  const choices = [
    ...machines.map((machine) => ({ name: machine.name, machine, isSideBySide: false })),
    { name: "Side by side", machine: server, isSideBySide: true },
  ];
  for (const { name, machine, isSideBySide } of choices) {
    const button = element("button", "", [name]);
    byId("machines").append(button);
    button.addEventListener("click", () => update({ machine, isSideBySide }));
    views.push(() => button.setAttribute("aria-pressed", String(state.machine === machine && state.isSideBySide === isSideBySide)));
  }
}

/**
 * A field for a time. One that is not a time stays as it was typed, and says so.
 * @type {(id: "time" | "from" | "to", take: (time: number) => void) => void}
 */
const timeField = (id, take) => {
  const input = field(id);
  input.addEventListener("change", () => {
    const time = parseTime(input.value.replace(/^step/, ""));
    if (!Number.isNaN(time)) return take(time);
    input.setCustomValidity("Type a time, such as 1.5s, 333ms or 2m.");
    input.reportValidity();
  });
  views.push(() => {
    input.value = isInSteps ? formatTime(state[id]) : `${Number(state[id].toFixed(6))}s`;
    input.setCustomValidity("");
  });
};

function tieControls() {
  /** @type {(id: string, type: string, act: (control: HTMLInputElement) => void) => void} */
  const on = (id, type, act) => byId(id).addEventListener(type, () => act(field(id)));
  on("who", "change", ({ value }) => update({ selected: cast[Number(value)] }));
  on("scrubber", "input", ({ valueAsNumber }) => goTo(Number(valueAsNumber.toFixed(3))));
  on("cast-filter", "input", ({ value }) => update({ castFilter: value }));
  on("log-filter", "input", ({ value }) => update({ logFilter: value }));
  on("log-own", "change", ({ checked }) => update({ isSelectedOnly: checked }));
  on("zoom-in", "click", () => timeline.zoom(0.5));
  on("zoom-out", "click", () => timeline.zoom(2));
  on("zoom-all", "click", () => update(whole));
  timeField("time", goTo);
  // An edge that is typed past the other sends that one to the page's own.
  timeField("from", (from) => update(stretch(Math.max(from, whole.from), from < state.to ? state.to : whole.to)));
  timeField("to", (to) => update(stretch(to > state.from ? state.from : whole.from, Math.min(to, whole.to))));
  views.push(() => {
    field("who").value = String(cast.findIndex((member) => member === state.selected));
    field("scrubber").value = String(state.time);
    Object.assign(field("cast-filter"), { value: state.castFilter, disabled: state.isSideBySide });
    field("log-filter").value = state.logFilter;
    Object.assign(field("log-own"), { checked: state.isSelectedOnly || state.isSideBySide, disabled: state.isSideBySide });
  });
}

/**
 * Keys work wherever the focus is, but for a control that uses them itself.
 * @param {KeyboardEvent} event
 */
function pressKey(event) {
  /** @type {Record<string, (() => void) | undefined>} */
  const actions = {
    ArrowLeft: () => log.step(-1),
    ArrowRight: () => log.step(1),
    ArrowUp: () => timeline.selectNext(-1),
    ArrowDown: () => timeline.selectNext(1),
    "+": () => timeline.zoom(0.5),
    "=": () => timeline.zoom(0.5),
    "-": () => timeline.zoom(2),
    0: () => update(whole),
  };
  const takers = `[type=text], [type=search]${event.key.startsWith("Arrow") ? ", select, [type=range]" : ""}`;
  const action = actions[event.key];
  if (!action || event.ctrlKey || event.metaKey || event.altKey || document.activeElement?.matches(takers)) return;
  event.preventDefault();
  action();
}

drawHead();
drawFailures();
drawMachines();
const [timeline, log] = [new Timeline(), new Log(), new Inspector()];
views.push(whenChanged(() => [...scopeInputs(), state.from, state.to], drawTotals));
tieControls();
followAddress();
views.push(keepAddress);
document.addEventListener("keydown", pressKey);
window.addEventListener("hashchange", followAddress);
