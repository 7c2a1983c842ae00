// Draws the timeline. Only the blocks that are in view are drawn.

const GUTTER = 150;
const MARGIN = 18;
const AXIS = 26;
const PADDING = 9;
const CURVES = 62;
const ROW = 20;
// Hits that are closer together than this share a label.
const LABEL_PIXELS = 44;
/** @type {Record<string, string>} */
const LANE_COLOURS = { abilities: theme.ability, interactions: theme.world, effects: theme.effect, variants: theme.faint };

/**
 * One of the cast on one machine. `rowsAt` is how far down in it the rows begin.
 * @typedef {{ lane: string, spans: Span[], isFirst: boolean }} Row
 * @typedef {{ member: Member, subject?: Subject, title: string, note: string, rows: Row[], rowsAt: number, height: number, offset: number }} Block
 */

/** @param {Span} span */
const isCutShort = ({ remark, prediction }) => /^(canceled|interrupted|failed)/.test(remark) || prediction?.[0] === "rolled back";

/** @param {Span} span */
function spanLabel({ name, remark, prediction }) {
  return [name, remark === "completed" ? "" : remark, prediction ? `(${prediction[0]})` : ""].filter(Boolean).join(" ");
}

class Painter {
  width = 0;
  height = 0;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  }

  /** @type {(width: number, height: number) => void} */
  resize(width, height) {
    const scale = window.devicePixelRatio;
    Object.assign(this, { width, height });
    Object.assign(this.canvas, { width: Math.round(width * scale), height: Math.round(height * scale) });
    Object.assign(this.canvas.style, { width: `${width}px`, height: `${height}px` });
    this.pen.setTransform(scale, 0, 0, scale, 0, 0);
    this.pen.textBaseline = "middle";
  }

  get plotWidth() {
    return Math.max(this.width - GUTTER - MARGIN, 1);
  }

  /** @param {number} time */
  x(time) {
    return GUTTER + ((time - state.from) / (state.to - state.from)) * this.plotWidth;
  }

  /**
   * For shapes that may reach far out of view, or never end.
   * @param {number} time
   */
  nearX(time) {
    return clamp(this.x(Math.min(time, whole.to)), GUTTER - 10, this.width + 10);
  }

  /** @param {number} x */
  timeAt(x) {
    return state.from + ((x - GUTTER) / this.plotWidth) * (state.to - state.from);
  }

  /** @type {(colour: string, x: number, y: number, width: number, height: number, radius?: number) => void} */
  box(colour, x, y, width, height, radius = 0) {
    const { pen } = this;
    pen.fillStyle = colour;
    if (radius === 0 || width < 2 * radius) return pen.fillRect(x, y, width, height);
    pen.beginPath();
    pen.roundRect(x, y, width, height, radius);
    pen.fill();
  }

  /**
   * A text that lacks room gives way to its `brief` form, and that is shortened or left out.
   * @param {string} text
   * @param {number} x
   * @param {number} y
   * @param {{ colour?: string, size?: number, weight?: number, align?: CanvasTextAlign, room?: number, brief?: string }} style
   */
  text(text, x, y, { colour = theme.text, size = 11, weight = 400, align = "left", room = Infinity, brief = text } = {}) {
    if (room < 22) return;
    const { pen } = this;
    Object.assign(pen, { fillStyle: colour, font: `${weight} ${size}px ${theme.font}`, textAlign: align });
    const width = pen.measureText(text).width;
    const kept = Math.floor(([...text].length * (room - size / 2)) / width);
    if (width <= room) pen.fillText(text, x, y);
    else if (brief !== text) this.text(brief, x, y, { colour, size, weight, align, room });
    else if (kept >= 6) pen.fillText(shorten(text, kept), x, y, room);
  }

  /**
   * @param {Block[]} blocks
   * @param {number} scrolled
   * @param {number[] | undefined} dragged The edges of a stretch that is being dragged.
   */
  paint(blocks, scrolled, dragged) {
    const { pen, width, height } = this;
    const ticks = this.ticks();
    this.box(theme.panel, 0, 0, width, height);
    for (const block of blocks) this.paintLabel(block, block.offset - scrolled);
    if (blocks.length === 0) this.text(cast.length > 0 ? "Nobody to show." : "Nobody appears.", 12, AXIS + 20, { colour: theme.faint });
    pen.save();
    pen.beginPath();
    pen.rect(GUTTER - 4, 0, width, height);
    pen.clip();
    for (const tick of ticks) this.box("#ffffff0a", Math.round(this.x(tick)), AXIS, 1, height);
    for (const block of blocks) this.paintBlock(block, block.offset - scrolled);
    pen.restore();

    this.box(theme.panel, 0, 0, width, AXIS);
    this.box(theme.line, 0, AXIS - 1, width, 1);
    for (const tick of ticks) this.text(formatTime(tick), this.x(tick), AXIS / 2, { colour: theme.faint, align: "center" });
    if (dragged) this.box(`${theme.accent}26`, dragged[0], 0, dragged[1] - dragged[0], height);
    if (state.time >= state.from && state.time <= state.to) {
      const x = Math.round(this.x(state.time));
      const middle = Math.min(x, width - 33);
      this.box(theme.accent, x, AXIS - 4, 1, height);
      this.box(theme.accent, middle - 32, 2, 64, 17, 4);
      this.text(formatTime(state.time), middle, 11, { colour: theme.page, weight: 700, align: "center" });
    }
    this.paintFailures();
  }

  /** Each instant that has failures gets a flag under the ruler, and a dashed line. */
  paintFailures() {
    for (const time of new Set(failures.map(({ line }) => line?.time ?? -1))) {
      if (time < state.from || time > state.to) continue;
      const x = Math.round(this.x(time));
      for (let y = AXIS; y < this.height; y += 8) this.box(theme.harm, x, y, 1, 4);
      this.box(theme.harm, x - 7, AXIS - 6, 15, 15, 7);
      this.text("!", x + 0.5, AXIS + 2, { colour: theme.page, weight: 700, align: "center" });
    }
  }

  ticks() {
    const least = Math.max(((state.to - state.from) / this.plotWidth) * 70, LEAST_STRETCH);
    const power = 10 ** Math.floor(Math.log10(least));
    const step = [1, 2, 5].map((factor) => factor * power).find((step) => step >= least) ?? 10 * power;
    const first = Math.ceil(state.from / step);
    const count = Math.floor(state.to / step) - first + 1;
    return Array.from({ length: count }, (_, place) => (first + place) * step);
  }

  /** @type {(block: Block, top: number) => void} */
  paintLabel({ member, title, note, rows, rowsAt, height }, top) {
    const isSelected = member === state.selected && !state.isSideBySide;
    if (isSelected) {
      this.box("#ffffff07", 0, top, this.width, height);
      this.box(theme.accent, 0, top, 2, height);
    }
    this.box(theme.line, 0, top + height - 1, this.width, 1);
    const room = GUTTER - 20;
    this.text(title, 12, top + 19, { colour: isSelected ? theme.accent : theme.text, size: 13, weight: 600, room });
    this.text(note, 12, top + 36, { colour: theme.faint, room });
    rows.forEach(({ lane, isFirst }, place) => {
      const y = top + rowsAt + (place + 0.5) * ROW - 1;
      if (isFirst && !member.isTarget) this.text(lane, GUTTER - 10, y, { colour: theme.faint, size: 10, align: "right" });
    });
  }

  /** @type {(block: Block, top: number) => void} */
  paintBlock({ subject, rows, rowsAt, height }, top) {
    if (!subject) return this.text("never has it", GUTTER + 8, top + 27, { colour: theme.faint });
    this.paintDeaths(subject, top, height - 1);
    for (const curve of subject.resources.toReversed()) this.paintCurve(curve, top + PADDING);
    this.paintHits(subject, top + PADDING);
    rows.forEach(({ lane, spans }, place) => this.paintRow(spans, top + rowsAt + place * ROW, LANE_COLOURS[lane]));
  }

  /** @type {(subject: Subject, top: number, height: number) => void} */
  paintDeaths({ life }, top, height) {
    life.forEach(({ time: from, value: stage }, place) => {
      const { time: to, value: next } = life[place + 1] ?? { time: whole.to };
      if (stage !== "dead" || to < state.from || from > state.to) return;
      const [left, right] = [this.nearX(from), this.nearX(to)];
      const room = right - Math.max(left, GUTTER) - 12;
      this.box(`${theme.harm}17`, left, top, right - left, height);
      this.box(theme.harm, left - 1, top, 2, height);
      this.text("dead", Math.max(left, GUTTER) + 8, top + 36, { colour: theme.harm, weight: 600, room });
      if (next === "alive") {
        this.box(theme.good, right - 1, top, 2, height);
        this.text("back to life", right - 8, top + 36, { colour: theme.good, weight: 600, align: "right", room: room - 40 });
      }
    });
  }

  /**
   * Each curve fills the band at the most that it ever is or could be.
   * @type {(curve: Curve, value: number, top: number) => number}
   */
  curveY(curve, value, top) {
    return top + CURVES - (value / curve.most) * (CURVES - 4);
  }

  /** @type {(curve: Curve, top: number) => void} */
  paintCurve(curve, top) {
    const { pen } = this;
    const first = Math.max(countUpTo(curve.points, startOf(state.from)) - 1, 0);
    /** @type {[number, number][][]} The stretches between its gaps. */
    const runs = [[]];
    for (const { time, value } of curve.points.slice(first, countUpTo(curve.points, endOf(state.to)) + 1)) {
      const run = runs[runs.length - 1];
      if (value !== null) run.push([this.x(time), this.curveY(curve, value, top)]);
      else if (run.length > 0) {
        run.push([this.x(time), run[run.length - 1][1]]);
        runs.push([]);
      }
    }
    const colour = colourOf(curve);
    Object.assign(pen, { strokeStyle: colour, fillStyle: `${colour}1f`, lineWidth: curve.vital ? 1.8 : 1, lineJoin: "bevel" });
    for (const run of runs.filter((run) => run.length > 0)) {
      pen.beginPath();
      for (const [x, y] of run) pen.lineTo(x, y);
      pen.stroke();
      if (!curve.vital) continue;
      pen.lineTo(run[run.length - 1][0], top + CURVES);
      pen.lineTo(run[0][0], top + CURVES);
      pen.fill();
    }
  }

  /**
   * Hits are marked as far as there is room, and a label is the sum of all that it stands beside.
   * @type {(subject: Subject, top: number) => void}
   */
  paintHits({ hits, resources: [vital] }, top) {
    const shown = between(hits, state.from, state.to);
    if (!vital || new Set(shown.map(({ time }) => time)).size > this.plotWidth / 6) return;
    let first = 0;
    shown.forEach(({ time }, place) => {
      const [x, next] = [this.x(time), shown[place + 1]];
      if (next?.time === time) return;
      const y = this.curveY(vital, resourceAt(vital, endOf(time))?.value ?? 0, top);
      this.box(theme.harm, x - 3, y - 3, 6, 6, 3);
      const room = (next ? this.x(next.time) : this.width) - x;
      if (next && room < LABEL_PIXELS) return;
      const together = shown.slice(first, place + 1);
      const sum = `−${formatNumber(sumOf(together))}`;
      const label = together.length > 1 ? `${sum} in ${together.length} hits` : sum;
      const [labelY, fits] = [y > top + CURVES - 18 ? y - 10 : y + 11, room > label.length * 6 + 8];
      const style = { colour: theme.harm, weight: 600 };
      if (fits || next) this.text(fits ? label : sum, x + 6, labelY, style);
      else this.text(label, x - 6, labelY, { ...style, align: "right" });
      first = place + 1;
    });
  }

  /** @type {(spans: Span[], top: number, colour: string) => void} */
  paintRow(spans, top, colour) {
    spans.forEach((span, place) => {
      const [from, to] = [span.from.time, span.to.time];
      if (to < state.from || from > state.to) return;
      const left = this.nearX(from);
      const width = Math.max(this.nearX(to) - left - 1, to === from ? 2 : 1);
      this.box(width < 8 ? colour : `${colour}47`, left, top, width, ROW - 3, 3);
      for (const [start, end] of span.windows) {
        const [opens, closes] = [Math.max(start, from), Math.min(end, to)].map((time) => this.nearX(time));
        if (closes > opens) this.box(theme.accent, opens, top + ROW - 6, closes - opens, 3);
      }
      if (span.prediction) this.box(theme.prediction, left, top + ROW - 6, this.nearX(span.prediction[1] ?? whole.to) - left, 3);
      if (isCutShort(span) && width >= 8) this.box(theme.harm, left + width - 2, top, 2, ROW - 3);
      // A label may run on over the gap after a short span.
      const start = Math.max(left, GUTTER) + 5;
      const end = spans[place + 1] ? this.nearX(spans[place + 1].from.time) : this.width;
      this.text(spanLabel(span), start, top + ROW / 2 - 2, { room: end - start - 3, brief: span.name });
    });
  }
}

