// The data, and what it says of a moment. Names reach the page only as text nodes or canvas text.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const words = data.words;
// A fight in which no time passes still needs a width.
const whole = { from: data.start, to: data.end > data.start ? data.end : data.start + 1 };

const styles = getComputedStyle(document.documentElement);
const theme = Object.fromEntries(
  ["page", "panel", "raised", "line", "text", "faint", "accent", "harm", "good", "ability", "effect", "font"].map(
    (name) => [name, styles.getPropertyValue(`--${name}`).trim()],
  ),
);

const RESOURCE_COLOURS = ["#56c2f0", "#f0a35e", "#f28fc8", "#b7c95a", "#9aa7ff", "#7fd8d0"];
const resourceColours = new Map();
for (const curve of data.characters.flatMap((character) => character.resources)) {
  if (!resourceColours.has(curve.name)) {
    const others = [...resourceColours.values()].filter((colour) => colour !== theme.good).length;
    resourceColours.set(curve.name, curve.vital ? theme.good : RESOURCE_COLOURS[others % RESOURCE_COLOURS.length]);
  }
}

const toSpan = ([from, to, name, remark, windows]) => ({
  from,
  to: to ?? Infinity,
  name: words[name],
  remark: words[remark],
  windows,
});

const characters = data.characters.map((character, index) => ({
  ...character,
  index,
  activations: character.activations.map(toSpan),
  effects: character.effects.map(toSpan),
  // The vital resource first, and none that is always empty.
  resources: character.resources
    .filter((curve) => curve.points.some(([, value, max]) => value > 0 || max > 0))
    .sort((a, b) => b.vital - a.vital),
}));

// What the reader has chosen.
const state = { time: whole.from, selected: characters[0], from: whole.from, to: whole.to };

// How many of the entries are at or before the time. Each starts with its own.
function countUpTo(entries, time) {
  let [low, high] = [0, entries.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (entries[middle][0] <= time) low = middle + 1;
    else high = middle;
  }
  return low;
}

const entryAt = (entries, time) => entries[countUpTo(entries, time) - 1];
const valueAt = (track, time) => entryAt(track, time)?.[1];
const lifeAt = (character, time) => valueAt(character.life, time) ?? "gone";

// A resource's value and maximum; nothing before the character has it.
function resourceAt({ points }, time) {
  const count = countUpTo(points, time);
  if (count === 0) return undefined;
  const [from, value, max] = points[count - 1];
  const [to, next] = points[count] ?? [Infinity, value];
  return { value: value + (next - value) * ((time - from) / (to - from)), max };
}

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const numberFormat = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });
const formatNumber = (number) => numberFormat.format(number);
const formatTime = (time) => `${Number(time.toFixed(3))}s`;
const counted = (count, noun) => `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function swatch(colour) {
  const made = element("i");
  made.style.background = colour;
  return made;
}

// A name, a bar and a figure.
function barRow(className, name, share, colour, figure) {
  const fill = element("div");
  fill.style.width = `${clamp(share || 0, 0, 1) * 100}%`;
  fill.style.background = colour;
  const row = element("div", `row ${className}`, element("span", "", name), element("div", "bar", fill), element("span", "", figure));
  row.title = name;
  return row;
}

