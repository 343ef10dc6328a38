"""The games' own goals, and goals that a file brings."""

import pytest

import calc
from calc.model.games import all_games
from calc.queries.goals import goals_of

CARDS = """14 Forest
6 Elf #mv=1 #cost=1 #starter #basics
6 Bear #mv=2 #cost=2 #energy
6 Ogre #mv=3 #cost=3 #supporter
8 Giant #mv=5 #cost=5
Commander:
1 Pip #mana_cost=G
1 Tam, the Cook #mana_cost=2GG
"""


def main_goal(text, game):
    return goals_of(calc.read_deck(f"// game: {game.id}\n{text}"), game)


@pytest.mark.parametrize("game", [game for game in all_games() if not game.is_shared], ids=lambda game: game.id)
def test_every_deck_game_has_a_goal_that_can_be_asked(game):
    deck = calc.read_deck(f"// game: {game.id}\n{CARDS}")
    (goal,) = goals_of(deck, game)
    assert 0 < calc.chance(goal.name, deck=deck) == calc.chance(goal.question, deck=deck) < 1
    assert main_goal("40 Stone", game) == []


def test_the_goal_is_the_first_that_the_deck_has_the_words_for():
    commander = next(game for game in all_games() if game.id == "commander")
    assert main_goal(CARDS, commander)[0].question == "cast [[Tam, the Cook]] by turn 4"
    assert "mv<=3" in main_goal(CARDS.partition("Commander")[0], commander)[0].question
    assert "mv" not in main_goal("40 Forest\n58 Stone\n1 Elf #mv=1", commander)[0].question
    assert "mv" not in main_goal("40 Forest\n59 Stone", commander)[0].question


@pytest.mark.parametrize(
    ("goals", "cause"),
    [
        ("// goal: g0 = g1\n// goal: g1 = g0", "in a circle"),
        ("// goal: g0 = (Stone", "In the goal g0"),
        ("\n".join(f"// goal: g{n} = " + " or ".join([f"g{n + 1}"] * 20) for n in range(11)), "written out"),
        ("\n".join(f"// goal: g{n} = Stone" for n in range(13)), "at most 12 goals"),
    ],
)
def test_goals_from_a_file_that_cannot_be_asked(goals, cause):
    with pytest.raises(calc.CalcError, match=cause):
        calc.chance("g0", deck=calc.read_deck(f"{goals}\n4 Stone\n36 Pebble"))


def test_a_commander_with_quotes_in_its_name():
    deck = calc.read_deck('// game: commander\n40 Swamp\n59 Stone\nCommander:\n1 Hal "Tools" Torre #mana_cost=2B')
    assert calc.chance("timely commander", deck=deck) == calc.chance("3+ land by turn 3", deck=deck)
