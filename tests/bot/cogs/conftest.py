import pytest

from bot.cogs import exchange
from tests.bot.cogs import samples


@pytest.fixture
def specs():
    return samples.COMMANDS


@pytest.fixture
def impatient(monkeypatch):
    """A command of five steps or more counts as slow."""
    monkeypatch.setattr(exchange, "DEFER_AFTER", 0.005)
    monkeypatch.setattr(exchange, "PROGRESS_EVERY", 0.05)
