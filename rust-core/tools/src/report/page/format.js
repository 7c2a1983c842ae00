// Numbers, times and names as text, and elements. Names reach the page only as text nodes or canvas text.

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

const styles = getComputedStyle(document.documentElement);
const theme = Object.fromEntries(
  ["page", "panel", "raised", "line", "text", "faint", "accent", "harm", "good", "ability", "effect", "world", "prediction", "font"].map(
    (name) => [name, styles.getPropertyValue(`--${name}`).trim()],
  ),
);

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const alphabet = new Intl.Collator("en", { numeric: true });
const formatNumber = new Intl.NumberFormat("en", { maximumFractionDigits: 2 }).format;
/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @type {Map<string, number>} */
const MICROS = new Map(Object.entries({ us: 1, ms: 1e3, "": 1e6, s: 1e6, m: 6e7, h: 3.6e9 }));

/**
 * Seconds, from a time as rules and flags spell it, such as `333ms`; else NaN.
 * @param {string} text
 */
function parseTime(text) {
  const [, number, unit] = /^\s*((?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)\s*([a-z]*)\s*$/.exec(text.toLowerCase()) ?? [];
  return Math.round(Number(number) * (MICROS.get(unit) ?? NaN)) / 1e6;
}

/**
 * Cuts the middle out of a text, since names tend to differ at their ends.
 * @param {string} text
 * @param {number} length
 */
function shorten(text, length) {
  const letters = [...text];
  if (letters.length <= length) return text;
  const head = Math.floor((length - 1) / 2);
  return `${letters.slice(0, head).join("")}…${letters.slice(head + 1 - length).join("")}`;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {(Node | string)[]} children
 */
function element(tag, className = "", children = []) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  for (const child of children) made.append(child);
  return made;
}

/**
 * A name that keeps its end when it lacks room.
 * @param {string} name
 */
function nameTag(name) {
  const letters = [...name];
  const parts = [letters.slice(0, -8), letters.slice(-8)].map((part) => element("span", "", [part.join("")]));
  return Object.assign(element("span", "name", parts), { title: name });
}

/** @param {string} colour */
function swatch(colour) {
  const made = element("i");
  made.style.background = colour;
  return made;
}

/** @type {(className: string, name: string, share: number, colour: string, figure: string) => HTMLElement} */
const barRow = (className, name, share, colour, figure) => {
  const fill = element("div");
  fill.style.width = `${clamp(share || 0, 0, 1) * 100}%`;
  fill.style.background = colour;
  return element("div", `row ${className}`, [nameTag(name), element("div", "bar", [fill]), element("span", "", [figure])]);
};

/** @type {(title: string, parts: HTMLElement[]) => HTMLElement[]} */
const section = (title, parts) => (parts.length > 0 ? [element("h3", "", [title]), ...parts] : []);

/** @param {string} text */
const remark = (text) => element("p", "faint", [text]);

