"use strict";

const SHIPPING = 349;
const INSURANCE = 175;
const SORTS = { "": "Featured", price: "Price ↑", "-price": "Price ↓", "-rating": "Top rated" };

let cart = JSON.parse(localStorage.getItem("sy.cart") ?? "{}");
let navigation = 0;

const money = (pence) => `£${(pence / 100).toFixed(2)}`;
const lines = () => Object.values(cart);
const subtotal = () => lines().reduce((sum, line) => sum + line.part.price * line.count, 0);

function h(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.classList.add(...classes);
  for (const [key, value] of Object.entries(properties ?? {})) {
    if (key.startsWith("on")) node.addEventListener(key.slice(2), value);
    else if (value !== false) node.setAttribute(key, value === true ? "" : value);
  }
  node.append(...children.flat().filter(Boolean));
  return node;
}

async function api(path, options) {
  const response = await fetch(`/api/${path}`, options);
  const body = await response.json();
  if (!response.ok) throw Object.assign(new Error(body.message), body);
  return body;
}

const row = (...cells) => h("div.row", null, cells.map((cell) => h("span", null, cell)));
const stars = (part) => h("div.muted", null, `★ ${part.rating.toFixed(1)} (${part.reviews})`);

function browse(term, sort = "") {
  location.hash = `#/parts?${new URLSearchParams({ term, sort })}`;
}

// The cart

function adjust(part, change) {
  const count = (cart[part.id]?.count ?? 0) + change;
  if (count > 0) cart[part.id] = { part, count };
  else delete cart[part.id];
  saveCart();
  if (location.hash === "#/checkout") route();
  drawer.hidden = false;
}

function saveCart() {
  localStorage.setItem("sy.cart", JSON.stringify(cart));
  cartButton.textContent = `Cart · ${lines().reduce((sum, line) => sum + line.count, 0)}`;
  const close = h("button", { "aria-label": "Close", onclick: () => (drawer.hidden = true) }, "×");
  drawer.replaceChildren(h("div.row", null, h("h2", null, "Your cart"), close));
  if (!lines().length) {
    drawer.append(h("p", null, "Nothing here yet."));
    return;
  }
  const checkOut = () => {
    drawer.hidden = true;
    location.hash = "#/checkout";
  };
  drawer.append(
    ...lines().map(cartLine),
    row("Subtotal", money(subtotal())),
    h("button.btn-main", { onclick: checkOut }, "Check out"),
  );
}

function cartLine({ part, count }) {
  const stepper = h("span", null,
    h("button", { title: "One fewer", onclick: () => adjust(part, -1) }, "−"),
    ` ${count} `,
    h("button", { title: "One more", onclick: () => adjust(part, 1) }, "+"));
  return h("div", null, h("strong", null, part.name), row(stepper, money(part.price * count)));
}

function addButton(part, text) {
  const properties = { disabled: Boolean(part.sold_out), onclick: () => adjust(part, 1) };
  return h("button.btn-main", properties, part.sold_out ? "Sold out" : text);
}

// The views

function tile(part) {
  return h("div.tile", { "data-id": part.id },
    part.sponsored && h("span.tag", null, "Ad"),
    h("a.tile-name", { href: `#/part/${part.id}` }, part.name),
    h("div.muted", null, part.about),
    stars(part),
    h("div.row", null, h("span.cost", null, money(part.price)), addButton(part, "Add")));
}

async function listView(query) {
  const term = query.get("term") ?? "";
  const sort = query.get("sort") ?? "";
  const grid = h("div.grid");
  const progress = h("span.muted");
  const more = h("button", { onclick: load }, "Show more");

  async function load() {
    more.disabled = true;
    try {
      const offset = grid.children.length;
      const { count, items } = await api(`parts?${new URLSearchParams({ term, sort, offset })}`);
      grid.append(...items.map(tile));
      const seen = grid.children.length;
      progress.textContent = count ? `You’ve seen ${seen} of ${count}` : "No parts found.";
      more.hidden = seen >= count;
    } finally {
      more.disabled = false;
    }
  }

  finder.value = term;
  await load();
  const sorter = h("select",
    { "aria-label": "Sort", onchange: (event) => browse(term, event.target.value) },
    Object.entries(SORTS).map(([value, text]) =>
      h("option", { value, selected: value === sort }, text)));
  return [
    h("div.row", null, h("h1", null, term ? `Matches for ${term}` : "All parts"), sorter),
    grid,
    h("div.row", null, progress, more),
  ];
}

