// The verdict, the jars, and the lists above the table of sites.

const byId = id => document.getElementById(id);
const report = JSON.parse(byId("data").textContent);
const jarByOrigin = new Map(report.jars.map(jar => [jar.origin, jar]));
const number = value => value.toLocaleString("en");
const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
const siteCount = jar => Object.values(jar.counts).reduce((sum, value) => sum + value);

/** Strings become text nodes, which is what keeps names from being markup. */
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children.filter(Boolean));
  return node;
}

function button(className, label, action) {
  const node = element("button", className, label);
  node.type = "button";
  node.addEventListener("click", action);
  return node;
}

/** A list that starts with its first items and grows on request. */
function growingList(items, first, render) {
  const list = element("ul");
  const more = button("link more", "", () => {
    const added = list.children.length;
    grow(200);
    list.children[added].tabIndex = -1;
    list.children[added].focus();
  });
  function grow(step) {
    const shown = list.children.length;
    list.append(...items.slice(shown, shown + step).map(render));
    const left = items.length - list.children.length;
    more.textContent = `Show ${number(Math.min(left, 200))} more`;
    more.hidden = left === 0;
  }
  grow(first);
  return element("div", "", list, more);
}

function showVerdict() {
  byId("verdict").className = report.verdict;
  for (const id of ["source", "headline", "totals", "next", "caveat"]) {
    byId(id).textContent = report[id] ?? "";
  }
  // A span for each word, or a line would break at a flag's hyphens.
  byId("command").append(...report.command.split(/(?<= )/).map(word => element("span", "", word)));
}

function jarRow(jar, largest) {
  const counts = Object.entries(jar.counts).filter(([, value]) => value > 0);
  const bar = element("div", "bar", ...counts.map(([outcome, value]) => {
    const part = element("span", outcome);
    part.style.width = `${100 * value / largest}%`;
    return part;
  }));
  const name = counts.length
    ? button("link", jar.name, () => showSitesOf(jar))
    : element("span", "", jar.name);
  name.title = jar.origin;
  const figures = [...counts, ["in the way", jar.findings]].filter(([, value]) => value > 0)
    .map(([label, value]) => `${number(value)} ${label}`).join(" \u00b7 ");
  return element("li", "jar",
    element("div", "", name, jar.coordinates && element("small", "", jar.coordinates)),
    element("div", "", counts.length && bar, element("small", "", figures || "no sites"),
      ...jar.flags.map(flag => element("small", "", element("code", "flag", flag),
        flag.startsWith("--add-opens") && " without the agent"))),
    element("span", `badge ${jar.verdict}`, jar.label));
}

function showJars() {
  const largest = report.jars.reduce((most, jar) => Math.max(most, siteCount(jar)), 1);
  const users = report.jars.filter(jar => jar.verdict !== "no-unsafe").length;
  const first = Math.min(Math.max(users, 3), 10);
  byId("jar-list").append(
    growingList(report.jars, report.jars.length <= first + 2 ? first + 2 : first, jar => jarRow(jar, largest)));
  byId("jars").hidden = report.jars.length === 0;
}

/** Adds a fold to a section. Each item is a line of code and the notes below it. */
function addFold(section, tone, title, lead, items) {
  if (items.length === 0) return;
  const render = ([code, ...notes]) =>
    element("li", "", element("code", "", code), ...notes.map(note => element("small", "", note)));
  byId(section).hidden = false;
  byId(section).querySelector(".panel").append(element("details", "",
    element("summary", "", element("span", `badge ${tone}`, number(items.length)), title),
    lead && element("p", "", lead),
    growingList(items, 5, render)));
}

const nameOf = origin => jarByOrigin.get(origin)?.name ?? origin;

function showFindings() {
  const groups = new Map();
  for (const { reason, remedy, place, origin } of report.findings) {
    const key = `${reason}\n${remedy}`;
    if (!groups.has(key)) groups.set(key, { reason, remedy, items: [] });
    groups.get(key).items.push([place, nameOf(origin)]);
  }
  for (const { reason, remedy, items } of groups.values()) {
    addFold("findings", "blocked", reason, `Remedy: ${remedy}`, items);
  }
  if (groups.size <= 2) {
    for (const fold of byId("findings").querySelectorAll("details")) fold.open = true;
  }
}

function showEvents() {
  const { lastResorts = [], netCalls = [], unwatched = [] } = report.run ?? {};
  const place = use =>
    `${use.class}.${use.method}${use.line > 0 ? ` (line ${use.line})` : ""}: ${use.operation}`;
  addFold("events", "unknown", "Uses of the last resort", "", lastResorts.map(use => [
    place(use),
    `${count(use.count, "call")} on ${use.subject}${use.refused ? ", refused by the JDK" : ""}`,
    `${use.text} ${use.remedy}`]));
  addFold("events", "unknown", "Callers through the safety net",
    unwatched.length && `No longer watched, being called so often: ${unwatched.join(", ")}`,
    netCalls.map(call => [place(call), `${count(call.count, "call")} from ${nameOf(call.origin)}`]));
  addFold("events", "unknown", "Classes that failed and are unchanged", "",
    report.failures.map(failure =>
      [failure.class, nameOf(failure.origin), `${failure.cause} ${failure.remedy}`]));
}

showVerdict();
showJars();
showFindings();
showEvents();
byId("fallback").remove();
document.querySelector("main").hidden = false;
