"""The public functions. They are exact, or they raise."""

from __future__ import annotations

from collections.abc import Iterable
from math import gcd
from operator import index
from typing import TYPE_CHECKING

from calc.binding.bind import bind
from calc.binding.piles import KnownPile
from calc.budget import Budget
from calc.errors import QuestionError
from calc.language.parser import parse_all
from calc.language.syntax import Question
from calc.lists import fixed_set
from calc.methods.engine.counter import Odds, possible_odds
from calc.model.deck import Deck
from calc.model.games import DEFAULT_GAME, GOINGS, Going, get_game
from calc.model.problem import Setup
from calc.model.terms import NOW, When

if TYPE_CHECKING:
    from sympy import Rational


def parse(text: str, deck: Deck | None = None, *, game: str | None = None) -> Question:
    """Parse a question once, to ask it of any deck. Give `deck` or `game` if its names hold punctuation."""
    setup = _setup(deck, game, None, "", "")
    lexicon = KnownPile.of(setup.deck, setup.game).lexicon if isinstance(setup.deck, Deck) else None
    return parse_all([text], lexicon, setup.game.letters)[0]


def chance(
    question: str | Question,
    deck: Deck | int | None = None,
    seen: int | None = None,
    *,
    turn: int | None = None,
    game: str | None = None,
    going: Going | None = None,
    hand: str = "",
    gone: str = "",
) -> Rational:
    """The chance of a question. The options mean what they do in /combo."""
    if seen is not None and turn is not None:
        raise QuestionError("Give seen or turn, not both.")
    problem = bind(question, _setup(deck, game, going, hand, gone), floating=seen is not None or turn is not None)
    now = problem.at_turn(_whole(turn)) if turn is not None else NOW if seen is None else When(_whole(seen))
    return _rationals(possible_odds(problem, [now], Budget()))[0]


def curve(
    question: str | Question,
    deck: Deck | int | None = None,
    seen: Iterable[int] = (),
    *,
    game: str | None = None,
    going: Going | None = None,
    hand: str = "",
    gone: str = "",
) -> list[Rational]:
    """The chance for each number of cards seen, from one pass."""
    problem = bind(question, _setup(deck, game, going, hand, gone), floating=True)
    points = [When(_whole(cards)) for cards in seen]
    return _rationals(possible_odds(problem, points, Budget())) if points else []


def _setup(deck: Deck | int | None, game: str | None, going: Going | None, hand: str, gone: str) -> Setup:
    rules = get_game(game or (deck.game if isinstance(deck, Deck) else None) or DEFAULT_GAME)
    if going and going not in GOINGS:
        if going not in ("play", "draw"):
            raise QuestionError("going is first or second.")
        going = GOINGS[going == "draw"]
    if deck is None:
        deck = fixed_set(rules) or rules.size
    return Setup(rules, deck if isinstance(deck, Deck) else index(deck), going, hand, gone)


def _whole(number: int) -> int:
    if number < 0:
        raise QuestionError("seen and turn cannot be negative.")
    return index(number)


def _rationals(odds: list[Odds]) -> list[Rational]:
    import sympy

    rationals = []
    for ways, total in odds:
        common = gcd(ways, total)
        # The quick constructor would give 0/1 and 1/1 where sympy expects its own Zero and One.
        make = sympy.Rational.from_coprime_ints if total > 2 * common else sympy.Rational
        rationals.append(make(ways // common, total // common))
    return rationals
