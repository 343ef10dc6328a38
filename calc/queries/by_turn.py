"""A question's chance in the opener and on each turn."""

from contextlib import suppress
from dataclasses import dataclass, replace

from calc.budget import Budget
from calc.errors import QuestionError
from calc.model.figures import TurnRow
from calc.model.zones import Point
from calc.queries.counting import counted, figures, floor_of, if_affordable
from calc.queries.reading import Reading, Situation, read

DEFAULT_TURNS = 10
# Each turn that is played is a search of its own.
PLAYED_TURNS = 4
_CHEAP_WORK = 1_000_000


@dataclass(frozen=True)
class ByTurnResult:
    # One for each side that has rows, at its last turn.
    readings: list[Reading]
    # By turn, first before second. A turn that the deck cannot reach, or at which the condition cannot hold, has none.
    rows: list[TurnRow]


@dataclass(frozen=True)
class ByTurn:
    """Going first and second, unless the situation says which."""

    situation: Situation
    last: int | None = None

    def answer(self, budget: Budget) -> ByTurnResult:
        return self._table(budget, may_estimate=True)

    def if_cheap(self) -> ByTurnResult | None:
        """Only if it is exact for little work: for a table that nobody is waiting on."""
        return if_affordable(lambda: self._table(Budget(_CHEAP_WORK), may_estimate=False))

    def _table(self, budget: Budget, *, may_estimate: bool) -> ByTurnResult:
        sides, floor, count = self._sides(), floor_of(self.situation), figures if may_estimate else counted
        first, last = sides[0][0].problem, sides[-1][0].problem
        # Both sides take one pass, unless going second moves a deadline or the opener, or changes what can be played.
        if not first.played and first == replace(last, going=first.going) and first.opener == last.opener:
            found = [count(first, sorted({point for _, points in sides for point in points}), floor, budget)] * len(
                sides
            )
        elif first.played:
            # A side's late turns use up any budget, and the other side's early ones are cheap.
            found = []
            for reading, points in sides:
                with budget.part(budget.limit // len(sides)) as part:
                    found.append(count(reading.problem, points, floor, part))
        else:
            found = [count(reading.problem, points, floor, budget) for reading, points in sides]
        rows = [
            TurnRow(point.turn or 0, reading.problem.going, point.seen, side[point])
            for (reading, points), side in zip(sides, found, strict=True)
            for point in points
            if point in side
        ]
        if not rows:
            raise first.impossible_condition()
        readings = [replace(reading, point=points[-1]) for reading, points in sides]
        return ByTurnResult(readings, sorted(rows, key=lambda row: row.turn))

    def _sides(self) -> list[tuple[Reading, list[Point]]]:
        situation = self.situation._replace(seen=None, turn=None)
        readings = [read(situation, every_point=True)]
        if not situation.going and readings[0].problem.going == "first":
            # Refused when the question itself says who goes first.
            with suppress(QuestionError):
                readings.append(read(situation._replace(going="second"), every_point=True))
        if situation.has_mulligans:
            readings = [one for one in readings if one.problem.hand_size == one.problem.opener] or readings
        last = self.last if self.last is not None else PLAYED_TURNS if readings[0].problem.played else DEFAULT_TURNS
        sides = []
        for reading in readings:
            turns = [reading.problem.at_turn(turn) for turn in range(last + 1)]
            if points := reading.problem.reachable(turns):
                sides.append((reading, points))
        if not sides:
            reading.problem.check(turns[-1] if turns[-1].seen < reading.problem.hand_size else turns[0])
        return sides
