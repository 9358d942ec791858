"""Orders from the demo shop, in a real browser."""

from contextlib import closing

import pytest

from sayso.events import Verdict
from sayso.tools.web.shop import Shop
from sayso_desktop.browser import OffscreenBrowser
from tests.agent.conftest import Chat
from tests.fakes import scripted_sayso
from tests.proof import faults
from tests.web.sites import Site


@pytest.fixture
def chat(home, engine):
    with scripted_sayso(home, engine, OffscreenBrowser()) as sayso:
        yield Chat(sayso, None)


def until_a_verdict(chat, status):
    count = len(chat.events(Verdict))
    while status.decision and len(chat.events(Verdict)) == count:
        asked = status.decision
        status = chat.approve() if asked.needs_approval else chat.answer(text="1 High Street")
    return status


@pytest.mark.real_model
def test_an_order_that_the_shop_thanks_for_and_drops_is_not_placed_again_unasked(chat):
    with closing(Shop()) as shop, faults.form_refused(shop):
        status = until_a_verdict(chat, chat.say(f"Order sourdough bread from {shop.url}"))
        assert (status.verdict.result, "twice" in status.decision.why) == ("failed", True)
        assert (chat.answer(option="deny").verdict.result, shop.orders) == ("failed", [])


@pytest.mark.parametrize(("keeps", "result"), [(True, "verified"), (False, "failed")])
def test_a_form_counts_only_as_a_new_entry_in_the_sites_own_list(chat, keeps, result):
    def submissions(_):
        if not keeps:
            return "<p>gutters</p>"  # From another day.
        sending = "<script>fetch('/seen', {method: 'POST'})</script>"
        return "<p>gutters</p>" * (1 + len(site.posts)) + sending

    form = """<a href="/mine">My submissions</a><form method="post" action="/in">
        <label>Topic <input name="topic"></label><button>Send</button></form>"""
    pages = {"/": form, "POST /in": "<h1>Thank you</h1>", "/mine": submissions}
    with closing(Site(pages)) as site:
        status = chat.say(f'Fill in the form at {site.url} with topic "gutters" and send it')
        assert until_a_verdict(chat, status).verdict.result == result
    assert [path for path, _ in site.posts] == ["/in"]  # The probe let the page send nothing.
