"""Which cards a term looks at. The shuffle is dealt into piles: the player's own draws, and any that lie apart."""

from __future__ import annotations

from typing import NamedTuple

DRAWS = "draws"
PRIZES = "prizes"
LIFE = "life"
OPPONENT = "opponent"
PARTNER = "partner"


class Point(NamedTuple):
    """A moment of the game: so many cards seen, and the turn if one was named."""

    seen: int
    turn: int | None = None


class Stretch(NamedTuple):
    """The places of a pile from `start` up to `stop`. Without a stop, it runs to whichever point is asked about."""

    pile: str
    start: int
    stop: int | None

    def covers(self, other: Stretch) -> bool:
        reaches = self.stop is None or (other.stop is not None and other.stop <= self.stop)
        return self.pile == other.pile and self.start <= other.start and reaches


class Zone(NamedTuple):
    stretches: tuple[Stretch, ...]
    # The turn that its deadline names.
    turn: int | None = None

    @property
    def is_open(self) -> bool:
        return any(stretch.stop is None for stretch in self.stretches)

    @property
    def player(self) -> str | None:
        """Whose hand it is, if another player's."""
        return next((pile for pile, _, _ in self.stretches if pile in (OPPONENT, PARTNER)), None)

    @property
    def edges(self) -> list[int]:
        """The places where it cuts the player's draws."""
        own = (stretch for stretch in self.stretches if stretch.pile == DRAWS)
        return [edge for stretch in own for edge in (stretch.start or None, stretch.stop) if edge is not None]

    def at(self, point: Point) -> Zone:
        """The same zone, with any open end at the point."""
        if not self.is_open:
            return self
        closed = (
            Stretch(pile, min(start, point.seen), point.seen) if stop is None else Stretch(pile, start, stop)
            for pile, start, stop in self.stretches
        )
        return Zone(tuple(closed), point.turn)

    def size_at(self, seen: int) -> int:
        return sum(max(0, (seen if stop is None else stop) - start) for _, start, stop in self.stretches)

    def held_by(self, player: str, own: int | None) -> Zone:
        """The same places for another player at the table. Past their `own` first cards, all share the draws."""
        moved = []
        for _, start, stop in self.stretches:
            if own is None or start < own:
                moved.append(Stretch(player, start, stop if own is None else min(own, own if stop is None else stop)))
            if own is not None and (stop is None or stop > own):
                moved.append(Stretch(DRAWS, max(start, own), stop))
        return Zone(tuple(moved), self.turn)

    def after(self, known: int) -> Zone:
        """Without the first draws."""
        later = (
            Stretch(pile, max(start, known), stop if stop is None else max(stop, known))
            if pile == DRAWS
            else Stretch(pile, start, stop)
            for pile, start, stop in self.stretches
        )
        return Zone(tuple(later), self.turn)


# The cards seen by whichever point is asked about, such as each row of a table.
SEEN = Zone((Stretch(DRAWS, 0, None),))
# For a term that looks at none of this deck.
NOWHERE = Zone(())


def place(number: int) -> Zone:
    """One card of the draws, counted from 1."""
    return Zone((Stretch(DRAWS, number - 1, number),))


def seen_by(point: Point) -> Zone:
    return Zone((Stretch(DRAWS, 0, point.seen),), point.turn)


def pile_of(name: str, size: int) -> Zone:
    return Zone((Stretch(name, 0, size),))
