"""Orders from the demo shop, in a real browser."""

from contextlib import closing

import pytest

from sayso.events import Verdict
from sayso.tools.web.shop import Shop
from sayso_desktop.browser import OffscreenBrowser
from tests.agent.conftest import Chat
from tests.fakes import scripted_sayso
from tests.proof import faults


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


def test_a_dropped_order_is_not_hidden_by_an_older_one_for_the_same_thing(chat):
    with closing(Shop()) as shop:
        request = f"Order sourdough bread from {shop.url}"
        verdict = until_a_verdict(chat, chat.say(request)).verdict
        assert (verdict.result, "Order 1001" in verdict.gist) == ("verified", True)
        with faults.form_refused(shop):
            status = until_a_verdict(chat, chat.say(request))
        assert (status.verdict.result, "twice" in status.decision.why) == ("failed", True)
        assert (chat.answer(option="deny").verdict.result, len(shop.orders)) == ("failed", 1)
