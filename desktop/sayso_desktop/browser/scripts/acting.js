// What the driver asks of a frame besides reading it, and the record of the user's own moves.
// `TOKEN` is defined ahead of these scripts. With it, a console message is known to be from here.

let changedAt = performance.now(), answered = 0, released = 0, ring = null;
const watched = new WeakSet();
const observer = new MutationObserver((changes) => {
  const isRing = (change) => change.target === ring || change.addedNodes[0] === ring
    || change.removedNodes[0] === ring;
  if (!changes.every(isRing)) changedAt = performance.now();
});
function watch(root) {
  if (watched.has(root)) return;
  watched.add(root);
  observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
}
watch(document);
new PerformanceObserver((list) => {
  const isCall = (entry) => ["fetch", "xmlhttprequest"].includes(entry.initiatorType);
  const calls = list.getEntries().filter(isCall).length;
  answered += calls;
  if (calls) changedAt = performance.now(); // What came has yet to be drawn.
}).observe({ type: "resource" });

for (const type of ["mouseup", "keyup"]) addEventListener(type, () => released++, true);

// With nothing in it that can run or load, a page cannot change by itself.
const isInert = () => !document.querySelector("script, iframe, frame, object, embed, meta[http-equiv=refresh i]")
  && !document.getAnimations().length
  && !document.evaluate("boolean(//@*[starts-with(name(), 'on')])", document).booleanValue;

const pulse = () => ({
  inert: document.readyState === "complete" && isInert(),
  quiet: performance.now() - changedAt, answered, released, ready: document.readyState !== "loading",
});

function elementAt(ref) {
  const element = elements[ref]?.deref();
  return element?.isConnected ? element : null;
}

function isWithin(node, ancestor) {
  while (node && node !== ancestor) node = node.assignedSlot || node.parentNode || node.host;
  return Boolean(node);
}

function topmostAt(x, y) {
  let found = document.elementFromPoint(x, y);
  for (let inner; (inner = found?.shadowRoot?.elementFromPoint(x, y)) && inner !== found;) found = inner;
  return found;
}

function highlight(box) {
  ring ??= Object.assign(document.createElement("sayso-ring"), { ariaHidden: "true" });
  ring.style.cssText = `all: initial; position: absolute; z-index: 2147483647; pointer-events: none;
    left: ${box.left + scrollX}px; top: ${box.top + scrollY}px; width: ${box.width}px;
    height: ${box.height}px; border-radius: 4px; box-shadow: 0 0 0 2px #fff, 0 0 0 5px #e8830c`;
  document.documentElement.append(ring);
}

// Brings a control into view, and finds a point at which a click would reach it and nothing else.
function aim(ref) {
  const element = elementAt(ref);
  const targets = [element, ...element?.labels || []].filter((each) => each?.checkVisibility());
  if (!targets.length) return { gone: true };
  let cover = null;
  for (const block of ["nearest", "center"]) {
    for (const target of targets) {
      target.scrollIntoView({ block, inline: "nearest", behavior: "instant" });
      for (const box of target.getClientRects()) {
        for (const [across, down] of [[0.5, 0.5], [0.15, 0.25], [0.85, 0.75]]) {
          const x = box.left + box.width * across, y = box.top + box.height * down;
          cover = topmostAt(x, y);
          // Text in a slot is reported as its component's.
          const isHit = (each) => isWithin(cover, each)
            || (cover === each.getRootNode().host && each.querySelector("slot"));
          if (!targets.some(isHit)) continue;
          highlight(target.getBoundingClientRect());
          return { x, y };
        }
      }
    }
  }
  return { covered: tidy((cover?.closest(DIALOG) || cover)?.innerText).slice(0, 80) };
}

function cornerOf(ref) {
  const frame = elementAt(ref);
  if (!frame) return { gone: true };
  frame.scrollIntoView({ block: "nearest", behavior: "instant" });
  const box = frame.getBoundingClientRect();
  return { x: box.left + frame.clientLeft, y: box.top + frame.clientTop };
}

function announce(element) {
  for (const type of ["input", "change"]) element.dispatchEvent(new Event(type, { bubbles: true }));
}

// Lists and date pickers open in windows of the system's own, so these are set and announced.
function set(ref, text) {
  const element = elementAt(ref);
  if (!element || knownSecrets.has(element)) return false;
  element.focus();
  if (element.localName === "select") {
    const wanted = [...element.options].filter((each) => text.split("\n").includes(tidy(each.text)));
    if (!wanted.length) return false;
    for (const option of element.options) option.selected = wanted.includes(option);
  } else element.value = text;
  announce(element);
  return true;
}

// Keys go wherever the focus is, so none is sent unless it is on the field that was meant.
function prepare(ref, clear) {
  const element = elementAt(ref);
  if (!element || knownSecrets.has(element)) return "refused";
  if (["date", "time", "month", "datetime-local", "range"].includes(element.type)) return "set";
  element.focus();
  if (element.getRootNode().activeElement !== element) return "refused";
  if (clear) element.select ? element.select() : getSelection().selectAllChildren(element);
  return element.localName === "input" ? "line" : "lines";
}

function scrollOn() {
  const scroller = document.scrollingElement;
  scroller.scrollTo({ top: scroller.scrollHeight, behavior: "instant" });
}

function stored() {
  try {
    const copies = ["localStorage", "sessionStorage"].map((name) => [name, { ...window[name] }]);
    return { [location.origin]: Object.fromEntries(copies) };
  } catch {
    return {}; // An error page or a sandboxed frame has no storage.
  }
}

function markup() {
  const copy = document.documentElement.cloneNode(true);
  for (const each of copy.querySelectorAll("script, sayso-ring, meta[http-equiv]")) each.remove();
  return `<!doctype html>${copy.outerHTML}`;
}

function report(event) {
  if (!event.isTrusted) return;
  ring?.remove();
  const path = event.composedPath().filter((node) => node.nodeType === Node.ELEMENT_NODE);
  const element = path.find(roleOf) || path[0];
  const role = roleOf(element) || "text";
  const { label, secret, value } = describe(element, role);
  const tell = (message) => console.debug(TOKEN + JSON.stringify(message));
  if (secret) return role === "select" || tell({ secret: valueOf(element, role) });
  if (event.type === "click" && !isField(role) && (role !== "text" || !element.closest("label"))) {
    tell({ action: "click", role, label, repeatable: isTick(role) });
  } else if (event.type !== "click" && isField(role) && role !== "file") {
    tell({ action: role === "select" ? "select" : "type", role, label, text: value, repeatable: true });
  }
}
for (const type of ["click", "input"]) addEventListener(type, report, true);

globalThis.sayso = { read, pulse, aim, cornerOf, set, prepare, scrollOn, stored, markup };
