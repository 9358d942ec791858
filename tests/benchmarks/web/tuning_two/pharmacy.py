"""An American pharmacy in the manner of a hosted shop theme."""

import re
from decimal import Decimal
from http import HTTPStatus
from typing import Any

from .serving import Request, Response, Site, as_json, blank, paginate, redirect, whole_number

_PAGE_SIZE = 6
_SHIPPING = {"Economy": Decimal("4.90"), "Priority": Decimal("9.90")}
_PROTECTION = Decimal("2.15")
_DEFAULTS = {"shipping_rate": "Economy", "shipping_protection": "1", "accepts_marketing": "1"}
_REQUIRED = {
    "email": "Enter an email",
    "first_name": "Enter a first name",
    "last_name": "Enter a last name",
    "address1": "Enter an address",
    "city": "Enter a city",
    "zone": "Select a state / province",
    "zip": "Enter a ZIP / postal code",
}


class Pharmacy(Site):
    folder = "pharmacy"
    first_order = 4187

    def respond(self, request: Request) -> Response:
        cart, form = request.cart, request.form
        match request.method, request.path.strip("/").split("/"):
            case "GET", [""]:
                return self._page(request, "home", found=list(self.products.values())[::7])
            case "GET", ["search"]:
                return self._list(request, None)
            case "GET", ["collections", collection]:
                return self._list(request, collection)
            case "GET", ["products", key] if key in self.products:
                return self._page(request, "product", product=self.products[key])
            case "GET", ["cart"]:
                return self._page(request, "cart")
            case "POST", ["cart", "add"]:
                product = self.products.get(form.get("id", ""))
                if not product or product.get("sold_out"):
                    return as_json({"message": "Sold out"}, HTTPStatus.UNPROCESSABLE_ENTITY)
                cart[product["id"]] += max(1, whole_number(form.get("quantity")))
                return as_json({"item_count": cart.total()})
            case "POST", ["cart"]:
                for key in list(cart):
                    cart[key] = whole_number(form.get(f"updates[{key}]"), cart[key])
                    if not cart[key] or form.get("remove") == key:
                        del cart[key]
                return redirect("/checkouts" if "checkout" in form else "/cart")
            case _, ["checkouts"] if not cart:
                return redirect("/cart")
            case "GET", ["checkouts"]:
                return self._page(request, "checkout", given=_DEFAULTS, errors={})
            case "POST", ["checkouts"]:
                return self._check_out(request)
            case "GET", ["checkouts", number, "thank-you"] if self.order(number):
                return self._page(request, "thanks", order=self.order(number))
        return self._page(request, "missing", HTTPStatus.NOT_FOUND)

    def _list(self, request: Request, collection: str | None) -> Response:
        query, sort = request.query.get("q", ""), request.query.get("sort_by", "relevance")
        found = self.search(query, "name", "vendor", "collection", "description")
        if collection not in (None, "all"):
            found = [each for each in found if each["collection"] == collection]
        if sort.startswith("price-"):
            found.sort(key=lambda each: each["price"], reverse=sort == "price-descending")
        shown = paginate(found, request.query.get("page"), _PAGE_SIZE)
        return self._page(request, "list", query=query, sort=sort, collection=collection, **shown)

    def _check_out(self, request: Request) -> Response:
        form = request.form
        errors = {key: _REQUIRED[key] for key in blank(form, _REQUIRED)}
        if "@" not in form.get("email", ""):
            errors.setdefault("email", "Enter a valid email")
        if not re.fullmatch(r"\d{5}(-\d{4})?", form.get("zip", "").strip()):
            errors.setdefault("zip", "Enter a valid ZIP / postal code")
        if errors or form.get("shipping_rate") not in _SHIPPING:
            status = HTTPStatus.UNPROCESSABLE_ENTITY
            return self._page(request, "checkout", status, given=form, errors=errors)
        extras = _SHIPPING[form["shipping_rate"]] + _PROTECTION * ("shipping_protection" in form)
        return redirect(f"/checkouts/{self.place(request.cart, form, extras).number}/thank-you")

    def _page(
        self, request: Request, name: str, status: HTTPStatus = HTTPStatus.OK, **values: Any
    ) -> Response:
        return self.render(
            name,
            status,
            cart=request.cart,
            products=self.products,
            subtotal=self.cost(request.cart),
            shipping=_SHIPPING,
            protection=_PROTECTION,
            **values,
        )
