// Draws the timeline. Only the characters that are in view are drawn.

const GUTTER = 128;
const MARGIN = 18;
const AXIS = 26;
const PADDING = 9;
const CURVES = 62;
const ROW = 20;

class Painter {
  constructor(canvas) {
    this.canvas = canvas;
    this.pen = canvas.getContext("2d");
  }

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

  x(time) {
    return GUTTER + ((time - state.from) / (state.to - state.from)) * this.plotWidth;
  }

  // For shapes that may reach far out of view, or never end.
  nearX(time) {
    return clamp(this.x(Math.min(time, whole.to)), GUTTER - 10, this.width + 10);
  }

  timeAt(x) {
    return state.from + ((x - GUTTER) / this.plotWidth) * (state.to - state.from);
  }

  box(colour, x, y, width, height, radius = 0) {
    const { pen } = this;
    pen.fillStyle = colour;
    if (radius === 0 || width < 2 * radius) return pen.fillRect(x, y, width, height);
    pen.beginPath();
    pen.roundRect(x, y, width, height, radius);
    pen.fill();
  }

  // Shortens the text to its room, or leaves it out.
  text(text, x, y, { colour = theme.text, size = 11, weight = 400, align = "left", room = Infinity } = {}) {
    if (room < 22) return;
    const { pen } = this;
    Object.assign(pen, { fillStyle: colour, font: `${weight} ${size}px ${theme.font}`, textAlign: align });
    const width = pen.measureText(text).width;
    const kept = Math.floor((text.length * (room - size)) / width);
    if (width <= room) pen.fillText(text, x, y);
    else if (kept >= 2) pen.fillText(`${text.slice(0, kept)}…`, x, y);
  }

  // Each block is a character, with its `top` on the canvas and its packed rows.
  paint(blocks) {
    const { pen, width, height } = this;
    const ticks = this.ticks();
    this.box(theme.panel, 0, 0, width, height);
    for (const block of blocks) this.paintLabel(block);
    pen.save();
    pen.beginPath();
    pen.rect(GUTTER - 1, 0, width, height);
    pen.clip();
    for (const tick of ticks) this.box("#ffffff0a", Math.round(this.x(tick)), AXIS, 1, height);
    for (const block of blocks) this.paintBlock(block);
    pen.restore();

    this.box(theme.panel, 0, 0, width, AXIS);
    this.box(theme.line, 0, AXIS - 1, width, 1);
    for (const tick of ticks) this.text(formatTime(tick), this.x(tick), AXIS / 2, { colour: theme.faint, align: "center" });
    if (state.time >= state.from && state.time <= state.to) {
      const x = Math.round(this.x(state.time));
      const middle = Math.min(x, width - 33);
      this.box(theme.accent, x, AXIS - 4, 1, height);
      this.box(theme.accent, middle - 32, 4, 64, 18, 4);
      this.text(formatTime(state.time), middle, 13.5, { colour: theme.page, weight: 700, align: "center" });
    }
  }

  ticks() {
    const least = ((state.to - state.from) / this.plotWidth) * 70;
    const power = 10 ** Math.floor(Math.log10(least));
    const step = [1, 2, 5, 10].map((factor) => factor * power).find((step) => step >= least);
    const first = Math.ceil(state.from / step);
    const count = Math.floor(state.to / step) - first + 1;
    return Array.from({ length: count }, (_, place) => (first + place) * step);
  }

  paintLabel({ character, top, height, abilityRows, effectRows }) {
    const isSelected = character === state.selected;
    if (isSelected) {
      this.box("#ffffff07", 0, top, this.width, height);
      this.box(theme.accent, 0, top, 2, height);
    }
    this.box(theme.line, 0, top + height - 1, this.width, 1);
    const room = GUTTER - 20;
    const colour = isSelected ? theme.accent : theme.text;
    this.text(character.name, 12, top + 19, { colour, size: 13, weight: 600, room });
    this.text(character.archetype, 12, top + 36, { colour: theme.faint, room });
    const rowsTop = top + PADDING + CURVES + ROW / 2 + 4;
    const style = { colour: theme.faint, size: 10, align: "right" };
    if (abilityRows.length > 0) this.text("abilities", GUTTER - 10, rowsTop, style);
    if (effectRows.length > 0) this.text("effects", GUTTER - 10, rowsTop + abilityRows.length * ROW, style);
  }

