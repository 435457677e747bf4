// The table of sites. Only one page of rows is ever in the document.

const COLUMNS = ["origin", "className", "method", "sourceFile", "line", "rule", "outcome", "field",
  "before", "after", "reason", "remedy", "met", "overflowed", "blocked"];
const PAGE_SIZE = 100;

const sites = report.sites.map(row => {
  const site = { row };
  COLUMNS.forEach((column, i) => site[column] = report.strings[row[i]]);
  site.jar = jarByOrigin.get(site.origin).name;
  return site;
});
let sorted = sites;
let matching = sites;
let page = 0;

/** Made on the first search. It holds the place as a stack trace prints it, so one can be pasted. */
function searchText(site) {
  return site.text ??= [
    `${site.className}.${site.method}(${site.sourceFile}:${site.line})`,
    site.jar,
    jarByOrigin.get(site.origin).coordinates,
    ...site.row.slice(COLUMNS.indexOf("rule")).map(position => report.strings[position]),
  ].join(" ").toLowerCase();
}

function applyFilters() {
  const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const [origin, rule, outcome] = ["jar", "rule", "outcome"].map(id => byId(id).value);
  matching = sorted.filter(site =>
    (!origin || site.origin === origin)
    && (!rule || site.rule === rule)
    && (!outcome || site.outcome === outcome || site.blocked === outcome || site.overflowed === outcome)
    && words.every(word => searchText(site).includes(word)));
  showPage(0);
}

function sortBy(heading) {
  const column = heading.querySelector("button").dataset.sort;
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of heading.parentNode.children) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const keyed = sites.map(site => ({ site, key: site[column].toLowerCase() }));
  keyed.sort((a, b) => a.key === b.key ? 0 : a.key < b.key ? -sign : sign);
  sorted = keyed.map(entry => entry.site);
  applyFilters();
}

/** Lets a long name break before a dot or a dollar sign, and not inside a word. */
function breakable(name) {
  return name.split(/(?=[.$])/).flatMap(part => [part, element("wbr")]);
}

function siteRow(site) {
  const dot = site.className.lastIndexOf(".");
  const source = site.sourceFile
    ? site.sourceFile + (site.line && `:${site.line}`)
    : site.line && `line ${site.line}`;
  const details = element("dl");
  for (const name of ["before", "after", "field", "met", "reason", "remedy"]) {
    if (!site[name]) continue;
    const isProse = name === "reason" || name === "remedy";
    details.append(element("dt", "", name),
      element("dd", "", isProse ? site[name] : element("code", "", site[name])));
  }
  return element("tr", "",
    element("td", "",
      element("div", "", ...breakable(`${site.className.slice(dot + 1)}.${site.method}`)),
      element("small", "", site.className.slice(0, Math.max(dot, 0))),
      element("small", "", source)),
    element("td", "", site.jar),
    element("td", "", site.rule),
    element("td", "",
      element("div", "", element("i", site.outcome), site.outcome),
      site.blocked && element("span", "badge blocked", site.blocked),
      site.overflowed && element("span", "badge overflowed", site.overflowed)),
    element("td", "", details));
}

function showPage(wanted) {
  const pages = Math.max(Math.ceil(matching.length / PAGE_SIZE), 1);
  page = Math.min(Math.max(wanted, 0), pages - 1);
  byId("rows").replaceChildren(
    ...matching.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE).map(siteRow));
  const part = matching.length < sites.length ? `${number(matching.length)} of ` : "";
  byId("count").textContent = part + count(sites.length, "site");
  byId("empty").hidden = matching.length > 0;
  byId("pages").hidden = pages === 1;
  byId("page").textContent = `Page ${number(page + 1)} of ${number(pages)}`;
  // A button that was disabled outright would drop the keyboard's focus.
  byId("previous").setAttribute("aria-disabled", page === 0);
  byId("following").setAttribute("aria-disabled", page === pages - 1);
}

function turnPage(step) {
  const before = page;
  showPage(page + step);
  if (page !== before) byId("sites").scrollIntoView();
}

function clearFilters() {
  for (const id of ["search", "jar", "rule", "outcome"]) byId(id).value = "";
}

function showSitesOf(jar) {
  clearFilters();
  byId("jar").value = jar.origin;
  applyFilters();
  byId("sites").scrollIntoView();
  byId("search").focus();
}

function fillFilters() {
  const valuesOf = column => [...new Set(sites.map(site => site[column]))].filter(Boolean).sort();
  const jars = report.jars.filter(siteCount).sort((a, b) => a.name.localeCompare(b.name));
  for (const jar of jars) byId("jar").add(new Option(jar.name, jar.origin));
  for (const rule of valuesOf("rule")) byId("rule").add(new Option(rule));
  for (const outcome of ["outcome", "blocked", "overflowed"].flatMap(valuesOf)) {
    byId("outcome").add(new Option(outcome));
  }
}

byId("filters").addEventListener("input", applyFilters);
byId("filters").addEventListener("change", event => event.target.id === "search" || applyFilters());
byId("filters").addEventListener("submit", event => event.preventDefault());
byId("filters").addEventListener("reset", () => {
  clearFilters();
  applyFilters();
});
for (const heading of document.querySelectorAll("th")) {
  heading.addEventListener("click", () => sortBy(heading));
}
byId("previous").addEventListener("click", () => turnPage(-1));
byId("following").addEventListener("click", () => turnPage(1));
document.addEventListener("keydown", event => {
  if (event.key === "/" && event.target !== byId("search") && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    byId("search").focus();
  }
});

fillFilters();
showPage(0);
byId("sites").hidden = sites.length === 0;
