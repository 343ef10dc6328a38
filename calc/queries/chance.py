"""The chance of a question, and the figures that go beside it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Literal, NamedTuple

from calc.binding.bind import bind
from calc.budget import Budget
from calc.methods.distribution import mean_of
from calc.methods.engine.counter import Odds, possible_odds
from calc.model.figures import Figure
from calc.model.terms import Count, Leaf, Node, Some, Total, with_leaves, with_zones, zones_of
from calc.model.zones import SEEN, Point, seen_by
from calc.queries.counting import SIDE_WORK, counted, figures, floor_of, if_affordable, rough_figure, side_chances
from calc.queries.other_wordings import other_wordings
from calc.queries.reading import Reading, Situation, read

_POINTS_BEFORE = 6
_POINTS_AFTER = 10
_MOST_PARTS = 8
# A poker hand of seven cards takes more than the figures beside an answer usually get.
_HAND_WORK = 8_000_000

AlternativeKind = Literal["exactly", "new cards only", "first draw", "other hand", "other words"]


class Alternative(NamedTuple):
    """Another question that the player may have meant."""

    kind: AlternativeKind
    reading: Reading
    chance: Fraction
    # For `other words`, which is a question of its own: what sets it apart.
    label: str = ""


@dataclass(frozen=True)
class Beside:
    """Exact figures around an answer: as many as a small budget of their own allows."""

    alternatives: Sequence[Alternative] = ()
    # At the turns, or the numbers of cards, around the one asked about.
    nearby: dict[Point, Fraction] = field(default_factory=dict)
    # Each part of the question on its own.
    parts: Sequence[tuple[Node, Fraction]] = ()
    # For a question about one count or one total: that term, and what it comes to on average.
    mean: tuple[Count | Total, Fraction] | None = None


@dataclass(frozen=True)
class ChanceResult:
    reading: Reading
    figure: Figure
    beside: Beside


@dataclass(frozen=True)
class Chance:
    situation: Situation
    roughly: bool = False

    def answer(self, budget: Budget) -> ChanceResult:
        reading, floor = read(self.situation), floor_of(self.situation)
        if self.roughly:
            return ChanceResult(reading, rough_figure(reading.problem, reading.point, floor, budget), Beside())
        (figure,) = figures(reading.problem, [reading.point], floor, budget).values()
        return ChanceResult(reading, figure, Beside() if figure.estimate or floor else beside(reading, figure.value))


def exact_odds(situation: Situation, seen: Sequence[int] | None, budget: Budget) -> list[Odds]:
    """The shortest way through, for programs: at each number of cards seen, or else at the situation's own point."""
    reading = read(situation, every_point=seen is not None)
    points = [reading.point] if seen is None else [Point(cards) for cards in seen]
    if seen:
        reading.problem.check(max(points))
        if situation.hand:
            reading.problem.check(min(points))
    if reading.problem.played:
        return [figure.value.as_integer_ratio() for figure in counted(reading.problem, points, None, budget).values()]
    return possible_odds(reading.problem, points, budget) if points else []


def beside(reading: Reading, answer: Fraction) -> Beside:
    problem, point, side = reading.problem, reading.point, Budget(SIDE_WORK)
    budgets = {"other hand": Budget(_HAND_WORK)}
    alternatives = [
        Alternative(kind, other, chance)
        for kind, other in _other_readings(reading)
        for chance in side_chances(other.problem, [other.point], budgets.get(kind, side)).values()
        if chance != answer or kind != "new cards only"
    ]
    known = {answer}
    for label, other in other_wordings(reading):
        for chance in set(side_chances(other.problem, [other.point], side).values()) - known:
            known.add(chance)
            alternatives.append(Alternative("other words", other, chance, label))
    mean = _mean(reading, side)
    nearby = side_chances(problem, _points_around(reading), side)
    asked = problem.asked
    parts = asked.parts if isinstance(asked, Some) and not asked.label and 1 < len(asked.parts) <= _MOST_PARTS else []
    alone = [side_chances(problem.asking(part, point), [point], side) for part in parts]
    each = [(part, one[point]) for part, one in zip(parts, alone, strict=True) if all(alone)]
    return Beside(alternatives, nearby, each, mean)


def _mean(reading: Reading, side: Budget) -> tuple[Count | Total, Fraction] | None:
    problem, term = reading.problem, reading.problem.asked
    while isinstance(term, Some) and len(term.parts) == 1 and not term.label:
        term = term.parts[0]
    if problem.played or not isinstance(term, Count | Total):
        return None
    return if_affordable(lambda: (term, mean_of(problem, term, reading.point, side)))


def _other_readings(reading: Reading) -> Iterator[tuple[AlternativeKind, Reading]]:
    problem = reading.problem
    if reading.new_cards_only:
        yield "new cards only", reading.new_cards_only
    other = bind(reading.situation, swaps_or_better=True) if reading.asks_one_hand else reading
    if other.problem.asked != problem.asked:
        yield "other hand", other
    given = problem.given and with_leaves(problem.given, _exactly)
    if (exactly := replace(problem, asked=with_leaves(problem.asked, _exactly), given=given)) != problem:
        yield "exactly", replace(reading, problem=exactly)
    # Going second, the first draw comes before anything can be played.
    first, zones = problem.at_turn(1), zones_of(problem.asked)
    if problem.going == "second" and first.seen != problem.opener:
        if zones == {seen_by(Point(problem.opener))} and not problem.is_open:
            undated = replace(problem, asked=with_zones(problem.asked, lambda _: SEEN))
            yield "first draw", replace(reading, problem=undated, point=first)
        elif reading.point.seen == problem.opener and SEEN in zones:
            yield "first draw", replace(reading, point=first)


def _exactly(leaf: Leaf) -> Leaf:
    """`2 lands` is read as two or more, but may have meant exactly two."""
    return replace(leaf, high=leaf.low) if isinstance(leaf, Count | Total) and leaf.bare else leaf


def _points_around(reading: Reading) -> list[Point]:
    """None where more draws are beside the point, as under a mulligan rate or a bridge hand, or too slow to play."""
    problem, (seen, turn) = reading.problem, reading.point
    is_the_deal = not reading.situation.has_point and (problem.game.hand_is_final or problem.about_first_deal)
    if is_the_deal or problem.played or not problem.is_open:
        return []
    if problem.game.streets:
        return [Point(problem.at_turn(street).seen) for street in range(1, len(problem.game.streets) + 1)]
    if turn is None:
        first = max(seen - _POINTS_BEFORE, min(seen, reading.problem.opener))
        return [Point(cards) for cards in range(first, seen + _POINTS_AFTER + 1)]
    return [reading.problem.at_turn(each) for each in range(max(0, turn - _POINTS_BEFORE), turn + _POINTS_AFTER + 1)]
