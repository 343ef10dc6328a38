"""The chance of one case, as sums over products of binomials."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from sympy import Add, Expr, Integer, Max, Min, Mul, Pow, Sum, Symbol, binomial

from calc.methods.working.cases import Case, Range
from calc.methods.working.draws import Draws, Span, TooLongError

_LETTERS = "xyzstuvw"
_CELL_WORK = 2_500


class Cell(NamedTuple):
    """One kind of card in one stretch: what a letter counts."""

    mask: int
    stretch: Span


@dataclass
class _Term:
    taken: dict[Cell, Expr] = field(default_factory=dict)
    # Outermost first.
    sums: list[tuple[Symbol, Expr, Expr]] = field(default_factory=list)
    favourable: list[tuple[Expr, Expr]] = field(default_factory=list)
    possible: list[tuple[Expr, Expr]] = field(default_factory=list)


class TermWriter:
    """A letter keeps its meaning in all the terms of one writer."""

    def __init__(self, draws: Draws) -> None:
        self.draws = draws
        self.letters: dict[Cell, Symbol] = {}
        self.has_stretches = False

    def chance(self, case: Case) -> Expr:
        """Deals stretch by stretch: the kinds of card that still matter, then the rest from all the others."""
        cells = self._cells(case)
        term = _Term()
        deck = self.draws.size
        for stretch, own in cells.items():
            length = stretch.length
            others, rest = Integer(deck), Integer(length)
            for cell in own:
                self.draws.budget.spend(_CELL_WORK)
                size = self.draws.left(cell.mask)
                left = size - Add(*[taken for before, taken in term.taken.items() if before.mask & cell.mask])
                closing = [limit for limit in case if _covered(limit, cells)[-1] == cell]
                taken = term.taken[cell] = self._taken(cell, min(size, length), case, closing, term)
                term.favourable.append((left, taken))
                others, rest = others - left, rest - taken
            term.favourable.append((others, rest))
            term.possible.append((Integer(deck), Integer(length)))
            deck -= length
        return _expression(term)

    def _cells(self, case: Case) -> dict[Span, list[Cell]]:
        cells, live = {}, list(case)
        for pile in sorted({limit.span.pile for limit in case}):
            edges = {edge for limit in case if limit.span.pile == pile for edge in limit.span[1:]}
            for stretch in (Span(pile, *ends) for ends in pairwise(sorted(edges))):
                cells[stretch] = [Cell(kind, stretch) for kind in self.draws.kinds(limit.mask for limit in live)]
                live = [limit for limit in live if (limit.span.pile, limit.span.stop) != (pile, stretch.stop)]
        self.has_stretches |= len(cells) > 1
        return cells

    def _taken(self, cell: Cell, most: int, case: Case, closing: list[Range], term: _Term) -> Expr:
        """How many cards a cell holds: a letter to sum over, unless the ranges leave no choice.

        The last cell of each range answers for the whole of it.
        """
        capped = min([most, *(limit.high for limit in case if _covers(limit, cell))])
        lows: dict[Range, Expr] = {}
        highs: dict[Range, Expr] = {}
        for limit in closing:
            before = Add(*[taken for other, taken in term.taken.items() if _covers(limit, other)])
            if limit.low:
                lows[limit] = limit.low - before
            if limit.high < min(self.draws.left(limit.mask), limit.span.length):
                highs[limit] = limit.high - before
        low, high = (
            _extreme(Max, list(lows.values()) or [0]),
            _extreme(Min, list(highs.values()) or [most if lows else capped]),
        )
        if low.is_Integer and high.is_Integer:
            low, high = max(low, Integer(0)), min(high, Integer(capped))
            if low > high:
                # No way to choose so many, which makes the whole term 0.
                return Integer(-1)
        elif lows and highs and len(lows | highs) > 1:
            # The ends could cross, and sympy gives such a sum a negative value.
            raise TooLongError
        if low == high:
            return low
        if cell not in self.letters:
            if len(self.letters) == len(_LETTERS):
                raise TooLongError
            self.letters[cell] = Symbol(_LETTERS[len(self.letters)], integer=True)
        term.sums.append((self.letters[cell], low, high))
        return self.letters[cell]


def _extreme(kind: type[Expr], ends: Sequence[Expr | int]) -> Expr:
    """Max or Min. sympy's own search for needless arguments takes milliseconds."""
    numbers = [Integer(end) for end in ends if isinstance(end, int | Integer)]
    moving = list(dict.fromkeys(end for end in ends if not isinstance(end, int | Integer)))
    kept = [(max if kind is Max else min)(numbers), *moving] if numbers else moving
    return kind(*kept, evaluate=False) if len(kept) > 1 else kept[0]


def _covers(limit: Range, cell: Cell) -> bool:
    return bool(limit.mask & cell.mask) and limit.span.covers(cell.stretch)


def _covered(limit: Range, cells: dict[Span, list[Cell]]) -> list[Cell]:
    return [cell for own in cells.values() for cell in own if _covers(limit, cell)]


def _expression(term: _Term) -> Expr:
    if any(
        drawn.is_Integer and (drawn < 0 or (cards.is_Integer and drawn > cards)) for cards, drawn in term.favourable
    ):
        return Integer(0)
    ways = _product(term.favourable)
    if term.sums:
        ways = Sum(ways, *reversed(term.sums))
    possible = _product(term.possible)
    return ways if possible == 1 else Mul(ways, Pow(possible, -1, evaluate=False), evaluate=False)


def _product(choices: list[tuple[Expr, Expr]]) -> Expr:
    """Choosing none of the cards, or all of a fixed number, can be done in only one way."""
    needed = [(cards, drawn) for cards, drawn in choices if drawn != 0 and not (cards.is_Integer and cards == drawn)]
    return Mul(*[binomial(cards, drawn, evaluate=False) for cards, drawn in needed], evaluate=False)
