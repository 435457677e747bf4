// The rows of the table: every site, and every finding that is at no site. Searching them.

const COLUMNS = ["origin", "className", "method", "sourceFile", "line", "rule", "outcome", "operation",
  "field", "before", "after", "reason", "remedy", "met", "state", "reached", "permit"];
const OTHER_RULES = "other rules";

const rows = [...report.sites, ...report.others].map(positions => {
  const row = { positions };
  COLUMNS.forEach((column, i) => row[column] = report.strings[positions[i]]);
  row.jar = nameOf(row.origin);
  // As in the totals, rewritten and kept count only the sites of the unsafe rule.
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
    jarByOrigin.get(row.origin).path,
    ...row.positions.slice(COLUMNS.indexOf("rule")).map(position => report.strings[position]),
  ].join(" ").toLowerCase();
}

/** The rows of the pasted frames' methods, their exact lines first. */
function inFrames(frames) {
  const isIn = (row, frame) => (!row.method || row.method === frame.method)
    && (row.className === frame.className || frame.isPartial && row.className.endsWith(`.${frame.className}`));
  const isExact = row => frames.some(frame => isIn(row, frame) && row.line === frame.line);
  return rows.filter(row => frames.some(frame => isIn(row, frame))).sort((a, b) => isExact(b) - isExact(a));
}

/**
 * The rows that the JDK's warning or one of our exceptions is about. Each thing that it names narrows
 * them down, unless that would leave none: the JDK may name a class that calls Unsafe by reflection.
 */
function inMessage(message) {
  const names = new Set(message.match(/[\p{L}\p{N}_$.]*[\p{L}\p{N}_$]/gu));
  const operation = message.match(/Unsafe(?:::|\.)(\w+)/)?.[1];
  const line = message.match(/\(line (\d+)\)/)?.[1];
  const files = new Set(message.split(/[\s/\\()!]+/));
  const inMethod = row => names.has(`${row.className}.${row.method}`);
  const calls = row => row.operation.split(", ").includes(operation);
  const namesCaller = /called by|maintainers| in \S+\.\S/.test(message);
  const first = [row => inMethod(row) || names.has(row.className), row => files.has(row.jar.split("/").pop()),
    row => !namesCaller && calls(row)].map(test => rows.filter(test)).find(found => found.length > 0) ?? [];
  return [inMethod, row => files.has(row.jar.split("/").pop()), calls, row => row.line === line]
    .reduce((found, test) => found.some(test) ? found.filter(test) : found, first);
}

/** The rows that a pasted message or stack trace is about, or else those with every word. */
function search(query) {
  const isMessage = /Unsafe::\w|Unsafe\.\w+ on |maintainers of /.test(query);
  const frames = framesIn(query);
  if (isMessage || frames.length > 0) {
    const found = isMessage ? inMessage(query) : [];
    return found.length > 0 ? found : inFrames(frames);
  }
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  return rows.filter(row => words.every(word => searchText(row).includes(word)));
}