async function partView(id) {
  const part = await api(`parts/${id}`);
  return [
    h("p", null, h("a", { href: "#/parts" }, "← All parts")),
    h("div.panel", null,
      h("h1", null, part.name),
      stars(part),
      h("p", null, part.about),
      h("p.cost", null, money(part.price)),
      addButton(part, "Add to cart")),
  ];
}

function field(name, label, autocomplete, type = "text") {
  const required = !label.includes("optional");
  return h("label.field", null,
    h("span.muted", null, label),
    h("input", { name, type, autocomplete, required }));
}

function checkoutView() {
  if (!lines().length) return [h("h1", null, "Your cart is empty")];
  const summary = h("div.panel");
  const problem = h("p.problem", { role: "alert" });
  const insurance = h("input", {
    type: "checkbox", name: "insurance", checked: true, onchange: addUp,
  });
  const submit = h("button.btn-main", { type: "submit" });
  const form = h("form.panel", { onsubmit: send },
    h("h2", null, "Where’s it going?"),
    field("recipient", "Recipient", "name"),
    field("street", "Street and number", "address-line1"),
    field("zip", "Postal code", "postal-code"),
    field("city", "City", "address-level2"),
    field("mobile", "Mobile, for the courier", "tel", "tel"),
    field("mail", "Email for tracking (optional)", "email", "email"),
    h("label", null, insurance, ` Shipping insurance +${money(INSURANCE)}`),
    h("p.muted", null, "You pay the courier at the door."),
    problem,
    submit);

  function addUp() {
    const total = money(subtotal() + SHIPPING + (insurance.checked ? INSURANCE : 0));
    summary.replaceChildren(
      h("h2", null, "Summary"),
      ...lines().map(({ part, count }) => row(`${part.name} ×${count}`, money(part.price * count))),
      row("Shipping", money(SHIPPING)),
      insurance.checked ? row("Insurance", money(INSURANCE)) : "",
      row("To pay", total),
    );
    submit.textContent = `Complete purchase · ${total}`;
  }

  async function send(event) {
    event.preventDefault();
    submit.disabled = true;
    try {
      const { reference } = await api("orders", {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify({
          items: Object.fromEntries(lines().map(({ part, count }) => [part.id, count])),
          customer: Object.fromEntries(new FormData(form)),
        }),
      });
      cart = {};
      saveCart();
      location.hash = `#/done/${reference}`;
    } catch (error) {
      problem.textContent = error.message;
      for (const input of form.elements) {
        input.classList.toggle("invalid", (error.fields ?? []).includes(input.name));
      }
      submit.disabled = false;
    }
  }

  addUp();
  return [h("h1", null, "Checkout"), h("div.columns", null, form, summary)];
}

function doneView(reference) {
  return [
    h("h1", null, "You’re all set!"),
    h("p", null, `Order #${reference} is confirmed. We’ll text you when it ships.`),
    h("a", { href: "#/parts" }, "Back to the parts"),
  ];
}

async function route() {
  const current = ++navigation;
  const [path, query] = location.hash.slice(2).split("?");
  const [name, id] = path.split("/");
  drawer.hidden = true;
  view.replaceChildren(h("p.muted", null, "Loading…"));
  let nodes;
  try {
    if (name === "part") nodes = await partView(id);
    else if (name === "checkout") nodes = checkoutView();
    else if (name === "done") nodes = doneView(id);
    else nodes = await listView(new URLSearchParams(query));
  } catch (error) {
    nodes = [h("p.problem", null, error.message)];
  }
  if (current === navigation) view.replaceChildren(...nodes);
}

// The frame

const finder = h("input", { type: "search", placeholder: "Find parts…" });
const cartButton = h("button", { onclick: () => (drawer.hidden = false) });
const drawer = h("aside.drawer", { hidden: true });
const view = h("div.view");

function onSearch(event) {
  event.preventDefault();
  browse(finder.value.trim());
}

document.getElementById("root").append(
  h("div.topbar", null,
    h("a.brand", { href: "#/parts" }, "SPOKEYARD"),
    h("form.finder", { onsubmit: onSearch }, finder, h("button", { "aria-label": "Find" }, "⌕")),
    cartButton),
  view,
  drawer,
);
addEventListener("hashchange", route);
saveCart();
route();
