"""Exact odds of any draw: the mathematics and the deck-list readers."""

from calc.api import chance, curve, parse
from calc.errors import CalcError, DeckError, QuestionError, TooWideError
from calc.language.syntax import Question
from calc.lists import read_deck, write_deck
from calc.model.deck import Card, Deck

__all__ = [
    "CalcError",
    "Card",
    "Deck",
    "DeckError",
    "Question",
    "QuestionError",
    "TooWideError",
    "chance",
    "curve",
    "parse",
    "read_deck",
    "write_deck",
]
