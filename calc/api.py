"""The public functions. docs/library.md shows them in use."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from math import gcd
from operator import index
from typing import TYPE_CHECKING, TypeVar

from calc.binding.bind import game_and_deck
from calc.binding.index import DeckIndex
from calc.budget import Budget
from calc.errors import QuestionError
from calc.language.parser import parse_all
from calc.language.syntax import Question
from calc.methods.engine.counter import Odds
from calc.model.deck import Deck
from calc.model.games import GOINGS, Going
from calc.queries import Query
from calc.queries.chance import exact_odds
from calc.queries.reading import Situation
from calc.queries.simulate import Simulate, Simulation

if TYPE_CHECKING:
    from sympy import Rational


Result = TypeVar("Result")


def ask(query: Query[Result]) -> Result:
    """Answer a query under the usual work budget. Past it, the result's figures are estimates."""
    result = query.answer(Budget())
    while isinstance(query, Simulate) and isinstance(result, Simulation) and not result.progress.run.is_done:
        result = replace(query, progress=result.progress).answer(Budget())
    return result


def parse(text: str, deck: Deck | None = None, *, game: str | None = None) -> Question:
    """Parse a question once, to ask it of any deck. Give `deck` or `game` if its names hold punctuation."""
    rules, cards = game_and_deck(Situation(text, deck, game))
    lexicon = DeckIndex.of(cards, rules).lexicon if isinstance(cards, Deck) else None
    return parse_all([text], lexicon, rules.letters)[0]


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
    effects: str = "",
) -> Rational:
    """The exact chance of a question, or TooWideError. The options are those of a Situation."""
    seen, turn = seen and index(seen), turn and index(turn)
    situation = Situation(question, _deck(deck), game, _going(going), hand, gone, seen, turn, effects=effects)
    return _rationals(exact_odds(situation, None, Budget()))[0]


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
    """The exact chance for each number of cards seen, from one pass."""
    situation = Situation(question, _deck(deck), game, going and _going(going), hand, gone)
    return _rationals(exact_odds(situation, [_whole(cards) for cards in seen], Budget()))


def _deck(deck: Deck | int | None) -> Deck | int | None:
    return deck if deck is None or isinstance(deck, Deck) else index(deck)


def _going(going: Going | None) -> Going | None:
    if not going or going in GOINGS:
        return going
    if going not in ("play", "draw"):
        raise QuestionError("going is first or second.")
    return GOINGS[going == "draw"]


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
