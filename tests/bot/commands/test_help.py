import pytest

from bot.commands.registry import COMMANDS
from calc.model.games import game_ids
from tests.bot.commands.deck_helpers import manager_of
from tests.bot.conftest import labels_of, text_of

LISTED = [name for name, command in COMMANDS.items() if not command.hidden]


@pytest.mark.parametrize("topic", [{}, {"topic": "questions"}, {"game": "azul"}])
async def test_every_example_runs_on_a_click(server, topic):
    page = (await server.slash("help", **topic)).response
    assert len(labels_of(page)) > 2
    for label in set(labels_of(page)) - {"Share"}:
        assert "That did not work" not in text_of((await server.player.click(page, label=label)).response), label


async def test_the_front_page_names_every_command_and_the_limits_of_the_model(server):
    await server.restart(privacy_url="https://example.org/privacy")
    text = text_of((await server.slash("help")).response)
    assert all(word in text for name in LISTED for word in name.split())
    assert all(words in text for words in ("effects:on", "https://example.org/privacy"))


def test_every_command_and_game_has_a_page(console):
    assert [topic for topic in (*LISTED, *game_ids(), "deck", "games") if console.answer(f"/help {topic}").failed] == []
    assert "vowel ×42" in console.answer("/help scrabble").data["help"]
    assert console.answer("/help chess").failed


async def test_help_is_for_the_servers_game(server):
    await manager_of(server).slash(server.channel, "settings", game="yugioh")
    front = (await server.slash("help")).response
    assert "This server plays Yu-Gi-Oh" in text_of(front)
    for page in (front, (await server.slash("help", topic="questions")).response):
        assert {label.split()[-1] for label in labels_of(page) if label.startswith("/")} == {"game:yugioh"}
    assert "starter=?" in text_of((await server.slash("help", topic="solve")).response)
