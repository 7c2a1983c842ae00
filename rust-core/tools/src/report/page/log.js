// The log. Only the lines that are in view are elements.

const LINE = 21;
// In a line, a longer name than this loses its middle.
const MAX_NAME = 28;
/** @type {Record<string, string>} */
const KIND_COLOURS = {
  failures: theme.harm,
  damage: theme.harm,
  healing: theme.good,
  life: theme.text,
  abilities: theme.ability,
  prediction: theme.prediction,
  effects: theme.effect,
  refusals: theme.accent,
  world: theme.world,
  details: theme.faint,
};

class Log {
  scroller = byId("log-lines");
  /** @type {Line[]} Those that pass the filters, in order of time. */
  lines = [];

  constructor() {
    const present = new Set();
    for (const { log } of machines) for (const { kind } of log) present.add(kind);
    const toggles = Object.keys(KIND_COLOURS).flatMap((kind) => (present.has(kind) ? this.toggle(kind) : []));
    byId("log-kinds").append(...toggles);
    this.scroller.addEventListener("scroll", () => this.draw());
    new ResizeObserver(() => this.follow()).observe(this.scroller);
    const filters = () => [...scopeInputs(), state.logFilter, state.hidden];
    views.push(
      whenChanged(filters, () => this.filter()),
      whenChanged(() => [...filters(), state.time, state.line], () => this.follow()),
    );
  }

  /** @param {string} kind */
  toggle(kind) {
    const button = element("button", "", [kind]);
    button.style.setProperty("--colour", KIND_COLOURS[kind]);
    button.addEventListener("click", () => {
      const hidden = new Set(state.hidden);
      if (!hidden.delete(kind)) hidden.add(kind);
      update({ hidden });
    });
    views.push(() => button.setAttribute("aria-pressed", String(!state.hidden.has(kind))));
    return button;
  }

  /** A line must have every word that was typed. */
  filter() {
    const wanted = state.logFilter.toLowerCase().split(" ").filter(Boolean);
    const members = scope();
    /** @type {Set<Member | undefined>} */
    const concerned = new Set(members);
    /** @param {Line} line */
    const passes = ({ kind, subject, other, text }) =>
      !state.hidden.has(kind) &&
      (!members || concerned.has(subject) || concerned.has(other) || (kind === "failures" && !subject)) &&
      wanted.every((part) => text.toLowerCase().includes(part));
    this.lines = machinesInView().flatMap(({ log }) => log.filter(passes));
    if (state.isSideBySide) this.lines.sort((a, b) => a.time - b.time);
    byId("log-count").textContent = counted(this.lines.length, "line");
    byId("log-extent").style.height = `${this.lines.length * LINE}px`;
  }

  /** How many lines are at or before the cursor. */
  countPassed() {
    const { line } = state;
    const [before, all] = [startOf, endOf].map((edge) => countUpTo(this.lines, edge(state.time)));
    if (!line) return all;
    const instant = this.lines.slice(before, all);
    return before + instant.findLastIndex((it) => it.machine.client < line.machine.client || (it.machine === line.machine && it.index <= line.index)) + 1;
  }

  /** Brings the cursor's line into view. */
  follow() {
    const [{ scrollTop, clientHeight }, count] = [this.scroller, this.countPassed()];
    const isInView = (count - 1) * LINE >= scrollTop && count * LINE <= scrollTop + clientHeight;
    if (!isInView) this.scroller.scrollTop = (count - Math.ceil(clientHeight / LINE / 2)) * LINE;
    this.draw();
  }

  draw() {
    const [first, passed] = [Math.floor(this.scroller.scrollTop / LINE), this.countPassed()];
    const inView = this.lines.slice(first, first + Math.ceil(this.scroller.clientHeight / LINE) + 1);
    const rows = inView.map((line, place) => {
      const isNow = state.line ? line === state.line : line.time === this.lines[passed - 1]?.time;
      const names = [line.subject, line.other].flatMap((party) => party?.name || []).sort((a, b) => b.length - a.length);
      const text = names.reduce((text, name) => text.split(name).join(shorten(name, MAX_NAME)), line.text);
      const row = element("div", `line ${line.kind} ${isNow ? "now" : first + place >= passed ? "later" : ""}`, [
        element("time", "", [line.time.toFixed(isInSteps ? 0 : 3)]),
        ...(state.isSideBySide ? [element("b", "", [line.machine.name])] : []),
        swatch(KIND_COLOURS[line.kind]),
        element("span", "", [text]),
      ]);
      row.style.top = `${(first + place) * LINE}px`;
      row.title = line.text;
      row.addEventListener("click", () => goToLine(line));
      return row;
    });
    byId("log-extent").replaceChildren(...rows);
  }

  /**
   * Goes to the line before the cursor, or the one after it.
   * @param {-1 | 1} by
   */
  step(by) {
    const count = this.countPassed();
    const line = this.lines[by > 0 ? count : count - (this.lines[count - 1] === state.line ? 2 : 1)];
    if (line) goToLine(line);
  }
}

