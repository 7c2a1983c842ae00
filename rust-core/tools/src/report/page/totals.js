// Damage and healing in the stretch that is in view, by character and by means.

const MAX_PARTIES = 50;
const MAX_MEANS = 6;

/**
 * The lines under each key with their sum, greatest first.
 * @template Key
 * @param {Line[]} lines
 * @param {(line: Line) => Key} keyOf
 */
function ranked(lines, keyOf) {
  /** @type {Map<Key, Line[]>} */
  const groups = new Map();
  for (const line of lines) if (!groups.get(keyOf(line))?.push(line)) groups.set(keyOf(line), [line]);
  return [...groups].map(([key, lines]) => ({ key, lines, sum: sumOf(lines) })).sort((a, b) => b.sum - a.sum);
}

/**
 * A heading with the total, and a row for each party and for each of its means.
 * @type {(title: string, lines: Line[], party: "subject" | "other", colour: string) => HTMLElement[]}
 */
const totalTable = (title, lines, party, colour) => {
  const parties = ranked(lines, (line) => line[party]);
  /** @type {(className: string, name: string, sum: number, shade?: string) => HTMLElement} */
  const row = (className, name, sum, shade = "") => barRow(className, name, sum / parties[0].sum, colour + shade, formatNumber(sum));
  /** @type {(rest: { lines: Line[] }[], className: string, shade?: string) => HTMLElement[]} */
  const others = (rest, className, shade) => (rest.length > 0 ? [row(className, `${rest.length} more`, sumOf(rest.flatMap((it) => it.lines)), shade)] : []);
  const rows = parties.slice(0, MAX_PARTIES).flatMap(({ key, lines, sum }) => {
    const means = ranked(lines, ({ flow }) => words[flow?.[0] ?? 0]);
    const listed = means.slice(0, MAX_MEANS).map(({ key, sum }) => row("means", key, sum, "80"));
    return [row("source", key?.label ?? "no character", sum), ...listed, ...others(means.slice(MAX_MEANS), "means", "80")];
  });
  const heading = element("h3", "total", [element("span", "", [title]), element("span", "", [formatNumber(sumOf(lines))])]);
  return [heading, ...rows, ...others(parties.slice(MAX_PARTIES), "source")];
};

function drawTotals() {
  const [members, flows] = [scope(), between(state.machine.flows, state.from, state.to)];
  /** @type {Set<Member | undefined>} */
  const concerned = new Set(members);
  /** @type {(kind: string, titles: string[], colour: string) => HTMLElement[]} */
  const tables = (kind, [all, taken, dealt], colour) => {
    const lines = flows.filter((line) => line.kind === kind);
    if (!members) return totalTable(all, lines, "other", colour);
    return [
      ...totalTable(taken, lines.filter(({ subject }) => concerned.has(subject)), "other", colour),
      ...totalTable(dealt, lines.filter(({ other }) => concerned.has(other)), "subject", colour),
    ];
  };
  byId("totals-rows").replaceChildren(
    ...tables("damage", ["Damage by source", "Damage taken", "Damage dealt"], theme.harm),
    ...(state.machine === server
      ? tables("healing", ["Healing by source", "Healing received", "Healing done"], theme.good)
      : [remark("These are the hits that this client heard of. Only the server knows of healing.")]),
  );
  const who = !members ? "everybody" : members.length === 1 ? shorten(members[0].label, MAX_NAME) : `${members.length} that match`;
  byId("totals-range").textContent = `${who}, ${formatTime(state.from)} to ${formatTime(state.to)}`;
}

