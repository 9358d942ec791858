import pytest

from sayso.events import StepStarted
from tests.fakes import ScriptedEngine, scripted_sayso

MONITORS = """name,price,screen_size,resolution,refresh_rate,panel_type,curved
Alder 24,99,24,"1920,1080",75,IPS,false
Birch 27,149,27,"1920,1080",165,VA,true
Cedar 27,149,27,"2560,1440",75,IPS,false
Damson 27,,27,"3840,2160",60,IPS,false
Elm 27 Pro,329,27,"3840,2160",144,IPS,false
Fir 32,279,32,"3840,2160",60,VA,true
"""
EXPENSES = """Date,What,Category,Amount
2026-03-02,Train to York,Travel,£41.50
2026-03-19,Toner,Office,£60.00
2026-04-07,Taxi,Travel,£18.50
2026-04-21,Lunch with client,Meals,
"""
LEASE = """# Residential lease

## Term
The lease begins on 1 March 2026 and ends on 28 February 2027.

## Rent
The rent is £1,150 a month, due on the first day of each month.

## Pets
No pets may be kept without the landlord's written consent.
"""


@pytest.fixture
def folder(tmp_path):
    files = {
        "monitors.csv": MONITORS,
        "expenses.csv": EXPENSES,
        "Home/lease.md": LEASE,
        "shopping list.md": "- bread\n- oat milk\n",
        "Downloads/holiday.jpg": "a photo",
        "Downloads/manual.pdf": "a manual",
        "Downloads/ticket.pdf": "a ticket",
        "Downloads/film.mp4.part": "half a film",
    }
    for name, text in files.items():
        path = tmp_path / "files" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
    return tmp_path / "files"


@pytest.fixture
def engine():
    return ScriptedEngine()


@pytest.fixture
def sayso(home, engine):
    with scripted_sayso(home, engine) as sayso:
        yield sayso


class Chat:
    """One task, driven as a user would drive it. Each call returns the status at rest."""

    def __init__(self, sayso, folder):
        self.tasks, self._folder, self.task = sayso.tasks, folder, None

    def say(self, text, **options):
        if self.task:
            self.tasks.say(self.task, text, **options)
        else:
            self.task = self.tasks.start(text, **{"folder": self._folder} | options)
        return self.wait()

    def answer(self, **how):
        self.tasks.answer(self.wait().decision.id, **how)
        return self.wait()

    def approve(self, **how):
        return self.answer(option="approve", **how)

    def wait(self):
        return self.tasks.wait(self.task)

    def events(self, kind):
        return [event for event in self.tasks.events(self.task) if isinstance(event, kind)]

    @property
    def tools(self):
        return [step.tool for step in self.events(StepStarted)]


@pytest.fixture
def chat(sayso, folder):
    return Chat(sayso, folder)


@pytest.fixture
def new_chat(sayso, folder):
    return lambda: Chat(sayso, folder)


@pytest.fixture
def files(folder):
    """Reads the folder as it is now."""
    return lambda: {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }
