"""Coloured sources under Frank Karsten's 2022 model, counted exactly. docs/mana.md states the model."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import comb, perm
from typing import NamedTuple

from calc import limits
from calc.budget import Budget
from calc.errors import QuestionError
from calc.model.costs import COLOURS, GENERIC, SNOW, Payment

COMMANDER_SIZE = 99
PUBLISHED_LANDS = {40: 17, 60: 25, 80: 35, COMMANDER_SIZE: 41}
_OPENER = 7
_HIGHEST_TARGET = 99
_LETTER_ORDER = "".join(COLOURS) + SNOW


class _Look(NamedTuple):
    """One fresh seven: the cards that stay, and the lands among them that make it a keep."""

    size: int
    keeps: range

    def lands_kept(self, lands: int) -> int:
        """Spells go to the bottom while more than 3, 2 or 1 are held; then lands do."""
        return min(lands, self.size - min(_OPENER - lands, self.size - 3))


_FREE_LOOK = _Look(7, range(3, 6))
_LOOKS = (_Look(7, range(2, 6)), _Look(6, range(2, 5)), _Look(5, range(2, 5)), _Look(4, range(5)))


@dataclass(frozen=True)
class Model:
    """A deck and the turn to cast on, which is the mana value."""

    size: int
    lands: int
    turn: int
    # The 99-card rules: a free first mulligan, and a draw on turn 1.
    commander: bool = False

    def __post_init__(self) -> None:
        if not 0 <= self.lands <= self.size:
            raise QuestionError(f"A deck of {self.size:,} cards cannot hold {self.lands:,} lands.")
        if self.turn > limits.TURNS:
            raise QuestionError(f"That cost needs {self.turn:,} lands; the limit is {limits.TURNS}.")
        if self.seen > self.size:
            raise QuestionError(
                f"The model sees {self.seen} cards by turn {max(self.turn, 1)}, but the deck has only {self.size}."
            )

    @property
    def draws(self) -> int:
        return max(self.turn, 1) - (not self.commander)

    @property
    def seen(self) -> int:
        return _OPENER + self.draws


def usual_lands(size: int, commander: bool) -> int:
    """The published count, else the same share of the deck as in 60 cards, or in 99 under the 99-card rules."""
    like = COMMANDER_SIZE if commander else 60
    return PUBLISHED_LANDS.get(size, int(Fraction(size * PUBLISHED_LANDS[like], like) + Fraction(1, 2)))


def usual_target(turn: int) -> Fraction:
    """(89 + mana value)%, which would reach certainty at 11."""
    return Fraction(min(89 + max(turn, 1), _HIGHEST_TARGET), 100)


def pips_by_colour(payment: Payment) -> dict[str, int]:
    """How many of each colour's sources a payment takes, in WUBRG order.

    The sources of a hybrid symbol must also pay the symbols inside it: `W{W/U}` takes two that make either colour.
    """
    pips = {"".join(sorted(symbol, key=_LETTER_ORDER.index)): number for symbol, number in payment if symbol != GENERIC}
    return {
        symbol: sum(number for inner, number in pips.items() if set(inner) <= set(symbol))
        for symbol in sorted(pips, key=lambda symbol: [*map(_LETTER_ORDER.index, symbol)])
    }


class SourceOdds:
    """The chance of `pips` sources by the model's turn, given enough lands, for any number of sources.

    It needs `enough_lands` above 0, and `pips` at most the turn.
    """

    def __init__(self, model: Model, pips: int, budget: Budget) -> None:
        self._lands = model.lands
        self._budget = budget
        # The chance of enough lands: what the model takes as given.
        self.enough_lands = Fraction(0)
        # By lands seen and sources among them, the weight of each order of them that falls short.
        self._misses: dict[tuple[int, int], Fraction] = defaultdict(Fraction)
        for dealt, kept, drawn, chance in _with_enough_lands(model):
            budget.spend((dealt + 1) * (pips + 1) * (40 + model.turn))
            self.enough_lands += chance
            each = chance / perm(model.lands, dealt + drawn)
            for held in range(dealt + 1):
                # Off-colour lands go to the bottom before sources do.
                for found in range(min(drawn + 1, pips - min(held, kept))):
                    self._misses[dealt + drawn, held + found] += each * comb(dealt, held) * comb(drawn, found)

    def chance(self, sources: int) -> Fraction:
        self._budget.spend(sum(60 + 6 * seen for seen, _ in self._misses))
        missed = sum(
            weight * (perm(sources, good) * perm(self._lands - sources, seen - good))
            for (seen, good), weight in self._misses.items()
        )
        return 1 - missed / self.enough_lands

    def fewest(self, target: Fraction) -> int:
        """Any target can be met, since enough lands are enough sources when every land is one.

        Bisection is sound: the mulligans look only at lands, so turning an off-colour land into a source
        changes no hand's land count and takes no source from any hand.
        """
        return bisect_left(range(self._lands), target, key=self.chance)


def _with_enough_lands(model: Model) -> Iterator[tuple[int, int, int, Fraction]]:
    """The lands dealt in the last look, those kept and those drawn, with the chance of each such game."""
    for (dealt, kept), chance in _kept_hands(model).items():
        for drawn in range(max(0, model.turn - kept), model.draws + 1):
            if later := _exactly(drawn, model.draws, model.lands - dealt, model.size - _OPENER):
                yield dealt, kept, drawn, chance * later


def _kept_hands(model: Model) -> dict[tuple[int, int], Fraction]:
    hands: dict[tuple[int, int], Fraction] = defaultdict(Fraction)
    sevens = {lands: _exactly(lands, _OPENER, model.lands, model.size) for lands in range(_OPENER + 1)}
    reached = Fraction(1)
    for look in (_FREE_LOOK, *_LOOKS) if model.commander else _LOOKS:
        keeps = [lands for lands, chance in sevens.items() if chance and look.lands_kept(lands) in look.keeps]
        for lands in keeps:
            hands[lands, look.lands_kept(lands)] += reached * sevens[lands]
        reached *= 1 - sum(sevens[lands] for lands in keeps)
    return hands


def _exactly(hits: int, seen: int, copies: int, size: int) -> Fraction:
    return Fraction(comb(copies, hits) * comb(size - copies, seen - hits), comb(size, seen))
