// Reads this frame in one walk over what is rendered, open shadow roots included.

const MOST_CONTROLS = 1200, MOST_TEXT = 200000;
const UNSEEN = new Set(["script", "style", "noscript", "template", "head", "option", "datalist"]);
const ASIDE = "nav, aside, [role=navigation], [role=banner], [role=contentinfo], [role=complementary],"
  + " :is(header, footer):not(:is(article, section, main, li) *)";
const DIALOG = "dialog[open], [role=dialog], [role=alertdialog], [aria-modal=true]";
const ALERT = "[role=alert], [role=status], .error, .errors, .alert, .errorlist, .invalid-feedback";
const DOCUMENT = Math.random().toString(36).slice(2);

const refs = new WeakMap(), elements = [];
function refOf(element) {
  if (!refs.has(element)) refs.set(element, String(elements.push(new WeakRef(element)) - 1));
  return refs.get(element);
}

function renderedChildren(element) {
  if (element.localName === "slot" && element.assignedNodes().length) return element.assignedNodes();
  if (element.localName === "details" && !element.open) return element.querySelectorAll(":scope > summary");
  return (element.shadowRoot || element).childNodes;
}

// A component's own field belongs to the form that the component stands in.
function formAround(element) {
  const host = element.getRootNode().host;
  return element.form || element.closest("form") || (host ? formAround(host) : null);
}

class Walk {
  leaves = []; controls = []; frames = []; alerts = []; secrets = [];
  forms = new Set();
  line = 0; isCut = false; gap = true;

  constructor(seek) { this.seek = seek.map((each) => each.toLowerCase()); }

  text(node, element, context) {
    const text = tidy(node.data);
    if (text && !context.isHidden) {
      const isJoined = !this.gap && !/^\s/.test(node.data);
      this.leaves.push({ text, element, line: this.line, isJoined, ...context });
      if (!context.isInControl && this.seek.includes(text.toLowerCase())) this.add(element, "text", context);
    }
    this.gap = /\s$/.test(node.data);
  }

  add(element, role, { region }) {
    if (this.controls.length >= MOST_CONTROLS && !isField(role) && element.type !== "submit") {
      this.isCut = true;
      return;
    }
    const control = { ref: refOf(element), region, ...describe(element, role) };
    if (control.secret && role !== "select") this.secrets.push(valueOf(element, role));
    const form = role === "link" ? null : formAround(element);
    if (form) {
      this.forms.add(form);
      control.form = refOf(form);
    }
    this.controls.push(control);
  }

  // What only looks clickable counts if it is small, and is no wrapper of a real control.
  roleOf(element, style, context) {
    const role = roleOf(element);
    if (role === "link" && context.isInControl) return null;
    if (isField(role)) { // A field that no one can see is a trap for robots.
      const box = element.getBoundingClientRect();
      return box.width > 1 && box.right + scrollX > 0 && box.bottom + scrollY > 0 ? role : null;
    }
    if (role || style.cursor !== "pointer" || context.isPointer || context.isInControl) return role;
    const isPlain = element.localName !== "label" && !element.querySelector("a[href], button, input");
    return isPlain && element.textContent.length < 200 ? "button" : null;
  }

  box(element, outer) {
    if (UNSEEN.has(element.localName) || element.ariaHidden === "true" || element.inert) return null;
    const style = getComputedStyle(element);
    if (style.display === "none") return null;
    const isAside = element.matches(ASIDE);
    const context = {
      region: element.matches(DIALOG) ? "dialog" : isAside && outer.region === "main" ? "nav" : outer.region,
      isHidden: style.visibility !== "visible",
      isStruck: outer.isStruck || style.textDecorationLine.includes("line-through"),
      isPointer: style.cursor === "pointer",
      isInControl: outer.isInControl,
    };
    const box = {
      element, isAside, children: [], leaves: [this.leaves.length], controls: [this.controls.length],
    };
    const role = context.isHidden ? null : this.roleOf(element, style, outer);
    if (role) this.add(element, role, context);
    else if (element.control && isTick(roleOf(element.control)) && !element.control.checkVisibility()) {
      this.add(element.control, roleOf(element.control), context); // Its label is drawn in its place.
    }
    context.isInControl ||= Boolean(role);
    if (element.localName === "iframe" || element.localName === "frame") this.frame(element, context);
    else if (element.matches(".g-recaptcha, .h-captcha, .cf-turnstile")) this.captcha(element, context);

    const isBlock = element.localName === "br" || !/^(inline|contents|table-cell)/.test(style.display);
    this.line += isBlock;
    this.gap ||= style.display !== "inline";
    if (element.shadowRoot) watch(element.shadowRoot);
    for (const child of isField(role) ? [] : renderedChildren(element)) {
      if (child.nodeType === Node.TEXT_NODE) this.text(child, element, context);
      const inner = child.nodeType === Node.ELEMENT_NODE && this.box(child, context);
      if (inner) box.children.push(inner);
    }
    this.line += isBlock;
    this.gap ||= style.display !== "inline";
    box.leaves.push(this.leaves.length);
    box.controls.push(this.controls.length);
    if (element.matches(ALERT)) this.alerts.push(linesOf(this.leaves.slice(...box.leaves)).join(" "));
    return box;
  }

