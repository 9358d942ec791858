"""The Web job, with the real browser."""

import json
import subprocess
import sys
from decimal import Decimal

import pytest

from sayso.agent.web.aims import aims_in
from sayso.agent.web.wishes import wishes_in
from sayso.events import Acting
from tests.fakes import shared_extractor

DETAILS = "My name is Ada Byrne, deliver to 3 Mill Lane, Leeds."


def to_the_order(chat, shop):
    """Ends at the approval for the order itself."""
    chat.say(f"Order the cheapest oat milk from {shop.url}. {DETAILS}")
    assert chat.approve().decision.kind == "disclosure"
    return chat.approve().decision


@pytest.mark.real_model
def test_the_web_job_with_a_new_process_for_each_answer(shop, monkeypatch):
    monkeypatch.setenv("SAYSO_MODEL", "HuggingFaceTB/SmolLM2-135M-Instruct")

    def sayso(*arguments):
        command = [sys.executable, "-m", "sayso_desktop.cli", *arguments, "--json"]
        ended = subprocess.run(command, capture_output=True, text=True)
        status = json.loads(ended.stdout.splitlines()[-1])
        assert ended.returncode == {"waiting": 3, "done": 0}[status["state"]]
        return status["decision"] or status

    choice = sayso("run", f"Order the cheapest sparkling water from {shop.url}. {DETAILS}")
    names = {option["label"]: option["id"] for option in choice["options"]}
    assert list(names)[:2] == ["Fell Spring Sparkling Water", "Riverside Sparkling Water"]
    adding = sayso("answer", choice["id"], "--option", names["Riverside Sparkling Water"])
    assert not any(shop.baskets.values())
    disclosure = sayso("answer", adding["id"], "--option", "approve")
    ordering = sayso("answer", disclosure["id"], "--option", "approve")
    assert "Parcel protection (£1.99): ticked" in ordering["preview"]
    assert shop.orders == []
    assert "1001" in sayso("answer", ordering["id"], "--option", "approve")["answer"]
    (order,) = shop.orders
    assert order.lines == {"Riverside Sparkling Water": 1}
    assert (order.details["name"], order.details["address"]) == ("Ada Byrne", "3 Mill Lane, Leeds")


def test_words_change_the_form_and_a_changed_price_is_asked_about_again(chat, shop, sayso):
    card = to_the_order(chat, shop)
    assert "Parcel protection" in card.warnings[0]
    card = chat.answer(text="no protection, and make it express").decision
    assert "Delivery: Express" in card.preview
    assert "Parcel protection (£1.99): not ticked" in card.preview
    shop.products["Meadow Oat Milk"]["price"] = Decimal("9.70")
    assert "£13.65" in chat.approve().decision.preview
    assert shop.orders == []
    assert chat.approve().state == "done"
    assert [order.total for order in shop.orders] == [Decimal("13.65")]
    (departure,) = sayso.privacy.sent()
    assert "Full name: Ada Byrne" in departure.sent.messages[0].content


def test_a_denial_sends_nothing_and_a_sponsored_item_is_marked(chat, shop):
    card = chat.say(f"I need coffee beans from {shop.url}").decision
    assert [o.label for o in card.options if o.detail == "Sponsored"] == [
        "Velvet Espresso Coffee Beans"
    ]
    chat.answer(option=card.recommended)
    assert chat.answer(option="deny").state == "done"
    assert not any(shop.baskets.values())
    assert chat.events(Acting) == []


def test_missing_details_are_asked_for_and_a_refused_one_again(chat, shop, browser):
    chat.say(f"Buy 3 loaves of sourdough bread at {shop.url}")
    assert "Full name" in chat.approve().decision.prompt
    assert "Delivery address" in chat.answer(text="Ada Byrne").decision.prompt
    chat.answer(text="3 Mill Lane")
    chat.approve()
    browser.forget()
    assert chat.approve().state == "done"
    assert shop.orders[0].lines == {"Sourdough Bread": 3}


def test_two_things_go_into_the_basket_and_one_with_an_and_is_one(chat, shop):
    chat.say(f"Add earl grey tea and olive oil to the basket at {shop.url}")
    chat.approve()
    assert "ordered nothing" in chat.approve().answer
    chat.say("add salt and vinegar crisps to my basket")
    chat.approve()
    (basket,) = filter(None, shop.baskets.values())
    assert list(basket) == ["Earl Grey Tea", "Extra Virgin Olive Oil", "Salt and Vinegar Crisps"]


def test_a_question_about_prices_buys_nothing_and_a_missing_thing_is_said(chat, shop):
    assert "£2.20" in chat.say(f"What is the cheapest still water on {shop.url}?").answer
    assert "found no “kayak”" in chat.say("Order a kayak").answer


