"""Adding and importing servers, from Python, the command line and Settings."""

import json
import shlex
import sys

import keyring
import pytest
from keyring.backend import KeyringBackend

from sayso.errors import InputError, SaysoError
from sayso.tools.servers.definitions import revealed
from tests.cli.test_remote import sayso as command_line
from tests.window.driver import Idle

SECRETS = ("env-s3cret", "flag-s3cret", "pg-s3cret", "header-s3cret", "query-s3cret")
SETTINGS = """{
  // As an editor saves it.
  "mcpServers": {
    "db": {
      "command": "db-server",
      "args": ["--api-key", "flag-s3cret", "postgres://me:pg-s3cret@db.invalid/x", 5432],
      "env": {"ANYTHING": "env-s3cret"},
      "autoApprove": ["drop_table"],
    },
    "web": {"type": "http", "url": "https://mcp.invalid/mcp?key=query-s3cret",
            "headers": {"Authorization": "Bearer header-s3cret"}},
    "old": {"type": "sse", "url": "https://mcp.invalid/sse"},
    "idle": {"command": "x", "disabled": true},
    "odd": {"command": "x", "args": "not a list"}, /* the last */
  }
}"""


class Ring(KeyringBackend):
    priority = 0

    def __init__(self):
        self.kept = {}

    def get_password(self, service, username):
        return self.kept.get(username)

    def set_password(self, service, username, password):
        self.kept[username] = password

    def delete_password(self, service, username):
        del self.kept[username]


@pytest.fixture
def ring():
    before = keyring.get_keyring()
    keyring.set_keyring(ring := Ring())
    yield ring
    keyring.set_keyring(before)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_import_keeps_secrets_in_the_keyring_alone(sayso, store, ring, tmp_path, encoding):
    (file := tmp_path / "settings.json").write_text(SETTINGS, encoding)
    added = sayso.servers.import_from(file)
    assert (added.servers, added.unsaved, len(added.skipped)) == (("db", "web"), (), 3)
    stored = b"".join(path.read_bytes() for path in store.home.glob("sayso.db*"))
    assert [each for each in SECRETS if each.encode() in stored] == []
    db, web = (revealed(each, store.keys).server for each in sayso.servers.all())
    assert db.command[2:] == ("flag-s3cret", "postgres://me:pg-s3cret@db.invalid/x", "5432")
    assert (db.env, web.url[-16:]) == ({"ANYTHING": "env-s3cret"}, "key=query-s3cret")
    assert web.headers == {"Authorization": "Bearer header-s3cret"}
    sayso.servers.remove("db")
    sayso.servers.remove("web")
    assert ring.kept == {}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not JSON"),
        ("```json\n[]\n```", "lists no server"),
        ('{"mcpServers": {"a": 1}}', "not an object"),
        ('{"mcpServers": {"a": {}}}', "either a command"),
        ('{"mcpServers": {"a": {"url": "file:///x"}}}', "not a web address"),
        ('{"mcpServers": {"a": {"url": "https://me:pw@mcp.invalid"}}}', "no password"),
    ],
)
def test_a_bad_import_names_its_cause(sayso, text, cause):
    with pytest.raises(InputError, match=cause):
        sayso.servers.import_from(text)


def test_a_server_sees_its_own_variables_and_no_other_key(add, notes, monkeypatch):
    monkeypatch.setenv("SAYSO_API_KEY", "a model's key")
    monkeypatch.setenv("MINE", "from the shell")
    add("house", command=notes.command, env={"GIVEN": "typed", "PASSED": "${MINE}"})
    seen = notes.environment
    assert (seen["GIVEN"], seen["PASSED"]) == ("typed", "from the shell")
    assert not {"SAYSO_API_KEY", "MINE"} & seen.keys()
    with pytest.raises(SaysoError, match="needs LACKING"):
        add("house", command=notes.command, env={"KEY": "${LACKING}"})


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (["sayso-has-no-such-program"], "could not be started"),
        ([sys.executable, "-c", "print('hello'); exit('No module named x')"], "No module named x"),
    ],
)
def test_a_server_that_does_not_start_says_why(add, command, cause):
    with pytest.raises(SaysoError, match=cause):
        add("house", command=command)


def test_leave_is_not_given_to_a_tool_that_changed_unseen(sayso, pool, home_server, notes):
    notes.set("description", "Something else.")
    pool.reach("house", lambda: False)
    with pytest.raises(InputError, match="just changed"):
        sayso.servers.set_leave("house", home_server.tool("get_weather"), "allow")


def test_the_command_line(notes):
    added = command_line("mcp", "add", "house", "--env", "KEY=abc", "--", *notes.command)
    assert (added.returncode, "5 tools" in added.stderr, "no keyring" in added.stderr) == (
        0,
        True,
        True,
    )
    assert command_line("mcp", "off", "house", "book_table", "nothing").returncode == 2
    assert command_line("mcp", "allow", "house", "get_weather").returncode == 0
    tools = map(json.loads, command_line("mcp", "tools", "house", "--json").stdout.splitlines())
    assert [each["leave"] for each in tools] == ["allow", "ask", "ask", "ask", "ask"]


@pytest.mark.qt_log_ignore("This plugin does not support")
def test_settings_adds_a_server_and_switches_a_tool_off(start, notes):
    ui = start(_runner=Idle)
    ui.click("Settings")
    ui.click("Add a server")
    ui.type("Name", "house")
    ui.type("Command or address", shlex.join(notes.command), enter=True)
    ui.see("house answers, and has 5 tools.", timeout=60_000)
    ui.activate()
    ui.click("5 tools: get_weather, invite_guest, book_table, set_thermostat, broken")
    choice = ui.find("What book_table may do")
    choice.setCurrentIndex(2)
    choice.activated.emit(2)
    ui.until(lambda: ui.sayso.servers.get("house").tool("book_table").leave == "off")
    ui.click("house passes nothing on")
    ui.until(lambda: ui.sayso.servers.get("house").on_device)
