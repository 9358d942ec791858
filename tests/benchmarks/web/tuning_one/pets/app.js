const DONATION = 150;
const FIELDS = [
  ["recipient", "Who’s it for? (full name)", "name"],
  ["contact", "E-mail for tracking", "email"],
  ["line1", "Street and number", "address-line1"],
  ["zip", "Postal code", "postal-code"],
  ["locality", "City", "address-level2"],
];

const bag = JSON.parse(sessionStorage.getItem("bag") ?? "{}");
const money = (cents) => `€${(cents / 100).toFixed(2)}`;
const lines = () => Object.values(bag);
const subtotal = () => lines().reduce((sum, line) => sum + line.item.cents * line.count, 0);

function h(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = Object.assign(document.createElement(tag || "div"), properties);
  node.classList.add(...classes);
  node.append(...children.flat().filter(Boolean));
  return node;
}

const view = h(".view");
const drawer = h("aside.drawer", { hidden: true });
const bagButton = h("button", { onclick: () => (drawer.hidden = false) });
const finder = h("input", {
  placeholder: "What does your pet need?",
  onkeydown(event) {
    if (event.key === "Enter") location.hash = `/find/${encodeURIComponent(finder.value.trim())}`;
  },
});

function change(item, by) {
  const count = (bag[item.code]?.count ?? 0) + by;
  if (count > 0) bag[item.code] = { item, count };
  else delete bag[item.code];
  saveBag();
  if (location.hash === "#/checkout") route();
}

function bagLine({ item, count }) {
  return h(
    "",
    {},
    h(".row", {}, h("span", {}, item.name), h("b", {}, money(item.cents * count))),
    h("button", { ariaLabel: "One fewer", onclick: () => change(item, -1) }, "−"),
    h("span", {}, ` ${count} `),
    h("button", { ariaLabel: "One more", onclick: () => change(item, 1) }, "+"),
  );
}

function saveBag() {
  sessionStorage.setItem("bag", JSON.stringify(bag));
  bagButton.textContent = `Bag · ${lines().reduce((sum, line) => sum + line.count, 0)}`;
  const close = () => (drawer.hidden = true);
  const next = () => {
    close();
    location.hash = "/checkout";
  };
  drawer.replaceChildren(
    h(".row", {}, h("h3", {}, "My bag"), h("button", { ariaLabel: "Close", onclick: close }, "×")),
    ...lines().map(bagLine),
    lines().length
      ? h(".row", {}, money(subtotal()), h("button.primary", { onclick: next }, "Check out →"))
      : h("p", {}, "Nothing to sniff in here yet."),
  );
}

function tile(item) {
  const add = () => {
    change(item, 1);
    drawer.hidden = false;
  };
  return h(
    ".tile",
    {},
    h(".muted", {}, item.sponsored ? "Ad · Paid placement" : item.section),
    h(".tile__name", {}, item.name),
    h(".muted", {}, `★ ${item.stars} (${item.reviews})`),
    h(
      ".row",
      {},
      h("b", {}, money(item.cents)),
      item.gone ? h("span.muted", {}, "Sold out") : h("button.primary", { onclick: add }, "+ Bag"),
    ),
  );
}

function listing(term) {
  const tiles = h(".tiles");
  const progress = h("p.muted", {}, "Fetching…");
  const more = h("button", { hidden: true, onclick: load }, "Show me more");
  async function load() {
    more.disabled = true;
    const query = new URLSearchParams({ term, offset: tiles.children.length });
    const { count, items } = await (await fetch(`/api/products?${query}`)).json();
    tiles.append(...items.map(tile));
    const seen = tiles.children.length;
    progress.textContent = count ? `You’ve seen ${seen} of ${count}` : "We dug, but found nothing.";
    more.hidden = seen >= count;
    more.disabled = false;
  }
  load();
  return [h("h2", {}, term ? `Matches for ${term}` : "Pet favourites"), tiles, progress, more];
}

function field([name, label, autocomplete]) {
  const type = autocomplete === "email" ? "email" : "text";
  return h(
    ".field",
    {},
    h("label.muted", { htmlFor: name }, label),
    h("input", { id: name, name, type, autocomplete, required: true }),
  );
}

function checkout() {
  if (!lines().length) return [h("p", {}, "Your bag is empty.")];
  const donation = h("input", { type: "checkbox", name: "shelter", checked: true });
  const problem = h("p.problem", { role: "alert" });
  const send = h("button.primary");
  const addUp = () => {
    send.textContent = `Complete purchase · ${money(subtotal() + DONATION * donation.checked)}`;
  };
  async function submit(event) {
    event.preventDefault();
    send.disabled = true;
    const response = await fetch("/api/orders", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({
        bag: Object.fromEntries(lines().map((line) => [line.item.code, line.count])),
        details: Object.fromEntries(new FormData(event.target)),
      }),
    });
    const { error, reference } = await response.json();
    if (error) {
      problem.textContent = error;
      send.disabled = false;
      return;
    }
    for (const code of Object.keys(bag)) delete bag[code];
    saveBag();
    location.hash = `/yay/${reference}`;
  }
  addUp();
  return [
    h("h2", {}, "Almost there"),
    ...lines().map(({ item, count }) =>
      h(".row", {}, h("span", {}, `${item.name} ×${count}`), money(item.cents * count)),
    ),
    h(
      "form",
      { onsubmit: submit, onchange: addUp },
      FIELDS.map(field),
      h("label", {}, donation, ` Give ${money(DONATION)} to our partner animal shelter`),
      h("p.muted", {}, "Shipping is on us. An invoice comes in the box."),
      problem,
      send,
    ),
  ];
}

function thanks(reference) {
  return [
    h("h2", {}, "Tails are wagging!"),
    h("p", {}, `We’ve got your order ${reference} and are packing it now.`),
  ];
}

function route() {
  const [, name, rest = ""] = location.hash.split("/");
  const page = name === "checkout" ? checkout : name === "yay" ? thanks : listing;
  view.replaceChildren(...page(decodeURIComponent(rest)));
}

function agree() {
  sessionStorage.setItem("consent", "yes");
  consent.remove();
}

const consent = h(
  ".consent",
  { hidden: Boolean(sessionStorage.getItem("consent")) },
  "We only use the cookies that keep the shop running. ",
  h("button", { onclick: agree }, "Got it"),
);
const bar = h(".bar", {}, h("a.brand", { href: "#/" }, "wag+whisker"), finder, bagButton);
document.getElementById("root").append(bar, view, consent, drawer);
addEventListener("hashchange", route);
saveBag();
route();
