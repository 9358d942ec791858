import pytest

from sayso.tools.web.protocol import Order
from sayso.tools.web.shop import Shop
from sayso_desktop.browser import OffscreenBrowser
from tests.agent.conftest import Chat, engine, folder  # noqa: F401
from tests.fakes import scripted_sayso
from tests.web.sites import Site


class Borrowed:
    """One Chromium serves every test. `forget` makes it as a new one would be."""

    def __init__(self, browser):
        self._browser, self._tasks = browser, set()

    def perform(self, order):
        self._tasks.add(order.task)
        return self._browser.perform(order)

    def forget(self):
        while self._tasks:
            self._browser.perform(Order(task=self._tasks.pop(), action="close"))

    close = forget


@pytest.fixture(scope="session")
def chromium():
    browser = OffscreenBrowser()
    yield browser
    browser.close()


@pytest.fixture
def browser(chromium):
    borrowed = Borrowed(chromium)
    yield borrowed
    borrowed.close()


@pytest.fixture
def sayso(home, engine, browser):  # noqa: F811
    with scripted_sayso(home, engine, browser) as sayso:
        yield sayso


@pytest.fixture
def chat(sayso, folder):  # noqa: F811
    return Chat(sayso, folder)


@pytest.fixture
def serve():
    sites = []

    def serve(pages):
        sites.append(Site({"/": pages} if isinstance(pages, str) else pages))
        return sites[-1]

    yield serve
    for site in sites:
        site.close()


@pytest.fixture
def shop():
    shop = Shop()
    yield shop
    shop.close()
