"""docs/games.md says what the games do, and every game's examples run."""

import re
from fractions import Fraction
from pathlib import Path

import pytest

from bot.commands.registry import COMMANDS
from bot.console.session import open_session
from bot.settings import Settings
from calc.lists import fixed_set
from calc.model.games import GOINGS, all_games, game_ids, get_game

PAGE = (Path(__file__).parents[1] / "docs" / "games.md").read_text("utf-8")


def table(header):
    """The rows of the table that begins so."""
    lines = PAGE[PAGE.index(f"\n| {header} |") :].strip().split("\n\n")[0].splitlines()
    return [[cell.strip() for cell in line.strip("|").split("|")] for line in lines[2:]]


def quoted(cell):
    return re.findall("`(.+?)`", cell)


RULES = {quoted(row[1])[0]: row for row in table("Game | Id")}
SETS = {quoted(row[0])[0]: row for row in table("Id | Size")}
FIGURES = {quoted(row[1])[0].rpartition("game:")[2]: row for row in table("What | Command")}


@pytest.fixture(scope="module")
def console(tmp_path_factory):
    with open_session(Settings(tmp_path_factory.mktemp("data"), card_downloads=False), COMMANDS) as session:
        yield session


def test_every_game_is_described_and_has_a_figure():
    assert sorted([*RULES, *SETS, "bag"]) == sorted(FIGURES) == list(game_ids())


@pytest.mark.parametrize("game_id", RULES)
def test_the_rules_of_a_deck_game(game_id):
    game = get_game(game_id)

    def seen(turn):
        return " / ".join(dict.fromkeys(str(game.seen(turn, going)) for going in GOINGS))

    name, _, *numbers, mulligan = RULES[game_id]
    assert [name, *numbers] == [game.name, str(game.size), seen(0), seen(1), str(game.seen(5) - game.seen(4))]
    assert mulligan.split(",")[0].lower() == game.mulligan.kind


@pytest.mark.parametrize("game_id", SETS)
def test_the_contents_of_a_set(game_id):
    game = get_game(game_id)
    _, size, drawn, names, tags, attributes = SETS[game_id]
    cards = fixed_set(game).cards
    assert (int(size), int(drawn)) == (fixed_set(game).size, game.seen(0))
    assert set(quoted(names)) <= {name for card in cards for name in (card.name, *card.aliases)}
    assert set(quoted(SETS["poker"][4] if tags == "as poker" else tags)) == {tag for card in cards for tag in card.tags}
    assert set(quoted(attributes)) == {attribute for card in cards for attribute in card.attributes}


@pytest.mark.parametrize("game_id", FIGURES)
def test_a_figure(console, game_id):
    _, command, chance, exactly = FIGURES[game_id]
    reply = console.answer(quoted(command)[0])
    assert reply.data.get("exact") is True, reply.data
    assert Fraction(reply.data["probability"]) == Fraction(exactly)
    assert chance in reply.title


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.id)
def test_the_examples_of_a_game_run(console, game):
    assert len(game.examples) >= 2
    for example in game.examples:
        assert example.endswith(f" game:{game.id}")
        assert console.answer(example).data.get("error") is None, example
