"""London mulligans, and redraws, which are London mulligans that cost no card.

Hands are never listed. The walk goes class by class, and merges hands that leave the same choices: the same
states of the question within reach by putting cards back, and the same cards for the later draws.
"""

from collections import defaultdict
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from math import comb
from typing import NamedTuple

from calc.methods.engine.cost import check_memory
from calc.methods.engine.decisions import Decisions
from calc.methods.mulligan.hands import Hand, hands, less
from calc.methods.mulligan.later_draws import LaterDraws
from calc.methods.mulligan.strategy import Strategy

# States of the question, in order, each above the number of cards put back to reach it.
Choices = tuple[int, ...]
_PUT_BITS = 4
_PUT_MASK = (1 << _PUT_BITS) - 1
_BYTES_PER_ENTRY = 330
_BYTES_PER_CHOICE = 60


class _Opener(NamedTuple):
    """All that matters about a hand. `held` packs its cards by how later draws treat them."""

    choices: Choices
    keep_state: int
    held: int


class London(Strategy):
    def __init__(self, draws: LaterDraws, looks: list[int]) -> None:
        super().__init__(draws, looks)
        machine = draws.machine
        self._total = draws.total(draws.size - draws.opener)
        self._field = draws.opener.bit_length()
        firsts: dict[tuple[int, ...], int] = {}
        # For each class, the first one that the later draws cannot tell from it.
        self._alike = [firsts.setdefault(card.units[1:], index) for index, card in enumerate(machine.classes)]
        self._deck = dict.fromkeys(firsts.values(), 0)
        for first, count in zip(self._alike, draws.counts, strict=True):
            self._deck[first] += count
        still_open = 0
        for card in machine.classes:
            for atoms in card.atoms[1:]:
                still_open |= atoms
        self._decisions: list[Decisions] = []
        for card in reversed(machine.classes):
            self._decisions.insert(0, machine.decisions(card.atoms[0] & ~still_open))
            still_open |= card.atoms[0]
        self._empty = _Opener((draws.start << _PUT_BITS,), draws.keep_start or 0, 0)
        self._advances: dict[tuple[Choices, int, int], Choices] = {}
        self._shared: dict[Choices, Choices] = {}
        self._choices_held = 0
        self._worths: dict[tuple[Choices, int], list[int]] = {}

    @property
    def chance(self) -> Fraction:
        return self.chances[0]

    @property
    def chances(self) -> list[Fraction]:
        """The chance from each look on, before its cards are seen."""
        return self._played[0]

    @property
    def shares(self) -> list[Fraction]:
        shares, reached = [], Fraction(1)
        for kept in self._played[1]:
            shares.append(reached * kept)
            reached *= 1 - kept
        return shares

    def keeps(self, look: int, hand: Hand) -> bool:
        return look == len(self.looks) - 1 or self._keeps(self._opener(hand), look, self._bars[look])

    def keeping(self, look: int, hand: Hand) -> Fraction:
        return Fraction(self._worth(self._opener(hand))[self.looks[look]], self._total)

    def put_back(self, look: int, hand: Hand) -> Hand:
        draws = self.draws
        deck = less(draws.counts, hand)
        needed = [card.enough for card in draws.machine.classes]

        def merit(cards: Hand) -> tuple[int, int, int]:
            """Among equals, the cards that the question has no use for go first, and then spare copies."""
            draws.budget.spend(60 + 5 * len(hand))
            kept = less(hand, cards)
            useful = sum(number for number, enough in zip(kept, needed, strict=True) if enough)
            return draws.ways(draws.after(draws.start, kept), deck), useful, sum(map(min, kept, needed))

        return max((cards for cards, _ in hands(hand, self.looks[look])), key=merit)

    @cached_property
    def _played(self) -> tuple[list[Fraction], list[Fraction]]:
        """From the last look back to the first: its chance, and the share of its hands that are kept."""
        openers = self._openers()
        deals = sum(openers.values())
        chances: list[Fraction] = []
        shares: list[Fraction] = []
        for look in reversed(range(len(self.looks))):
            self.draws.budget.spend(12 * len(openers))
            bar = self._bar(chances[0]) if chances else None
            kept = won = 0
            for opener, ways in openers.items():
                if bar is None or self._keeps(opener, look, bar):
                    kept += ways
                    won += ways * self._worth(opener)[self.looks[look]]
            shares.insert(0, Fraction(kept, deals))
            chances.insert(0, Fraction(won, deals * self._total) + (1 - shares[0]) * (chances[0] if chances else 0))
        return chances, shares

    @cached_property
    def _bars(self) -> list[int]:
        return [self._bar(chance) for chance in self.chances[1:]]

    def _bar(self, mulligan: Fraction) -> int:
        """The fewest winning draws that are as good as a mulligan."""
        return -(-mulligan * self._total // 1)

    def _keeps(self, opener: _Opener, look: int, bar: int) -> bool:
        if self.draws.keep_start is None:
            return self._worth(opener)[self.looks[look]] >= bar
        return self.draws.machine.gate(opener.keep_state).if_nothing

    def _openers(self) -> dict[_Opener, int]:
        draws = self.draws
        later = [*accumulate(reversed(draws.counts), initial=0)][-2::-1]
        layer = {(self._empty, draws.opener): 1}
        for index, (cards, rest) in enumerate(zip(draws.counts, later, strict=True)):
            following: dict[tuple[_Opener, int], int] = defaultdict(int)
            for (opener, room), ways in layer.items():
                numbers = range(max(0, room - rest), min(room, cards) + 1)
                draws.budget.spend(10 + 30 * len(numbers))
                for number in numbers:
                    following[self._with(opener, index, number), room - number] += ways * comb(cards, number)
                entries = len(layer) + len(following) + len(self._advances)
                check_memory(_BYTES_PER_ENTRY * entries + _BYTES_PER_CHOICE * self._choices_held)
            layer = following
            self._advances, self._shared, self._choices_held = {}, {}, sum(map(len, self._shared))
        return {opener: ways for (opener, _), ways in layer.items()}

    def _opener(self, hand: Hand) -> _Opener:
        self.draws.budget.spend(15 * len(hand))
        opener = self._empty
        for index, number in enumerate(hand):
            opener = self._with(opener, index, number)
        return opener

    def _with(self, opener: _Opener, index: int, number: int) -> _Opener:
        choices, keep_state, held = opener
        key = choices, index, number
        if key not in self._advances:
            reached = self._advance(*key)
            self._choices_held += len(reached) * (reached not in self._shared)
            self._advances[key] = self._shared.setdefault(reached, reached)
        if keep_state:
            machine = self.draws.machine
            keep_state = machine.settle(keep_state + number * machine.classes[index].units[0], self._decisions[index])
        return _Opener(self._advances[key], keep_state, held + (number << self._field * self._alike[index]))

    def _advance(self, choices: Choices, index: int, number: int) -> Choices:
        machine, most = self.draws.machine, self.looks[-1]
        unit, decisions = machine.classes[index].units[0], self._decisions[index]
        self.draws.budget.spend(25 + 8 * len(choices) * (1 + min(number, most)))
        reached = {
            following << _PUT_BITS | (choice & _PUT_MASK) + more
            for choice in choices
            for more in range(min(number, most - (choice & _PUT_MASK)) + 1)
            if (following := machine.settle((choice >> _PUT_BITS) + (number - more) * unit, decisions))
        }
        if not self.draws.is_monotone:
            return tuple(sorted(reached))
        if (won := machine.true << _PUT_BITS | most) in reached:
            return (won,)
        # Where no card hurts, reaching a state with more cards put back covers reaching it with fewer.
        return tuple({choice >> _PUT_BITS: choice for choice in sorted(reached)}.values())

    def _worth(self, opener: _Opener) -> list[int]:
        """For each number of cards put back, the winning later draws after the best choice."""
        key = opener.choices, opener.held
        if key not in self._worths:
            self.draws.budget.spend(40 + 3 * len(self._deck))
            deck = [0] * len(self.classes)
            for first, count in self._deck.items():
                deck[first] = count - (opener.held >> self._field * first & (1 << self._field) - 1)
            worth = [0] * (self.looks[-1] + 1)
            for choice in opener.choices:
                put = choice & _PUT_MASK
                worth[put] = max(worth[put], self.draws.ways(choice >> _PUT_BITS, deck))
            self._worths[key] = [*accumulate(reversed(worth), max)][::-1] if self.draws.is_monotone else worth
        return self._worths[key]
