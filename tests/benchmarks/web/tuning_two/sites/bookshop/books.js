class Markup extends String {}

function escape(value) {
  if (value instanceof Markup) return value;
  if (Array.isArray(value)) return value.map(escape).join("");
  return String(value ?? "").replace(/[&<>"]/g, (each) => `&#${each.charCodeAt(0)};`);
}

const html = (raw, ...values) => new Markup(String.raw({ raw }, ...values.map(escape)));
const money = (amount) => `$${Number(amount).toFixed(2)}`;
const lastSegment = () => location.pathname.split("/").pop();

async function api(path, fields) {
  const options = fields && { method: "POST", body: new URLSearchParams(fields) };
  const response = await fetch(`/api/${path}`, options);
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  if (fields) dispatchEvent(new Event("bag-changed"));
  return answer;
}

function go(path) {
  history.pushState(null, "", path);
  dispatchEvent(new Event("popstate"));
  scrollTo(0, 0);
}

class Component extends HTMLElement {
  root = this.attachShadow({ mode: "open" });

  connectedCallback() {
    this.render()?.catch((error) => this.draw(html`<p role="alert">${error.message}</p>`));
  }

  draw(markup) {
    this.root.innerHTML = html`<link rel="stylesheet" href="/assets/books.css">${markup}`;
  }

  find(selector) {
    return this.root.querySelector(selector);
  }

  on(selector, type, listener) {
    for (const each of this.root.querySelectorAll(selector)) each.addEventListener(type, listener);
  }
}

customElements.define("ff-button", class extends Component {
  render() {
    const state = this.hasAttribute("disabled") ? "disabled" : "";
    this.draw(html`<button part="base" ${state}><slot></slot></button>`);
  }
});

customElements.define("ff-field", class extends Component {
  static formAssociated = true;
  internals = this.attachInternals();

  render() {
    const [label, type, token] = ["label", "type", "autocomplete"].map((n) => this.getAttribute(n));
    this.draw(html`<label><span>${label}</span>
      <input type="${type ?? "text"}" autocomplete="${token}" required></label>`);
    const input = this.find("input");
    const sync = () => {
      this.internals.setFormValue(input.value);
      this.internals.setValidity(input.validity, input.validationMessage, input);
    };
    this.on("input", "input", sync);
    sync();
  }
});

customElements.define("ff-search", class extends Component {
  render() {
    this.draw(html`<form class="row">
      <input class="grow" name="find" placeholder="Title, author or subject">
      <button>Look it up</button></form>`);
    this.find("input").value = new URLSearchParams(location.search).get("find") ?? "";
    this.on("form", "submit", (event) => {
      event.preventDefault();
      go(`/?${new URLSearchParams(new FormData(event.target))}`);
    });
  }
});

customElements.define("ff-book", class extends Component {
  render() {
    const book = JSON.parse(this.dataset.book);
    this.draw(html`<div class="row ruled">
      <div class="grow">
        ${book.sponsored && html`<div class="quiet">Paid placement from the publisher</div>`}
        <a class="title" href="/book/${book.id}">${book.name}</a>
        <div>by ${book.author}</div>
        <div class="quiet">${book.shelf} · ${book.binding} · Readers give it ${book.rating}/5</div>
        <slot></slot>
      </div>
      <b>${money(book.price)}</b>
      ${book.sold_out ? html`<i>Reprinting, unavailable</i>` : html`<ff-button>Put in bag</ff-button>`}
      <span role="status"></span></div>`);
    this.on("ff-button", "click", async () => {
      await api(`bag/${book.id}`, {});
      this.find("[role=status]").innerHTML = html`In <a href="/bag">your bag</a>`;
    });
  }
});

customElements.define("ff-shelf", class extends Component {
  async render() {
    const query = new URLSearchParams(location.search);
    const { found, total, page, pages } = await api(`books?${query}`);
    const turn = (to, text) => html`
      <ff-button data-to="${to}" ${to < 1 || to > pages ? "disabled" : ""}>${text}</ff-button>`;
    this.draw(html`<h1>${query.get("find") ? `Books for “${query.get("find")}”` : "On our shelves"}</h1>
      <p class="quiet">${total ? `Titles found: ${total}` : "Nothing on the shelves by that name."}</p>
      ${found.map((book) => html`<ff-book data-book="${JSON.stringify(book)}"></ff-book>`)}
      ${pages > 1 ? html`<div class="row">
        ${turn(page - 1, "← Back")} ${page} / ${pages} ${turn(page + 1, "More books →")}</div>` : ""}`);
    this.on("[data-to]:not([disabled])", "click", ({ currentTarget }) => {
      query.set("p", currentTarget.dataset.to);
      go(`/?${query}`);
    });
  }
});

customElements.define("ff-detail", class extends Component {
  async render() {
    const book = await api(`books/${lastSegment()}`);
    this.draw(html`<h1>${book.name}</h1>
      <ff-book data-book="${JSON.stringify(book)}"><p>${book.blurb}</p></ff-book>`);
  }
});

customElements.define("ff-bag", class extends Component {
  async render() {
    const { lines, subtotal } = await api("bag");
    if (!lines.length) return this.draw(html`<h1>Your bag</h1><p>Not a book in it yet.</p>`);
    const options = (copies) => Array.from({ length: Math.max(10, copies) }, (_, index) =>
      html`<option ${index + 1 === copies ? "selected" : ""}>${index + 1}</option>`);
    this.draw(html`<h1>Your bag</h1>
      ${lines.map((line) => html`<div class="row ruled"><cite class="grow">${line.name}</cite>
        <label>Copies <select data-id="${line.id}">${options(line.copies)}</select></label>
        <b>${money(line.price * line.copies)}</b>
        <ff-button data-id="${line.id}">Put back</ff-button></div>`)}
      <div class="row">Books come to ${money(subtotal)}
        <ff-button id="onward">Continue to delivery</ff-button></div>`);
    const change = async ({ currentTarget }) => {
      await api(`bag/${currentTarget.dataset.id}`, { copies: currentTarget.value ?? 0 });
      this.render();
    };
    this.on("select", "change", change);
    this.on("ff-button[data-id]", "click", change);
    this.on("#onward", "click", () => go("/delivery"));
  }
});

customElements.define("ff-delivery", class extends Component {
  async render() {
    const { lines, subtotal, postage, wrap } = await api("bag");
    if (!lines.length) return go("/bag");
    this.draw(html`<h1>Where shall we send it?</h1>
      ${lines.map((line) => html`<p><cite>${line.name}</cite> × ${line.copies},
        ${money(line.price * line.copies)}</p>`)}
      <form>
        <ff-field name="recipient" label="Name on the parcel" autocomplete="name"></ff-field>
        <ff-field name="street" label="Street" autocomplete="address-line1"></ff-field>
        <ff-field name="town" label="Town or city" autocomplete="address-level2"></ff-field>
        <ff-field name="region" label="State" autocomplete="address-level1"></ff-field>
        <ff-field name="postal" label="Postal code" autocomplete="postal-code"></ff-field>
        <ff-field name="email" label="Email for the invoice" type="email" autocomplete="email"></ff-field>
        <label><input type="checkbox" name="giftwrap" checked> Gift wrap it (${money(wrap)})</label>
        <p>With ${money(postage)} postage, your total is <b id="due"></b>. Pay when the invoice arrives.</p>
        <p role="alert"></p>
        <ff-button>Send my order</ff-button>
      </form>`);
    const form = this.find("form");
    const addUp = () => {
      const due = +subtotal + +postage + (form.elements.giftwrap.checked ? +wrap : 0);
      this.find("#due").textContent = money(due);
    };
    addUp();
    this.on("form", "change", addUp);
    this.on("ff-button", "click", () => form.requestSubmit());
    this.on("form", "submit", async (event) => {
      event.preventDefault();
      try {
        go(`/receipt/${(await api("orders", new FormData(form))).number}`);
      } catch (error) {
        this.find("[role=alert]").textContent = error.message;
      }
    });
  }
});

customElements.define("ff-receipt", class extends Component {
  async render() {
    const { number, total } = await api(`orders/${lastSegment()}`);
    this.draw(html`<h1>Happy reading!</h1>
      <p>We have your order, reference FF-${number}. An invoice for ${money(total)} will follow.</p>`);
  }
});

customElements.define("ff-app", class extends Component {
  render() {
    this.draw(html`<header class="row ruled">
      <a class="title" href="/">Foxglove &amp; Finch</a>
      <ff-search class="grow"></ff-search><a id="bag" href="/bag">Bag</a></header>
      <main></main><footer class="quiet"><p>Independent booksellers since 1987.</p></footer>`);
    this.addEventListener("click", (event) => {
      const link = event.composedPath().find((each) => each.localName === "a");
      if (!link || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      go(link.href);
    });
    addEventListener("popstate", () => this.route());
    addEventListener("bag-changed", () => this.count());
    this.route();
    this.count();
  }

  route() {
    const views = { book: "ff-detail", bag: "ff-bag", delivery: "ff-delivery", receipt: "ff-receipt" };
    const view = views[location.pathname.split("/")[1]] ?? "ff-shelf";
    this.find("main").replaceChildren(document.createElement(view));
  }

  async count() {
    const copies = (await api("bag")).lines.reduce((sum, line) => sum + line.copies, 0);
    this.find("#bag").textContent = copies ? `Bag · ${copies}` : "Bag";
  }
});
