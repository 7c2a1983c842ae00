// The chosen line, and the selected one at the cursor: its state, and the explanations.

// Of the hits of one instant, this many are listed; the log has them all.
const MAX_STORIES = 50;
// No more explanations than this are open at first.
const MAX_OPEN = 6;

/**
 * One line of an explanation, which is indented by two spaces a level.
 * @param {string} line
 */
function storyLine(line) {
  const depth = (line.length - line.trimStart().length) / 2;
  const kind = depth === 0 ? "head" : line.includes("; ignored: ") ? "ignored" : depth > 1 ? "deep" : "";
  const made = element("div", `step ${kind}`, [line.trimStart()]);
  made.style.paddingLeft = `${depth * 14}px`;
  return made;
}

/**
 * A line with its explanation. That of a death begins by saying more than the line does.
 * @param {Line} line
 */
function story({ text, story = [], kind }) {
  const [head, ...rest] = story.map((word) => words[word]);
  const made = element("div", "story", [kind === "life" && head ? head : text, ...rest].map(storyLine));
  made.style.borderColor = KIND_COLOURS[kind];
  return made;
}

/**
 * A summary whose lines become elements only once it is opened.
 * @type {(head: string, lines: string[], isOpen: boolean) => HTMLDetailsElement}
 */
const folded = (head, lines, isOpen) => {
  const details = Object.assign(element("details", "", [element("summary", "", [head])]), { open: isOpen });
  const fill = () => details.childElementCount === 1 && details.append(...lines.map(storyLine));
  if (isOpen) fill();
  else details.addEventListener("toggle", fill);
  return details;
};

/** @type {(name: string, value: HTMLElement) => HTMLElement} */
const pair = (name, value) => element("div", "verdict", [element("span", "", [name]), value]);

class Inspector {
  /** @type {Map<string, boolean>} The attributes that the reader has opened or closed. */
  opened = new Map();

  constructor() {
    views.push(whenChanged(() => [state.time, state.line, state.selected, state.machine, state.isSideBySide], () => this.draw()));
  }

  draw() {
    const { selected, line, machine, isSideBySide } = state;
    const where = line && machines.length > 1 ? `, ${line.machine.name}` : "";
    const event = line ? section(`${line.kind === "failures" ? "Failure" : "Event"} at ${formatTime(line.time)}${where}`, [story(line)]) : [];
    const title = selected ? `${selected.label}${line ? " at this step" : ""}` : "";
    const parts = selected ? (isSideBySide ? machines.map((it) => this.beside(selected, it)) : this.alone(selected, machine)) : [];
    byId("inspector").replaceChildren(...event, element("h3", "", [title]), ...parts);
  }

  /** @type {(member: Member, machine: Machine) => HTMLElement[]} */
  alone(member, machine) {
    const [subject, at] = [machine.subjects.get(member), cursorOn(machine)];
    const past = subject && !state.line ? this.latestHarm(subject, at) : [];
    if (!subject || lifeAt(subject, at) === "gone") return [remark(`${machine.client > 0 ? "This client does not have it" : "It is not there"} at this moment.`), ...past];
    return [
      ...this.summary(subject, at),
      ...past,
      ...section("Abilities", this.abilities(subject, at, state.line?.subject === member ? state.line.verdict : undefined)),
      ...section("Attributes", this.attributes(subject, at)),
    ];
  }

  /**
   * One machine's part of the side-by-side view. What is not as the server has it is marked.
   * @type {(member: Member, machine: Machine) => HTMLElement}
   */
  beside(member, machine) {
    const [subject, at] = [machine.subjects.get(member), cursorOn(machine)];
    const card = element("div", "machine", [element("h2", "", [machine.name])]);
    if (!subject || lifeAt(subject, at) === "gone") {
      card.append(remark("It is not there."));
      return card;
    }
    const [truth, then] = [server.subjects.get(member), cursorOn(server)];
    card.append(...this.summary(subject, at));
    const figures = new Set(truth ? this.resources(truth, then).map((row) => row.textContent) : []);
    for (const row of card.querySelectorAll(".resource")) row.classList.toggle("differs", !figures.has(row.textContent));
    const values = new Map(truth?.attributes.map(([name, track]) => [name, textsAt(track, then)[0]]));
    for (const [name, track] of subject.attributes) {
      const [[value], real] = [textsAt(track, at), values.get(name)];
      if (value && real && value !== real) card.append(element("div", "differs", [`${value}; on the server, ${real}`]));
    }
    return card;
  }