  paintBlock({ character, top, height, abilityRows, effectRows }) {
    const y = top + PADDING;
    this.paintDeaths(character, top, height - 1);
    for (const curve of [...character.resources].reverse()) this.paintCurve(curve, y);
    this.paintHits(character, y);
    [...abilityRows, ...effectRows].forEach((row, place) => {
      const colour = place < abilityRows.length ? theme.ability : theme.effect;
      this.paintRow(row, y + CURVES + 5 + place * ROW, colour);
    });
  }

  paintDeaths({ life }, top, height) {
    life.forEach(([from, stage], place) => {
      const [to, next] = life[place + 1] ?? [whole.to];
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

  // Each curve fills the band at the most that it ever is or could be.
  curveY(curve, value, top) {
    curve.most ??= curve.points.reduce((most, [, value, max]) => Math.max(most, value, max), 0);
    return top + CURVES - (value / curve.most) * (CURVES - 4);
  }

  paintCurve(curve, top) {
    const { pen } = this;
    const first = Math.max(countUpTo(curve.points, state.from) - 1, 0);
    const points = curve.points.slice(first, countUpTo(curve.points, state.to) + 1);
    if (points.length === 0) return;
    const colour = resourceColours.get(curve.name);
    pen.beginPath();
    for (const [time, value] of points) pen.lineTo(this.x(time), this.curveY(curve, value, top));
    Object.assign(pen, { strokeStyle: colour, lineWidth: curve.vital ? 1.8 : 1, lineJoin: "bevel" });
    pen.stroke();
    if (curve.vital) {
      pen.lineTo(this.x(points.at(-1)[0]), top + CURVES);
      pen.lineTo(this.x(points[0][0]), top + CURVES);
      pen.fillStyle = `${colour}1f`;
      pen.fill();
    }
  }

  // Hits are marked and labelled as far as there is room.
  paintHits({ hits, resources: [vital] }, top) {
    const shown = hits.slice(countUpTo(hits, state.from - 1e-7), countUpTo(hits, state.to));
    if (!vital || shown.length > this.plotWidth / 6) return;
    shown.forEach(([time, , , amount], place) => {
      const x = this.x(time);
      const y = this.curveY(vital, resourceAt(vital, time)?.value ?? 0, top);
      const room = (shown[place + 1] ? this.x(shown[place + 1][0]) : this.width) - x - 8;
      const label = `−${formatNumber(amount)}`;
      const labelY = y > top + CURVES - 18 ? y - 10 : y + 11;
      this.box(theme.harm, x - 3, y - 3, 6, 6, 3);
      if (room > label.length * 7) this.text(label, x + 6, labelY, { colour: theme.harm, weight: 600 });
    });
  }

  paintRow(row, top, colour) {
    row.forEach((span, place) => {
      if (span.to < state.from || span.from > state.to) return;
      const left = this.nearX(span.from);
      const width = Math.max(this.nearX(span.to) - left - 1, span.to === span.from ? 2 : 1);
      const isCut = ["canceled", "interrupted", "failed"].includes(span.remark);
      this.box(width < 8 ? colour : `${colour}47`, left, top, width, ROW - 3, 3);
      for (const [from, to] of span.windows) {
        const [opens, closes] = [Math.max(from, span.from), Math.min(to, span.to)].map((time) => this.nearX(time));
        if (closes > opens) this.box(theme.accent, opens, top + ROW - 6, closes - opens, 3);
      }
      if (isCut && width >= 8) this.box(theme.harm, left + width - 2, top, 2, ROW - 3);
      const label = isCut || span.remark.startsWith("×") ? `${span.name} ${span.remark}` : span.name;
      // A label may run on over the gap after a short span.
      const start = Math.max(left, GUTTER) + 5;
      const end = row[place + 1] ? this.nearX(row[place + 1].from) : this.width;
      this.text(label, start, top + ROW / 2 - 1.5, { room: end - start - 3 });
    });
  }
}

