// Lays the timeline out, and takes the pointer.

const MAX_ROWS = 8;
// More effects than this that begin and end together, as worn gear does, are drawn as one.
const MAX_ALIKE = 4;
const SNAP_PIXELS = 5;

/** @param {Span[]} spans */
function bundle(spans) {
  /** @type {Map<string, Span[]>} */
  const alike = new Map();
  for (const span of spans) {
    const key = `${span.from.time} ${span.to.time}`;
    if (!alike.get(key)?.push(span)) alike.set(key, [span]);
  }
  return [...alike.values()].flatMap((all) => (all.length > MAX_ALIKE ? { ...all[0], name: counted(all.length, "effect"), remark: "" } : all));
}

/**
 * Puts each span in the first row that is free. When all are taken, spans share the last.
 * @type {(lane: string, spans: Span[]) => Row[]}
 */
const pack = (lane, spans) => {
  /** @type {Span[][]} */
  const rows = [];
  for (const span of lane === "effects" ? bundle(spans) : spans) {
    const isFree = (/** @type {Span} */ last) => last.to.time <= span.from.time && last.from.time < span.from.time;
    const free = rows.find((row) => isFree(row[row.length - 1])) ?? rows[MAX_ROWS - 1];
    if (free) free.push(span);
    else rows.push([span]);
  }
  return rows.map((spans, place) => ({ lane, spans, isFirst: place === 0 }));
};

/** @type {Map<Subject, Row[]>} */
const packed = new Map();

/** @type {(member: Member, machine: Machine) => Block} */
const blockOf = (member, machine) => {
  const subject = machine.subjects.get(member);
  const rows = (subject && packed.get(subject)) ?? Object.entries(subject?.lanes ?? {}).flatMap(([lane, spans]) => pack(lane, spans));
  if (subject) packed.set(subject, rows);
  const rowsAt = PADDING + (subject?.resources.length ? CURVES + 5 : member.isTarget ? 0 : 36);
  const [title, note] = state.isSideBySide ? [machine.name, member.label] : [member.label, member.kind];
  return { member, subject, title, note, rows, rowsAt, height: Math.max(rowsAt + rows.length * ROW + 5, 52), offset: 0 };
};

class Timeline {
  scroller = byId("lanes");
  painter = new Painter(/** @type {HTMLCanvasElement} */ (byId("canvas")));
  /** @type {Block[]} */
  blocks = [];
  /** @type {{ kind: "cursor" | "click" | "stretch", from: number, to: number } | undefined} What the pressed pointer is doing. */
  drag;

  constructor() {
    const { canvas } = this.painter;
    const resize = () => {
      this.painter.resize(this.scroller.clientWidth, this.scroller.clientHeight);
      this.draw();
    };
    new ResizeObserver(resize).observe(this.scroller);
    this.scroller.addEventListener("scroll", () => this.draw());
    canvas.addEventListener("wheel", (event) => this.roll(event), { passive: false });
    canvas.addEventListener("pointerdown", (event) => this.press(event));
    canvas.addEventListener("pointermove", (event) => this.move(event));
    canvas.addEventListener("pointerup", (event) => this.release(event));
    canvas.addEventListener("pointercancel", () => (this.drag = undefined));
    views.push(
      whenChanged(scopeInputs, () => this.layOut()),
      whenChanged(() => [state.selected, state.machine, state.isSideBySide], () => this.reveal()),
      () => this.draw(),
    );
  }

  layOut() {
    const { selected, machine, isSideBySide } = state;
    const present = cast.filter((member) => machine.subjects.has(member) && matchesFilter(member));
    this.blocks = isSideBySide && selected ? machines.map((it) => blockOf(selected, it)) : present.map((it) => blockOf(it, machine));
    let offset = AXIS;
    for (const block of this.blocks) {
      block.offset = offset;
      offset += block.height;
    }
    byId("lanes-extent").style.height = `${offset}px`;
    this.painter.resize(this.scroller.clientWidth, this.scroller.clientHeight);
  }

  draw() {
    const { scrollTop } = this.scroller;
    const inView = this.blocks.filter(({ offset, height }) => offset + height > scrollTop && offset < scrollTop + this.painter.height);
    this.painter.paint(inView, scrollTop, this.drag?.kind === "stretch" ? [this.drag.from, this.drag.to] : undefined);
  }

  reveal() {
    const block = this.blocks.find(({ member }) => member === state.selected);
    if (!block) return;
    const least = block.offset + block.height - this.painter.height;
    this.scroller.scrollTop = Math.min(Math.max(this.scroller.scrollTop, least), block.offset - AXIS);
  }

  /** @param {number} y */
  blockAt(y) {
    const depth = y + this.scroller.scrollTop;
    return y < AXIS ? undefined : this.blocks.find(({ offset, height }) => depth >= offset && depth < offset + height);
  }

