// The report's data, and the helpers that build the page from it.

const byId = id => document.getElementById(id);
const report = JSON.parse(byId("data").textContent);
const jarByOrigin = new Map(report.jars.map(jar => [jar.origin, jar]));
const number = value => value.toLocaleString("en");
const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
const nameOf = origin => jarByOrigin.get(origin)?.name ?? origin;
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

/** A span for each word, or a line would break at a flag's hyphens. */
function unbroken(text) {
  return text.split(" ").flatMap((word, i) => [i > 0 ? " " : "", element("span", "word", word)]);
}

/** Text for a terminal, with a button that copies it. */
function pasteable(text, what, copied = text) {
  const code = element("code", "", ...unbroken(text));
  const copy = button("copy", "Copy", async () => {
    try {
      await navigator.clipboard.writeText(copied);
      copy.textContent = "Copied";
    } catch {
      // A page that is served over plain HTTP has no clipboard.
      getSelection().selectAllChildren(code);
      copy.textContent = "Selected";
    }
  });
  copy.title = `Copy ${what}`;
  copy.setAttribute("aria-live", "polite");
  copy.addEventListener("blur", () => copy.textContent = "Copy");
  return element("span", "copyable", code, copy);
}

/** A sentence in which each JVM flag and permit can be copied. */
function sentence(text) {
  const option = /((?<=^|\s)(?:'permit=\S+'|"permit=\S+"|permit=\S*[^\s.]|(?:-D|--enable-|--add-)\S*=\S*[^\s.,;]))/;
  return text.split(option).map((part, i) => i % 2 ? pasteable(part, part) : part);
}

const toneOf = state => state.replaceAll(" ", "-");

const growingLists = [];

/** A list that starts with its first items, and grows and shrinks again on request. */
function growingList(items, first, render) {
  const STEP = 200;
  const list = element("ul");
  const more = button("link more", "", () => {
    const added = list.children.length;
    show(added + STEP);
    list.children[added].tabIndex = -1;
    list.children[added].focus();
  });
  const fewer = button("link more fewer", "Show fewer", () => {
    show(first);
    more.focus();
  });
  function show(length) {
    while (list.children.length > length) list.lastChild.remove();
    list.append(...items.slice(list.children.length, length).map(render));
    const left = items.length - list.children.length;
    more.textContent = `Show ${number(Math.min(left, STEP))} more`;
    more.hidden = left === 0;
    fewer.hidden = list.children.length <= first;
  }
  show(first);
  growingLists.push({ list, show });
  return element("div", "", list, more, fewer);
}

// Paper cannot be unfolded. The lists grow first, since their new items have folds too.
addEventListener("beforeprint", () => {
  const lengths = growingLists.map(({ list }) => list.children.length);
  for (const { show } of growingLists) show(Infinity);
  const closed = [...document.querySelectorAll("details:not([open])")];
  for (const fold of closed) fold.open = true;
  addEventListener("afterprint", () => {
    for (const fold of closed) fold.open = false;
    growingLists.forEach(({ show }, i) => show(lengths[i]));
  }, { once: true });
});
