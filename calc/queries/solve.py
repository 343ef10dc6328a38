"""The question backwards: the copies for each `?`, or else the cards to see."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from calc.budget import Budget
from calc.errors import QuestionError, TooWideError
from calc.methods.engine.counter import Counter
from calc.methods.mulligan.rules import check_mulligans, most_seen
from calc.methods.play.estimates import pilot_outcomes, variant_outcomes
from calc.methods.solve.by_games import settled
from calc.methods.solve.searches import Sizes, Solution, Trials, best_split, climb, narrow_down, scan, scan_draws
from calc.methods.solve.trades import Trades
from calc.model.card_sets import size_of
from calc.model.figures import Figure
from calc.model.played import as_played
from calc.model.problem import Problem
from calc.model.terms import Match, leaves
from calc.model.zones import Point
from calc.queries.counting import counted, estimated, floor_of, give_up, if_affordable
from calc.queries.ignored import Ignored, ignored_effects
from calc.queries.reading import Reading, Situation, read

_FIRST_BLOCK = 24
# Each estimate of a search gets this share of the usual work.
_ESTIMATE_SHARE = 6
# A search tries at least this many candidates, so one that takes more than its share shows that it will not end.
_FEWEST_TRIED = 6
_MOST_GAMES = 20_000
# Dealing half a deck costs this much, however little there is to choose.
_LONG_GAME_WORK = 2_000


class Trade(NamedTuple):
    """How a `?` changes a known deck."""

    name: str
    has: int
    # A card of the kind that is added or cut, where the set has others too; and how many of those stay.
    like: str
    staying: int


@dataclass(frozen=True)
class SolveResult:
    # With the answer put in.
    reading: Reading
    found: Solution
    trades: Sequence[Trade] = ()
    # Whether the lands that it needs are seen sooner than they can be played.
    outruns_land_drops: bool = False
    ignored: Ignored | None = None

    @property
    def best(self) -> Sizes:
        """A number for each `?`, or the cards seen."""
        return self.found.best

    @property
    def chances(self) -> dict[Sizes, Figure]:
        return self.found.chances

    @property
    def figure(self) -> Figure:
        return self.chances[self.best]


@dataclass(frozen=True)
class Solve:
    """The fewest that reach `target`, or else the best. Several `?` may share a number of `slots`."""

    situation: Situation
    target: Fraction | None = None
    slots: int | None = None

    def answer(self, budget: Budget) -> SolveResult:
        reading = read(self.situation, solving=True)
        if self.slots is not None and len(reading.open_sets) < 2:
            raise QuestionError(
                "slots is shared between two or more “?”.", example="A=? and 2+ B=? slots:20", remedy="solve"
            )
        result = self._sizes(reading, budget) if reading.open_sets else self._seen(reading, budget)
        return replace(result, ignored=self._ignored(reading, result))

    def _ignored(self, reading: Reading, result: SolveResult) -> Ignored | None:
        """The played figure is for the answer that was found. Where effects may be the whole point, it says nothing."""
        is_short = self.target is not None and result.figure.value < self.target
        if is_short or 0 in result.best:
            ignored = ignored_effects(reading)
            return ignored and replace(ignored, is_decisive=is_short)
        if not reading.open_sets:
            at_answer = replace(result.reading, situation=self.situation._replace(seen=result.best[0]))
            return ignored_effects(at_answer, result.figure)

        def with_answer(played: Reading) -> Reading:
            trades = Trades(played, Budget())
            if not trades.problem_at(result.best):
                raise QuestionError("There is no room for that many without cutting cards that they need.")
            return trades.reading_with(result.best)

        return ignored_effects(reading, result.figure, adjust=with_answer)

    def _seen(self, reading: Reading, budget: Budget) -> SolveResult:
        problem, floor = reading.problem, floor_of(self.situation)
        is_dear = floor or problem.played
        if self.situation.has_point:
            raise QuestionError(
                "With no “?”, this finds the cards seen, so leave out seen and turn. For copies, write A=?."
            )
        if not problem.is_open:
            raise QuestionError(
                "Every term has its own deadline, so seeing more changes nothing. Drop one, or use “?”."
            )
        if floor:
            check_mulligans(problem, Point(problem.opener))
        draws = range(
            problem.opener
            if floor or (problem.played and problem.condition(reading.point))
            else max(1, problem.hand_size),
            most_seen(problem) + 1 if floor else problem.most_seen() + 1,
        )

        def exact(candidates: Iterable[Sizes]) -> Iterator[tuple[Sizes, Figure]]:
            """In growing blocks, each one pass of the engine, since the answer usually comes early."""
            points, length = (Point(seen) for (seen,) in candidates), 1 if is_dear else _FIRST_BLOCK
            while block := list(islice(points, length)):
                for point, figure in _counted(problem, block, floor, budget).items():
                    budget.spend(30 + figure.value.denominator.bit_length() ** 2 // 10_000)
                    yield (point.seen,), figure
                length *= 1 if is_dear else 2

        def rough(candidates: Iterable[Sizes]) -> Iterator[tuple[Sizes, Figure]]:
            for (seen,) in candidates:
                yield (seen,), estimated(problem, [Point(seen)], floor, _ESTIMATE_SHARE)[Point(seen)]

        def games(candidates: Sequence[Sizes], work: int, seed: int) -> dict[Sizes, list[bool]]:
            wins, most = {}, work // len(candidates) // _LONG_GAME_WORK
            # The longest games come first, and show how many can be afforded.
            for (seen,) in sorted(candidates, reverse=True):
                if seen in draws and (played := as_played(problem, Point(seen))):
                    wins[seen,] = pilot_outcomes(played, played.point, floor, most, work // len(candidates), seed)
                    most = len(wins[seen,])
            return {sizes: won[:most] for sizes, won in wins.items()}

        def search(trials: Trials) -> Solution:
            return narrow_down(trials, draws, self.target)

        if not (found := if_affordable(lambda: scan_draws(exact, problem, draws, self.target))):
            give_up(budget)
            found = settled(games, search, self.target) if problem.played else search(rough)
        turn = problem.game.turn_for(found.best[0], problem.going)
        outruns = not problem.played and any(
            isinstance(leaf, Match) and leaf.zone.is_open and leaf.lands > turn for leaf in leaves(problem.asked)
        )
        return SolveResult(replace(reading, point=Point(*found.best)), found, (), outruns)

    def _sizes(self, reading: Reading, budget: Budget) -> SolveResult:
        groups, floor, point = len(reading.open_sets), floor_of(self.situation), reading.point
        if groups > 1 and self.slots is None and self.target is None:
            raise QuestionError(
                "Several “?” need slots to share, or a target to reach.",
                example="A=? and 2+ B=? slots:20",
                remedy="solve",
            )
        trades, numbers = Trades(reading, budget), range(reading.index.size + 1)
        problem = trades.problem

        def exactly() -> Solution:
            counter = Counter(problem, [point], budget)

            def trials(candidates: Iterable[Sizes]) -> Iterator[tuple[Sizes, Figure]]:
                for sizes in candidates:
                    budget.spend(80 + 5 * len(problem.counts) * groups)
                    if floor or problem.played:
                        if variant := trades.problem_at(sizes):
                            budget.spend(3_000)
                            yield sizes, _counted(variant, [point], floor, budget)[point]
                    elif counts := trades.counts(sizes):
                        ((ways, total),) = counter.odds(counts)
                        budget.spend(30 + total.bit_length() ** 2 // 50_000)
                        yield from [(sizes, Figure(Fraction(ways, total)))] if total else []

            if groups == 1:
                return scan(trials, numbers, self.target)
            return best_split(trials, groups, numbers if self.slots is None else [self.slots], self.target)

        def rough(candidates: Iterable[Sizes]) -> Iterator[tuple[Sizes, Figure]]:
            for sizes in candidates:
                if variant := trades.problem_at(sizes):
                    yield sizes, estimated(variant, [point], floor, _ESTIMATE_SHARE)[point]

        def games(candidates: Sequence[Sizes], work: int, seed: int) -> dict[Sizes, list[bool]]:
            decks = {sizes: variant for sizes in candidates if (variant := trades.problem_at(sizes))}
            if not (decks and (played := as_played(next(iter(decks.values())), point))):
                return {}
            counts = [deck.counts for deck in decks.values()]
            return dict(
                zip(decks, variant_outcomes(played, point, counts, floor, work, _MOST_GAMES, seed), strict=True)
            )

        def search(trials: Trials) -> Solution:
            if groups == 1:
                fitting = [number for number in numbers if trades.counts([number])] or [0]
                return narrow_down(trials, range(fitting[0], fitting[-1] + 1), self.target)
            if self.slots is None:
                raise TooWideError("That is too wide to try every total. Say how many cards to split, with slots.")
            return climb(trials, groups, self.slots)

        if not (found := if_affordable(exactly)):
            give_up(budget)
            found = settled(games, search, self.target if groups == 1 else None) if problem.played else search(rough)
        counts = reading.index.counts
        changes = [
            Trade(
                name,
                size_of(mask, counts),
                reading.index.names_in(kind)[0] if kind != mask else "",
                size_of(mask & ~kind, counts),
            )
            for (name, mask), kind in zip(reading.open_sets.items(), trades.traded, strict=False)
        ]
        return SolveResult(trades.reading_with(found.best), found, changes)


def _counted(problem: Problem, points: Sequence[Point], floor: int | None, budget: Budget) -> dict[Point, Figure]:
    with budget.at_most(budget.spent + budget.limit // (_FEWEST_TRIED if problem.played else 1)):
        return counted(problem, points, floor, budget)
