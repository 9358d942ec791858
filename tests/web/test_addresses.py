"""The guards as pure functions. Nothing here connects to anything."""

import pytest

from sayso.tools.web import addresses, risk, secrecy
from sayso.tools.web.page import Control, Form, Page
from sayso_desktop.browser.traffic import Traffic


@pytest.mark.parametrize(
    "url",
    [
        "file:///etc/hosts",
        "javascript:alert(1)",
        "data:text/html,hi",
        "ftp://example.org/a",
        "chrome://settings",
        "view-source:https://example.org",
        "https://",
        "https://example.org:port/",
        "https://shop.example.org@example.net/",
    ],
)
def test_only_plain_http_and_https_open_even_if_typed(url):
    assert addresses.refusal(url, {addresses.site_of(url), "example.net"})


@pytest.mark.parametrize(
    "host",
    """localhost LOCALHOST. app.localhost 127.0.0.1 127.1 0x7f.0.0.1 2130706433 0177.0.0.1 0.0.0.0
    10.1.2.3 172.16.0.9 192.168.1.1 169.254.1.1 100.64.0.1 [::1] [fe80::1] [fd00::1] printer
    [::ffff:10.0.0.1] [64:ff9b::a00:1] nas.local wiki.internal １２７.０.０.１ %31%32%37.0.0.1
    """.split(),  # noqa: SIM905
)
def test_a_private_address_opens_only_if_typed(host):
    url = f"http://{host}:8000/a"
    assert "only if you type it" in addresses.refusal(url, {"example.org"})
    assert addresses.refusal(url, {addresses.site_of(url)}) is None
    assert addresses.refusal(url.replace("8000", "8001"), {addresses.site_of(url)})


def test_a_public_name_for_a_private_number_is_private():
    assert addresses.refusal("https://example.org", set(), ["93.184.215.14"]) is None
    assert addresses.refusal("https://example.org", set(), ["93.184.215.14", "10.0.0.2"])
    assert addresses.refusal("http://10.0.0.2\\@example.org/", set())


def test_a_site_takes_in_its_subdomains_and_no_lookalike():
    assert addresses.is_among("https://www.pay.example.org/x", {"example.org"})
    assert not addresses.is_among("https://badexample.org", {"example.org"})
    assert not addresses.is_among("https://example.org.example.net", {"example.org"})


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Order tea from shop.example.org, please.", ["https://shop.example.org"]),
        ("(see http://example.org/a_(b))", ["http://example.org/a_(b)"]),
        (
            "try localhost:8000/x or 127.0.0.1:81.",
            ["http://localhost:8000/x", "http://127.0.0.1:81"],
        ),
        ("Mail ann@example.org about notes.txt, v1.2 and Home/lease.co.pdf. It ends.In May", []),
    ],
)
def test_addresses_are_found_in_words(text, found):
    assert list(map(addresses.complete, addresses.written_in(text))) == found


@pytest.mark.parametrize(
    ("control", "leave"),
    [
        ({"role": "link", "label": "Order history", "href": "https://a.test/orders"}, "read"),
        ({"role": "link", "label": "Addresses", "href": "https://a.test/addresses"}, "read"),
        ({"role": "link", "label": "Delete", "href": "https://a.test/7"}, "send"),
        ({"role": "link", "label": "Next", "href": "https://a.test/cart/add?id=7"}, "send"),
        ({"role": "link", "label": "Next", "href": "https://a.test/?action=delete"}, "send"),
        ({"role": "link", "label": "More"}, "send"),
        ({"role": "button", "label": "Harmless"}, "send"),
        ({"role": "tab", "label": "Reviews"}, "read"),
        ({"role": "tab", "label": "Buy now"}, "send"),
        ({"role": "checkbox", "label": "Gift wrap"}, "read"),
        ({"role": "button", "label": "Go", "form": "search", "submits": True}, "search"),
        ({"role": "button", "label": "Search", "form": "posted", "submits": True}, "send"),
        ({"role": "button", "label": "Go", "form": "plain", "submits": True}, "send"),
    ],
)
def test_what_cannot_be_shown_to_be_reading_needs_approval(control, leave):
    forms = [
        Form(ref=ref, action="https://a.test/", method=method, is_search=ref != "plain")
        for ref, method in (("search", "get"), ("posted", "post"), ("plain", "get"))
    ]
    assert risk.leave_for(Control(ref="1", **control), Page(forms=tuple(forms))) == leave


def test_a_public_page_reaches_nothing_private_and_sends_only_with_leave():
    traffic = Traffic(sites={"a.test"}, touched=True)

    def may(url, method="GET"):
        return traffic.may_request(url, method, is_main=False, is_call=True)

    assert may("https://cdn.b.test/a.js")
    assert not any(
        map(may, ["http://10.0.0.1/", "ws://localhost:1/", "wss://a.test/", "file:///a"])
    )
    assert not may("https://a.test/api", "POST")
    traffic.begin("send")
    assert may("https://a.test/api", "POST")
    assert not may("http://10.0.0.1/", "POST")


def test_secrets_and_card_numbers_are_blanked_and_refs_are_not():
    page = {
        "ref": "0.123",
        "text": "Card 4111 1111 1111 1111, 123, order 41234, p@ss w",
        "url": "?p=p%40ss+w",
    }
    assert secrecy.without({"123", "p@ss w"}, page) == {
        "ref": "0.123",
        "text": "Card •••, •••, order 41234, •••",
        "url": "?p=•••",
    }
