// The data that `data.rs` wrote, and what it says of a moment.

/**
 * A time, and a step among those that one machine took in that instant.
 * @typedef {{ time: number, step: number }} At
 */
/**
 * @template T
 * @typedef {(At & { value: T })[]} Track
 */
/**
 * @typedef {At & { value: number | null, max: number }} Point
 * @typedef {{ name: string, vital: boolean, points: Point[], most: number }} Curve
 * @typedef {{ from: At, to: At, name: string, remark: string, windows: number[][], prediction: [string, number | null] | null }} Span
 * @typedef {{ name: string, label: string, kind: string, isTarget: boolean, namesakes: Member[] }} Member
 * @typedef {{ story?: number[], flow?: [number, number], verdict?: [number[], number] }} Detail
 * @typedef {At & Detail & { machine: Machine, index: number, kind: string, text: string, subject?: Member, other?: Member }} Line
 * @typedef {{ client: number, name: string, subjects: Map<Member, Subject>, log: Line[], flows: Line[] }} Machine
 *
 * @typedef {object} Subject One of the cast, as one machine had it.
 * @property {Track<string>} life
 * @property {Curve[]} resources
 * @property {Record<string, Span[]>} lanes
 * @property {Track<number[]>} tags
 * @property {Track<number[]>} facts
 * @property {[string, Track<number[]>][]} attributes
 * @property {[string, Track<number | null>][]} abilities
 * @property {Line[]} hits
 * @property {Line[]} deaths
 *
 * @typedef {object} Data
 * @property {number} start
 * @property {number} end
 * @property {string} network
 * @property {string[]} notices
 * @property {string[]} words
 * @property {{ text: string, client: number, line: number | null }[]} failures
 * @property {{ name: string, kind: string, is_target: boolean }[]} cast
 * @property {{ client: number, subjects: Record<string, any>, log: any[][] }[]} machines
 */

/** @type {Data} */
const data = JSON.parse(byId("data").textContent ?? "");
const words = data.words;

// When no time passes, the timeline counts steps instead. Machines' steps do not line up, so only for one.
const isInSteps = data.end === data.start && data.machines.length === 1;
const whole = isInSteps ? { from: 0, to: 1 } : { from: data.start, to: data.end > data.start ? data.end : data.start + 1 };
const NEVER = { time: Infinity, step: 0 };

/** @type {(time: number, step: number) => At} */
const toAt = (time, step) => {
  if (!isInSteps) return { time, step };
  whole.to = Math.max(whole.to, step + 1);
  return { time: step, step: 0 };
};

/** @param {number} time */
const formatTime = (time) => (isInSteps ? `step ${Math.floor(time)}` : `${Number(time.toFixed(3))}s`);

/** @type {(entries: any[][]) => Track<any>} */
const toTrack = (entries) =>
  entries.map((entry) => {
    const { time, step } = toAt(entry[0], entry[1]);
    return { time, step, value: entry[2] };
  });

/** @type {(tracks: Record<string, any[][]>) => [string, Track<any>][]} */
const toTracks = (tracks) =>
  Object.keys(tracks)
    .sort((a, b) => alphabet.compare(words[Number(a)], words[Number(b)]))
    .map((name) => [words[Number(name)], toTrack(tracks[name])]);

/** @type {(span: any[]) => Span} */
const toSpan = ([time, step, to, name, remark, windows, prediction]) => ({
  from: toAt(time, step),
  to: to ? toAt(to[0], to[1]) : NEVER,
  name: words[name],
  remark: words[remark] ?? "",
  windows: isInSteps ? [] : windows,
  prediction,
});

/** @type {(curve: { name: string, vital: boolean, points: any[][] }) => Curve} */
const toCurve = ({ name, vital, points: given }) => {
  /** @type {Point[]} */
  const points = [];
  for (const [time, step, value, max] of given) {
    const [at, last] = [toAt(time, step), points.at(-1)];
    if (isInSteps && last) points.push({ ...last, ...at });
    points.push({ time: at.time, step: at.step, value, max });
  }
  return { name, vital, points, most: points.reduce((most, { value, max }) => Math.max(most, value ?? 0, max), 0) };
};

/** @type {(subject: any) => Subject} */
const toSubject = (subject) => ({
  life: toTrack(subject.life),
  // The vital resource first, and none that is always empty.
  resources: /** @type {Curve[]} */ (subject.resources.map(toCurve)).filter(({ most }) => most > 0).sort((a, b) => Number(b.vital) - Number(a.vital)),
  lanes: Object.fromEntries(Object.entries(subject.lanes).map(([lane, spans]) => [lane, spans.map(toSpan)])),
  tags: toTrack(subject.tags),
  facts: toTrack(subject.facts),
  attributes: toTracks(subject.attributes),
  abilities: toTracks(subject.abilities),
  hits: [],
  deaths: [],
});

/** @type {Member[]} */
const members = data.cast.map(({ name, kind, is_target }) => ({ name, label: name, kind, isTarget: is_target, namesakes: [] }));

