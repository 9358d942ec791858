"""A small site as pages, with no browser, and the two models fitted to a walk through it."""

from functools import cache

from sayso.agent.forks.foresight import SelfModel, WorldModel
from sayso.agent.forks.meanings import Meanings
from sayso.agent.forks.model import Stride
from sayso.agent.web.weighing import fork_at
from sayso.events.forks import Change
from sayso.learning.practice import atlas
from sayso.learning.practice.exercises import Exercise
from sayso.learning.practice.records import Episode
from sayso.learning.practice.reward import Outcome
from sayso.learning.practice.search import Mind
from sayso.learning.practice.users import User
from sayso.tools.web.page import Control, Form, Page
from tests.fakes import small_models

SITE = "http://127.0.0.1:1"
GOAL = "Stop the newsletter"
WAY = ("click Account", "click Emails", "turn off Newsletter", "click Save", "finish")


def page(path, title, *controls, **links):
    own = [Control(ref=to, role="link", label=name, href=SITE + to) for name, to in links.items()]
    forms = (Form(ref="f", action=f"{SITE}/save", method="post"),) * bool(controls)
    return Page(url=SITE + path, title=title, controls=(*own, *controls), forms=forms)


def tick(label):
    return Control(ref=label, role="checkbox", label=label, checked=True, form="f")


SAVE = Control(ref="s", role="button", label="Save", form="f", submits=True)
HOME = page("/", "Home", News="/news", Account="/account")
PAGES = {
    atlas.START: HOME,
    "open /": HOME,
    "open /news": page("/news", "News", Account="/account"),
    "open /account": page("/account", "Account", Emails="/mail"),
    "open /mail": page("/mail", "Emails", tick("Newsletter"), tick("Bills"), SAVE),
    "send /save": page("/mail", "Emails"),
}
EXERCISE = Exercise(
    id="newsletter",
    kind="switch",
    origin="sample",
    request=GOAL,
    place="site",
    is_web=True,
    goal=(
        Change(kind="set", target="Newsletter", value="off"),
        Change(kind="send", target="/save"),
    ),
    user=User(facts={}),
)


@cache
def meanings():
    return Meanings(small_models()[1])


def walk(*plan):
    here, past = HOME, []
    for words in plan:
        fork, ways = fork_at(here, GOAL, past, meanings())
        at = [move.words for move in fork.moves].index(words)
        control, outcomes = ways[at].control, ways[at].outcomes or (Change(),)
        change = outcomes[1] if control and control.submits else outcomes[0]
        past.append(Stride(fork=fork, chosen=at, change=change))
        here = atlas.after(PAGES, here, control, change)
    return tuple(past)


def episode(*plan, success=True, missed=0, **fields):
    outcome = Outcome(success=success, missed=missed, reward=success - missed)
    return Episode(exercise=EXERCISE, strides=walk(*plan), outcome=outcome, **fields)


@cache
def mind():
    strides = walk("click News", *WAY) + walk(*WAY[:2], "turn off Bills", "click Save")
    world = WorldModel.fitted(strides, lambda: None)
    return Mind(meanings(), SelfModel.fitted([], lambda: None), world)
