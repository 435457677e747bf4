// The rows of the table: every site, and every finding that is at no site. Searching them.

const COLUMNS = ["origin", "className", "method", "sourceFile", "line", "rule", "outcome", "operation",
  "field", "before", "after", "reason", "remedy", "met", "overflowed", "status", "reached", "permit"];
const OTHER_RULES = "other rules";

const rows = [...report.sites, ...report.others].map(positions => {
  const row = { positions };
  COLUMNS.forEach((column, i) => row[column] = report.strings[positions[i]]);
  row.jar = nameOf(row.origin);
  // As in the totals, direct, linked and kept count only the sites of the unsafe rule.
  row.group = row.rule && row.rule !== "unsafe" ? OTHER_RULES : row.outcome;
  return row;
});

/** A frame such as "at app//a.B.c(B.java:4) ~[b.jar:1.0]". The name follows the last slash. */
const FRAME = /([^\s/(]+)\.([^\s/(.]+) ?\((?:[^()]*:(\d+)|[^()]*\.\w+|Unknown Source|Native Method)\)/g;

function framesIn(query) {
  return [...query.matchAll(FRAME)].map(([, className, method, line]) =>
    ({ className, method, line, isPartial: !rows.some(row => row.className === className) }));
}

/** Made on the first search. */
function searchText(row) {
  return row.text ??= [
    `${row.className}.${row.method}(${row.sourceFile}:${row.line})`,
    row.jar,
    jarByOrigin.get(row.origin).coordinates,
    ...row.positions.slice(COLUMNS.indexOf("rule")).map(position => report.strings[position]),
  ].join(" ").toLowerCase();
}

/** The rows of the pasted frames' methods, their exact lines first; or those with every word. */
function search(candidates, query) {
  const frames = framesIn(query);
  if (frames.length > 0) {
    const isIn = (row, frame) => (!row.method || row.method === frame.method)
      && (row.className === frame.className || frame.isPartial && row.className.endsWith(`.${frame.className}`));
    const isExact = row => frames.some(frame => isIn(row, frame) && row.line === frame.line);
    return candidates.filter(row => frames.some(frame => isIn(row, frame)))
      .sort((a, b) => isExact(b) - isExact(a));
  }
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  return candidates.filter(row => words.every(word => searchText(row).includes(word)));
}

const toneOf = status => status === report.statuses[0] ? "in-the-way"
  : status === report.statuses[1] ? "undecided" : "no-unsafe";