const machines = data.machines.map(({ client, subjects, log }) => {
  /** @type {Machine} */
  const machine = { client, name: client === 0 ? "Server" : `Client ${client}`, subjects: new Map(), log: [], flows: [] };
  for (const [place, subject] of Object.entries(subjects)) machine.subjects.set(members[Number(place)], toSubject(subject));
  machine.log = log.map(([when, turn, kind, subject, other, text, detail], index) => {
    const { time, step } = toAt(when, turn);
    const { story, flow, verdict } = detail ?? {};
    /** @type {Line} */
    const line = { time, step, machine, index, kind: words[kind], text: words[text], subject: members[subject], other: members[other], story, flow, verdict };
    const sufferer = detail && machine.subjects.get(members[subject]);
    if (flow) machine.flows.push(line);
    if (line.kind === "damage") sufferer?.hits.push(line);
    if (line.kind === "life") sufferer?.deaths.push(line);
    return line;
  });
  return machine;
});
const [server] = machines;
const failures = data.failures.map(({ text, client, line }) => ({ text, line: machines.find((it) => it.client === client)?.log[line ?? -1] }));

/** @type {Map<string, string>} */
const resourceColours = new Map();
const OTHER_RESOURCES = ["#56c2f0", "#f0a35e", "#f28fc8", "#b7c95a", "#9aa7ff", "#7fd8d0"];
for (const { name, vital, points } of machines.flatMap(({ subjects }) => [...subjects.values()].flatMap((it) => it.resources))) {
  // A value holds to the end of the page.
  const last = points[points.length - 1];
  if (last.time < whole.to) points.push({ ...last, time: whole.to });
  if (resourceColours.has(name)) continue;
  const others = [...resourceColours.values()].filter((colour) => colour !== theme.good).length;
  resourceColours.set(name, vital ? theme.good : OTHER_RESOURCES[others % OTHER_RESOURCES.length]);
}
/** @param {Curve} curve */
const colourOf = ({ name }) => resourceColours.get(name) ?? theme.text;

/** @type {(a: At, b: At) => number} */
const compare = (a, b) => a.time - b.time || a.step - b.step;
/** @type {(time: number) => At} */
const endOf = (time) => ({ time, step: Infinity });
/** @type {(time: number) => At} */
const startOf = (time) => ({ time, step: -1 });
/** @param {Member} member */
const arrivalOf = (member) => server.subjects.get(member)?.life[0] ?? startOf(whole.from);

// In order of arrival, characters before targets. Those who share a name are numbered.
members.sort((a, b) => Number(a.isTarget) - Number(b.isTarget) || compare(arrivalOf(a), arrivalOf(b)));
/** @type {Map<string, Member[]>} */
const byName = new Map();
for (const member of members) {
  member.namesakes = byName.get(member.name.toLowerCase()) ?? [];
  byName.set(member.name.toLowerCase(), member.namesakes);
  if (member.namesakes.push(member) > 1) member.label = `${member.name} (${member.namesakes.length})`;
}
// Without those who had left before the page begins, and are only named in it.
const cast = members.filter((member) => machines.some(({ subjects }) => subjects.has(member)));

/**
 * How many of the entries are at or before a moment.
 * @param {At[]} entries
 * @param {At} at
 */
function countUpTo(entries, at) {
  let [low, high] = [0, entries.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (compare(entries[middle], at) <= 0) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** @type {<T extends At>(entries: T[], from: number, to: number) => T[]} */
const between = (entries, from, to) => entries.slice(countUpTo(entries, startOf(from)), countUpTo(entries, endOf(to)));
/** @type {<T extends At>(entries: T[], at: At) => T | undefined} */
const entryAt = (entries, at) => entries[countUpTo(entries, at) - 1];
/** @type {(subject: Subject | undefined, at: At) => string} */
const lifeAt = (subject, at) => (subject && entryAt(subject.life, at)?.value) ?? "gone";
/** @type {(spans: Span[] | undefined, at: At) => Span[]} */
const spansAt = (spans = [], at) => spans.filter(({ from, to }) => compare(from, at) <= 0 && compare(at, to) < 0);
/** @type {(track: Track<number[]>, at: At) => string[]} */
const textsAt = (track, at) => entryAt(track, at)?.value.map((word) => words[word]) ?? [];
/** @param {Line[]} lines */
const sumOf = (lines) => lines.reduce((sum, { flow }) => sum + (flow?.[1] ?? 0), 0);

/**
 * A resource's value and maximum; nothing while the machine has none.
 * @param {Curve} curve
 * @param {At} at
 */
function resourceAt({ points }, at) {
  const count = countUpTo(points, at);
  const [last, next] = [points[count - 1], points[count]];
  if (!last || last.value === null) return undefined;
  const share = next && next.time > last.time ? (at.time - last.time) / (next.time - last.time) : 0;
  return { value: last.value + ((next?.value ?? last.value) - last.value) * share, max: last.max };
}

