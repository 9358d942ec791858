"""The real browser, offscreen, on pages served from loopback."""

import os
import signal
from pathlib import Path

import psutil
import pytest

from sayso.tools.web.addresses import site_of
from sayso.tools.web.items import best_list
from sayso.tools.web.listing import TOKENS, listing
from sayso.tools.web.protocol import Order


class Hand:
    def __init__(self, browser, *sites):
        self._browser, self._sites = browser, tuple(site_of(each.url) for each in sites)
        self.do("open", text=sites[0].url)

    def do(self, action, label=None, **fields):
        ref = self[label].ref if label else ""
        order = Order(task="t", action=action, ref=ref, sites=self._sites, **fields)
        self.page = self._browser.perform(order)
        return self.page

    def __getitem__(self, label):
        return next(each for each in self.page.controls if each.label == label)


@pytest.fixture
def visit(browser, serve):
    def visit(pages, *others):
        site = serve(pages)
        return site, Hand(browser, site, *others)

    return visit


def test_controls_in_frames_and_shadow_roots_take_real_input(visit, serve):
    told = """<input aria-label="{0} box" onkeydown="this.ariaInvalid=event.isTrusted">
        <button onclick="this.textContent='{0} '+event.isTrusted">{0}</button>"""
    foreign = serve(told.format("foreign"))
    _, hand = visit(
        {
            "/": f"""<div><template shadowrootmode="open">{told.format("shadow")}</template></div>
            <iframe src="/inner"></iframe><p style="height: 1500px"></p>
            <iframe src="{foreign.url}"></iframe><input hidden><p hidden><a href="/">Unseen</a>""",
            "/inner": told.format("inner"),
        },
        foreign,
    )
    assert len(hand.page.controls) == 6
    assert (hand["foreign"].origin, hand["inner"].origin) == (foreign.url, "")
    for place in ("shadow", "inner", "foreign"):
        hand.do("type", f"{place} box", text="Zoë 😀")
        assert (hand[f"{place} box"].value, bool(hand[f"{place} box"].error)) == ("Zoë 😀", True)
        hand.do("click", place)
        assert hand[f"{place} true"]


@pytest.mark.parametrize(
    "markup",
    [
        "<table><tr><th>Product<th>Colour<th>Cost"
        + "".join(f"<tr><td>Pen {n}<td>red<td>£{n}.50<td><button>Add</button>" for n in (1, 2))
        + "</table>",
        "".join(
            f"""<div class="row"><article class="card c{n}"><h3>Pen {n}</h3><s>£9.00</s>
            <b><span>£</span><span>{n}</span><sup>.50</sup></b><dl><dt>Colour<dd>red</dl>
            <button>Add</button></article></div>"""
            for n in (1, 2)
        ),
        "".join(
            f"<h3>Pen {n}</h3><p>Colour: red</p><p>£{n}.50</p><button>Add</button>" for n in (1, 2)
        ),
        "<table><tr><td>item<td>colour<td>gbp"
        + "".join(f"<tr><td>Pen {n}<td>red<td>£{n}.50<td><a href='/{n}'>order</a>" for n in (1, 2))
        + "</table>",
        "".join(
            f"<p><a href='/{n}'>Pen {n}</a> <i>Colour: red</i> <span>£{n}.50</span></p>"
            for n in (1, 2)
        ),
    ],
)
def test_repeated_items_read_alike_whatever_their_markup(visit, markup):
    _, hand = visit(
        f"<nav><a href='/a'>Home</a><a href='/b'>Help</a><a href='/c'>Us</a></nav>{markup}"
    )
    assert [fields for _, fields in best_list(hand.page)] == [
        {"Name": f"Pen {n}", "Colour": "red", "Price": f"£{n}.50"} for n in (1, 2)
    ]


