"""Random questions of the table: other hands, life, places, `before`, values below zero, and replacement.

The decks are so small that every order can be judged. Nothing here comes from `calc`.
"""

import random
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import prod

from tests.calc import brute
from tests.calc.generate import Kind, Part, Point, Writer

SIZE = 6
# The most cards of their own that a player sees, and the piles that lie behind those: words, and places.
DRAWS = 4
PILES = {
    "bag": [("opponent has {}", (4, 5)), ("partner has {}", (5, 6))],
    "onepiece": [("{} in 2 life", (4, 6)), ("{} in 1 life", (4, 5))],
    "pokemon": [("{} in 2 prizes", (4, 6)), ("{} in 1 prize", (4, 5))],
}


class Deal(tuple):
    """An order of the player's deck. `theirs` is that of an opponent's own."""

    theirs = ()


@dataclass
class TableCase:
    text: str
    kinds: list[Kind]
    # For calc.Situation.
    options: dict
    their_kinds: list[Kind] | None
    deals: list[tuple[Deal, int]]
    asked: Part
    given: Part | None
    hand: list[Kind]

    def chance(self, seen):
        def condition(order):
            is_held = Counter(order[: len(self.hand)]) == Counter(self.hand)
            return is_held and (not self.given or self.given.test(order, Point(seen)))

        return brute.share(self.deals, lambda order: self.asked.test(order, Point(seen)), condition)


def random_table_case(seed):
    return _TableWriter(random.Random(seed)).table_case()


def mean_total(case, attribute, seen):
    """What the first cards add up to on average, given the hand."""
    deals = [(order, ways) for order, ways in case.deals if Counter(order[: len(case.hand)]) == Counter(case.hand)]
    totals = sum(ways * card.attributes.get(attribute, 0) for order, ways in deals for card in order[:seen])
    return Fraction(totals, sum(ways for _, ways in deals))


class _TableWriter(Writer):
    def __init__(self, rng):
        self.rng, self.declares, self.costs, self.mentioned, self.deadlines = rng, False, {}, {}, []
        self.game, self.size = rng.choice([*PILES, "bag", "hearthstone"]), SIZE
        self.replaces = self.game != "hearthstone" and rng.random() < 0.3
        self.kinds = self._kinds(self._split(rng.randint(3, 4) - (self.game == "hearthstone")))
        self.names = sorted({name for kind in self.kinds for name in (kind.name, *kind.tags)})
        self.cards = [kind for kind in self.kinds for _ in range(kind.count)]
        self.hand = rng.sample(self.cards, rng.choice([0, 0, 1, 2]))
        self.their_kinds = None

    def _kinds(self, counts):
        values = [self.rng.randint(-3, -1), *(self.rng.randint(-2, 4) for _ in counts)]
        return [
            Kind(name, count, ("starter",) * (self.rng.random() < 0.5), {"points": value})
            for name, count, value in zip(("Scout", "Anvil", "Sol Ring", "Orb"), counts, values, strict=False)
        ]

    def _total(self):
        low = self.rng.randint(-4, 4)
        text, test = self.rng.choice(
            [
                (f"total points>={low}", lambda n: n >= low),
                (f"total points<{low}", lambda n: n < low),
                (f"total points=={low}", lambda n: n == low),
                (f"at most {abs(low)} total points", lambda n: n <= abs(low)),
                (f"0-{abs(low)} total points", lambda n: 0 <= n <= abs(low)),
            ]
        )
        return Part(text, lambda order, at: test(sum(card.attributes["points"] for card in order[at.start : at.cards])))

    def _plain(self):
        return self.rng.choice([super()._leaf, super()._leaf, self._total])()

    def _leaf(self):
        makers = [self._plain, self._before, self._place, self._in_order]
        if self.game == "hearthstone":
            makers += [self._their_deck] * 3
        elif not self.replaces:
            makers += [self._pile] * 3
        return self.rng.choice(makers)()

    def _before(self):
        first, second = self._plain(), self._plain()
        last = self.rng.choice([None, None, *([] if self.hand else range(1, DRAWS + 1))])

        def holds(order, point):
            for cards in range(max(1, len(self.hand)), (last or point.cards) + 1):
                if second.test(order, Point(cards)):
                    return False
                if first.test(order, Point(cards)):
                    return True
            return False

        return Part(f"(({first.text}) before ({second.text}){f' in {last} cards' if last else ''})", holds)

    def _place(self):
        cards, number = self._set(), self.rng.randint(1, DRAWS)
        return Part(f"(1+ {cards.text} as card {number})", lambda order, _: cards.test(order[number - 1]))

    def _in_order(self):
        first, second, held = self._name(), self._name(), len(self.hand)
        text = f"(first {first.text} then {second.text})"
        return Part(text, lambda order, _: first.test(order[held]) and second.test(order[held + 1]))

    def _pile(self):
        term, (words, (start, stop)) = self._plain(), self.rng.choice(PILES[self.game])
        return Part(f"({words.format(f'({term.text})')})", lambda order, _: term.test(order, Point(stop, start=start)))

    def _their_deck(self):
        """They go second: four cards in the opener, and five by turn 1."""
        if not self.their_kinds:
            counts = self._split(len(self.kinds))
            self.their_kinds = [Kind(k.name, n, k.tags, k.attributes) for k, n in zip(self.kinds, counts, strict=True)]
        term, (words, cards) = self._plain(), self.rng.choice([("", 4), (" by turn 1", 5), (" in 2 cards", 2)])
        return Part(f"(opponent has ({term.text}){words})", lambda order, _: term.test(order.theirs, Point(cards)))

    def _deals(self):
        if self.replaces:
            own = [(order, prod(kind.count for kind in order)) for order in product(self.kinds, repeat=DRAWS)]
        else:
            own = [(order, 1) for order in brute.orders(self.cards)]
        theirs = [kind for kind in self.their_kinds or () for _ in range(kind.count)]
        for (order, ways), (their_order, their_ways) in product(own, list(brute.deals(theirs, [2, 4, 5]))):
            deal = Deal(order)
            deal.theirs = their_order
            yield deal, ways * their_ways

    def table_case(self):
        asked, given = self._term(1), self._term(0) if self.rng.random() < 0.3 else None
        text = asked.text + (f" given {given.text}" if given else "")
        options = {"game": self.game, "hand": ", ".join(kind.name for kind in self.hand), "replace": self.replaces}
        return TableCase(text, self.kinds, options, self.their_kinds, list(self._deals()), asked, given, self.hand)
