// What the reader has chosen, and the ways to change that.

const HIDDEN_AT_FIRST = ["details"];
// The shortest stretch that can be in view.
const LEAST_STRETCH = isInSteps ? 1 : 0.001;

const state = {
  time: whole.from,
  /** @type {Line | undefined} The step of that instant to stop at. Without one, it is the instant's end. */
  line: undefined,
  /** @type {Member | undefined} */
  selected: cast[0],
  from: whole.from,
  to: whole.to,
  machine: server,
  // Whether the selected one is shown as every machine has it.
  isSideBySide: false,
  castFilter: "",
  logFilter: "",
  isSelectedOnly: false,
  hidden: new Set(HIDDEN_AT_FIRST),
};

/** @type {(() => void)[]} Each is called after every change. */
const views = [];

/** @param {Partial<typeof state>} changes */
function update(changes) {
  Object.assign(state, changes);
  if (state.line && !machinesInView().includes(state.line.machine)) state.line = undefined;
  for (const draw of views) draw();
}

const machinesInView = () => (state.isSideBySide ? machines : [state.machine]);

/** @type {(machine: Machine) => At} */
const cursorOn = (machine) => (state.line?.machine === machine ? state.line : endOf(state.time));

/**
 * The stretch of this length that is nearest to the one asked for, within the page.
 * @param {number} from
 * @param {number} to
 */
function stretch(from, to) {
  const length = Math.min(Math.max(to - from, LEAST_STRETCH), whole.to - whole.from);
  const start = clamp(from, whole.from, whole.to - length);
  // Rounded as the data's times are, so that an event on an edge is inside.
  const [first, last] = [start, start + length].map((time) => Number(time.toFixed(6)));
  return { from: first, to: last };
}

/**
 * Moves the cursor, and the stretch if the cursor would be out of view.
 * @param {number} wanted
 * @param {Partial<typeof state>} changes
 */
function goTo(wanted, changes = {}) {
  const time = clamp(isInSteps ? Math.round(wanted) : wanted, whole.from, whole.to);
  const half = (state.to - state.from) / 2;
  const around = time < state.from || time > state.to ? stretch(time - half, time + half) : {};
  update({ time, line: undefined, ...around, ...changes });
}

/**
 * Stops at a line, on its machine, and selects whom it is about unless that would change the log.
 * @param {Line} line
 */
function goToLine(line) {
  const isPinned = (state.isSelectedOnly || state.isSideBySide) && line.kind !== "failures";
  const selected = !isPinned && line.subject && cast.includes(line.subject) ? line.subject : state.selected;
  goTo(line.time, { line, selected, machine: state.isSideBySide ? server : line.machine });
}

/** @param {Member} member */
const matchesFilter = ({ label, kind }) => `${label} ${kind}`.toLowerCase().includes(state.castFilter.trim().toLowerCase());

/** Those whom the log and the totals are about, unless that is everybody. */
function scope() {
  if (state.isSelectedOnly || state.isSideBySide) return state.selected && [state.selected];
  return state.castFilter.trim() ? members.filter(matchesFilter) : undefined;
}

/**
 * Gives a function that calls `work` only if something that it depends on has changed.
 * @param {() => unknown[]} dependencies
 * @param {() => void} work
 */
function whenChanged(dependencies, work) {
  /** @type {unknown[] | undefined} */
  let last;
  return () => {
    const [before, now] = [last, dependencies()];
    last = now;
    if (!before || now.some((it, place) => it !== before[place])) work();
  };
}

/** What `scope` and `machinesInView` depend on. */
const scopeInputs = () => [state.machine, state.isSideBySide, state.castFilter, (state.isSelectedOnly || state.isSideBySide) && state.selected];