def test_a_listing_of_a_huge_page_is_short_and_leads_with_what_is_wanted(visit):
    _, hand = visit(
        "".join(f"<p><a href='/{n}'>Article number {n}</a> Some words</p>" for n in range(900))
    )
    seen = listing(hand.page, lambda text: "777" in text, lambda text: len(text) // 3)
    assert len(seen.text) // 3 < TOKENS
    assert seen.controls[0].label == "Article number 777"


@pytest.mark.parametrize(
    "script", ["this.form.submit()", "fetch('/buy', {method: 'POST'})", "location='/order/confirm'"]
)
def test_a_control_that_only_looks_harmless_sends_nothing(visit, script):
    site, hand = visit(
        f"""<form method="post" action="/buy"><input value="kept" aria-label="Note">
        <button type="button" role="tab" onclick="{script}">Reviews</button></form>"""
    )
    assert hand.do("click", "Reviews").held.why == "sends"
    assert (site.posts, hand["Note"].value) == ([], "kept")
    assert "/order/confirm" not in site.asked


def test_a_page_cannot_reach_a_loopback_server_that_was_not_named(visit, serve):
    other = serve("secret")
    _, hand = visit(
        {
            "/": f"""<img src="{other.url}"><iframe src="{other.url}"></iframe>
            <script>fetch("{other.url}")</script><a href="/away">Away</a>""",
            "/away": (302, {"Location": other.url}, ""),
        }
    )
    assert "only if you type it" in hand.do("click", "Away").trouble.text
    assert other.asked == []


def test_secret_fields_are_never_read_or_typed_into(visit):
    _, hand = visit(
        """<form><input aria-label="User" value="ann-lee"><input type="password" aria-label="Key"
        value="hunter22"></form><input aria-label="Card number" value="5555555555554444">
        <input aria-label="Digits" autocomplete="one-time-code" value="90210">
        <div class="g-recaptcha">.</div><p>Hello ann-lee, your key is hunter22.</p>"""
    )
    assert [c.secret for c in hand.page.controls] == [
        "login",
        "login",
        "payment",
        "code",
        "captcha",
    ]
    assert not any(
        each in hand.page.model_dump_json() for each in ("ann-lee", "hunter", "5555555", "90210")
    )
    assert hand.do("type", "Key", text="x").trouble


def test_dialogs_vanished_controls_and_dead_links_are_observations(visit):
    _, hand = visit(
        """<button onclick="alert('Saved?'); gone.remove()">Tell</button>
        <button id="gone">Gone</button>
        <button onclick="if (confirm('Sure?')) this.textContent = 'Did it'">Ask</button>
        <a href="/nowhere">Dead</a>"""
    )
    gone = hand["Gone"].ref
    assert hand.do("click", "Tell").said == "Saved?"
    assert hand._browser.perform(Order(task="t", action="click", ref=gone)).trouble.kind == "gone"
    assert hand.do("click", "Ask").asked == "Sure?"
    hand.do("click", "Ask", confirms="Sure?")
    assert hand["Did it"]
    assert "404" in hand.do("click", "Dead").trouble.text


@pytest.mark.skipif(os.name != "posix", reason="It needs a signal.")
def test_a_crashed_renderer_is_an_observation_and_the_page_opens_again(visit, chromium):
    site, hand = visit("<h1>Alive</h1>")
    host = psutil.Process(chromium._process.pid)
    for child in host.children(recursive=True):
        if child.parent() != host and not child.children():  # Renderers are forked from a zygote.
            child.send_signal(signal.SIGKILL)
    assert hand.do("scroll").trouble.kind == "crashed"
    assert hand.do("open", text=site.url).text == "Alive"


def test_cookies_and_storage_come_back_in_a_new_page_and_reach_no_other_task(visit, browser):
    page = "<script>document.write(localStorage.n = +(localStorage.n || 0) + 1)</script>"
    site, hand = visit({"/": (200, {"Set-Cookie": "id=7; HttpOnly"}, page)})
    assert hand.do("open", text=site.url).text == "2"  # The same cookie, set again.
    assert hand.do("restore", text=site.url, session=hand.page.session).text == "3"
    assert site.cookies[-1] == "id=7"
    site.cookies.clear()
    assert (
        browser.perform(Order(task="u", action="open", text=site.url, sites=hand._sites)).text
        == "1"
    )
    assert site.cookies[0] == ""


def test_a_download_lands_in_a_scratch_folder(visit):
    headers = {"Content-Disposition": 'attachment; filename="a.csv"', "Content-Type": "text/csv"}
    _, hand = visit({"/": "<a href='/f'>Get</a>", "/f": (200, headers, b"1,2")})
    name, path = hand.do("click", "Get").download
    assert (name, Path(path).read_bytes(), hand.page.text) == ("a.csv", b"1,2", "Get")


def test_a_page_that_hangs_is_an_observation_and_another_opens(visit):
    site, hand = visit({"/": "<button onclick='for (;;);'>Spin</button>", "/next": "Alive"})
    assert hand.do("click", "Spin").trouble.kind == "hung"
    assert hand.do("open", text=f"{site.url}next").text == "Alive"
