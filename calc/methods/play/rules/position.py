"""All that the player knows, but for what is left in the deck."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from calc.methods.play.rules.goal import Goal
from calc.methods.play.rules.kinds import Kind, Play, Step
from calc.methods.play.rules.mana import Mana
from calc.methods.play.rules.packed import Cards


class Ready(NamedTuple):
    """A play that needs no card from the hand: a commander, the Coin, or the `later` of a card in play."""

    kind: Kind
    play: Play
    is_in_play: bool = False
    makes: Mana = 0


@dataclass(slots=True)
class Position:
    """Once another holds it, a position is never changed: the rules change a copy. Turn 0 is the opener."""

    goal: Goal
    turn: int = 0
    hand: Cards = 0
    # Those of `ready` are left out of both.
    in_play: Cards = 0
    sources: Mana = 0
    ready: tuple[Ready, ...] = ()
    # What is left of this turn.
    mana: Mana = 0
    land_drops: int = 0
    marks: int = 0
    # What is still to be done before the next play, and the cards being looked at.
    steps: tuple[Step, ...] = ()
    lifted: Cards = 0
    # The known top of the deck, and how many of its other cards are prized or banished, unseen.
    top: tuple[Kind, ...] = ()
    hidden: int = 0

    def fields(self) -> tuple[object, ...]:
        return (
            self.goal,
            self.turn,
            self.hand,
            self.in_play,
            self.sources,
            self.ready,
            self.mana,
            self.land_drops,
            self.marks,
            self.steps,
            self.lifted,
            self.top,
            self.hidden,
        )

    def copy(self) -> Position:
        return Position(*self.fields())  # type: ignore[arg-type]

    def stepped(self) -> Position:
        """A copy without the first step."""
        after = self.copy()
        after.steps = self.steps[1:]
        return after

    def all_in_play(self) -> Cards:
        if not self.ready:
            return self.in_play
        return self.in_play + sum([ready.kind.one for ready in self.ready if ready.is_in_play])

    def all_sources(self) -> Mana:
        return self.sources + sum([ready.makes for ready in self.ready]) if self.ready else self.sources
