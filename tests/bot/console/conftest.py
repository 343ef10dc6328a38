import io
import sys

import pytest

from bot.cli import main
from bot.commands.registry import COMMANDS
from tests.bot.console.toys import TOYS


@pytest.fixture
def data(tmp_path, monkeypatch):
    monkeypatch.setenv("DECKODDS_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("DISCORD_TOKEN", "")
    monkeypatch.setenv("DECKODDS_CARD_DOWNLOADS", "off")
    return tmp_path / "data"


@pytest.fixture
def deckodds(data, tmp_path, monkeypatch, capsys):
    """Runs the program in this process; gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)
    for name, command in TOYS.items():
        monkeypatch.setitem(COMMANDS, name, command)

    def run(*arguments, typed=b"", **keywords):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(typed))))
        return main(arguments, **keywords), *capsys.readouterr()

    return run
