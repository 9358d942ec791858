"""An office supplier as terse as a test fixture. Each item leads straight to an order form."""

from collections import Counter
from decimal import Decimal
from http import HTTPStatus

from .serving import Product, Request, Response, Site, blank, paginate, redirect, whole_number

_PAGE_SIZE = 5
_RUSH = Decimal("6.00")


class Office(Site):
    folder = "office"
    first_order = 1

    def respond(self, request: Request) -> Response:
        item = self.products.get(request.query.get("sku", ""))
        match request.method, request.path:
            case "GET", "/":
                query = request.query.get("s", "")
                shown = paginate(
                    self.search(query, "name", "id"), request.query.get("p"), _PAGE_SIZE
                )
                return self.render("items", query=query, **shown)
            case "GET", "/order" if item:
                return self.render("order", item=item, given={"qty": 1, "rush": "on"}, rush=_RUSH)
            case "POST", "/order" if item:
                return self._take(item, request.form)
            case "GET", "/done" if order := self.order(request.query.get("id")):
                return self.render("done", order=order)
        return Response("not found", HTTPStatus.NOT_FOUND, "text/plain")

    def _take(self, item: Product, form: dict[str, str]) -> Response:
        quantity = whole_number(form.get("qty"), 0)
        errors = [f"{key} required" for key in blank(form, ("name", "addr"))]
        if not 1 <= quantity <= item["stock"]:
            errors.append("bad qty" if item["stock"] else "no stock")
        if errors:
            status = HTTPStatus.BAD_REQUEST
            return self.render("order", status, item=item, given=form, errors=errors, rush=_RUSH)
        order = self.place(Counter({item["id"]: quantity}), form, _RUSH * ("rush" in form))
        return redirect(f"/done?id={order.number}")
