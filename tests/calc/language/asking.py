"""Decks to ask about, and ways to see how a question was read."""

from math import comb

import pytest
from sympy import Rational

import calc
from calc import Situation
from calc.queries.reading import read
from calc.wording.terms import Phrasing

ROLES = calc.read_deck("""
3 Scout #starter
3 Ranger #starter #extender
3 Squire #extender
2 Herald #starter #extender
1 Anvil #brick #extender
9 Veil #handtrap
19 Filler
""")
SPELLS = calc.Deck(
    (
        calc.Card("Plains", 12),
        calc.Card("Island", 8),
        calc.Card("Tundra", 4, ("land", "W", "U")),
        calc.Card("Wrath of God", 4, (), {"mv": 4, "colour": "white", "mana_cost": "{2}{W}{W}"}),
        calc.Card("Opt", 4, (), {"mv": 1, "colour": "blue", "mana_cost": "{U}"}),
        calc.Card("Filler", 28),
    )
)


def deck_of(*names):
    return calc.Deck((*(calc.Card(name, 4) for name in names), calc.Card("Filler", 20)))


def bound(text, deck=None, game="magic", **options):
    return read(Situation(text, deck, game, **options))


def reading(text, deck=None, game="magic"):
    """The question in words; `at least 1` and the opener go without saying."""
    problem = bound(text, deck, game).problem
    words = Phrasing().describe(problem.asked).replace("at least 1 ", "")
    return words.removesuffix(f" in the first {problem.opener} cards")


def refusal(text, deck=None, game="magic", **options):
    """The message, and the words that it points at."""
    with pytest.raises(calc.QuestionError) as caught:
        bound(text, deck, game, **options)
    return caught.value.message, caught.value.text[slice(*caught.value.span)]


def drawing(numbers, copies, size=60, seen=7):
    """The textbook chance of drawing any of these numbers of one group."""
    return Rational(sum(comb(copies, n) * comb(size - copies, seen - n) for n in numbers), comb(size, seen))
