import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from bot.console.completion import CommandCompleter
from tests.bot.console.toys import TOYS


@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("toy s", ["/toy store ", "/toy slow "]),
        ("/toy f", []),
        ("/toy echo ", ["/toy echo text:"]),
        ("/toy store m", ["/toy store mode:", "/toy store mono red", "/toy store mill"]),
        ("/toy store name:mono r", ["/toy store name:mono red"]),
        ("/toy store mode:at m", ["/toy store mode:at most"]),
        ("/toy store name:a list:b file:c ", ["/toy store name:a list:b file:c mode:"]),
        ("/toy store file:bu", ["/toy store file:burn.txt"]),
        ("/toy picture x", []),
    ],
)
async def test_completions(typed, completed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "burn.txt").touch()
    offers = CommandCompleter(TOYS, None).get_completions_async(Document(typed), CompleteEvent())
    assert [typed[: len(typed) + offer.start_position] + offer.text async for offer in offers] == completed
