"""The browser in the window: taking over, handing back, and what is kept of a log-in."""

import pytest
from PySide6.QtCore import QPoint, Qt

from sayso.events import Browsed
from sayso_desktop.browser.host import Host
from tests.fakes import scripted_sayso
from tests.window.driver import Driver

pytestmark = pytest.mark.qt_log_ignore(
    "This plugin does not support", "RHI|QRhi|OpenGL|GPU|[Vv]ulkan"
)

DOOR = """<style>input, button { display: block; width: 300px; height: 40px; margin: 0 }
body { margin: 0 }</style><form method="post" action="/in"><input name="user" aria-label="User">
<input name="key" type="password"><input name="team" aria-label="Team">
<button>Enter</button></form>"""


@pytest.fixture
def ui(qtbot, home, store, engine):
    store.settings.update(welcomed=True)
    host = Host()
    with scripted_sayso(home, engine, host) as sayso:
        ui = Driver(qtbot, sayso, store, host)
        ui.host = host
        yield ui
        ui.window.quit()
    ui.close()


def test_the_user_logs_in_and_nothing_of_it_is_kept_unless_they_ask(ui, serve, home, qtbot):
    def front(_):
        is_in = "id=let-me-in" in site.cookies[-1]
        return "<p>Hello ann-lee. The rota changes on Monday.</p>" if is_in else DOOR

    site = serve(
        {"/": front, "POST /in": (303, {"Location": "/", "Set-Cookie": "id=let-me-in"}, "")}
    )
    tasks, pane = ui.sayso.tasks, ui.window.panes.browser

    def run():
        task = tasks.start(f"Read {site.url}")
        ui.window.open_task(task)
        return task

    def rested(task, state):
        return ui.until(lambda: tasks.status(task).state == state, 60_000) and tasks.status(task)

    task = run()
    assert "Please log in" in rested(task, "waiting").decision.prompt
    ui.until(lambda: ui.host.tab(task).view.parent() is pane)
    pane.swap()
    assert "Hand back" in pane.switch.text()
    page = ui.host.tab(task).view.focusProxy()
    for row, text in enumerate(("ann-lee", "hunter22", "Blue")):
        qtbot.mouseClick(page, Qt.MouseButton.LeftButton, pos=QPoint(50, 20 + 47 * row))
        qtbot.keyClicks(page, text)
    qtbot.keyClick(page, Qt.Key.Key_Return)
    ui.until(lambda: "id=let-me-in" in site.cookies and not ui.host.tab(task).is_loading)
    assert site.posts == [("/in", {"user": "ann-lee", "key": "hunter22", "team": "Blue"})]
    pane.swap()
    assert "The rota changes on Monday" in rested(task, "done").answer

    shown = [e for e in tasks.events(task) if isinstance(e, Browsed) and e.by == "user"]
    assert ("type", "Team", "Blue") in [(each.action, each.label, each.text) for each in shown]
    stored = b"".join(path.read_bytes() for path in home.glob("sayso.db*"))
    assert b"hunter22" not in stored
    assert b"ann-lee" not in stored
    assert ui.store.browsing.session(task) is None
    assert rested(run(), "waiting")

    keeping = ui.window.session.work
    keeping.call(ui.window, lambda: ui.sayso.web.keep_login(task))
    (kept,) = ui.until(ui.sayso.web.logins)
    assert rested(run(), "done")
    ui.sayso.web.forget_login(kept)
    assert b"let-me-in" not in b"".join(path.read_bytes() for path in home.glob("sayso.db*"))
