// The log. Only the lines that are in view are elements.

const LINE = 21;
const KIND_COLOURS = {
  damage: theme.harm,
  healing: theme.good,
  life: theme.text,
  abilities: theme.ability,
  effects: theme.effect,
  refusals: theme.accent,
  world: RESOURCE_COLOURS[1],
  details: theme.faint,
};

class Log {
  hidden = new Set(["details"]);
  scroller = byId("log-lines");

  constructor() {
    const present = new Set(data.log.map(([, kind]) => words[kind]));
    const kinds = Object.keys(KIND_COLOURS).filter((kind) => present.has(kind));
    byId("log-kinds").append(...kinds.map((kind) => this.toggle(kind)));
    byId("log-filter").addEventListener("input", () => this.filter());
    byId("log-own").addEventListener("change", () => this.filter());
    this.scroller.addEventListener("scroll", () => this.draw());
    new ResizeObserver(() => this.draw()).observe(this.scroller);
    this.filter();
  }

  toggle(kind) {
    const button = element("button", "", kind);
    button.style.setProperty("--colour", KIND_COLOURS[kind]);
    button.ariaPressed = !this.hidden.has(kind);
    button.addEventListener("click", () => {
      if (!this.hidden.delete(kind)) this.hidden.add(kind);
      button.ariaPressed = !this.hidden.has(kind);
      this.filter();
    });
    return button;
  }

  // A line must have every word that was typed.
  filter() {
    const wanted = byId("log-filter").value.toLowerCase().split(" ").filter(Boolean);
    const own = byId("log-own").checked ? state.selected?.index : undefined;
    const verdicts = new Map();
    const matches = (word) => {
      if (!verdicts.has(word)) verdicts.set(word, wanted.every((part) => words[word].toLowerCase().includes(part)));
      return verdicts.get(word);
    };
    this.lines = data.log.filter(
      ([, kind, subject, source, text]) =>
        !this.hidden.has(words[kind]) &&
        (own === undefined || subject === own || source === own) &&
        (wanted.length === 0 || matches(text)),
    );
    byId("log-count").textContent = counted(this.lines.length, "line");
    byId("log-extent").style.height = `${this.lines.length * LINE}px`;
    this.follow();
  }

  // Brings the cursor's line into view.
  follow() {
    const { scrollTop, clientHeight } = this.scroller;
    const count = countUpTo(this.lines, state.time);
    const isInView = (count - 1) * LINE >= scrollTop && count * LINE <= scrollTop + clientHeight;
    if (!isInView) this.scroller.scrollTop = (count - Math.ceil(clientHeight / LINE / 2)) * LINE;
    this.draw();
  }

  draw() {
    const first = Math.floor(this.scroller.scrollTop / LINE);
    const inView = this.lines.slice(first, first + Math.ceil(this.scroller.clientHeight / LINE) + 1);
    const latest = entryAt(this.lines, state.time)?.[0];
    const rows = inView.map(([time, kind, subject, , text], place) => {
      const when = time === latest ? "now" : time > state.time ? "later" : "";
      const parts = [element("time", "", time.toFixed(3)), swatch(KIND_COLOURS[words[kind]]), element("span", "", words[text])];
      const row = element("div", `line ${when}`, ...parts);
      row.style.top = `${(first + place) * LINE}px`;
      row.title = words[text];
      row.addEventListener("click", () => choose(time, byId("log-own").checked ? undefined : characters[subject]));
      return row;
    });
    byId("log-extent").replaceChildren(...rows);
  }

  timeBefore(time) {
    return entryAt(this.lines, time - 1e-7)?.[0] ?? whole.from;
  }

  timeAfter(time) {
    return this.lines[countUpTo(this.lines, time)]?.[0] ?? whole.to;
  }
}

