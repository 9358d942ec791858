from functools import partial

import pytest

from sayso.app import Sayso
from tests.agent.conftest import chat, engine, files, folder, new_chat  # noqa: F401
from tests.faults.crew import CrewRunner
from tests.tools.conftest import trash  # noqa: F401


@pytest.fixture
def sayso(home, engine):  # noqa: F811
    with Sayso(home, _runner=partial(CrewRunner, engine)) as sayso:
        yield sayso