  /** @type {(subject: Subject, at: At) => HTMLElement[]} */
  summary(subject, at) {
    const chips = Object.entries(subject.lanes).flatMap(([lane, spans]) =>
      spansAt(spans, at).map(({ name, remark, prediction }) => {
        const isUnanswered = prediction && at.time < (prediction[1] ?? Infinity);
        const chip = element("span", "", [`${name} ${lane === "effects" ? remark : isUnanswered ? "(predicted)" : ""}`.trim()]);
        chip.style.color = lane === "variants" ? theme.text : LANE_COLOURS[lane];
        return chip;
      }),
    );
    const tags = textsAt(subject.tags, at).map((tag) => element("span", "faint", [tag]));
    const death = lifeAt(subject, at) === "dead" ? [element("span", "dead", ["dead"])] : [];
    return [...this.resources(subject, at), element("div", "chips", [...death, ...chips, ...tags]), ...textsAt(subject.facts, at).map(remark)];
  }

  /** @type {(subject: Subject, at: At) => HTMLElement[]} */
  resources({ resources }, at) {
    return resources.flatMap((curve) => {
      const now = resourceAt(curve, at);
      if (!now) return [];
      return barRow("resource", curve.name, now.value / now.max, colourOf(curve), `${formatNumber(now.value)} / ${formatNumber(now.max)}`);
    });
  }

  /** @type {(subject: Subject, at: At) => HTMLElement[]} */
  latestHarm(subject, at) {
    const [death, hit] = [entryAt(subject.deaths, at), entryAt(subject.hits, at)];
    if (death && lifeAt(subject, at) !== "alive" && !(hit && hit.time > death.time)) return section("What led to its death", [story(death)]);
    if (!hit) return [];
    const together = between(subject.hits, hit.time, hit.time);
    if (together.length === 1) return section(`Latest hit, at ${formatTime(hit.time)}`, [story(hit)]);
    const listed = together.slice(0, MAX_STORIES).map(({ text, story = [] }) => folded(text, story.slice(1).map((word) => words[word]), together.length <= 2));
    const rest = together.length > MAX_STORIES ? [remark(`And ${together.length - MAX_STORIES} more, which are in the log.`)] : [];
    const title = `${formatNumber(sumOf(together))} in ${together.length} hits, at ${formatTime(hit.time)}`;
    return section(title, [element("div", "story", [...listed, ...rest])]);
  }

  /**
   * An ability is judged as if it had a fitting aim, so the refusal of a real attempt stands in for that.
   * @type {(subject: Subject, at: At, refused: Detail["verdict"]) => HTMLElement[]}
   */
  abilities({ abilities }, at, refused) {
    return abilities.flatMap(([name, track]) => {
      const why = entryAt(track, at)?.value;
      const isGranted = why === null || (why !== undefined && words[why] !== "not_granted");
      if (!isGranted) return [];
      if (refused?.[0].some((word) => words[word] === name)) return pair(name, element("span", "refused", [`refused as ${words[refused[1]]}`]));
      return pair(name, why === null ? element("span", "ready", ["can start"]) : element("span", "faint", [words[why]]));
    });
  }

  /**
   * Those with modifiers come first, and are open unless there are many.
   * @type {(subject: Subject, at: At) => HTMLElement[]}
   */
  attributes({ attributes }, at) {
    const known = attributes.flatMap(([name, track]) => {
      const [head, ...rest] = textsAt(track, at);
      return head ? { name, head, rest, isModified: rest.some((line) => line.includes(" from ")) } : [];
    });
    const areFew = known.filter(({ isModified }) => isModified).length <= MAX_OPEN;
    return known
      .sort((a, b) => Number(b.isModified) - Number(a.isModified))
      .map(({ name, head, rest, isModified }) => {
        if (rest.length === 0) return element("div", "", [head]);
        const details = folded(head, rest, this.opened.get(name) ?? (isModified && areFew));
        details.firstChild?.addEventListener("click", () => this.opened.set(name, !details.open));
        return details;
      });
  }
}

