import pytest

from bot.store import limits
from tests.bot.store.samples import opened
from tests.platforms import WINDOWS


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "new" / ("data #1" if WINDOWS else "data #1?")


@pytest.fixture
async def store(folder):
    async with opened(folder) as store:
        yield store


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(limits, "LOCK_SECONDS", 0.05)
