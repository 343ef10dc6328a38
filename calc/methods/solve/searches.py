"""Which candidates to try. Each is a number for every unknown, and `Trials` gives the chances of those that fit."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import permutations

from calc.errors import QuestionError
from calc.model.figures import Figure, Shift
from calc.model.problem import Problem
from calc.model.terms import Before, Count, Match, Node, Some, Theirs, Total

Sizes = tuple[int, ...]
Trials = Callable[[Iterable[Sizes]], Iterator[tuple[Sizes, Figure]]]
# How far past the answer to look, for the table and the chart.
_BEYOND = 8
_LONGEST_SCAN = 200
_GRID = 5
NEIGHBOURS = 3
# Estimates are dear, so a search by estimates stops after this many.
_MOST_ESTIMATES = 24


@dataclass(frozen=True)
class Solution:
    best: Sizes
    # The answer and the candidates around it.
    chances: dict[Sizes, Figure]
    # Where they all played the same games: whether each was won.
    wins: Mapping[Sizes, Sequence[bool]] | None = None

    def shift(self, before: Sizes, after: Sizes) -> Shift:
        if self.wins:
            return Shift.paired(self.wins[before], self.wins[after])
        return Shift.between(self.chances[before], self.chances[after])

    def rivals(self, target: Fraction | None) -> list[Sizes]:
        """The other candidates that may well be the answer, for all that estimates can tell."""
        spans = {sizes: one.estimate.interval for sizes, one in self.chances.items() if one.estimate}
        if not target or len(self.best) > 1 or all(high < target for _, high in spans.values()):
            return [sizes for sizes in spans if sizes != self.best and not self.shift(self.best, sizes).is_clear]
        surely = min((sizes for sizes, (low, _) in spans.items() if low >= target), default=max(spans))
        return [sizes for sizes, (_, high) in spans.items() if high >= target and self.best != sizes <= surely]


def scan(trials: Trials, numbers: Iterable[int], target: Fraction | None) -> Solution:
    """Each number in turn: nothing here assumes that the chance rises along them."""
    chances: dict[Sizes, Figure] = {}
    beyond = 0
    for sizes, figure in trials((number,) for number in numbers):
        chances[sizes] = figure
        if (beyond or figure.value >= (target or 1)) and (beyond := beyond + 1) > _BEYOND:
            break
    return best_of(chances, target)


def scan_draws(trials: Trials, problem: Problem, draws: range, target: Fraction | None) -> Solution:
    """Bisects a long run of draws where the question's form makes it certain that the chance rises."""
    asked = problem.asked
    has_one_peak = isinstance(asked, Count) and not problem.hand_size
    if len(draws) <= _LONGEST_SCAN or problem.given or problem.opener_rule or not (has_one_peak or _only_rises(asked)):
        return scan(trials, draws, target)

    def chance(seen: int) -> Fraction:
        return next(trials([(seen,)]))[1].value

    if isinstance(asked, Count) and asked.high is not None:
        # A range of one set has one peak: each draw is ever likelier to leave the range than to enter it.
        peak = bisect_left(draws[:-1], True, key=lambda seen: seen >= asked.low and chance(seen + 1) <= chance(seen))
    else:
        peak = len(draws) - 1
    goal = min(target or Fraction(1), chance(draws[peak]))
    first = bisect_left(draws[: peak + 1], True, key=lambda seen: chance(seen) >= goal)
    return scan(trials, draws[max(0, first - _BEYOND) : first + _BEYOND], goal)


def best_split(trials: Trials, groups: int, totals: Iterable[int], target: Fraction | None) -> Solution:
    """Every split of each total in turn, until one total reaches the target."""
    best: tuple[Sizes, Figure] | None = None
    for total in totals:
        best = max(
            [*([best] if best else []), *trials(_splits(total, groups))], key=lambda pair: pair[1].value, default=None
        )
        if best and target and best[1].value >= target:
            break
    if best is None:
        raise QuestionError("There is no room for that many slots beside the other cards.")
    return Solution(best[0], dict([best, *trials(neighbours(best[0]))]))


def narrow_down(trials: Trials, numbers: range, target: Fraction | None) -> Solution:
    """For estimates: ever finer grids around the best number so far."""
    chances: dict[Sizes, Figure] = {}
    low, high = numbers[0], numbers[-1]
    while True:
        step = max(1, -((low - high) // (_GRID - 1)))
        chances.update(trials((number,) for number in (*range(low, high, step), high) if (number,) not in chances))
        solution = best_of(chances, target)
        if step == 1:
            return solution
        (best,) = solution.best
        has_reached = chances[best,].value >= (target or 1)
        low, high = max(low, best - step + 1), best if has_reached else min(high, best + step - 1)


def climb(trials: Trials, groups: int, slots: int) -> Solution:
    """For estimates: from an even split, moves cards between groups for as long as that helps."""
    best = tuple((slots + group) // groups for group in range(groups))
    chances, stride = dict(trials([best])), max(1, slots // (2 * groups))
    while stride and len(chances) < _MOST_ESTIMATES:
        moves = [move for move in _moves(best, stride, stride) if move not in chances]
        chances.update(trials(moves[: _MOST_ESTIMATES - len(chances)]))
        before, best = best, best_of(chances, None).best
        stride //= 2 if best == before else 1
    return best_of(chances, None)


def neighbours(sizes: Sizes) -> list[Sizes]:
    """Those of a split have the same total."""
    if len(sizes) > 1:
        return list(_moves(sizes, NEIGHBOURS if len(sizes) == 2 else 1))
    (size,) = sizes
    return [(other,) for other in range(max(0, size - NEIGHBOURS), size + NEIGHBOURS + 1) if other != size]


def best_of(
    chances: dict[Sizes, Figure], target: Fraction | None, wins: Mapping[Sizes, Sequence[bool]] | None = None
) -> Solution:
    """The first to reach the target; failing that, the first of the best."""
    if not chances:
        raise QuestionError("No number fits: with each one, the deck overflows or cannot deal what is taken as known.")
    chances = dict(sorted(chances.items()))
    return Solution(max(chances, key=lambda sizes: min(chances[sizes].value, target or 1)), chances, wins)


def _only_rises(node: Node) -> bool:
    if isinstance(node, Match):
        return True
    if isinstance(node, Before | Theirs):
        return True
    if isinstance(node, Total) and node.has_losses:
        return False
    return node.high is None and (not isinstance(node, Some) or all(map(_only_rises, node.parts)))


def _splits(total: int, groups: int) -> Iterator[Sizes]:
    """Those that give the first group the fewest come first."""
    if groups == 1:
        yield (total,)
        return
    for first in range(total + 1):
        for rest in _splits(total - first, groups - 1):
            yield first, *rest


def _moves(sizes: Sizes, most: int, fewest: int = 1) -> Iterator[Sizes]:
    """The splits with so many cards moved from one group to another."""
    for moved in range(fewest, most + 1):
        for source, goal in permutations(range(len(sizes)), 2):
            if sizes[source] >= moved:
                yield tuple(size + moved * ((index == goal) - (index == source)) for index, size in enumerate(sizes))
