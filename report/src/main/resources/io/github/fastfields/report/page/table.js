// The table. Only one page of rows is ever in the document, and the address says which.

const PAGE_SIZE = 100;
const PRINTED_ROWS = 2000;
const FILTERS = ["search", "jar", "rule", "outcome"];
const headings = [...document.querySelectorAll("th")];
const columnOf = heading => heading.querySelector("button").dataset.sort;

/** The filters, "sort" (a column, after a minus if descending), "page", and "link" after a jar's. */
let view;
let pages = 1;
let isTyping = false;

/** Each change is a step for Back, except that a search is one step and not one per letter. */
function change(values, typing = false) {
  view.delete("page");
  for (const [name, value] of Object.entries(values)) {
    if (value) view.set(name, value); else view.delete(name);
  }
  if (`${view}` !== location.hash.slice(1)) {
    history[typing && isTyping ? "replaceState" : "pushState"](null, "", `#${view}`);
  }
  isTyping = typing;
  render();
  // Fewer rows make the page shorter, which scrolls it.
  if (byId("sites").contains(document.activeElement)) document.activeElement.scrollIntoView({ block: "nearest" });
}

function followAddress() {
  view = new URLSearchParams(location.hash.slice(1));
  isTyping = false;
  render();
}

function sorted(found) {
  const sort = view.get("sort") ?? "";
  const sign = sort.startsWith("-") ? -1 : 1;
  const heading = headings.find(each => columnOf(each) === sort.replace("-", ""));
  for (const other of headings) other.removeAttribute("aria-sort");
  if (!heading) return found;
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const column = columnOf(heading);
  return found.map(row => ({ row, key: (row[column] || row.state).toLowerCase() }))
    .sort((a, b) => a.key === b.key ? 0 : a.key < b.key ? -sign : sign)
    .map(entry => entry.row);
}

function render(pageSize = PAGE_SIZE) {
  const [query, origin, rule, outcome] = FILTERS.map(id => {
    const value = view.get(id) ?? "";
    if (byId(id).value !== value) byId(id).value = value;
    // A choice that this report does not have selects nothing, and so filters nothing.
    if (byId(id).selectedIndex < 0) byId(id).value = "";
    return byId(id).value;
  });
  const found = search(query);
  const matching = found.filter(row =>
    (!origin || row.origin === origin)
    && (!rule || row.rule === rule)
    && (!outcome || [row.group, row.state].includes(outcome)));
  byId("unfilter").hidden = !query || matching.length === found.length;
  byId("unfilter").textContent = `Show ${number(found.length - matching.length)} more that the filters hide`;
  showPage(sorted(matching), pageSize);
}

const currentPage = () => Math.min(Math.max(parseInt(view.get("page")) || 1, 1), pages);

function showPage(matching, size) {
  pages = Math.max(Math.ceil(matching.length / size), 1);
  const page = size === PAGE_SIZE ? currentPage() : 1;
  byId("rows").replaceChildren(...matching.slice((page - 1) * size, page * size).map(tableRow));
  const sites = matching.filter(row => row.rule).length;
  const part = (shown, all, noun) => (shown < all ? `${number(shown)} of ` : "") + count(all, noun);
  byId("count").textContent = [
    report.sites.length && part(sites, report.sites.length, "site"),
    report.others.length && part(matching.length - sites, report.others.length, "other finding"),
  ].filter(Boolean).join(", ");
  byId("empty").hidden = matching.length > 0;
  byId("pages").hidden = pages === 1;
  byId("page").textContent = `Page ${number(page)} of ${number(pages)}`;
  // A button that was disabled outright would drop the keyboard's focus.
  byId("previous").setAttribute("aria-disabled", page === 1);
  byId("following").setAttribute("aria-disabled", page === pages);
}

/** Lets a long name break before a dot or a dollar sign, and not inside a word. */
function breakable(name) {
  return name.split(/(?=[.$])/).flatMap(part => [part, element("wbr")]);
}

