// The address keeps what the reader has chosen, as in #at=3.5&who=cleric.

/** Writes only what is not as a page starts. */
function address() {
  const { time, selected, line, from, to, machine, isSideBySide, castFilter, logFilter, isSelectedOnly } = state;
  const [hidden, isZoomed] = [[...state.hidden].join(" "), from > whole.from || to < whole.to];
  const parts = {
    [isInSteps ? "step" : "at"]: time,
    who: selected?.name,
    nth: selected && selected.namesakes.length > 1 ? selected.namesakes.indexOf(selected) + 1 : undefined,
    on: isSideBySide ? "all" : machine.client || undefined,
    line: line && `${line.machine.client}.${line.index}`,
    from: isZoomed ? from : undefined,
    to: isZoomed ? to : undefined,
    filter: castFilter || undefined,
    find: logFilter || undefined,
    only: isSelectedOnly ? 1 : undefined,
    hide: hidden === HIDDEN_AT_FIRST.join(" ") ? undefined : hidden,
  };
  return new URLSearchParams(Object.entries(parts).flatMap(([key, value]) => (value === undefined ? [] : [[key, String(value)]])));
}

/**
 * Of those who have had a name, the one who has it at this time, or else had it last.
 * @type {(name: string, time: number) => Member | undefined}
 */
const bearerOf = (name, time) => {
  const all = (byName.get(name.toLowerCase()) ?? []).filter((member) => cast.includes(member));
  const present = all.filter((member) => lifeAt(server.subjects.get(member), endOf(time)) !== "gone");
  return present.find((member) => member.name === name) ?? present[0] ?? all.findLast((member) => arrivalOf(member).time <= time) ?? all[0];
};

/** Without an address, the page opens on the first failure, or else the first death, or else the first hit. */
function followAddress() {
  const asked = new URLSearchParams(location.hash.slice(1));
  /** @type {string[]} */
  const problems = [];
  /** @param {string} key */
  const timeOf = (key) => {
    const text = asked.get(key);
    if (text === null) return undefined;
    const time = parseTime(text);
    if (Number.isNaN(time)) problems.push(`"${key}=${text}" is not a time, such as 1.5s or 333ms`);
    else if (time < whole.from || time > whole.to) problems.push(`"${key}=${text}" is outside this page, which has ${formatTime(whole.from)} to ${formatTime(whole.to)}`);
    return Number.isNaN(time) ? undefined : clamp(time, whole.from, whole.to);
  };
  /** @param {string} client */
  const machineOf = (client) => machines.find((it) => String(it.client) === client);

  const failure = failures.find(({ line }) => line)?.line;
  const deaths = [...server.subjects.values()].flatMap(({ deaths }) => deaths.slice(0, 1)).sort(compare);
  const notable = failure ?? deaths.at(0) ?? server.flows.find(({ kind }) => kind === "damage");
  const given = timeOf(isInSteps ? "step" : "at");
  const time = given ?? notable?.time ?? (isInSteps ? whole.to : whole.from);
  const [client, index] = asked.get("line")?.split(".") ?? [];
  const linked = machineOf(client)?.log[Number(index)];
  const line = given === undefined ? failure : linked?.time === time ? linked : undefined;

  const [who, on] = [asked.get("who"), asked.get("on") ?? String(line?.machine.client ?? 0)];
  const named = who ? (byName.get(who.toLowerCase())?.[Number(asked.get("nth")) - 1] ?? bearerOf(who, time)) : undefined;
  if (who && !named) problems.push(`nobody on this page is called "${who}"`);
  if (on !== "all" && !machineOf(on)) problems.push(`this page has no client ${on}`);
  const [from, to] = [timeOf("from") ?? whole.from, timeOf("to") ?? whole.to];
  if (from >= to) problems.push('"from" must come before "to"');

  byId("link-problems").replaceChildren(...problems.map((problem) => element("div", "", [`In the link, ${problem}.`])));
  update({
    ...(from < to ? stretch(from, to) : whole),
    time,
    line,
    selected: [named, notable?.subject, cast[0]].find((member) => member && cast.includes(member)),
    machine: machineOf(on) ?? server,
    isSideBySide: on === "all" && machines.length > 1,
    castFilter: asked.get("filter") ?? "",
    logFilter: asked.get("find") ?? "",
    isSelectedOnly: asked.has("only"),
    hidden: new Set(asked.get("hide")?.split(" ").filter(Boolean) ?? HIDDEN_AT_FIRST),
  });
}

// Browsers refuse to change the address many times a second.
let addressTimer = 0;
function keepAddress() {
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", `#${address()}`), 150);
}

