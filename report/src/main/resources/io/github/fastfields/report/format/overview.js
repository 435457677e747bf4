// The verdict, the jars, and the lists above the table.

function jarName(jar, outcome) {
  const hasRows = jar.inTheWay > 0 || jar.standing !== "no-unsafe" || siteCount(jar) > 0;
  const name = hasRows
    ? button("link", jar.name, () => showRowsOf(jar, outcome))
    : element("span", "", jar.name);
  name.title = jar.origin;
  return name;
}

function showVerdict() {
  byId("verdict").className = report.standing;
  for (const id of ["source", "totals", "next", "caveat"]) {
    byId(id).textContent = report[id] ?? "";
  }
  const [, answer, permit] = report.headline.match(/^(.*?)('?permit=\S{2,})?$/s);
  byId("headline").append(answer, permit ? element("code", "word", permit) : "");
  byId("ways").append(...report.ways.map(way => element("li", "", way)));
  const inTheWay = report.jars.filter(jar => jar.inTheWay > 0);
  byId("actions-title").textContent = report.run ? "In the way of strict=true:" : "In the way without the agent:";
  byId("actions-title").hidden = inTheWay.length === 0;
  byId("actions").append(...inTheWay.map(jar =>
    element("li", "", jarName(jar, report.statuses[0]), element("span", "", ...unbroken(jar.action)))));
  byId("command").append(...unbroken(report.command));
}

function flagsOf(jar) {
  const line = flag => element("small", "", element("code", "flag", flag));
  const opens = jar.flags.filter(flag => flag.startsWith("--add-opens"));
  return [
    ...jar.flags.filter(flag => !opens.includes(flag)).map(line),
    opens.length && element("details", "opens",
      element("summary", "", `${count(opens.length, "--add-opens flag")}, without the agent`),
      ...opens.map(line)),
  ];
}

function jarRow(jar, largest) {
  const counts = Object.entries(jar.counts).filter(([, value]) => value > 0);
  const bar = element("div", "bar", ...counts.map(([outcome, value]) => {
    const part = element("span", outcome);
    part.style.width = `${100 * value / largest}%`;
    return part;
  }));
  const figures = [...counts, ["in the way", jar.inTheWay]].filter(([, value]) => value > 0)
    .map(([label, value]) => `${number(value)} ${label}`).join(" \u00b7 ");
  return element("li", "jar",
    element("div", "", jarName(jar, ""), jar.coordinates && element("small", "", jar.coordinates)),
    element("div", "", counts.length && bar, element("small", "", figures || "no sites"),
      ...flagsOf(jar),
      jar.action && element("small", "", ...unbroken(jar.action), jar.actionSource && ` Source: ${jar.actionSource}`)),
    element("span", `badge ${jar.standing}`, jar.label));
}

function showJars(section, jars) {
  const largest = report.jars.reduce((most, jar) => Math.max(most, siteCount(jar)), 1);
  const users = jars.filter(jar => jar.standing !== "no-unsafe").length;
  const first = Math.min(Math.max(users, 3), 10);
  byId(section).querySelector(".panel").append(
    growingList(jars, jars.length <= first + 2 ? first + 2 : first, jar => jarRow(jar, largest)));
  byId(section).hidden = jars.length === 0;
}

/** Adds a fold to a section. Each item is a line of code and the notes below it. */
function addFold(section, tone, label, title, lead, items) {
  if (items.length === 0) return;
  const render = ([code, ...notes]) => element("li", "", element("code", "", code),
    ...notes.filter(Boolean).map(note => element("small", "", note)));
  byId(section).hidden = false;
  byId(section).querySelector(".panel").append(element("details", "",
    element("summary", "", element("span", `badge ${tone}`, (label && `${label}: `) + number(items.length)), title),
    lead && element("p", "", lead),
    growingList(items, 5, render)));
}

function describe(className, method, line, operation) {
  return className + (method && `.${method}`) + (line > 0 ? ` (line ${line})` : "")
    + (operation && `: ${operation}`);
}

function showFindings() {
  const groups = new Map();
  for (const row of report.statuses.flatMap(status => rows.filter(row => row.status === status))) {
    const key = `${row.status}\n${row.reason}\n${row.remedy}`;
    if (!groups.has(key)) groups.set(key, { first: row, items: [] });
    groups.get(key).items.push(
      [describe(row.className, row.method, row.line, row.operation), row.jar, row.reached, row.permit]);
  }
  for (const { first, items } of groups.values()) {
    const lead = first.permit ? "Remedy: the permit= below, or a change in the library. " : "Remedy: ";
    addFold("findings", toneOf(first.status), first.status, first.reason, lead + first.remedy, items);
  }
  if (groups.size <= 2) {
    for (const fold of byId("findings").querySelectorAll("details")) fold.open = true;
  }
}

function showEvents() {
  const { lastResorts = [], unwatched = [] } = report.run ?? {};
  const fate = use => use.refused ? ", refused" : use.permitted ? ", permitted" : "";
  addFold("events", "undecided", "", "Uses of the last resort", "", lastResorts.map(use => [
    describe(use.class, use.method, use.line, use.operation),
    `${count(use.count, "call")} on ${use.subject}${fate(use)}`
      + (use.calledFrom ? `, such as from ${use.calledFrom}` : ""),
    use.text]));
  addFold("events", "undecided", "", "Methods that the safety net stopped watching",
    "They were called so often that later callers went unnoted.", unwatched.map(name => [name]));
  addFold("events", "undecided", "", "Classes and files that failed and are unchanged", "",
    report.failures.map(failure =>
      [failure.class, nameOf(failure.origin), `${failure.cause} ${failure.remedy}`]));
}

showVerdict();
showJars("jars", report.jars.filter(jar => jar.isFile));
showJars("loaders", report.jars.filter(jar => !jar.isFile && jar.standing !== "no-unsafe"));
showFindings();
showEvents();
byId("fallback").remove();
document.querySelector("main").hidden = false;
