"""The best strategy as a rule that a player can use at the table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import compress

from calc.binding.index import FILLER
from calc.binding.reading import Reading
from calc.methods.mulligan.hands import Hand, count_hands, hands, less
from calc.methods.mulligan.strategy import Strategy
from calc.methods.mulligan.swap import Swap
from calc.model.terms import Count, leaves
from calc.model.zones import SEEN

_MOST_HANDS = 12_000
_MOST_CASES = 5
_SEEDS = 8
_COMMON_HANDS = 6

# Names, and how many cards of each.
Held = list[tuple[str, int]]
# For each named set, the fewest and the most cards of it.
_Box = list[tuple[int, int]]


@dataclass(frozen=True)
class KeepRule:
    """Any hand that fits one of `cases` is a keep. Together they make up `share` of all keeps."""

    cases: list[list[Count]]
    share: Fraction


@dataclass(frozen=True)
class SwapRule:
    """`kept` is what to hold on to, where one rule is best for every hand; else the commonest hands are listed."""

    kept: Held | None
    common: list[tuple[Held, Held]]


def needs_no_rule(strategy: Strategy) -> bool:
    """Whether it is best to keep just the hands that meet the question.

    Where a card can hurt, putting it back may mend a hand; and a hopeless mulligan is never taken.
    """
    return not strategy.draws.later and strategy.draws.is_monotone and bool(strategy.shares[-1])


def keep_rules(reading: Reading, strategy: Strategy) -> list[KeepRule]:
    """One for each look but the last; none if there are too many kinds of hand to go through."""
    draws = strategy.draws
    if count_hands(draws.counts, draws.opener) > _MOST_HANDS:
        return []
    dealt = sorted(draws.openers(), key=lambda pair: -pair[1])
    table = _HandTable(_features(reading, strategy), dealt, draws.opener)
    return [table.rule([strategy.keeps(look, hand) for hand, _ in dealt]) for look in range(len(strategy.looks) - 1)]


def swap_rule(reading: Reading, strategy: Swap) -> SwapRule:
    draws = strategy.draws
    names = _class_names(reading, strategy)
    needed = [card.enough for card in draws.machine.classes]
    dealt = sorted(draws.openers(), key=lambda pair: -pair[1])

    def follows_rule(hand: Hand) -> bool:
        spare = less(hand, list(map(min, hand, needed)))
        best, _ = strategy.best(hand)
        return all(strategy.worth(hand, swap) >= best for swap, _ in hands(spare, min(strategy.most, sum(spare))))

    if draws.is_monotone and all(follows_rule(hand) for hand, _ in dealt):
        kept = zip(names, needed, draws.counts, strict=True)
        return SwapRule([(name, min(most, draws.opener)) for name, most, count in kept if most and count], [])
    common = [(hand, less(hand, strategy.put_back(0, hand))) for hand, _ in dealt[:_COMMON_HANDS]]
    return SwapRule(None, [(_held(hand, names), _held(kept, names)) for hand, kept in common])


def _class_names(reading: Reading, strategy: Strategy) -> list[str]:
    names = []
    for cards in strategy.classes:
        touching = {label: named for label, named in reading.named.items() if named & cards}
        inside = [label for label, named in touching.items() if cards & named == cards]
        exact = [label for label in inside if touching[label] == cards]
        names.append(exact[0] if exact else "+".join(inside) or "/".join(touching) or FILLER)
    return names


def _held(hand: Hand, names: Sequence[str]) -> Held:
    held = sorted(zip(names, hand, strict=True), key=lambda pair: (pair[0] == FILLER, pair[0]))
    return [(name, number) for name, number in held if number]


def _features(reading: Reading, strategy: Strategy) -> dict[str, list[bool]]:
    """The named sets that the strategy tells apart, each as the classes inside it."""
    counted = [(leaf.label, leaf.mask) for leaf in leaves(reading.problem.asked) if isinstance(leaf, Count)]
    labels: dict[int, str] = {}
    for label, named in (*counted, *reading.named.items()):
        if named and all(cards & named in (0, cards) for cards in strategy.classes):
            labels.setdefault(named, label)
    return {label: [bool(cards & named) for cards in strategy.classes] for named, label in labels.items()}


class _HandTable:
    """Every hand, the commonest first. A set of hands is a bit mask."""

    def __init__(self, features: dict[str, list[bool]], dealt: list[tuple[Hand, int]], opener: int) -> None:
        self._labels = list(features)
        self._opener = opener
        self._ways = [ways for _, ways in dealt]
        self._everything = (1 << len(dealt)) - 1
        self._held = [[sum(compress(hand, inside)) for hand, _ in dealt] for inside in features.values()]
        self._at_least = [[_mask([n >= least for n in held]) for least in range(opener + 2)] for held in self._held]

    def rule(self, keeps: list[bool]) -> KeepRule:
        """Greedy: each case is the widest one found around the commonest keeps that are still left out."""
        kept = left = _mask(keeps)
        boxes: list[_Box] = []
        while left and len(boxes) < _MOST_CASES:
            found = list(self._boxes_around(left, self._everything ^ kept))
            if not found:
                break
            boxes.append(max(found, key=lambda box: self._weight(self._inside(box) & left)))
            left &= ~self._inside(boxes[-1])
        share = 1 - Fraction(self._weight(left), self._weight(kept) or 1)
        return KeepRule([self._terms(box) for box in boxes], share)

    def _boxes_around(self, left: int, mulligans: int) -> Iterator[_Box]:
        for _ in range(_SEEDS):
            if not left:
                return
            seed = (left & -left).bit_length() - 1
            point = [(held[seed], held[seed]) for held in self._held]
            left &= ~self._inside(point)
            if not self._inside(point) & mulligans:
                yield self._widen(point, range(len(point)), mulligans)
                yield self._widen(point, range(len(point))[::-1], mulligans)

    def _widen(self, box: _Box, order: range, mulligans: int) -> _Box:
        """Dropping a bound altogether comes first, since that is the shortest to say."""
        most = self._opener

        def attempt(index: int, low: int, high: int) -> bool:
            wider = [*box[:index], (low, high), *box[index + 1 :]]
            fits = not self._inside(wider) & mulligans
            box[:] = wider if fits else box
            return fits

        box = list(box)
        for index in order:
            attempt(index, box[index][0], most)
        for index in order:
            attempt(index, 0, box[index][1])
        for index in order:
            while box[index][0] and attempt(index, box[index][0] - 1, box[index][1]):
                pass
            while box[index][1] < most and attempt(index, box[index][0], box[index][1] + 1):
                pass
        return box

    def _inside(self, box: _Box) -> int:
        inside = self._everything
        for at_least, (low, high) in zip(self._at_least, box, strict=True):
            inside &= at_least[low] & ~at_least[high + 1]
        return inside

    def _weight(self, chosen: int) -> int:
        return sum(compress(self._ways, map("1".__eq__, reversed(f"{chosen:b}"))))

    def _terms(self, box: _Box) -> list[Count]:
        ranges = zip(self._labels, box, strict=True)
        return [
            Count(0, low, None if high == self._opener else high, SEEN, label)
            for label, (low, high) in ranges
            if low or high < self._opener
        ]


def _mask(flags: Sequence[bool]) -> int:
    return int("".join("01"[flag] for flag in reversed(flags)), 2)
