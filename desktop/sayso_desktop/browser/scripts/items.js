// Finds a page's repeated items among the boxes that `read` has walked.

const MOST_ITEMS = 300, MOST_LISTS = 4, MOST_CELLS = 24;
const MONEY = /[$£€¥₹]\s?\d|\d\s?(?:[€£$]|(?:USD|EUR|GBP|CHF|kr)\b)|\b(?:USD|EUR|GBP|CHF)\s?\d|^\d+[.,]\d\d$/;

// Siblings are alike when they share a tag and their commonest class.
function kindsAmong(boxes) {
  const counts = new Map();
  for (const { element } of boxes) {
    for (const name of element.classList) counts.set(name, (counts.get(name) || 0) + 1);
  }
  return boxes.map(({ element }) => {
    const shared = [...element.classList].filter((name) => counts.get(name) > boxes.length / 2);
    const landmark = /^[a-z]+$/i.test(element.id) ? element.id : ""; // As #side is unlike #content.
    return `${element.localName}.${shared[0] || landmark}`;
  });
}

// Items with no box of their own follow one another, each after a heading or a line break.
function runsIn(box) {
  for (const tag of ["dt", "h2", "h3", "h4", "hr", "br"]) {
    const starts = box.children.filter((child) => child.element.localName === tag);
    if (starts.length < 2) continue;
    const edges = [...(["hr", "br"].includes(tag) ? [box] : []), ...starts];
    return edges.map((edge, index) => {
      const range = (key) => [edge[key][0], edges[index + 1]?.[key][0] ?? box[key][1]];
      return { element: box.element, isRun: true, leaves: range("leaves"), controls: range("controls") };
    }).filter((run) => run.leaves[1] > run.leaves[0]);
  }
  return [];
}

// Items in several rows of a grid have the same path, and so make one list.
function groupsUnder(box, path, groups) {
  const kinds = kindsAmong(box.children), runs = runsIn(box);
  if (runs.length) groups.set(`${path}~${groups.size}`, runs);
  box.children.forEach((child, index) => {
    const own = `${path}>${kinds[index]}`;
    if (child.leaves[1] - child.leaves[0] >= 1 && !child.isAside) {
      groups.set(own, groups.get(own) || []).get(own).push(child);
      groupsUnder(child, own, groups);
    }
  });
  return groups;
}

// Of `th` cells, or else a first row of bare words above rows of figures.
function isHeading(row) {
  if (row.localName !== "tr") return false;
  const rows = row.closest("table")?.rows;
  const isBare = rows?.[0] === row && rows.length > 1 && !/\d/.test(row.textContent)
    && /\d/.test(rows[1].textContent) && !row.querySelector("a, input, button");
  return isBare || !row.querySelector("td");
}

function headingsOf(row) {
  const first = row.localName === "tr" && row.closest("table")?.rows[0];
  return first && isHeading(first) ? [...first.cells].map((cell) => tidy(cell.textContent)) : null;
}

function cellOf(leaf, { element: item, isRun }, headings) {
  const { element } = leaf;
  const inside = (selector) => {
    const found = element.closest(selector);
    return found && item.contains(found) ? found : null;
  };
  const term = !isRun && inside("dd")?.previousElementSibling;
  const heading = headings?.[inside("td, th")?.cellIndex] || (term && tidy(term.textContent));
  const named = inside("[itemprop], [class]");
  const key = named && named !== item
    ? named.getAttribute("itemprop") || named.classList[0] || "" : element.localName;
  if (leaf.isStruck) return { key, text: leaf.text, kind: "struck" };
  if (heading) return { key: heading, text: leaf.text, kind: inside("a") ? "link" : "headed" };
  const isTitle = inside("h1, h2, h3, h4, h5, h6, dt, [itemprop=name]");
  return { key, text: leaf.text, kind: isTitle ? "title" : inside("a") ? "link" : "text" };
}

