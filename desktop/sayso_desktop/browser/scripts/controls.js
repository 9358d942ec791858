// Says what one element is to its user: role, label and state.
// The scripts in this folder share one scope, in a world that the page's own scripts cannot see.

const ROLES = {
  link: "link", button: "button", tab: "tab", option: "option", treeitem: "treeitem",
  menuitem: "menuitem", checkbox: "checkbox", switch: "checkbox", menuitemcheckbox: "checkbox",
  radio: "radio", menuitemradio: "radio", textbox: "textbox", searchbox: "searchbox",
  combobox: "button", slider: "slider",
};
const INPUTS = {
  submit: "button", button: "button", reset: "button", image: "button", checkbox: "checkbox",
  radio: "radio", search: "searchbox", file: "file", range: "slider", hidden: null,
};
const SECRETS = {
  captcha: /captcha|turnstile|not a robot|(are|you're) (you |a )?human|characters (shown|in the)/,
  code: /one time|\b(t?otp|2fa|mfa)\b|(verification|authenticat\w+|sms|access|login|digit) code/,
  payment: new RegExp(
    /\bcc\b|card ?(number|no|num|holder)|(credit|debit) card|name on card|\b(cv[cv]2?|csc|iban)\b/.source +
    /|security code|expir|mm ?\/? ?yy|sort code|routing number|(bank )?account number/.source),
  login: /pass(word|code|phrase|wd)|\bpin\b/,
};
const LONGEST_LABEL = 120;
const knownSecrets = new WeakMap(); // "Show password" makes a text box of one.

const tidy = (text) => (text || "").replace(/\s+/g, " ").trim();
const isField = (role) => ["textbox", "searchbox", "select", "slider", "file"].includes(role);
const isTick = (role) => role === "checkbox" || role === "radio";
const asWords = (text) =>
  tidy(text.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/[^\p{L}\d]+/gu, " ")).toLowerCase();

function roleOf(element) {
  const stated = ROLES[element.getAttribute("role")];
  switch (element.localName) {
    case "input": return element.type in INPUTS ? INPUTS[element.type] : "textbox";
    case "textarea": return "textbox";
    case "select": return "select";
    case "button": case "summary": return stated || "button";
    case "a": return stated || (element.hasAttribute("href") ? "link" : null);
  }
  if (element.isContentEditable && !element.parentElement?.isContentEditable) return "textbox";
  return stated || (element.hasAttribute("onclick") ? "button" : null);
}

// Without the text of the fields inside it, which a label may wrap.
function ownText(element) {
  if (!element.querySelector("select, textarea, ul, ol, [role=menu]")) {
    return tidy(element.innerText ?? element.textContent);
  }
  return tidy([...element.childNodes].map((child) =>
    child.nodeType === Node.TEXT_NODE ? child.data
      : child.matches?.(":not(select, textarea, ul, ol, [role=menu])") ? ownText(child) : "",
  ).join(" "));
}

function textBeside(element, side) {
  for (let node = element, depth = 0; node && depth < 3; node = node.parentElement, depth++) {
    for (let other = node[side]; other; other = other[side]) {
      if (other.nodeType === Node.TEXT_NODE && tidy(other.data)) return tidy(other.data);
      if (other.nodeType !== Node.ELEMENT_NODE || !other.checkVisibility()) continue;
      const controls = "input, select, textarea, button";
      if (other.matches(controls) || other.querySelector(controls)) return "";
      if (ownText(other)) return ownText(other);
    }
  }
  return "";
}

function textOfIds(element, attribute) {
  const ids = (element.getAttribute(attribute) || "").split(/\s+/).filter(Boolean);
  return tidy(ids.map((id) => element.getRootNode().getElementById(id)?.textContent).join(" "));
}

function labelOf(element, role) {
  const stated = textOfIds(element, "aria-labelledby") || tidy(element.getAttribute("aria-label"));
  if (stated) return stated;
  if (isField(role) || isTick(role)) {
    const labelled = tidy([...element.labels || []].map(ownText).join(" "));
    if (labelled) return labelled;
    const cell = element.closest("td"), row = cell?.parentElement;
    const heading = cell && headingsOf(row)?.[cell.cellIndex];
    const name = heading && [...row.cells].map(ownText).find((text) => /\p{L}{3}/u.test(text));
    if (name && !ownText(cell)) return `${heading} (${name})`;
    if (isTick(role)) return ownText(element) || textBeside(element, "nextSibling");
    const before = textBeside(element, "previousSibling");
    const short = (text) => (text.length <= 40 ? text : "");
    const hint = /^\W*(optional|required|e\.g\.)/i.test(element.placeholder) ? "" : element.placeholder;
    return tidy(hint || element.title) || short(before)
      || short(textBeside(element, "nextSibling"));
  }
  if (element.localName === "input") return tidy(element.value || element.alt) || "Submit";
  const slotted = element.querySelector("slot") ? tidy(element.getRootNode().host?.textContent) : "";
  return ownText(element) || slotted || tidy(
    element.title || element.alt || element.querySelector("img[alt]")?.alt
    || element.querySelector("svg title")?.textContent);
}

