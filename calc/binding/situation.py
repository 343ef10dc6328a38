"""A question, with all that it is asked of."""

from collections.abc import Sequence
from typing import NamedTuple

from calc.language.syntax import Question
from calc.model.deck import Deck
from calc.model.games import Game, Going


class Situation(NamedTuple):
    """docs/library.md describes the fields."""

    question: str | Question
    # A size, if the question declares its groups. By default, the game's own set or size.
    deck: Deck | int | None = None
    game: Game | str | None = None
    going: Going | None = None
    hand: str = ""
    gone: str = ""
    seen: int | None = None
    turn: int | None = None
    # Either of these switches mulligans on.
    keep: str = ""
    floor: int | None = None
    # Set for a game under way: the deck is what is left, and this is how many of each entry have been drawn.
    drawn: Sequence[int] | None = None

    @property
    def has_point(self) -> bool:
        return self.seen is not None or self.turn is not None

    @property
    def has_mulligans(self) -> bool:
        return bool(self.keep) or self.floor is not None