function itemOf(box, walk) {
  const headings = headingsOf(box.element);
  const cells = [];
  let last = null;
  for (const leaf of walk.leaves.slice(...box.leaves)) {
    // A button that is off may say why, as in "Sold out".
    if (leaf.element.closest(box.isRun ? "button:enabled" : "button:enabled, dt")) continue;
    if (leaf.element.closest("button") && !/sold|stock|unavail/i.test(leaf.text)) continue;
    const labelled = leaf.element.closest("label")?.control;
    if (labelled && /^(qty|quantity|amount|size|colou?r)\W*$/i.test(leaf.text)) continue;
    const cell = cellOf(leaf, box, headings);
    const before = cells.at(-1);
    // "£", "4" and ".50" may each have a tag of their own, as may a word that a search matched.
    const goesOn = before && leaf.line === last.line && before.kind === cell.kind
      && (/[$£€:]$/.test(before.text) || /^[.,]\d|^[€£]$/.test(cell.text) || cell.kind !== "text");
    if (goesOn && (cell.kind !== "headed" || cell.key === before.key)) {
      before.text += (leaf.isJoined ? "" : " ") + cell.text;
    } else cells.push(cell);
    last = leaf;
  }
  if (/sponsor|promoted|\bad\b/i.test(box.element.getAttribute("class") || "")) {
    cells.push({ key: "", text: "Sponsored" });
  }
  const own = walk.controls.slice(...box.controls).map((control) => control.ref);
  const around = box.element.closest("a[href]");
  return {
    cells: cells.slice(0, MOST_CELLS).map((cell) => ({ ...cell, text: cell.text.slice(0, 200) })),
    controls: around && !own.length ? [refOf(around)] : own,
  };
}

function listsIn(root, walk) {
  const size = (box) => box.leaves[1] - box.leaves[0];
  const pricesBefore = [0];
  walk.leaves.forEach((leaf, index) => {
    const text = leaf.text + (/^[$£€]$/.test(leaf.text) ? walk.leaves[index + 1]?.text : "");
    pricesBefore.push(pricesBefore[index] + (MONEY.test(text) && !leaf.isStruck));
  });
  const prices = (box) => pricesBefore[box.leaves[1]] - pricesBefore[box.leaves[0]];
  const acts = (box) => box.controls[1] > box.controls[0];
  const share = (boxes, test) => boxes.filter(test).length / boxes.length;
  const isItem = (box) => size(box) <= 2 * MOST_CELLS && prices(box) <= 3 && !isHeading(box.element);

  const scored = [];
  for (const [path, all] of groupsUnder(root, "", new Map())) {
    const isLayout = (box) => all.length > 1 && !box.isRun && box.element.querySelector("table, h1");
    const boxes = all.filter((box) => isItem(box) && !isLayout(box));
    const priced = boxes.length ? share(boxes, prices) : 0;
    const isLone = boxes.length === 1 && !boxes[0].isRun && priced && acts(boxes[0]);
    if (isLone) { // Every box around a lone item looks like one. The smallest with a name is it.
      const isNamed = boxes[0].element.matches("tr, li, :has(h1, h2, h3, h4, h5, h6, a[href])");
      scored.push({ boxes, score: (isNamed ? 3 : 1.5) - size(boxes[0]) / 100 + path.length / 1e6 });
    }
    if (boxes.length < 2) continue;
    const sizes = boxes.map(size).sort((a, b) => a - b);
    const rich = Math.min(sizes[sizes.length >> 1], 4) - 0.9;
    // A row of a grid holds several items, and so several prices.
    const single = 1 - 0.8 * share(boxes, (box) => prices(box) > 1 && size(box) > 7);
    const score = boxes.length * rich * single * (1 + 3 * priced) * (0.3 + share(boxes, acts));
    // A few blocks of which one holds the prices, or the lines of one item, are seldom a list.
    const isDoubtful = ((boxes.length < 4 && priced > 0) || boxes[0].isRun) && priced < 0.6;
    scored.push({ boxes, score: score * (isDoubtful ? 0.1 : boxes[0].isRun ? 0.9 : 1) });
  }
  const lists = [];
  const overlaps = (a, b) => a.leaves[0] < b.leaves[1] && b.leaves[0] < a.leaves[1];
  for (const { boxes } of scored.sort((a, b) => b.score - a.score)) {
    if (lists.length === MOST_LISTS) break;
    if (!lists.some((list) => list.some((box) => overlaps(box, boxes[0])))) lists.push(boxes);
  }
  walk.isCut ||= lists.some((boxes) => boxes.length > MOST_ITEMS);
  return lists.map((boxes) => boxes.slice(0, MOST_ITEMS).map((box) => itemOf(box, walk)));
}