function hintsOf(element) {
  const names = ["name", "id", "autocomplete", "rel", "class"];
  return asWords(names.map((name) => element.getAttribute(name) || "").join(" ")).slice(0, 80);
}

function secretOf(element, role, label) {
  if (!knownSecrets.has(element) && (isField(role) || role === "checkbox")) {
    const words = `${label.toLowerCase()} ${hintsOf(element)}`;
    const kinds = role === "checkbox" ? ["captcha"] : Object.keys(SECRETS);
    let kind = kinds.find((each) => SECRETS[each].test(words));
    if (element.type === "password") kind ??= "login";
    const isBesidePassword = element.form?.querySelector("input[type=password]");
    if (/\busername\b/.test(element.autocomplete) || (isBesidePassword && /user|login|mail/.test(words))) {
      kind ??= role === "textbox" ? "login" : undefined;
    }
    if (kind) knownSecrets.set(element, kind);
  }
  return knownSecrets.get(element);
}

function valueOf(element, role) {
  if (role === "select") return [...element.selectedOptions].map((each) => tidy(each.text)).join("\n");
  return isField(role) ? String(element.value ?? element.innerText ?? "") : "";
}

function expansionOf(element, role) {
  if (element.localName === "summary") return Boolean(element.parentElement.open);
  const stated = element.getAttribute(role === "tab" ? "aria-selected" : "aria-expanded")
    ?? element.getAttribute("aria-expanded");
  if (stated !== null) return stated === "true";
  const hasPopup = element.hasAttribute("aria-haspopup") && element.ariaHasPopup !== "false";
  return hasPopup || role === "tab" ? false : undefined;
}

function errorOf(element) {
  if (element.ariaInvalid === "true") {
    return textOfIds(element, "aria-errormessage") || textOfIds(element, "aria-describedby")
      || "The page marks this as wrong.";
  }
  return element.value && element.willValidate && !element.validity.valid
    ? element.validationMessage : "";
}

function addressOf(element) {
  const written = element.localName === "a" && element.getAttribute("href");
  const isScript = !written || /^(#?$|javascript:)/i.test(written.trim());
  return isScript || typeof element.href !== "string" ? "" : element.href;
}

function describe(element, role) {
  const label = labelOf(element, role).slice(0, LONGEST_LABEL);
  const secret = secretOf(element, role, label);
  const value = valueOf(element, role);
  const control = { role, label, hints: hintsOf(element), secret, href: addressOf(element) };
  control.disabled = element.matches(":disabled") || element.ariaDisabled === "true";
  control.expanded = isField(role) ? undefined : expansionOf(element, role);
  control.submits = Boolean(element.form) && ["submit", "image"].includes(element.type);
  if (!isField(role) && !isTick(role)) return control;
  control.kind = element.localName === "textarea" ? "textarea" : element.type || "";
  control.required = Boolean(element.required) || element.ariaRequired === "true" || /\*$/.test(label);
  control.optional = /optional/i.test(`${label} ${element.placeholder}`);
  control.readonly = Boolean(element.readOnly);
  control.filled = Boolean(role === "select" ? element.value : value);
  if (isTick(role)) {
    control.checked = element.checked ?? element.ariaChecked === "true";
    const group = element.closest("fieldset, [role=radiogroup]");
    control.group = tidy(group?.querySelector("legend")?.textContent || group?.ariaLabel)
      || asWords(element.name || "");
  }
  if (secret) return control;
  control.value = value.slice(0, 2000);
  control.error = errorOf(element);
  if (role === "select") {
    const offered = [...element.options].filter((each) => !each.disabled && each.value !== "");
    control.options = offered.slice(0, 300).map((each) => tidy(each.text));
    control.codes = offered.slice(0, 300).map((each) => each.value.slice(0, 20));
    control.multiple = element.multiple;
  }
  return control;
}
