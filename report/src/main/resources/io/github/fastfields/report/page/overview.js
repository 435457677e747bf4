// The conclusion, the jars, and the lists above the table.

function jarName(jar, outcome) {
  const name = jar.usesUnsafe || siteCount(jar) > 0
    ? button("link", jar.name, () => showRowsOf(jar, outcome))
    : element("span", "", jar.name);
  name.title = jar.origin;
  return name;
}

const pathOf = jar => jar.path && element("small", "", `comes by ${jar.path}`);

function showConclusion() {
  const { headline, notes, next, command, caveat } = report.conclusion;
  byId("verdict").className = toneOf(report.state);
  const texts = { headline, next, caveat, source: report.source, totals: report.totals, setup: report.setup };
  for (const [id, text] of Object.entries(texts)) byId(id).textContent = text ?? "";
  byId("notes").append(...notes.map(note => element("li", "", ...sentence(note))));
  const toFix = report.jars.filter(jar => jar.state === report.states[0]);
  if (toFix.length > 0) {
    byId("actions").append(element("h2", "", `${count(toFix.length, "jar")} to fix:`), growingList(toFix, 10, jar =>
      element("li", "", element("div", "", jarName(jar, jar.state), pathOf(jar)), element("span", "", ...sentence(jar.action)))));
  }
  // The dots stand for the user's own arguments.
  byId("command").append(pasteable(command, "the command", command.replace(/\.\.\.$/, "")));
  if (report.permit && !notes.some(note => note.includes(report.permit))) {
    byId("permit").append("The permit alone: ", pasteable(report.permit, "the permit"));
  }
  const words = [headline, next, command, caveat, ...notes, ...toFix.map(jar => jar.action)].join(" ");
  byId("key").append(...[...document.querySelectorAll("[data-used]")].filter(term => new RegExp(term.dataset.used).test(words)));
}

function flagsOf(jar) {
  const opens = jar.flags.filter(flag => flag.startsWith("--add-opens"));
  return [
    ...jar.flags.filter(flag => !opens.includes(flag)).map(flag => element("small", "flag", pasteable(flag, flag))),
    opens.length && element("details", "opens",
      element("summary", "", `${count(opens.length, "--add-opens flag")}, without the agent`),
      element("small", "flag", pasteable(opens.join(" "), "these flags"))),
  ];
}

function jarRow(jar, largest) {
  const counts = Object.entries(jar.counts).filter(([, value]) => value > 0);
  const bar = element("div", "bar", ...counts.map(([outcome, value]) => {
    const part = element("span", outcome);
    part.style.width = `${100 * value / largest}%`;
    return part;
  }));
  const figures = counts.map(([label, value]) => `${number(value)} ${label}`).join(" \u00b7 ");
  return element("li", "jar",
    element("div", "", jarName(jar, ""), jar.coordinates && element("small", "", jar.coordinates), pathOf(jar)),
    element("div", "", counts.length && bar, element("small", "", figures || "no sites"),
      ...flagsOf(jar),
      jar.action && element("small", "", ...sentence(jar.action), jar.actionSource && ` Source: ${jar.actionSource}`)),
    element("span", `badge ${toneOf(jar.state)}`, jar.label));
}

function showJars(section, jars) {
  const largest = report.jars.reduce((most, jar) => Math.max(most, siteCount(jar)), 1);
  const first = Math.min(Math.max(jars.filter(jar => jar.usesUnsafe).length, 3), 10);
  byId(section).querySelector(".panel").append(
    growingList(jars, jars.length <= first + 2 ? first + 2 : first, jar => jarRow(jar, largest)));
  byId(section).hidden = jars.length === 0;
}

/** Adds a fold to a section. Each item is a line of code and the notes below it. */
function addFold(section, state, title, lead, items) {
  if (items.length === 0) return;
  const render = ([code, ...notes]) => element("li", "", element("code", "", code),
    ...notes.filter(Boolean).map(note => element("small", "", ...sentence(note))));
  byId(section).hidden = false;
  byId(section).querySelector(".panel").append(element("details", "",
    element("summary", "", element("span", `badge ${toneOf(state)}`, (state && `${state}: `) + number(items.length)), title),
    lead && element("p", "", ...sentence(lead)),
    growingList(items, 5, render)));
}

function showFindings() {
  const groups = new Map();
  for (const row of report.states.flatMap(state => rows.filter(row => row.state === state))) {
    const key = `${row.state}\n${row.reason}\n${row.remedy}`;
    const place = row.className + (row.method && `.${row.method}`) + (row.line && ` (line ${row.line})`)
      + (row.operation && `: ${row.operation}`);
    if (!groups.has(key)) groups.set(key, { first: row, items: [] });
    groups.get(key).items.push([place, row.jar, row.reached, row.permit]);
  }
  for (const { first, items } of groups.values()) {
    const lead = first.permit ? "Remedy: the permit= below, or a change in the library. " : "Remedy: ";
    addFold("findings", first.state, first.reason, lead + first.remedy, items);
  }
  if (groups.size <= 2) {
    for (const fold of byId("findings").querySelectorAll("details")) fold.open = true;
  }
}

function showEvents() {
  addFold("events", "", "Uses of the last resort", "", report.lastResorts);
  addFold("events", "", "Methods whose late callers went unseen",
    "They were called by reflection so often that the agent stopped watching and counting.", report.unwatched.map(name => [name]));
  addFold("events", "", "Names that stand for folded classes",
    "To bound its memory, the agent lists further classes under these.", report.folded.map(name => [name]));
  addFold("events", "", "Classes and files that were not read, or not rewritten in full", "",
    report.failures.map(failure =>
      [failure.className, nameOf(failure.origin), `${failure.cause} ${failure.remedy}`]));
}

showConclusion();
showJars("jars", report.jars.filter(jar => jar.isFile));
showJars("loaders", report.jars.filter(jar => !jar.isFile && jar.usesUnsafe));
showFindings();
showEvents();
byId("fallback").remove();
document.querySelector("main").hidden = false;