function tableRow(row) {
  const dot = row.className.includes("/") || /\.(zip|aar|jmod|[jwe]ar|class)$/.test(row.className)
    ? -1 : row.className.lastIndexOf(".");
  const source = row.sourceFile
    ? row.sourceFile + (row.line && `:${row.line}`)
    : row.line && `line ${row.line}`;
  const details = element("dl");
  const values = { ...row, uses: !row.before && row.operation };
  for (const name of ["uses", "before", "after", "field", "met", "reached", "reason", "remedy", "permit"]) {
    if (!values[name]) continue;
    const isProse = ["reached", "reason", "remedy"].includes(name);
    details.append(element("dt", "", name),
      element("dd", "", isProse ? values[name]
        : name === "permit" ? pasteable(row.permit, row.permit) : element("code", "", values[name])));
  }
  return element("tr", "",
    element("td", "",
      element("div", "", ...breakable(row.className.slice(dot + 1) + (row.method && `.${row.method}`))),
      element("small", "", row.className.slice(0, Math.max(dot, 0))),
      element("small", "", source)),
    element("td", "", row.jar, pathOf(jarByOrigin.get(row.origin))),
    element("td", "", row.rule),
    element("td", "",
      row.outcome && element("div", "", element("i", row.group === OTHER_RULES ? "other" : row.outcome), row.outcome),
      row.state && element("span", `badge ${toneOf(row.state)}`, row.state)),
    element("td", "", details));
}

/** The focus goes with the view, or the keyboard would be left below the new page's last row. */
function goToTable(focused) {
  byId("sites").scrollIntoView();
  byId(focused).focus();
}

function turnPage(step) {
  const wanted = currentPage() + step;
  if (wanted < 1 || wanted > pages) return;
  change({ page: wanted > 1 && wanted });
  goToTable("sites-title");
}

const NO_FILTERS = Object.fromEntries([...FILTERS, "link"].map(id => [id, ""]));

function showRowsOf(jar, outcome) {
  change({ ...NO_FILTERS, jar: jar.origin, outcome, link: 1 });
  goToTable("search");
}

function fillFilters() {
  const valuesOf = column => [...new Set(rows.map(row => row[column]))].filter(Boolean).sort();
  const jars = valuesOf("origin").map(origin => jarByOrigin.get(origin))
    .sort((a, b) => a.name.localeCompare(b.name));
  const loaders = element("optgroup");
  loaders.label = "Classes from no jar";
  for (const jar of jars) (jar.isFile ? byId("jar") : loaders).append(new Option(jar.name, jar.origin));
  if (loaders.children.length > 0) byId("jar").append(loaders);
  for (const rule of valuesOf("rule")) byId("rule").add(new Option(rule));
  for (const outcome of ["group", "state"].flatMap(valuesOf)) {
    byId("outcome").add(new Option(outcome));
  }
}

// The filters that a jar's link set were never chosen, so they must not hide what is searched for.
byId("search").addEventListener("input",
  () => change({ ...(view.has("link") && NO_FILTERS), search: byId("search").value }, true));
for (const id of FILTERS.slice(1)) {
  byId(id).addEventListener("change", () => change({ [id]: byId(id).value, link: "" }));
}
byId("unfilter").addEventListener("click", () => {
  change({ ...NO_FILTERS, search: byId("search").value });
  goToTable("search");
});
byId("filters").addEventListener("submit", event => event.preventDefault());
byId("filters").addEventListener("reset", () => change(NO_FILTERS));
for (const heading of headings) {
  const column = columnOf(heading);
  heading.addEventListener("click", () => change({ sort: view.get("sort") === column ? `-${column}` : column }));
}
byId("previous").addEventListener("click", () => turnPage(-1));
byId("following").addEventListener("click", () => turnPage(1));
// As a link, it would replace the filters in the address.
document.querySelector(".skip").addEventListener("click", event => {
  event.preventDefault();
  goToTable("search");
});
document.addEventListener("keydown", event => {
  if (event.key === "/" && event.target !== byId("search") && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    byId("search").focus();
  }
});
addEventListener("popstate", followAddress);
addEventListener("beforeprint", () => render(PRINTED_ROWS));
addEventListener("afterprint", () => render());

fillFilters();
followAddress();
byId("sites").hidden = rows.length === 0;
if (location.hash.length > 1) byId("sites").scrollIntoView();
