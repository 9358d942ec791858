"""A bookshop written as web components: one page, open shadow roots, and a JSON API."""

from collections import Counter
from decimal import Decimal
from http import HTTPStatus

from .serving import Request, Response, Site, as_json, blank, paginate, whole_number

_PAGE_SIZE = 5
_POSTAGE = Decimal("3.50")
_GIFT_WRAP = Decimal("2.50")
_REQUIRED = ("recipient", "street", "town", "region", "postal", "email")


class Bookshop(Site):
    folder = "bookshop"
    first_order = 20731

    def respond(self, request: Request) -> Response:
        bag, form = request.cart, request.form
        match request.method, request.path.strip("/").split("/"):
            case "GET", ["api", "books"]:
                query = request.query.get("find", "")
                found = self.search(query, "name", "author", "shelf", "binding")
                return as_json(paginate(found, request.query.get("p"), _PAGE_SIZE))
            case "GET", ["api", "books", key] if key in self.products:
                return as_json(self.products[key])
            case "GET", ["api", "bag"]:
                return self._bag(bag)
            case "POST", ["api", "bag", key] if key in self.products:
                if self.products[key].get("sold_out"):
                    return as_json({"error": "That one is reprinting."}, HTTPStatus.CONFLICT)
                bag[key] = whole_number(form.get("copies"), bag[key] + 1)
                if not bag[key]:
                    del bag[key]
                return self._bag(bag)
            case "POST", ["api", "orders"]:
                if not bag or blank(form, _REQUIRED):
                    error = "Every line of the label needs filling." if bag else "Nothing to send."
                    return as_json({"error": error}, HTTPStatus.UNPROCESSABLE_ENTITY)
                order = self.place(bag, form, _POSTAGE + _GIFT_WRAP * ("giftwrap" in form))
                return as_json({"number": order.number}, HTTPStatus.CREATED)
            case "GET", ["api", "orders", number] if placed := self.order(number):
                return as_json({"number": placed.number, "total": placed.total})
            case "GET", ([""] | ["book", _] | ["bag"] | ["delivery"] | ["receipt", _]):
                return self.render("index")
        return as_json({"error": "We couldn't find that."}, HTTPStatus.NOT_FOUND)

    def _bag(self, bag: Counter[str]) -> Response:
        lines = [self.products[key] | {"copies": n} for key, n in bag.items()]
        return as_json(
            {"lines": lines, "subtotal": self.cost(bag), "postage": _POSTAGE, "wrap": _GIFT_WRAP}
        )
