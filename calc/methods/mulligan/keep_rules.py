"""Which hands are kept, as a rule short enough to use at the table."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations_with_replacement

from calc.model.card_sets import Mask
from calc.model.terms import Count
from calc.model.zones import SEEN

_MOST_CASES = 3
_SEEDS = 6
_ROUNDS = 3
# While searching, all the hands together weigh about this many bits.
_BITS = 4_000
# How many keeps a case must find for each mulligan that it lets through. A wide first case can spoil the rest.
_FAULTS = (4, 1)
# Unless the rule is always right, a case and each of its conditions must be worth this much of all hands.
_CASE_WORTH, _CONDITION_WORTH = 0.015, 0.01

# How many cards of each named set a hand holds.
Held = tuple[int, ...]
# For each named set, the fewest and the most cards of it.
_Box = tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class KeepRule:
    """Keep a hand that fits one of `cases`. That finds `share` of the keeps, and is right for `agreement` of hands."""

    cases: list[list[Count]]
    share: Fraction
    agreement: Fraction
    # Those are then estimates.
    is_sampled: bool = False


def keep_rule(sets: Mapping[str, Mask], hands: Counter[tuple[Held, bool]], opener: int) -> KeepRule:
    """`hands` says how often each is dealt, and whether it is then kept."""
    table = _HandTable(hands, opener)
    rules = []
    for fault in (None, *_FAULTS):
        boxes = table.boxes(fault)
        fitting = {held for held, _ in hands if any(_fits(held, box) for box in boxes)}
        found = sum(ways for (held, kept), ways in hands.items() if kept and held in fitting)
        keeps = sum(ways for (_, kept), ways in hands.items() if kept)
        right = sum(ways for (held, kept), ways in hands.items() if kept == (held in fitting))
        cases = [_terms(sets, box, opener) for box in boxes]
        rules.append(KeepRule(cases, Fraction(found, keeps) if keeps else Fraction(1), Fraction(right, hands.total())))
    if rules[0].agreement == 1:
        return rules[0]
    return max(rules, key=lambda rule: rule.agreement - _CONDITION_WORTH * sum(map(len, rule.cases)))


class _HandTable:
    """A set of hands is a bit mask, in which the commoner hands have more bits, and the commonest the lowest."""

    def __init__(self, hands: Counter[tuple[Held, bool]], opener: int) -> None:
        self._opener, total = opener, hands.total()
        self._rows: list[tuple[Held, int]] = []
        self._keeps = self._everything = 0
        for (held, kept), ways in hands.most_common():
            bits = (1 << max(1, ways * _BITS // total)) - 1 << self._everything.bit_length()
            self._rows.append((held, bits))
            self._everything |= bits
            self._keeps |= bits if kept else 0
        self._whole: _Box = ((0, opener),) * len(self._rows[0][0])
        self._ranges = [self._ranges_of(index) for index in range(len(self._whole))]

    def boxes(self, fault: int | None) -> list[_Box]:
        """Greedy: each is the best found for the keeps still left out. With no `fault`, none holds a mulligan."""
        size, boxes, taken = self._everything.bit_length(), list[_Box](), 0
        price, condition, case = (fault, _CONDITION_WORTH * size, _CASE_WORTH * size) if fault else (size, 0.01, 0.0)

        def worth(box: _Box) -> float:
            new = self._inside(box) & ~taken
            bounds = sum((low > 0) + (high < self._opener) for low, high in box)
            return (new & self._keeps).bit_count() - price * (new & ~self._keeps).bit_count() - condition * bounds

        while len(boxes) < _MOST_CASES and (left := self._keeps & ~taken):
            seeds = [tuple(zip(held, held, strict=True)) for held, bits in self._rows if bits & left][:_SEEDS]
            starts = [(seed, order) for seed in (self._whole, *seeds) for order in (1, -1)]
            best = max((self._climbed(seed, order, worth) for seed, order in starts), key=worth)
            if worth(best) <= case:
                break
            boxes.append(best)
            taken |= self._inside(best)
        return boxes

    def _climbed(self, box: _Box, order: int, worth: Callable[[_Box], float]) -> _Box:
        """Takes the best range for one set at a time."""
        for _ in range(_ROUNDS):
            start = box
            for index in range(len(box))[::order]:
                box = max(((*box[:index], bounds, *box[index + 1 :]) for bounds in self._ranges[index]), key=worth)
            if box == start:
                break
        return box

    def _inside(self, box: _Box) -> int:
        inside = self._everything
        for ranges, bounds in zip(self._ranges, box, strict=True):
            inside &= ranges[bounds]
        return inside

    def _ranges_of(self, index: int) -> dict[tuple[int, int], int]:
        """The hands within each range of one set's cards, the widest range first."""
        exactly = [0] * (self._opener + 1)
        for held, bits in self._rows:
            exactly[held[index]] |= bits
        ranges = sorted(combinations_with_replacement(range(self._opener + 1), 2), key=lambda ends: ends[0] - ends[1])
        return {(low, high): sum(exactly[low : high + 1]) for low, high in ranges}


def _fits(held: Held, box: _Box) -> bool:
    return all(low <= number <= high for number, (low, high) in zip(held, box, strict=True))


def _terms(sets: Mapping[str, Mask], box: _Box, opener: int) -> list[Count]:
    return [
        Count(mask, low, None if high == opener else high, SEEN, label)
        for (label, mask), (low, high) in zip(sets.items(), box, strict=True)
        if low or high < opener
    ]
