import pytest

from tests.privacy.shields import real_shield


@pytest.fixture
def shield(store):
    return real_shield(store)
