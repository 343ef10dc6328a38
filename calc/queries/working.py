"""How an exact answer comes about, and how far the tempting shortcuts miss it."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from calc.budget import Budget
from calc.methods.engine.counter import possible_odds
from calc.methods.working.draws import Draws
from calc.methods.working.shortcuts import Shortcut, shortcuts
from calc.model.played import as_played
from calc.model.terms import sets_of, zones_of
from calc.queries.best_line import BestLine, best_line
from calc.queries.counting import if_affordable
from calc.queries.reading import Reading, Situation, read

if TYPE_CHECKING:
    from calc.methods.working.formula import Formula

_MOST_KINDS_NAMED = 10


@dataclass(frozen=True)
class WorkingResult:
    reading: Reading
    favourable: int
    possible: int
    # The cards of a known hand, which are set aside.
    known: int
    # None where it would be too long to help.
    formula: Formula | None
    # Without a formula: the kinds of card that the question tells apart, by size. Only the largest have a name.
    kinds: list[tuple[int, str]]
    has_stretches: bool
    shortcuts: list[Shortcut]

    @property
    def chance(self) -> Fraction:
        return Fraction(self.favourable, self.possible)


@dataclass(frozen=True)
class Working:
    situation: Situation

    def answer(self, budget: Budget) -> WorkingResult | BestLine:
        reading = read(self.situation)
        if played := as_played(reading.problem, reading.point):
            return best_line(reading, played, budget)

        from calc.methods.working.formula import formula

        reading.problem.check_one_shuffle("A formula")
        ((favourable, possible),) = possible_odds(reading.problem, [reading.point], budget)
        draws = Draws(reading, budget)
        found = if_affordable(lambda: formula(draws))
        kinds = [] if found else if_affordable(lambda: _kinds(draws)) or []
        zones = {zone.at(reading.point).stretches for zone in zones_of(reading.problem.asked, draws.condition)}
        return WorkingResult(reading, favourable, possible, draws.known, found, kinds, len(zones) > 1, shortcuts(draws))


def _kinds(draws: Draws) -> list[tuple[int, str]]:
    kinds = sorted(draws.kinds(sets_of(draws.problem.asked, draws.condition)), key=draws.left, reverse=True)
    return [(draws.left(kind), draws.name(kind) if rank < _MOST_KINDS_NAMED else "") for rank, kind in enumerate(kinds)]
