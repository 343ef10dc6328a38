import pytest

from bot.commands.registry import COMMANDS
from bot.console.session import open_session
from bot.settings import Settings


@pytest.fixture
def console(tmp_path):
    with open_session(Settings(tmp_path, card_downloads=False), COMMANDS) as session:
        yield session
