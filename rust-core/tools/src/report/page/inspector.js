// The selected character at the cursor: its state, and the explanations.

const MAX_STORIES = 4;

// One line of an explanation, which is indented by two spaces a level.
function step(line) {
  const depth = (line.length - line.trimStart().length) / 2;
  const kind = depth === 0 ? "head" : line.includes("; ignored: ") ? "ignored" : depth > 1 ? "deep" : "";
  const made = element("div", `step ${kind}`, line.trimStart());
  made.style.paddingLeft = `${depth * 14}px`;
  return made;
}

const story = (lines) => element("div", "story", ...lines.map((word) => step(words[word])));
const section = (title, parts) => (parts.length > 0 ? [element("h3", "", title), ...parts] : []);

class Inspector {
  // The attributes that the reader has opened or closed.
  opened = new Map();

  draw() {
    const { selected: character, time } = state;
    const life = character ? lifeAt(character, time) : "gone";
    const past = character ? this.latestHarm(character, time, life) : [];
    const parts =
      life === "gone"
        ? [element("p", "faint", character ? `${character.name} is not there at this moment.` : "Nobody appears."), ...past]
        : [
            ...this.resources(character, time),
            this.chips(character, time),
            ...past,
            ...section("Abilities", this.abilities(character, time)),
            ...section("Attributes", this.attributes(character, time)),
          ];
    byId("inspector").replaceChildren(...parts);
  }

  resources({ resources }, time) {
    return resources.flatMap((curve) => {
      const now = resourceAt(curve, time);
      if (!now) return [];
      const figure = `${formatNumber(now.value)} / ${formatNumber(now.max)}`;
      return barRow("resource", curve.name, now.value / now.max, resourceColours.get(curve.name), figure);
    });
  }

  chips({ effects, tags }, time) {
    const lasting = effects.filter((span) => span.from <= time && time < span.to);
    return element(
      "div",
      "chips",
      ...lasting.map((span) => element("span", "effect", `${span.name} ${span.remark}`.trim())),
      ...(valueAt(tags, time) ?? []).map((word) => element("span", "faint", words[word])),
    );
  }

  latestHarm({ hits, deaths }, time, life) {
    const death = entryAt(deaths, time);
    const count = countUpTo(hits, time);
    const latest = hits[count - 1]?.[0];
    if (death && life !== "alive" && death[0] >= latest) return section("What led to its death", [story(death[1])]);
    const together = hits.slice(Math.max(count - MAX_STORIES, 0), count).filter(([at]) => at === latest);
    return section("Latest hit", together.map((hit) => story(hit[4])));
  }

  abilities({ abilities }, time) {
    return Object.entries(abilities).flatMap(([name, track]) => {
      const why = valueAt(track, time);
      if (why === undefined || words[why] === "not_granted") return [];
      const verdict = why === null ? element("span", "ready", "can start") : element("span", "faint", words[why]);
      return element("div", "verdict", element("span", "", name), verdict);
    });
  }

  // Those with modifiers come first, and are open.
  attributes({ attributes }, time) {
    const known = Object.entries(attributes).flatMap(([name, track]) => {
      const lines = valueAt(track, time)?.map((word) => words[word]);
      return lines ? { name, lines, isModified: lines.slice(1).some((line) => line.includes(" from ")) } : [];
    });
    return known
      .sort((a, b) => b.isModified - a.isModified)
      .map(({ name, lines: [head, ...rest], isModified }) => {
        const summary = element("summary", "", head);
        const details = element("details", "", summary, ...rest.map(step));
        details.open = this.opened.get(name) ?? isModified;
        summary.addEventListener("click", () => this.opened.set(name, !details.open));
        return details;
      });
  }
}

