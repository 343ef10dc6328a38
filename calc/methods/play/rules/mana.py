"""Mana as a packed multiset of units, each of which may be any one of its colours."""

from collections.abc import Iterable
from functools import cache, lru_cache

from calc.methods.play.rules.packed import one, size, unpack
from calc.model.costs import GENERIC, Payment, lands_needed

Mana = int
# Any one of them pays it.
Price = tuple[Payment, ...]
FREE: Price = ((),)


@lru_cache(1024)
def least(price: Price) -> int:
    return min(map(lands_needed, price))


class Bank:
    """Only the colours that some price asks for are told apart."""

    def __init__(self, prices: Iterable[Price], thrifty: bool) -> None:
        self._asked = frozenset(letter for price in prices for way in price for symbol, _ in way for letter in symbol)
        # Whether better mana is always welcome, so that the worst units that will do are spent.
        self._thrifty = thrifty
        self.colours: list[frozenset[str]] = []
        self.leftovers = cache(self._leftovers)
        self.shortfall = cache(self._shortfall)
        self.pays = cache(self._pays)
        self.variety = cache(self._variety)
        self._making = cache(self._units_making)

    def mana(self, units: Iterable[str]) -> Mana:
        total = 0
        for unit in units:
            colours = self._asked.intersection(unit)
            if colours not in self.colours:
                self.colours.append(colours)
            total += one(self.colours.index(colours))
        return total

    def covers(self, mana: Mana, other: Mana) -> bool:
        """Whether it surely pays whatever the other does."""
        if size(mana) == size(other) == 1:
            return self.colours[unpack(mana)[0][0]] >= self.colours[unpack(other)[0][0]]
        return mana == other or not other

    def _variety(self, mana: Mana) -> int:
        """How many colours it can make."""
        return len(frozenset[str]().union(*[self.colours[index] for index, _ in unpack(mana)]))

    def _pays(self, mana: Mana, price: Price) -> bool:
        return size(mana) >= least(price) and not self.shortfall(mana, price)[0]

    def _leftovers(self, mana: Mana, price: Price) -> tuple[Mana, ...]:
        """What each sensible way of paying leaves."""
        left: set[Mana] = set()
        for way in price:
            if lands_needed(way) <= size(mana):
                pools = {mana}
                # Generic mana sorts first, and is paid last.
                for symbol, number in reversed(way):
                    for _ in range(number):
                        pools = {pool - unit for pool in pools for unit in self._units_for(pool, symbol)}
                left |= pools
        return tuple(sorted(left))

    def _units_for(self, mana: Mana, symbol: str) -> list[Mana]:
        colours = self.colours
        fit = [index for index, _ in unpack(mana) if symbol == GENERIC or not colours[index].isdisjoint(symbol)]
        return [one(i) for i in fit if not (self._thrifty and any(colours[j] < colours[i] for j in fit))]

    def _shortfall(self, mana: Mana, price: Price) -> tuple[int, int, frozenset[str]]:
        """For the nearest way to pay: the units that it lacks, how many of those are coloured, and their colours."""
        found = []
        for way in price:
            coloured, letters = 0, frozenset[str]()
            for group, needed in _demands(way):
                if (unpaid := needed - self._making(mana, group)) > coloured:
                    coloured, letters = unpaid, group
            found.append((max(coloured, lands_needed(way) - size(mana)), coloured, letters))
        return min(found, key=lambda entry: entry[:2])

    def _units_making(self, mana: Mana, colours: frozenset[str]) -> int:
        return sum([count for index, count in unpack(mana) if not colours.isdisjoint(self.colours[index])])


@lru_cache(1024)
def _demands(way: Payment) -> list[tuple[frozenset[str], int]]:
    """Sets of colours, each with the symbols that only it pays. By Hall's theorem, the worst says what is lacking."""
    groups = {frozenset[str]()}
    for symbol, _ in way:
        groups |= {group.union(symbol) for group in groups}
    return [
        (group, sum(number for symbol, number in way if symbol and group.issuperset(symbol)))
        for group in sorted(groups - {frozenset()}, key=lambda group: (-len(group), sorted(group)))
    ]
