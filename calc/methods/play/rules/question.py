"""Turns a bound question into formulas over kinds of card. Nothing else in this folder knows its terms and zones."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import cast

from calc.errors import QuestionError
from calc.methods.play.rules.goal import Amount, Formula, Gate, Pay, simplified
from calc.methods.play.rules.kinds import Kinds, Sets
from calc.methods.play.rules.mana import FREE, Price
from calc.methods.play.rules.packed import Cards
from calc.model.card_sets import Mask, union
from calc.model.problem import Problem
from calc.model.terms import Count, Different, Match, Measure, Node, Some, Total, leaves, sets_of, zones_of
from calc.model.zones import DRAWS, PRIZES, Point, Zone, pile_of


class SetBits:
    """Gives a bit to each set of entries, and to each commander by name."""

    def __init__(self) -> None:
        self._bits: dict[Mask | str, Sets] = {}

    def __call__(self, cards: Mask | str) -> Sets:
        return self._bits.setdefault(cards, 1 << len(self._bits))

    def of_entry(self, entry: int) -> Sets:
        return sum(bit for cards, bit in self._bits.items() if isinstance(cards, int) and cards >> entry & 1)


class Question:
    def __init__(self, problem: Problem, point: Point, kinds: Kinds, bits: SetBits) -> None:
        self._problem, self._point, self._kinds, self._bits = problem, point, kinds, bits
        # What is cast, by set or by a commander's name, with its price; and the cards that are wanted in play.
        self.spells: dict[Mask | str, Price] = {}
        self.prices: list[Price] = []
        self.in_play: Mask = 0
        # The cards seen by each turn, from the opener on.
        self.seen = self._calendar()
        self.asked = simplified(self._formula(problem.asked, self._turn_of), {})
        # The terms of these two are timed by cards, not by turns.
        self.condition = self._about_opener(problem.condition(point))
        self.keep = self._about_opener(problem.keep)

    def _calendar(self) -> list[int]:
        """A number of cards in place of a turn is one turn that starts with them."""
        problem = self._problem
        zones = {zone for zone in zones_of(problem.asked) if zone != self._prizes()}
        if any(len(z.stretches) > 1 or z.stretches[0][:2] != (DRAWS, 0) for z in zones):
            raise QuestionError("With effects, a question can only be about your own hand, and any prizes.")
        points = {point for zone in zones if (point := self._point_of(zone)).turn != 0}
        if any(point.turn is None for point in points):
            if len(points) > 1:
                raise QuestionError("With effects, give each deadline as a turn, as in A by turn 1 and B by turn 3.")
            seen = [min(problem.opener, (cards := points.pop().seen)), cards]
        else:
            last = max((point.turn or 0 for point in points), default=0)
            seen = [problem.game.seen(turn, problem.going) for turn in range(last + 1)]
        if problem.hand_size > seen[0]:
            if problem.hand_size > seen[min(1, len(seen) - 1)] or any(not self._turn_of(zone) for zone in zones):
                raise QuestionError(f"With effects, hand is the opener, which has {problem.opener} cards.")
            seen[0] = problem.hand_size
        return seen

    def _prizes(self) -> Zone:
        return pile_of(PRIZES, self._problem.game.prizes)

    def _point_of(self, zone: Zone) -> Point:
        if zone.is_open:
            return self._point
        seen = zone.edges[-1] if zone.edges else 0
        return Point(seen, 0 if zone.turn is None and seen == self._problem.opener else zone.turn)

    def _turn_of(self, zone: Zone) -> int:
        turn = self._point_of(zone).turn
        return 1 if turn is None else turn

    def _about_opener(self, node: Node | None) -> Formula:
        def cards_in(zone: Zone) -> int:
            if len(zone.stretches) > 1 or zone.stretches[0][:2] != (DRAWS, 0):
                raise QuestionError("With effects, “given” can only be about the opener.")
            seen = self._problem.opener if zone.is_open else self._point_of(zone).seen
            if seen > self.seen[0]:
                raise QuestionError(f"With effects, “given” can only be about the opener's {self.seen[0]} cards.")
            return seen

        return simplified(self._formula(node, cards_in, is_played=False), {}) if node else True

    def _formula(
        self, node: Node, time_of: Callable[[Zone], int], is_played: bool = True, in_play: bool = False
    ) -> Formula:
        if not isinstance(node, Some):
            return self._amount(cast(Measure, node), time_of, is_played, in_play)
        first = next(leaves(node), None)
        if node.cost and is_played and isinstance(first, Match) and (turn := time_of(first.zone)):
            price = node.cost.payments
            self.prices.append(price)
            if node.spell is not None:
                self.spells[node.spell] = price
            sets = 0 if node.spell is None else self._bits(node.spell)
            return Pay(turn, sets, FREE if price == FREE else price, needs_card=isinstance(node.spell, int))
        parts = (self._formula(part, time_of, is_played, in_play or node.in_play) for part in node.parts)
        return Gate(tuple(parts), node.low, node.high)

    def _amount(self, leaf: Measure, time_of: Callable[[Zone], int], is_played: bool, in_play: bool) -> Formula:
        zones = zones_of(leaf)
        if len({zone.at(self._point) for zone in zones}) > 1:
            raise QuestionError("With effects, the slots of separate share one deadline.")
        zone, masks = zones.pop(), sets_of(leaf)
        sets, measure = union(map(self._bits, masks)), cache(self._measure(leaf))
        low, high = (
            (sum(slot.number for slot in leaf.slots), None) if isinstance(leaf, Match) else (leaf.low, leaf.high)
        )
        if zone == self._prizes() and is_played:
            return Amount(0, sets, "prizes", measure, low, high)
        if in_play:
            self.in_play |= union(masks)
        if isinstance(leaf, Match) and not leaf.has_time(self._point):
            return False
        return Amount(time_of(zone), sets, "play" if in_play else "held", measure, low, high)

    def _measure(self, leaf: Measure) -> Callable[[Cards], int]:
        kinds, bits = self._kinds, self._bits
        if isinstance(leaf, Count):
            sets = bits(leaf.mask)
            return lambda cards: kinds.count(cards, sets)
        if isinstance(leaf, Total):
            weights = [(bits(mask), weight) for mask, weight in leaf.weights]
            return lambda cards: sum(_counts(kinds, cards, sets) * weight for sets, weight in weights)
        if isinstance(leaf, Match):
            slots = [(bits(slot.mask), slot.number) for slot in leaf.slots]
            return lambda cards: _filled(slots, [kind.sets for kind, n in kinds.listed(cards) for _ in range(n)])
        groups = [bits(mask) for mask in leaf.groups]
        if isinstance(leaf, Different):
            every = union(groups)
            return lambda cards: (union(kind.sets for kind, _ in kinds.listed(cards)) & every).bit_count()
        return lambda cards: max((_counts(kinds, cards, sets) for sets in groups), default=0)


def _counts(kinds: Kinds, cards: Cards, sets: Sets) -> int:
    """Unlike `Kinds.count` it remembers nothing, as a term may have hundreds of sets."""
    return sum([count for kind, count in kinds.listed(cards) if kind.sets & sets])


def _filled(slots: Sequence[tuple[Sets, int]], cards: Sequence[Sets]) -> int:
    """The most cards that the slots can take, by augmenting paths."""
    taken: list[list[Sets]] = [[] for _ in slots]

    def place(card: Sets, tried: set[int]) -> bool:
        for at, (sets, number) in enumerate(slots):
            if card & sets and at not in tried:
                tried.add(at)
                if len(taken[at]) < number:
                    taken[at].append(card)
                    return True
                for other in dict.fromkeys(taken[at]):
                    if place(other, tried):
                        taken[at][taken[at].index(other)] = card
                        return True
        return False

    return sum(place(card, set()) for card in cards)
