import pytest

from sayso.agent.forks.meanings import Meanings
from sayso.agent.forks.policy import Policy
from sayso.agent.web.aims import aims_in
from sayso.agent.web.values import values_for
from sayso.agent.web.wayfinding import goal_in, is_a_goal
from sayso.events.forks import Forked
from sayso.tools.web.page import Control, Page
from tests.agent.conftest import Chat

MENU = '<nav><a href="/about">About us</a> <a href="/account">Account</a></nav>'


def page(title, body=""):
    return f"<title>{title}</title>{MENU}<main><h1>{title}</h1>{body}</main>"


def visit(when):
    return (
        f"<tr><td>Dr Amin</td><td>{when}</td><td><form method=post action='/cancel/{when[0]}'>"
        "<button>Cancel</button></form></td></tr>"
    )


PORTAL = {
    "/": page("Home"),
    "/about": page("About us"),
    "/account": page("Account", '<a href="/mail">Emails</a> <a href="/visits">Appointments</a>'),
    "/mail": page(
        "Emails",
        "<form method=post action=/mail><label><input type=checkbox name=news checked>Newsletter"
        "</label><label><input type=checkbox name=bills checked>Bills</label><label>Language"
        "<select name=tongue><option>English<option>Welsh</select></label>"
        "<button>Save</button></form>",
    ),
    "/visits": page(
        "Appointments",
        f"<table><tr><th>With<th>When<th></tr>{visit('3 May')}{visit('9 June')}</table>",
    ),
    "POST /mail": page("Emails", "Saved."),
    "POST /cancel/9": page("Appointments", "Cancelled."),
}


def test_a_setting_is_found_and_sent_only_after_an_approval(chat, serve):
    site = serve(PORTAL)
    status = chat.say(f"Turn off the newsletter at {site.url}")
    assert status.decision.kind == "approval"
    assert "Save" in status.decision.prompt
    assert site.posts == []
    assert chat.approve().state == "done"
    assert site.posts == [("/mail", {"bills": "on", "tongue": "English"})]


def test_words_on_the_card_change_the_form(chat, serve):
    site = serve(PORTAL)
    chat.say(f"Turn off the newsletter at {site.url}")
    assert "Bills: not ticked" in chat.answer(text="untick bills too").decision.preview
    chat.approve()
    assert site.posts == [("/mail", {"tongue": "English"})]


def test_two_rows_of_one_name_are_put_to_the_user(chat, serve):
    site = serve(PORTAL)
    card = chat.say(f"Cancel my appointment with Dr Amin on {site.url}").decision
    assert card.kind == "choice"
    chat.answer(option=next(each.id for each in card.options if "9 June" in each.label))
    chat.approve()
    assert [path for path, _ in site.posts] == ["/cancel/9"]


def test_a_deed_that_hardly_fits_is_called_a_guess(sayso, chat, folder, serve):
    resources, site = sayso._runner.resources, serve(PORTAL)
    plan = ("click Account", "click Emails", "turn off Newsletter", "click Save")
    resources.policy = Headlong(resources.embedder, *plan)
    assert "guess" not in str(chat.say(f"Turn off the newsletter at {site.url}").decision.warnings)
    warnings = Chat(sayso, folder).say(f"Disable the boiler at {site.url}").decision.warnings
    assert "this is a guess" in warnings[0]


@pytest.mark.parametrize(("link", "kind"), [("My mail", "question"), ("Log in", None)])
def test_a_log_in_that_stands_in_the_way_is_handed_over(sayso, chat, serve, link, kind):
    form = "<form method=post><label>Password<input type=password></label><button>Log in</button>"
    site = serve({"/": page("Home", f'<a href="/in">{link}</a>'), "/in": page("Welcome", form)})
    resources = sayso._runner.resources
    resources.policy = Headlong(resources.embedder, f"click {link}", "finish")
    card = chat.say(f"Turn off the newsletter at {site.url}").decision
    assert (card and card.kind) == kind


def test_an_address_that_may_be_no_place_to_go_is_asked_about(chat, serve):
    thing, site = serve("<h1>My blog</h1>"), serve(PORTAL)
    card = chat.say(f"Renew {thing.url} at {site.url}").decision
    assert card.prompt == "Which site should I use?"
    chat.answer(text=site.url)
    assert chat.events(Forked)[0].url == site.url
    assert chat.events(Forked)[0].fork.goal == f"Renew {thing.url}"


class Headlong(Policy):
    """As sure as a policy can be of each of some moves."""

    def __init__(self, embedder, *plan):
        super().__init__(Meanings(embedder), lambda: None)
        self._plan = plan

    def choose(self, caller, fork, past=()):
        return [move.words for move in fork.moves].index(self._plan[len(past)]), "self-model"


def test_no_policy_waives_a_question_or_an_approval(sayso, chat, serve):
    resources, site = sayso._runner.resources, serve(PORTAL)
    plan = ("click Account", "click About us", "open Emails", "ask about Language", "click Save")
    resources.policy = Headlong(resources.embedder, *plan)
    assert "Language" in chat.say(f"Change my language on {site.url}").decision.prompt
    assert chat.answer(text="Welsh").decision.kind == "approval"
    assert chat.answer(option="deny").state == "done"
    assert site.posts == []
    assert [each.fork.moves[each.chosen].words for each in chat.events(Forked)] == list(plan)


def test_a_link_that_was_approved_is_never_loaded_again(sayso, chat, serve):
    home = page("Home", '<a href="/bye">Cancel membership</a>')
    resources, site = sayso._runner.resources, serve(PORTAL | {"/": home, "/bye": page("Gone")})
    resources.policy = Headlong(
        resources.embedder, "click Cancel membership", "click Account", "finish"
    )
    chat.say(f"End my membership on {site.url}")
    assert chat.approve().state == "done"
    offered = [change for move in chat.events(Forked)[-1].fork.moves for change in move.outcomes]
    assert {"/", "/bye"} & {change.target for change in offered} == {"/"}


@pytest.mark.parametrize(
    ("request_", "expected"),
    [
        ("Stop the newsletter at example.org", True),
        ("We don't want photos online. Tell example.org", True),
        ("Open the fees page of example.org", True),
        ("Is ivy bad for cats? Find the page on example.org", True),
        ("When is the last train? Pull that up on example.org", True),
        ("Find the price on the page at example.org", False),
        ("Open example.org", False),
        ("On example.org, select File > Print", False),
        ("On example.org, open the File menu", False),
        ("When does example.org close on Saturdays?", False),
        ("Click Pricing on example.org", False),
        ("Summarise example.org", False),
        ("Download the May invoice from example.org", False),
    ],
)
def test_only_a_goal_is_left_to_the_policy(request_, expected):
    home = Page(
        url="https://example.org/",
        title="Home",
        controls=(Control(ref="1", role="button", label="File"),),
    )
    assert is_a_goal(home, request_, aims_in(request_)) is expected


@pytest.mark.parametrize(
    ("request_", "value"),
    [
        ("example.org still shows my town as Ludlow, but it's Hereford", "Hereford"),
        ("She's moving. On example.org change my town to St Ives, please", "St Ives"),
        ('Set my town to "little wittering" on example.org', "little wittering"),
    ],
)
def test_a_value_is_the_users_own_words(request_, value):
    field = Control(ref="1", role="textbox", label="Town", value="York")
    assert next(iter(values_for(field, goal_in(request_)))) == value