  frame(element, context) {
    if (SECRETS.captcha.test(`${element.src} ${element.title}`.toLowerCase())) {
      if (!element.src.includes("size=invisible")) this.captcha(element, context);
    } else if (element.clientWidth > 10 && element.clientHeight > 10) {
      const { src, clientWidth: width, clientHeight: height } = element;
      this.frames.push({ ref: refOf(element), src, width, height });
    }
  }

  captcha(element, { region }) {
    const form = element.closest("form");
    const filled = Boolean(document.querySelector("[name$='-response']")?.value);
    const control = { role: "checkbox", label: "CAPTCHA", secret: "captcha", filled, region };
    this.controls.push({ ref: refOf(element), form: form ? refOf(form) : "", ...control });
  }
}

function linesOf(leaves) {
  const lines = [];
  leaves.forEach((leaf, index) => {
    if (leaf.isStruck) return;
    if (lines.length && leaf.line === leaves[index - 1].line) {
      lines[lines.length - 1] += (leaf.isJoined ? "" : " ") + leaf.text;
    } else lines.push(leaf.text);
  });
  return lines;
}

// A field that is folded away, or on an earlier step, is submitted all the same.
function unseenIn(form, seen) {
  const isSent = (each) => each.name && !each.disabled && each.type !== "hidden" && !seen.has(refOf(each));
  return [...form.querySelectorAll("input, select, textarea")].filter(isSent).flatMap((element) => {
    const role = roleOf(element);
    const { label, secret, value, checked, filled } = describe(element, role);
    const name = label || tidy(element.labels?.[0]?.textContent) || element.name;
    if (isTick(role)) return checked ? [[name, "ticked"]] : [];
    return filled && isField(role) ? [[name, secret ? "entered by you" : value.slice(0, 200)]] : [];
  }).slice(0, 40);
}

function formOf(form, seen) {
  // A field named "action" or "method" hides the form's own property.
  const attribute = (name) => Element.prototype.getAttribute.call(form, name) || "";
  const hidden = [...form.querySelectorAll("input[type=hidden][name]")].slice(0, 40)
    .filter((each) => !Object.values(SECRETS).some((secret) => secret.test(asWords(each.name))));
  return {
    ref: refOf(form),
    action: URL.parse(attribute("action"), document.baseURI)?.href || location.href,
    method: attribute("method").toLowerCase() || "get",
    is_search: Boolean(form.closest("[role=search], search")),
    hidden: hidden.map((each) => [each.name, each.value.slice(0, 200)]),
    unseen: unseenIn(form, seen),
  };
}

function read(seek) {
  const walk = new Walk(seek);
  const root = document.body && walk.box(document.body, { region: "main" });
  const text = linesOf(walk.leaves.filter((leaf) => leaf.region !== "nav")).join("\n");
  const scroller = document.scrollingElement;
  const seen = new Set(walk.controls.map((control) => control.ref));
  const lists = root ? listsIn(root, walk) : [];
  return {
    url: location.href,
    title: tidy(document.title).slice(0, 200),
    document: DOCUMENT,
    status: performance.getEntriesByType("navigation")[0]?.responseStatus || 200,
    controls: walk.controls,
    forms: [...walk.forms].map((form) => formOf(form, seen)),
    lists,
    text: text.slice(0, MOST_TEXT),
    alerts: [...new Set(walk.alerts)].filter(Boolean).slice(0, 5).map((each) => each.slice(0, 300)),
    more_below: Boolean(scroller) && scroller.scrollHeight > scrollY + innerHeight + 8,
    is_cut: walk.isCut || text.length > MOST_TEXT,
    frames: walk.frames,
    secrets: walk.secrets,
    size: [innerWidth, innerHeight],
  };
}