  /**
   * Those whose flag is under the pointer.
   * @param {MouseEvent} event
   */
  failuresAt({ offsetX, offsetY }) {
    return failures.flatMap(({ line }) => (line && Math.hypot(this.painter.x(line.time) - offsetX, AXIS + 1 - offsetY) <= 9 ? line : []));
  }

  /** @param {PointerEvent} event */
  press(event) {
    if (event.button !== 0) return;
    const [{ offsetX: x, offsetY: y }, flagged] = [event, this.failuresAt(event)];
    // Each click on a flag goes on to its next failure.
    if (flagged.length > 0) return goToLine(flagged[(flagged.findIndex((line) => line === state.line) + 1) % flagged.length]);
    if (x < GUTTER - SNAP_PIXELS) return update({ selected: this.blockAt(y)?.member ?? state.selected });
    this.painter.canvas.setPointerCapture(event.pointerId);
    this.drag = { kind: y < AXIS ? "cursor" : "click", from: x, to: x };
    this.move(event);
  }

  /** @param {PointerEvent} event */
  move(event) {
    const { drag, painter } = this;
    if (!drag) {
      painter.canvas.title = this.describe(event);
    } else if (drag.kind === "cursor") {
      goTo(this.snap(event.offsetX, state.selected && state.machine.subjects.get(state.selected)));
    } else if (drag.kind === "stretch" || Math.abs(event.offsetX - drag.from) > SNAP_PIXELS) {
      this.drag = { ...drag, kind: "stretch", to: clamp(event.offsetX, GUTTER, painter.width) };
      this.draw();
    }
  }

  /** @param {PointerEvent} event */
  release(event) {
    const { drag } = this;
    this.drag = undefined;
    if (drag?.kind === "stretch") {
      const times = [drag.from, drag.to].map((x) => this.snap(x));
      update(stretch(Math.min(...times), Math.max(...times)));
    } else if (drag?.kind === "click") {
      const block = this.blockAt(event.offsetY);
      goTo(this.snap(drag.from, block?.subject), { selected: block?.member ?? state.selected });
    }
  }

  /**
   * The time under the pointer, or that of a hit right beside it.
   * @type {(x: number, subject?: Subject) => number}
   */
  snap(x, subject) {
    const time = clamp(Number(this.painter.timeAt(x).toFixed(isInSteps ? 0 : 3)), state.from, state.to);
    const near = between(subject?.hits ?? [], this.painter.timeAt(x - SNAP_PIXELS), this.painter.timeAt(x + SNAP_PIXELS));
    return near.sort((a, b) => Math.abs(a.time - time) - Math.abs(b.time - time))[0]?.time ?? time;
  }

  /** @param {PointerEvent} event */
  describe(event) {
    const [{ offsetX: x, offsetY: y }, flagged] = [event, this.failuresAt(event)];
    if (flagged.length > 0) return flagged.map(({ text }) => text).join("\n");
    const block = this.blockAt(y);
    if (!block || x < GUTTER) return block ? `${block.title}\n${block.note}` : "";
    const row = block.rows[Math.floor((y + this.scroller.scrollTop - block.offset - block.rowsAt) / ROW)];
    const [left, right] = [x - 2, x + 2].map((edge) => this.painter.timeAt(edge));
    const span = row?.spans.find(({ from, to }) => from.time <= right && to.time >= left);
    if (!span) return "";
    /** @type {(from: number, to: number) => string} */
    const during = (from, to) => `${formatTime(from)} to ${to > whole.to ? "the end" : formatTime(to)}`;
    const opened = span.windows.filter(([from]) => from < span.to.time);
    const windows = opened.map(([from, to]) => `hit window ${during(from, Math.min(to, span.to.time))}`);
    const prediction = span.prediction ? [`predicted ${during(span.from.time, span.prediction[1] ?? Infinity)}`] : [];
    return [spanLabel(span), during(span.from.time, span.to.time), ...windows, ...prediction].join("\n");
  }

  /** @param {number} factor */
  zoom(factor, about = clamp(state.time, state.from, state.to)) {
    update(stretch(about - (about - state.from) * factor, about + (state.to - about) * factor));
  }

  /** @param {WheelEvent} event */
  roll(event) {
    const sideways = event.shiftKey ? event.deltaX || event.deltaY : event.deltaX;
    if (event.ctrlKey || event.metaKey) {
      this.zoom(Math.exp(clamp(event.deltaY, -200, 200) / 300), this.painter.timeAt(Math.max(event.offsetX, GUTTER)));
    } else if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) {
      const by = (sideways / this.painter.plotWidth) * (state.to - state.from);
      update(stretch(state.from + by, state.to + by));
    } else {
      return;
    }
    event.preventDefault();
  }

  /**
   * Selects the one above or below.
   * @param {number} by
   */
  selectNext(by) {
    const listed = state.isSideBySide ? cast : this.blocks.map(({ member }) => member);
    update({ selected: listed[listed.findIndex((member) => member === state.selected) + by] ?? state.selected });
  }
}

