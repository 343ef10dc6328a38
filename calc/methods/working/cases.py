"""A question as cases to add and take away. A case is a few ranges that all hold, so binomials can count it."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations
from typing import NamedTuple

from calc.methods.working.draws import Draws, Span, TooLongError
from calc.model.terms import Count, Different, Match, Node, Same, Some, Total

_MOST_CASES = 70
_MOST_RANGES = 12
_MOST_SLOTS = 4


class Range(NamedTuple):
    """From `low` to `high` cards of a set in a span of unknown cards."""

    mask: int
    span: Span
    low: int
    high: int


Case = tuple[Range, ...]
# Each case, and how many times it is added.
Cases = dict[Case, int]
# Whether to write a range as all draws less those outside it, given its number of values and that of the rest.
Style = Callable[[int, int], bool]

STYLES: Sequence[Style] = (
    lambda inside, outside: outside < inside,
    lambda inside, outside: outside == 1,
    lambda inside, outside: False,
)
_ALWAYS: Cases = {(): 1}


class Expander:
    def __init__(self, draws: Draws, style: Style) -> None:
        self.draws = draws
        self.style = style

    def cases(self, node: Node) -> Cases:
        self.draws.budget.spend(50)
        if isinstance(node, Count):
            return self._count(node)
        if isinstance(node, Some):
            return self._some(node.parts, node.low, node.high)
        if isinstance(node, Different):
            return self._some([Count(mask, 1, None, node.zone, "") for mask in node.groups], node.low, node.high)
        if isinstance(node, Same):
            enough = Some([Count(mask, node.low, None, node.zone, "") for mask in node.groups], min(1, node.low))
            return self._all([enough, *(Count(mask, 0, node.high, node.zone, "") for mask in node.groups)])
        if isinstance(node, Total):
            if {weight for _, weight in node.weights} - {1}:
                raise TooLongError
            return self._count(Count(sum(mask for mask, _ in node.weights), node.low, node.high, node.zone, ""))
        if isinstance(node, Match):
            return self._match(node)
        raise TooLongError

    def _count(self, count: Count) -> Cases:
        draws = self.draws
        held = draws.held(count)
        most = min(draws.left(count.mask), draws.unknown(count.zone).length)
        low, high = max(0, count.low - held), most if count.high is None else min(most, count.high - held)
        if low > high:
            return {}
        mask, span = count.mask & draws.present, draws.unknown(count.zone)
        inside = high - low + 1
        if inside <= most and not self.style(inside, most + 1 - inside):
            return {(Range(mask, span, low, high),): 1}
        misses = [Range(mask, span, *ends) for ends in ((0, low - 1), (high + 1, most)) if ends[0] <= ends[1]]
        return _ALWAYS | {(miss,): -1 for miss in misses}

    def _match(self, match: Match) -> Cases:
        """Hall's condition: every set of slots has as many cards as it needs."""
        if not match.has_time(self.draws.point):
            return {}
        if len(match.slots) > _MOST_SLOTS or len({self.draws.unknown(slot.zone) for slot in match.slots}) > 1:
            raise TooLongError
        needs = []
        for size in range(1, len(match.slots) + 1):
            for slots in combinations(match.slots, size):
                union = shared = 0
                for slot in slots:
                    shared |= union & slot.mask
                    union |= slot.mask
                if all(slot.mask & shared for slot in slots) or size == 1:
                    needs.append(Count(union, sum(slot.number for slot in slots), None, slots[0].zone, ""))
        return self._all(needs)

    def _all(self, parts: Sequence[Node]) -> Cases:
        cases = _ALWAYS
        for part in parts:
            cases = self._both(cases, self.cases(part))
        return cases

    def _some(self, parts: Sequence[Node], low: int, high: int | None) -> Cases:
        if low == len(parts) and high is None:
            return self._all(parts)
        # For each number of parts that the question tells apart, the cases in which exactly so many hold.
        exactly = [_ALWAYS, *[{}] * min(len(parts), low - 1 if high is None else high)]
        for part in parts:
            holds = self.cases(part)
            self.draws.budget.spend(sum(40 + 20 * len(cases) for cases in exactly))
            moved = [self._both(cases, holds) for cases in exactly]
            exactly = [
                _add((1, cases), (-1, leaving), (1, coming))
                for cases, leaving, coming in zip(exactly, moved, [{}, *moved], strict=False)
            ]
        if high is None:
            return _add((1, _ALWAYS), *[(-1, cases) for cases in exactly[: max(0, low)]])
        return _add(*[(1, cases) for cases in exactly[max(0, low) : high + 1]])

    def _both(self, first: Cases, second: Cases) -> Cases:
        self.draws.budget.spend(100 + len(first) * len(second) * (60 + 25 * max(map(len, [(), *first]))))
        both: Counter[Case] = Counter()
        for case, times in first.items():
            for other, other_times in second.items():
                if (joined := _join(case, other)) is not None and self._has_room(joined):
                    both[joined] += times * other_times
        return _add((1, both))

    def _has_room(self, case: Case) -> bool:
        """Not if separate sets need more cards than one span has."""
        for span in {one.span for one in case}:
            taken = needed = 0
            for one in case:
                if one.span == span and one.low and not one.mask & taken:
                    taken, needed = taken | one.mask, needed + one.low
            if needed > span.length:
                return False
        return True


def _join(first: Case, second: Case) -> Case | None:
    """None if the two cannot hold together."""
    ends: dict[tuple[int, Span], tuple[int, int]] = {}
    for mask, span, low, high in first + second:
        other_low, other_high = ends.get((mask, span), (low, high))
        ends[mask, span] = max(low, other_low), min(high, other_high)
    # The sets that one span must see none of are one set.
    barred: dict[Span, int] = {}
    ranges = []
    for (mask, span), (low, high) in ends.items():
        if low > high:
            return None
        if high:
            ranges.append(Range(mask, span, low, high))
        else:
            barred[span] = barred.get(span, 0) | mask
    nones = [Range(mask, span, 0, 0) for span, mask in barred.items()]
    ranges += nones
    ruled_out = {one for one in ranges for none in nones if none != one and _lies_within(one, none)}
    if any(one.low for one in ruled_out):
        return None
    if len(ranges) - len(ruled_out) > _MOST_RANGES:
        raise TooLongError
    return tuple(sorted(set(ranges) - ruled_out))


def _lies_within(inner: Range, outer: Range) -> bool:
    return outer.span.covers(inner.span) and not inner.mask & ~outer.mask


def _add(*parts: tuple[int, Cases]) -> Cases:
    total: Counter[Case] = Counter()
    for sign, cases in parts:
        for case, times in cases.items():
            total[case] += sign * times
    kept = {case: times for case, times in total.items() if times}
    if len(kept) > _MOST_CASES:
        raise TooLongError
    return kept
