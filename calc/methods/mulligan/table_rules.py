"""Where the best strategy is simple: no rule at all, or which cards to hold on to in a swap."""

from collections.abc import Sequence
from dataclasses import dataclass

from calc.binding.index import FILLER
from calc.binding.reading import Reading
from calc.methods.mulligan.hands import Hand, hands, less
from calc.methods.mulligan.strategy import Strategy
from calc.methods.mulligan.swap import Swap

_COMMON_HANDS = 6

# Names, and how many cards of each.
Held = list[tuple[str, int]]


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
