"""Hands as a player counts them, and a keep rule in those terms: from best play, learned choices or the pilot."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import compress
from random import Random

from calc.binding.index import LANDS_FOR_MANA
from calc.methods.mulligan.hands import count_hands
from calc.methods.mulligan.keep_rules import Held, KeepRule, keep_rule
from calc.methods.mulligan.strategy import Strategy
from calc.model.card_sets import Mask, members, size_of, union
from calc.model.lands import land_entries
from calc.model.terms import Count, leaves
from calc.queries.reading import Reading

_MOST_HANDS = 12_000
_SAMPLE = 1_200
_MOST_SETS = 9
_MOST_NAMED_HELPERS = 3
_HELPER_TAGS = 3

# For hands given as the entries of their cards, and for each look but the last: whether each hand is kept.
Keeps = Callable[[Sequence[Sequence[int]]], list[list[bool]]]


def best_rules(reading: Reading, strategy: Strategy) -> list[KeepRule]:
    """One for each look but the last."""
    draws, looks = strategy.draws, range(len(strategy.looks) - 1)
    if count_hands(draws.counts, draws.opener) > _MOST_HANDS:

        def keeps(hands: Sequence[Sequence[int]]) -> list[list[bool]]:
            return [[strategy.keeps(look, _held(hand, strategy.classes)) for hand in hands] for look in looks]

        return sampled_rules(reading, keeps)
    sets = {
        label: cards
        for label, cards in _sets_of(reading).items()
        if all(alike & cards in (0, alike) for alike in strategy.classes)
    }
    inside = [[bool(alike & cards) for alike in strategy.classes] for cards in sets.values()]
    tables = [Counter[tuple[Held, bool]]() for _ in looks]
    for hand, ways in draws.openers():
        held = tuple(sum(compress(hand, classes)) for classes in inside)
        for look, table in enumerate(tables):
            table[held, strategy.keeps(look, hand)] += ways
    return [_rule(reading, sets, table) for table in tables]


def sampled_rules(reading: Reading, keeps: Keeps) -> list[KeepRule]:
    problem, sets, random = reading.problem, _sets_of(reading), Random(0)
    hands = [random.sample(range(len(problem.counts)), problem.opener, counts=problem.counts) for _ in range(_SAMPLE)]
    held = [_held(hand, list(sets.values())) for hand in hands]
    rules = (_rule(reading, sets, Counter(zip(held, kept, strict=True))) for kept in keeps(hands))
    return [replace(rule, is_sampled=True) for rule in rules]


def holding(reading: Reading) -> list[tuple[str, int]]:
    """How many cards the hand has of each set that the question names, and of each card whose effect helps."""
    lands, found = reading.named.get(LANDS_FOR_MANA, 0), []
    for label, cards in _named_sets(reading).items():
        number = sum(item.number for item in reading.hand if item.mask & cards)
        # Beside the number of lands, a colour is news only if it is missing.
        is_a_colour = cards != lands and not cards & ~lands
        if all(item.mask & cards in (0, item.mask) for item in reading.hand) and not (is_a_colour and number):
            found.append((label, number))
    helpers = _helpers(reading)
    return list((dict(found) | {one.label: one.number for one in reading.hand if not one.mask & ~helpers}).items())


def _held(hand: Sequence[int], sets: Sequence[Mask]) -> tuple[int, ...]:
    return tuple(sum(cards >> entry & 1 for entry in hand) for cards in sets)


def _named_sets(reading: Reading) -> dict[str, Mask]:
    counted = {leaf.label: leaf.mask for leaf in leaves(reading.problem.asked) if isinstance(leaf, Count)}
    named = {"land" if label == LANDS_FOR_MANA else label: cards for label, cards in reading.named.items()}
    return _distinct(counted | named)


def _sets_of(reading: Reading) -> dict[str, Mask]:
    """What a rule may count: the question's sets, and the cards whose effects help, by name or else by tag."""
    cards, counts, helpers = reading.index.cards, reading.problem.counts, _helpers(reading)
    sets = _named_sets(reading)
    if helpers.bit_count() <= _MOST_NAMED_HELPERS:
        return _distinct(sets | {cards[entry].name: 1 << entry for entry in members(helpers)})
    tags = {entry.label: entry.tag for entry in reading.index.lexicon.entries.values() if entry.tag & helpers}
    chosen, left = dict[str, Mask](), helpers

    def worth(label: str) -> int:
        """A tag that is on many other cards, as `artifact` may be, would only mislead."""
        return size_of(tags[label] & left, counts) - size_of(tags[label] & ~helpers, counts)

    while tags and len(chosen) < _HELPER_TAGS and worth(best := max(tags, key=worth)) > 0:
        chosen[best], left = tags[best], left & ~tags[best]
    return _distinct(sets | chosen)


def _rule(reading: Reading, sets: dict[str, Mask], hands: Counter[tuple[Held, bool]]) -> KeepRule:
    """Where several cards are each wanted once, what counts may be how many of them the hand has: no set of cards."""
    counts = (leaf for leaf in leaves(reading.problem.asked) if isinstance(leaf, Count))
    wanted = {leaf.label for leaf in counts if (leaf.low, leaf.high) == (1, None)}
    is_piece, opener = [label in wanted for label in sets], reading.problem.opener
    if sum(is_piece) > 2:
        sets = {**sets, f"of ({', '.join(compress(sets, is_piece))})": 0}
        # One card can be several pieces, and a rule counts no higher than the opener.
        pieces = {held: min(sum(map(bool, compress(held, is_piece))), opener) for held, _ in hands}
        hands = Counter({((*held, pieces[held]), kept): ways for (held, kept), ways in hands.items()})
    return keep_rule(sets, hands, opener)


def _helpers(reading: Reading) -> Mask:
    cards = reading.index.cards
    played = union(1 << entry for entry, card in enumerate(cards) if card.name in reading.cards_played)
    return played & ~land_entries(cards)


def _distinct(sets: dict[str, Mask]) -> dict[str, Mask]:
    labels: dict[Mask, str] = {}
    for label, cards in sets.items():
        labels.setdefault(cards, label)
    return {label: cards for cards, label in list(labels.items())[:_MOST_SETS] if cards}
