"""A kitchenware shop whose pages are rendered on the server."""

import math
import secrets
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from http import HTTPStatus
from http.cookies import SimpleCookie
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import jinja2

from .serving import Handler, Site

_FOLDER = Path(__file__).with_name("kitchen")
_PAGE_SIZE = 5
_POSTAGE = 295
_GIFT_WRAP = 250
_REQUIRED = {
    "fname": "First name",
    "lname": "Surname",
    "addr1": "Address line 1",
    "town": "Town / City",
    "pcode": "Postcode",
    "email": "E-mail",
}
_PAGES = jinja2.Environment(loader=jinja2.FileSystemLoader(_FOLDER), autoescape=True)
_PAGES.filters["money"] = lambda pence: f"£{pence / 100:.2f}"


@dataclass
class _Visit:
    bag: Counter[str] = field(default_factory=Counter)
    details: dict[str, str] = field(default_factory=dict)
    reference: str = ""


class KitchenShop(Site):
    def __init__(self) -> None:
        self.visits: dict[str, _Visit] = defaultdict(_Visit)
        super().__init__(_Handler, _FOLDER)


class _Handler(Handler):
    server: KitchenShop

    def do_GET(self) -> None:
        path, query = self._begin()
        visit, products = self._visit, self.server.products
        product = products.get(path.removeprefix("/item/"))
        if path == "/site.css":
            self.answer(HTTPStatus.OK, (_FOLDER / "site.css").read_text("utf-8"), "text/css")
        elif path == "/":
            self._show("home", favourites=[each for each in products.values() if "home" in each])
        elif path == "/catalogue":
            self._list(query.get("keywords", ""), query.get("order", ""), query.get("p", ""))
        elif product:
            self._show("item", product=product, was_added="added" in query)
        elif path == "/bag" or (path in ("/order/details", "/order/review") and not visit.bag):
            self._show("bag")
        elif path == "/order/review" and visit.details:
            self._show("review", given=visit.details)
        elif path in ("/order/details", "/order/review"):
            self._show("details", given=visit.details or {"giftwrap": "yes"}, errors=[])
        elif path == "/order/complete" and visit.reference:
            self._show("complete", reference=visit.reference)
        else:
            self._show("missing", HTTPStatus.NOT_FOUND)

    def do_POST(self) -> None:
        path, _ = self._begin()
        visit, form = self._visit, dict(parse_qsl(self.body()))
        product = self.server.products.get(form.get("sku", ""))
        if path == "/bag/add" and product and not product.get("sold_out"):
            quantity = form.get("qty", "")
            visit.bag[product["id"]] += max(int(quantity), 1) if quantity.isdecimal() else 1
            self._redirect(f"/item/{product['id']}?added=1")
        elif path == "/bag":
            self._update(form)
        elif path == "/order/details" and visit.bag:
            self._take_details(form)
        elif path == "/order/review" and visit.bag and visit.details:
            visit.reference = f"TL-{5260 + self.server.record(visit.bag, visit.details)}"
            visit.bag, visit.details = Counter(), {}
            self._redirect("/order/complete")
        else:
            self._show("missing", HTTPStatus.BAD_REQUEST)

    def _begin(self) -> tuple[str, dict[str, str]]:
        known = SimpleCookie(self.headers.get("Cookie", "")).get("tlsid")
        key = known.value if known and known.value.isalnum() else secrets.token_hex(8)
        self._visit = self.server.visits[key]
        self._cookie = {"Set-Cookie": f"tlsid={key}; Path=/; HttpOnly; SameSite=Lax"}
        parts = urlsplit(self.path)
        return parts.path, dict(parse_qsl(parts.query))

    def _list(self, keywords: str, order: str, page: str) -> None:
        found = self.server.search(keywords, order)
        pages = max(1, math.ceil(len(found) / _PAGE_SIZE))
        number = min(max(int(page), 1), pages) if page.isdecimal() else 1
        start = (number - 1) * _PAGE_SIZE
        self._show(
            "catalogue",
            keywords=keywords,
            order=order,
            shown=found[start : start + _PAGE_SIZE],
            start=start,
            total=len(found),
            page=number,
            pages=pages,
        )

    def _update(self, form: dict[str, str]) -> None:
        visit = self._visit
        for key in visit.bag:
            quantity = "0" if f"remove_{key}" in form else form.get(f"qty_{key}", "")
            if quantity.isdecimal():
                visit.bag[key] = int(quantity)
        visit.bag = +visit.bag
        self._redirect("/order/details" if "proceed" in form else "/bag")

    def _take_details(self, form: dict[str, str]) -> None:
        missing = [label for key, label in _REQUIRED.items() if not form.get(key, "").strip()]
        errors = [f"{label} is a required field." for label in missing]
        if "@" not in form.get("email", "@"):
            errors.append("E-mail does not appear to be valid.")
        if errors:
            self._show("details", given=form, errors=errors)
        else:
            self._visit.details = form
            self._redirect("/order/review")

    def _show(self, name: str, status: HTTPStatus = HTTPStatus.OK, **values: object) -> None:
        products, bag = self.server.products, self._visit.bag
        markup = _PAGES.get_template(f"{name}.html").render(
            bag=bag,
            products=products,
            goods=sum(products[key]["price"] * n for key, n in bag.items()),
            postage=_POSTAGE,
            gift_wrap=_GIFT_WRAP,
            **values,
        )
        self.answer(status, markup, "text/html", self._cookie)

    def _redirect(self, path: str) -> None:
        self.answer(HTTPStatus.FOUND, "", "text/html", self._cookie | {"Location": path})
