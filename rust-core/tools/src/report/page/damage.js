// Damage by source and by means, for the stretch of time that is in view.

const MAX_SOURCES = 100;

function drawDamage() {
  const sources = new Map();
  for (const { hits } of characters) {
    for (const [time, source, means, amount] of hits) {
      if (time < state.from || time > state.to) continue;
      if (!sources.has(source)) sources.set(source, { total: 0, parts: new Map() });
      const sums = sources.get(source);
      sums.total += amount;
      sums.parts.set(means, (sums.parts.get(means) ?? 0) + amount);
    }
  }
  const ranked = [...sources].sort(([, a], [, b]) => b.total - a.total);
  const row = (className, name, amount, colour) => barRow(className, name, amount / ranked[0][1].total, colour, formatNumber(amount));
  const rows = ranked.slice(0, MAX_SOURCES).flatMap(([source, { total, parts }]) => [
    row("source", characters[source]?.name ?? "no character", total, theme.harm),
    ...[...parts].sort(([, a], [, b]) => b - a).map(([means, amount]) => row("means", words[means], amount, `${theme.harm}80`)),
  ]);
  if (ranked.length > MAX_SOURCES) rows.push(element("p", "faint", `And ${counted(ranked.length - MAX_SOURCES, "lesser source")}.`));
  if (ranked.length === 0) rows.push(element("p", "faint", "No damage in this stretch."));
  byId("damage-rows").replaceChildren(...rows);
  byId("damage-range").textContent = `${formatTime(state.from)} to ${formatTime(state.to)}`;
}