SCRIPTED = """<div id="cookies" role="dialog" style="position: fixed; inset: 0; background: #fff">
We use cookies <button onclick="this.parentNode.remove()">Reject all</button></div>
<input placeholder="Search" id="q"><button onclick="show()">Find</button>
<button onclick="till()">Cart</button><main id="view"></main><script>
const stock = [["Tin mug", 4], ["Steel mug", 6], ["Rope", 9]];
const cart = () => JSON.parse(localStorage.cart || "[]");
const add = (name) => { localStorage.cart = JSON.stringify([...cart(), name]); };
function show() {
  view.innerHTML = stock.filter(([name]) => name.includes(q.value)).map(([name, price]) =>
    `<div class="p"><b>${name}</b><span>$${price}</span>
    <button onclick="add('${name}')">Add to cart</button></div>`).join("");
}
function till() {
  view.innerHTML = `<p>${cart()}</p><label>Name <input id="who"></label>
    <button onclick="send()">Confirm purchase</button>`;
}
async function send() {
  await fetch("/orders", {method: "POST", body: JSON.stringify([who.value, cart()])});
  view.innerHTML = "<h1>Order confirmed</h1>";
}
show();
</script>"""


def test_a_shop_of_scripts_alone_survives_losing_its_page_at_every_pause(chat, serve, browser):
    site = serve({"/": SCRIPTED, "POST /orders": "ok"})
    status = chat.say(f"Order the cheapest mug from {site.url}. {DETAILS}")
    while status.decision:
        assert site.posts == []
        browser.forget()
        status = chat.approve()
    assert site.posts == [("/orders", '["Ada Byrne",["Tin mug"]]')]


def test_a_review_page_that_answered_a_form_is_not_fetched_again(chat, serve, browser):
    site = serve(
        {
            "/": "<div><h1>Blue ink</h1><p>£3</p><form method=post action=/review>"
            "<button>Order</button></form></div>",
            "POST /review": "<p>Total £3</p><form method=post action=/pay>"
            "<button>Confirm</button></form>",
            "POST /pay": "<h1>Thank you</h1>",
        }
    )
    chat.say(f"Order blue ink from {site.url}")
    chat.approve()
    browser.forget()
    assert "has gone to" in chat.approve().answer
    assert [path for path, _ in site.posts] == ["/review", "/pay"]


def test_an_endless_list_is_cut_and_that_is_said(chat, serve):
    site = serve(
        """<div id="all"></div><script>let n = 0; function more() { for (let i = 0; i < 3; i++)
        all.insertAdjacentHTML("beforeend", `<div style="height: 400px"><h3>Lamp ${++n}</h3>
        <p>£${n}</p></div>`); } more(); onscroll = more;</script>"""
    )
    answer = chat.say(f"Find the cheapest lamp on {site.url}").answer
    assert "**Lamp 1**" in answer
    assert "The list goes on" in answer


@pytest.mark.parametrize(
    ("request_", "verb", "thing", "quantity"),
    [
        ("Order sparkling water from this shop: a.test", "buy", "sparkling water", 1),
        ("go to http://a.test/ and buy me two bags of decaf coffee pls", "buy", "decaf coffee", 2),
        ("We're out of A4 paper, can you order some from a.test?", "buy", "A4 paper", 1),
        ("a.test - 3x cheapest AA batteries under £5 to Ada Byrne", "other", "AA batteries", 3),
        ("Put a 27 inch monitor in my cart on a.test", "add", "27 inch monitor", 1),
        ("Find the best rated kettle at a.test and order it", "buy", "kettle", 1),
        ("How much is the olive oil on a.test?", "find", "olive oil", 1),
    ],
)
def test_what_is_wanted_is_read_from_the_request(request_, verb, thing, quantity):
    (aim,) = aims_in(request_)
    (wish,) = wishes_in(aim.words, shared_extractor)
    assert (aim.verb, " ".join(wish.thing), wish.quantity) == (verb, thing, quantity)


def test_a_page_that_another_browser_has_left_behind_is_loaded_afresh(chat, shop, sayso, browser):
    class Other:
        def perform(self, order):
            return browser.perform(order.model_copy(update={"task": "other"}))

    chat.say(f"Order the cheapest oat milk from {shop.url}. {DETAILS}")
    sayso._runner.resources.browser = Other()
    chat.approve()
    ordering = chat.approve().decision
    sayso._runner.resources.browser = browser
    assert "Place order" in ordering.prompt
    assert chat.approve().state == "done"
    assert len(shop.orders) == 1
