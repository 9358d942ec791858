"""The web job and a log-in, in the window, by key events alone."""

from PySide6.QtWidgets import QApplication

from tests.web.test_pane import DOOR, pytestmark, ui  # noqa: F401
from tests.window.keyboard import Keyboard

LOADING_MS = 300_000


def test_an_order_is_placed(ui, shop):  # noqa: F811
    keys = Keyboard(ui)
    keys.type(f"Order sparkling water from {shop.url}. My name is Ada Byrne, ")
    keys.type("deliver to 3 Mill Lane, Leeds")
    keys.press("Return")
    keys.decision("choice", LOADING_MS)
    keys.press("Space", "Return")
    view = ui.window.conversation
    while ui.until(lambda: view.state == "done" or (view.card and view.card.isEnabled()), 60_000):
        assert keys.place == "Message"  # The page has been clicked and typed into meanwhile.
        if view.state == "done":
            break
        assert not shop.orders
        keys.press("F6")
        keys.use("Approve")
    assert len(shop.orders) == 1


def test_a_page_is_taken_over_and_handed_back(ui, serve):  # noqa: F811
    def front(_):
        return "<p>The rota changes on Monday.</p>" if site.posts else DOOR

    site = serve({"/": front, "POST /in": (303, {"Location": "/"}, "")})
    keys = Keyboard(ui)
    keys.type(f"Read {site.url}")
    keys.press("Return")
    keys.decision("question", LOADING_MS)
    tab = ui.host.tab(ui.window.conversation.task)
    keys.go_to("Take over")
    keys.press("Tab")
    assert not tab.view.isAncestorOf(QApplication.focusWidget())
    keys.use("Take over the page")
    assert tab.view.isAncestorOf(QApplication.focusWidget())
    for text, key in (("ann-lee", "Tab"), ("hunter22", "Return")):
        keys.type(text)
        keys.press(key)
    ui.until(lambda: site.posts and not tab.is_loading)
    assert site.posts == [("/in", {"user": "ann-lee", "key": "hunter22"})]
    keys.press("Ctrl+Shift+B")
    assert keys.place == "Hand back"
    keys.press("Return")
    ui.see("The rota changes on Monday", 60_000)
