"""A question, with all that it is asked of."""

from collections.abc import Sequence
from typing import NamedTuple

from calc.language.syntax import Question
from calc.model.deck import Deck
from calc.model.games import Game, Going

# Plays the effects only where they bear on the question, and where it can be played.
AUTO = "auto"
ON, OFF = "on", "off"
_SWITCHES = dict.fromkeys((ON, "true", "yes"), ON) | dict.fromkeys((OFF, "false", "no", "none"), OFF) | {AUTO: AUTO}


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
    # `on`, `off`, `auto`, or `NAME: steps; NAME: steps`, which is on too.
    effects: str = ""
    # The opponent's own deck, in a game where each player has one. By default, the game's size.
    opponent: Deck | int | None = None
    replace: bool = False
    # For a game under way: how many of the cards left are never drawn, and whether totals count those drawn.
    out_of_reach: int = 0
    running_totals: bool = False
    # Such as `+3 lands, -3 ramp`, for the groups that the question declares.
    group_changes: str = ""

    @property
    def text(self) -> str:
        return self.question if isinstance(self.question, str) else self.question.text

    @property
    def has_point(self) -> bool:
        return self.seen is not None or self.turn is not None

    @property
    def has_mulligans(self) -> bool:
        return bool(self.keep) or self.floor is not None

    @property
    def effects_switch(self) -> str:
        """`on`, `off` or `auto`; empty if nothing was said."""
        return self.effects and _SWITCHES.get(self.effects.strip().casefold(), ON)

    @property
    def stated_effects(self) -> str:
        return "" if self.effects.strip().casefold() in _SWITCHES else self.effects
