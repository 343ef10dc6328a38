"""What the pilot expects of the unknown cards. It goes by the list, less the cards that it holds."""

from functools import cache
from math import ceil, comb
from typing import NamedTuple

from calc.methods.play.pilot.later_turns import aid_of
from calc.methods.play.rules.goal import Amount, Pay, Term
from calc.methods.play.rules.kinds import ANY, Kind, Sets
from calc.methods.play.rules.mana import least
from calc.methods.play.rules.packed import Cards, size, unpack
from calc.methods.play.rules.playfield import Playfield

# How often an unknown card that would dig or search can be played in time, where plays cost mana and where not.
_PLAYED_IN_TIME = {True: 0.35, False: 0.7}
# What is left of a chance for each card too many that it needs; not 0, so that fewer is still better.
_FAINT = 1e-3


class Need(NamedTuple):
    """So many more cards, out of `cards_wanted`, which are `outs` in all."""

    cards: int
    cards_wanted: Cards
    outs: float
    # The cards that search for one, as far as they count.
    searchers: float = 0
    # The cheapest to play; None if they are lands.
    price: int | None = None


class Outs:
    def __init__(self, field: Playfield, library: Cards) -> None:
        self.kinds, self._bank, self._turns = field.kinds, field.bank, field.turns.turns
        self._stock = field.kinds.listed(library)
        self._unseen = size(library) - field.opener
        self._in_time = _PLAYED_IN_TIME[field.problem.game.play.costs]
        lands = [(kind, count) for kind, count in self._stock if _is_land(kind)]
        self.lands = Need(1, sum(kind.one * count for kind, count in lands), 0.95 * sum(count for _, count in lands))
        self.land_sets: Sets = 0
        for kind, _ in self._stock:
            self.land_sets |= kind.sets if _is_land(kind) or (kind.source.makes and not kind.plays) else 0
        self._aids = [
            (aid_of(play, self.land_sets), count)
            for kind, count in self._stock
            for play in kind.plays
            if not play.is_land
        ]
        self.ramp = sum(count for aid, count in self._aids if aid.mana_each_turn or aid.mana_now > aid.price)
        further = sum(count * glimpse.seen for aid, count in self._aids for glimpse in aid.glimpses)
        # Some of the cards seen will show more.
        self.digging = 1 + min(1, self._in_time * further / max(1, size(library)))
        self.need = cache(self._need)
        self.chance = cache(self._chance)
        self.draws = cache(self._draws)
        self.share = cache(self._share)
        self.finds = cache(self._finds)
        self.sources = cache(self._sources)
        self.card_of = cache(self._card_of)

    def _draws(self, turn: int, deadline: int) -> int:
        return sum(later.draw for later in self._turns[turn + 1 : deadline + 1])

    def _card_of(self, term: Pay) -> Amount:
        return Amount(term.turn, term.sets, "held", lambda cards: self.kinds.count(cards, term.sets), 1, None)

    def _need(self, term: Amount, held: Cards, wanted: int) -> Need:
        amount = term.measure(held)
        if amount >= wanted:
            return Need(0, 0, 0)
        gains = [
            (kind, n, gain)
            for kind, n in self._stock
            if kind.sets & term.sets
            if (gain := term.measure(held + kind.one) - amount)
        ]
        if not gains:
            return Need(wanted - amount, 0, 0)
        cards = sum(kind.one * count for kind, count, _ in gains)
        mean_gain = sum(count * gain for _, count, gain in gains) / size(cards)
        helpful = {kind.sets & term.sets for kind, _, _ in gains}
        outs = size(cards) - sum(count for kind, count in self.kinds.listed(held) if kind.sets & term.sets in helpful)
        searchers = sum(n for aid, n in self._aids if any(self.share(cards, sets) for sets, _ in aid.searches))
        prices = [least(play.price) for kind, _, _ in gains for play in kind.plays if not play.is_land]
        price = None if any(_is_land(kind) for kind, _, _ in gains) else min(prices, default=0)
        return Need(ceil((wanted - amount) / mean_gain), cards, max(0, outs), self._in_time * searchers, price)

    def _share(self, cards: Cards, sets: Sets) -> float:
        return 1 if sets == ANY or not cards else self.kinds.count(cards, sets) / size(cards)

    def _finds(self, sets: Sets, term: Term) -> bool:
        return any(kind.sets & term.sets and kind.is_in(sets) for kind, _ in self._stock)

    def _sources(self, letters: frozenset[str]) -> float:
        """The cards that make one of these colours; with none, any mana."""
        colours = self._bank.colours
        return sum(
            count * (1 if play.is_land else self._in_time)
            for kind, count in self._stock
            for play in kind.plays
            if any(not letters or colours[index] & letters for index, _ in unpack(play.source.makes))
        )

    def _chance(self, wanted: int, outs: float, looks: float, turn: int) -> float:
        """Of that many outs among the cards seen. Between whole numbers of cards, it goes in a straight line."""
        if wanted <= 0:
            return 1
        deck = max(1, self._unseen - self.draws(0, turn))
        chance = sum(
            by_looks * by_outs * _at_least(wanted, min(hits, deck), min(seen, deck), deck)
            for seen, by_looks in _between(looks)
            for hits, by_outs in _between(outs)
        )
        return max(chance, _FAINT ** min(wanted, 20))


def _between(number: float) -> tuple[tuple[int, float], ...]:
    whole = int(number)
    return ((whole, 1),) if whole == number else ((whole, 1 + whole - number), (whole + 1, number - whole))


def _at_least(wanted: int, outs: int, seen: int, deck: int) -> float:
    misses = sum([comb(outs, hits) * comb(deck - outs, seen - hits) for hits in range(min(wanted, seen + 1))])
    return 1 - misses / comb(deck, seen)


def _is_land(kind: Kind) -> bool:
    return bool(kind.plays) and kind.plays[0].is_land
