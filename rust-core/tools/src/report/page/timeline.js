// Lays the timeline out, and takes the pointer and the keys.

const MAX_ROWS = 8;
const SNAP_PIXELS = 5;

// Puts each span in the first row that is free. When all are taken, spans share the last.
function pack(spans) {
  const rows = [];
  for (const span of spans) {
    const free = rows.find((row) => row.at(-1).to <= span.from && row.at(-1).from < span.from);
    if (free || rows.length === MAX_ROWS) (free ?? rows.at(-1)).push(span);
    else rows.push([span]);
  }
  return rows;
}

class Timeline {
  constructor() {
    this.scroller = byId("lanes");
    this.painter = new Painter(byId("canvas"));
    this.all = characters.map((character) => {
      const [abilityRows, effectRows] = [pack(character.activations), pack(character.effects)];
      const height = 2 * PADDING + CURVES + (abilityRows.length + effectRows.length) * ROW;
      return { character, abilityRows, effectRows, height };
    });
    this.listen();
    this.resize();
    this.filter("");
  }

  listen() {
    const { canvas } = this.painter;
    new ResizeObserver(() => (this.resize(), this.draw())).observe(this.scroller);
    this.scroller.addEventListener("scroll", () => this.draw());
    this.scroller.addEventListener("keydown", (event) => this.press(event));
    byId("cast-filter").addEventListener("input", (event) => this.filter(event.target.value));
    byId("zoom-in").addEventListener("click", () => this.zoom(0.5));
    byId("zoom-out").addEventListener("click", () => this.zoom(2));
    byId("zoom-all").addEventListener("click", () => show(whole.from, whole.to));
    canvas.addEventListener("wheel", (event) => this.roll(event), { passive: false });
    canvas.addEventListener("pointerdown", (event) => {
      if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
      const character = this.blockAt(event.offsetY)?.character ?? state.selected;
      choose(event.offsetX < GUTTER - SNAP_PIXELS ? state.time : this.snap(event.offsetX, character), character);
    });
    canvas.addEventListener("pointermove", (event) => {
      if (event.buttons === 1) choose(this.snap(event.offsetX, state.selected));
      else canvas.title = this.describe(event.offsetX, event.offsetY);
    });
  }

  resize() {
    this.painter.resize(this.scroller.clientWidth, this.scroller.clientHeight);
  }

  filter(text) {
    const matches = ({ character }) => `${character.name} ${character.archetype}`.toLowerCase().includes(text.toLowerCase());
    this.blocks = this.all.filter(matches);
    let offset = AXIS;
    for (const block of this.blocks) {
      block.offset = offset;
      offset += block.height;
    }
    byId("lanes-extent").style.height = `${offset}px`;
    this.draw();
  }

  draw() {
    const { scrollTop } = this.scroller;
    const isInView = ({ offset, height }) => offset + height > scrollTop && offset < scrollTop + this.painter.height;
    this.inView = this.blocks.filter(isInView).map((block) => ({ ...block, top: block.offset - scrollTop }));
    this.painter.paint(this.inView);
  }

  reveal(character) {
    const block = this.blocks.find((block) => block.character === character);
    if (!block) return;
    const least = block.offset + block.height - this.painter.height;
    this.scroller.scrollTop = Math.min(Math.max(this.scroller.scrollTop, least), block.offset - AXIS);
  }

  blockAt(y) {
    return y < AXIS ? undefined : this.inView.find(({ top, height }) => y >= top && y < top + height);
  }

  // The time under the pointer, or that of a hit right beside it.
  snap(x, character) {
    const time = clamp(this.painter.timeAt(x), state.from, state.to);
    const hits = character?.hits ?? [];
    const count = countUpTo(hits, time);
    const distance = (other) => Math.abs(this.painter.x(other) - x);
    const near = hits.slice(Math.max(count - 1, 0), count + 1).map(([at]) => at);
    const [nearest] = near.filter((at) => distance(at) <= SNAP_PIXELS).sort((a, b) => distance(a) - distance(b));
    return nearest ?? Number(time.toFixed(3));
  }

  describe(x, y) {
    const block = this.blockAt(y);
    if (!block || x < GUTTER) return block?.character.name ?? "";
    const row = [...block.abilityRows, ...block.effectRows][Math.floor((y - block.top - PADDING - CURVES - 4) / ROW)];
    const [from, to] = [x - 2, x + 2].map((edge) => this.painter.timeAt(edge));
    const span = row?.find((span) => span.from <= to && span.to >= from);
    if (!span) return "";
    const stretch = (from, to) => `${formatTime(from)} to ${to > whole.to ? "the end" : formatTime(to)}`;
    const opened = span.windows.filter(([from]) => from < span.to);
    const windows = opened.map(([from, to]) => `hit window ${stretch(from, Math.min(to, span.to))}`);
    return [`${span.name} ${span.remark}`, stretch(span.from, span.to), ...windows].join("\n");
  }

  zoom(factor, about = clamp(state.time, state.from, state.to)) {
    if (factor < 1 && state.to - state.from < 0.02) return;
    show(about - (about - state.from) * factor, about + (state.to - about) * factor);
  }

  roll(event) {
    const sideways = event.shiftKey ? event.deltaX || event.deltaY : event.deltaX;
    if (event.ctrlKey || event.metaKey) {
      this.zoom(Math.exp(clamp(event.deltaY, -200, 200) / 300), this.painter.timeAt(Math.max(event.offsetX, GUTTER)));
    } else if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) {
      const by = (sideways / this.painter.plotWidth) * (state.to - state.from);
      show(state.from + by, state.to + by);
    } else {
      return;
    }
    event.preventDefault();
  }

  press(event) {
    const place = this.blocks.findIndex((block) => block.character === state.selected);
    const select = (block) => choose(state.time, block?.character);
    const action = {
      ArrowLeft: () => choose(log.timeBefore(state.time)),
      ArrowRight: () => choose(log.timeAfter(state.time)),
      ArrowUp: () => select(this.blocks[place - 1]),
      ArrowDown: () => select(this.blocks[place + 1]),
      "+": () => this.zoom(0.5),
      "-": () => this.zoom(2),
      0: () => show(whole.from, whole.to),
    }[event.key];
    if (action && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault();
      action();
    }
  }
}

