"""Exact odds of any draw: the mathematics and the deck-list readers."""

from calc.api import ask, chance, curve, parse
from calc.errors import CalcError, DeckError, QuestionError, TooWideError
from calc.language.syntax import Question
from calc.lists import read_deck, write_deck
from calc.model.deck import Card, Deck, Goal
from calc.model.figures import Estimate, Figure
from calc.queries.by_turn import ByTurn
from calc.queries.chance import Chance
from calc.queries.distribution import Distribution
from calc.queries.mulligan import KeepOrMulligan, Mulligan
from calc.queries.reading import Situation
from calc.queries.simulate import Simulate
from calc.queries.solve import Solve
from calc.queries.tune import Tune

__all__ = [
    "ByTurn",
    "CalcError",
    "Card",
    "Chance",
    "Deck",
    "DeckError",
    "Distribution",
    "Estimate",
    "Figure",
    "Goal",
    "KeepOrMulligan",
    "Mulligan",
    "Question",
    "QuestionError",
    "Simulate",
    "Situation",
    "Solve",
    "TooWideError",
    "Tune",
    "ask",
    "chance",
    "curve",
    "parse",
    "read_deck",
    "write_deck",
]
