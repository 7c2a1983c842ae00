// Ties the parts to the reader's choices. The address keeps them, as in #at=3.5&who=cleric.

// Sets the stretch of time that is in view, within the fight.
function show(from, to) {
  const length = Math.min(to - from, whole.to - whole.from);
  state.from = clamp(from, whole.from, Math.max(whole.to - length, whole.from));
  state.to = Math.min(state.from + length, whole.to);
  timeline.draw();
  drawDamage();
}

// Moves the cursor, and perhaps the selection.
function choose(time, character = state.selected) {
  const isOther = character !== state.selected;
  Object.assign(state, { time: clamp(time, whole.from, whole.to), selected: character });
  if (isOther) timeline.reveal(character);
  const half = (state.to - state.from) / 2;
  if (state.time < state.from || state.time > state.to) show(state.time - half, state.time + half);
  else timeline.draw();
  if (isOther && byId("log-own").checked) log.filter();
  else log.follow();
  inspector.draw();
  byId("scrubber").value = byId("time").value = state.time;
  byId("who").value = character?.index;
  clearTimeout(choose.pending);
  const address = new URLSearchParams({ at: state.time, who: character?.name ?? "" });
  choose.pending = setTimeout(() => history.replaceState(null, "", `#${address}`), 300);
}

// Without an address, the page opens on the first death, or else the first hit.
function followAddress() {
  const asked = new URLSearchParams(location.hash.slice(1));
  const first = (key) => characters.filter((it) => it[key].length > 0).sort((a, b) => a[key][0][0] - b[key][0][0])[0];
  const victim = first("deaths") ?? first("hits");
  const moment = (victim?.deaths[0] ?? victim?.hits[0])?.[0] ?? whole.from;
  const time = Number.parseFloat(asked.get("at"));
  choose(Number.isNaN(time) ? moment : time, characters.find(({ name }) => name === asked.get("who")) ?? victim);
}

const total = (key) => characters.reduce((sum, character) => sum + character[key].length, 0);
const facts = [counted(characters.length, "character"), counted(total("hits"), "hit"), counted(total("deaths"), "death")];
byId("summary").textContent = [formatTime(data.end - data.start), ...facts].join("  ·  ");
byId("notices").append(...data.notices.map((notice) => element("div", "", `Note: ${notice}`)));
for (const [name, colour] of [...resourceColours, ["hit window", theme.accent]]) byId("legend").append(swatch(colour), name);
for (const { name, index } of characters) byId("who").add(new Option(name, index));
Object.assign(byId("scrubber"), { min: whole.from, max: whole.to });

const [timeline, log, inspector] = [new Timeline(), new Log(), new Inspector()];
byId("who").addEventListener("change", (event) => choose(state.time, characters[event.target.value]));
byId("scrubber").addEventListener("input", (event) => choose(Number(event.target.valueAsNumber.toFixed(3))));
byId("time").addEventListener("change", (event) => choose(event.target.valueAsNumber || whole.from));
window.addEventListener("hashchange", followAddress);
drawDamage();
followAddress();
