"""The chance of each land drop, and of paying for each spell of a deck on curve.

With enough lands seen, only a cost's coloured symbols matter. So the engine counts, once for each pattern of
symbols, the sets of lands of each size that pay it. Each spell then costs only a short sum over those counts.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import comb
from typing import NamedTuple

from calc import limits
from calc.budget import Budget
from calc.errors import TooWideError
from calc.methods.engine.counter import Counter
from calc.methods.mana.base import ManaBase, Spell
from calc.methods.mana.sources import pips_by_colour
from calc.model.card_sets import size_of
from calc.model.costs import GENERIC, Payment, lands_needed
from calc.model.games import Going
from calc.model.lands import sources_of
from calc.model.problem import Problem
from calc.model.terms import Match, Slot, Some
from calc.model.zones import SEEN, Point

_FEWEST_DROPS, _MOST_DROPS = 5, 10

# The coloured part of each way to pay. Any one of them will do.
_Pattern = frozenset[Payment]
_ANY_LANDS: _Pattern = frozenset({()})


class LandDrop(NamedTuple):
    turn: int
    seen: int
    chance: Fraction


class OnCurve(NamedTuple):
    """Both chances are given that a copy of the spell is among the cards seen."""

    spell: Spell
    seen: int
    chance: Fraction
    # Given enough lands as well; None where the deck never has them.
    given_lands: Fraction | None
    # The colour most often lacking when there are enough lands; several on a tie.
    short: tuple[str, ...]


@dataclass(frozen=True)
class Curve:
    drops: list[LandDrop]
    # Worst first.
    spells: list[OnCurve]
    # Names of the spells left out: no known cost, due after the deck runs out, or beyond the work budget.
    uncosted: list[str]
    too_late: list[str]
    too_wide: list[str]


def mana_curve(base: ManaBase, going: Going, budget: Budget) -> Curve:
    budget.spend(1_000 * len(base.index.cards))
    spells, uncosted = base.spells()
    hands = _Hands(base, going, budget)
    last = max([_FEWEST_DROPS, *(spell.turn for spell in spells if spell.turn <= _MOST_DROPS)])
    drops = [hands.land_drop(turn) for turn in range(1, last + 1) if hands.reaches(turn)]
    rows, too_late, too_wide = [], [], []
    # Few colours first, so that one wide cost leaves out only itself and wider ones. Late turns first, since
    # their counts serve the early ones.
    for spell in sorted(spells, key=lambda spell: (_width(spell), -spell.turn)):
        if not hands.reaches(spell.turn):
            too_late.append(spell.name)
            continue
        try:
            rows.append(hands.on_curve(spell))
        except TooWideError:
            too_wide.append(spell.name)
    rows.sort(key=lambda row: (row.chance, row.spell.name))
    return Curve(drops, rows, uncosted, too_late, too_wide)


def _pattern(spell: Spell) -> _Pattern:
    """Only the cheapest ways to pay fit the turn."""
    cheapest = [payment for payment in spell.cost.payments if lands_needed(payment) == spell.lands]
    return frozenset(tuple(part for part in payment if part[0] != GENERIC) for payment in cheapest)


def _width(spell: Spell) -> tuple[int, int]:
    return max((len(payment), lands_needed(payment)) for payment in _pattern(spell))


class _Hands:
    """Counts the hands that pay."""

    def __init__(self, base: ManaBase, going: Going, budget: Budget) -> None:
        self.base = base
        self.going: Going = going
        self.budget = budget
        self.size = base.index.size
        self.lands = base.sources()
        self._paying: dict[tuple[_Pattern, int], list[int]] = {}

    def reaches(self, turn: int) -> bool:
        return turn <= limits.TURNS and self._seen(turn) <= self.size

    def land_drop(self, turn: int) -> LandDrop:
        seen = self._seen(turn)
        return LandDrop(turn, seen, Fraction(self._paid(_ANY_LANDS, turn, seen, 0), comb(self.size, seen)))

    def on_curve(self, spell: Spell) -> OnCurve:
        pattern, seen = _pattern(spell), self._seen(spell.turn)
        paid = self._holding(spell, pattern, spell.lands)
        enough = self._holding(spell, _ANY_LANDS, spell.lands)
        chance = Fraction(paid, self._holding(spell, _ANY_LANDS, 0))
        short = self._shortest(spell, pattern) if paid < enough else ()
        return OnCurve(spell, seen, chance, Fraction(paid, enough) if enough else None, short)

    def _seen(self, turn: int) -> int:
        return self.base.game.seen(turn, self.going)

    def _shortest(self, spell: Spell, payments: Iterable[Payment]) -> tuple[str, ...]:
        alone = {
            symbol: self._holding(spell, frozenset({((symbol, pips),)}), spell.lands)
            for payment in sorted(payments)
            for symbol, pips in pips_by_colour(payment).items()
        }
        return tuple(symbol for symbol, hands in alone.items() if hands == min(alone.values()))

    def _holding(self, spell: Spell, pattern: _Pattern, lands: int) -> int:
        """The hands that pay and hold a copy: all that pay, less those that pay from a deck without the spell."""
        seen = self._seen(spell.turn)
        hands = self._paid(pattern, lands, seen, 0)
        return hands - self._paid(pattern, lands, seen, spell.mask) if spell.mask else hands

    def _paid(self, pattern: _Pattern, lands: int, seen: int, without: int) -> int:
        """The hands with at least so many lands that pay the pattern, and none of the cards in `without`."""
        self.budget.spend((seen - lands + 1) * (5 + seen))
        counts, land_cards = self.base.index.counts, self.base.masks[GENERIC]
        others = self.size - self.lands - size_of(without & ~land_cards, counts)
        paying = self._land_sets(pattern, without & land_cards, seen)
        return sum(ways * comb(others, seen - held) for held, ways in enumerate(paying[lands : seen + 1], lands))

    def _land_sets(self, pattern: _Pattern, without: int, most: int) -> list[int]:
        """For 0 to `most` lands, how many sets of that many pay the pattern."""
        if len(self._paying.get((pattern, without), ())) <= most:
            self._paying[pattern, without] = self._count(pattern, self.base.masks[GENERIC] & ~without, most)
        return self._paying[pattern, without]

    def _count(self, pattern: _Pattern, land_cards: int, most: int) -> list[int]:
        index, masks = self.base.index, self.base.masks
        self.budget.spend(5 * len(index.counts) + most * most)
        counts = [count if land_cards >> entry & 1 else 0 for entry, count in enumerate(index.counts)]
        lands = sum(counts)
        if () in pattern:
            return [comb(lands, held) for held in range(most + 1)]
        ways = [
            Match(tuple(Slot(sources_of(symbol, masks) & land_cards, pips, SEEN) for symbol, pips in payment), SEEN)
            for payment in sorted(pattern)
        ]
        problem = Problem(self.base.game, self.going, counts, lands, Some(ways, 1))
        points = [Point(held) for held in range(min(most, lands) + 1)]
        paying = [paid for paid, _ in Counter(problem, points, self.budget).odds(counts)]
        return paying + [0] * (most + 1 - len(paying))
