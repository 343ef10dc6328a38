"""A Magic deck's mana: the sources that a cost needs, and paying for each spell on curve."""

from dataclasses import dataclass
from fractions import Fraction

from calc.budget import Budget
from calc.errors import QuestionError, UnknownError
from calc.methods.mana.base import ManaBase
from calc.methods.mana.curve import Curve, OnCurve, mana_curve
from calc.methods.mana.sources import (
    COMMANDER_SIZE,
    PUBLISHED_LANDS,
    Model,
    SourceOdds,
    pips_by_colour,
    usual_lands,
    usual_target,
)
from calc.model.costs import Cost, lands_needed, read_cost
from calc.model.deck import Deck
from calc.model.games import Game, Going

__all__ = ["Curve", "CurveResult", "ManaBase", "ManaCurve", "ManaSources", "Model", "Need", "OnCurve", "SourcesResult"]

_MOST_COLOURS = 10
# Counts on each side of the answer.
_AROUND = 4


@dataclass(frozen=True)
class CurveResult:
    base: ManaBase
    curve: Curve


@dataclass(frozen=True)
class ManaCurve:
    deck: Deck
    game: Game
    going: Going = "first"

    def answer(self, budget: Budget) -> CurveResult:
        base = ManaBase(self.deck, self.game)
        if not base.sources():
            raise _no_lands()
        curve = mana_curve(base, self.going, budget)
        if not curve.drops:
            raise QuestionError(
                f"Turn 1 sees {self.game.seen(1, self.going)} cards, but the deck has only {self.deck.size}."
            )
        return CurveResult(base, curve)


@dataclass(frozen=True)
class Need:
    """The sources of one colour, or of a hybrid symbol's colours."""

    symbol: str
    sources: int
    # By number of sources.
    chances: dict[int, Fraction]
    # In the deck, if its lands are known.
    has: int | None

    @property
    def chance(self) -> Fraction:
        return self.chances[self.sources]

    @property
    def letters(self) -> str:
        return "/".join(self.symbol)

    def around(self, reach: int = _AROUND) -> list[int]:
        return [count for count in range(self.sources - reach, self.sources + reach + 1) if count in self.chances]


@dataclass(frozen=True)
class SourcesResult:
    cost: Cost
    model: Model
    target: Fraction
    # The chance of enough lands, which the model takes as given.
    enough_lands: Fraction
    needs: list[Need]
    # None for a plain size, or a deck with no known land.
    base: ManaBase | None
    # Where nothing gave the number of lands: the published lands and deck size that it comes from.
    usual: tuple[int, int] | None


@dataclass(frozen=True)
class ManaSources:
    cost: str
    deck: Deck | int
    game: Game
    lands: int | None = None
    target: Fraction | None = None

    def answer(self, budget: Budget) -> SourcesResult:
        if "//" in self.cost:
            raise QuestionError("Give one half of a split card's cost at a time.")
        cost = read_cost(self.cost)
        payment = min(cost.payments, key=lands_needed)
        pips = pips_by_colour(payment)
        if len(pips) > _MOST_COLOURS:
            raise QuestionError(f"That cost has {len(pips)} kinds of coloured symbol; the limit is {_MOST_COLOURS}.")
        size, base = (
            (self.deck, None) if isinstance(self.deck, int) else (self.deck.size, ManaBase(self.deck, self.game))
        )
        commander, lands, usual = self.game.id == "commander" or size == COMMANDER_SIZE, self.lands, None
        if lands is None and base:
            if not (lands := base.sources()):
                raise _no_lands(" Or give their number with lands.")
        elif lands is None:
            like = size if size in PUBLISHED_LANDS else COMMANDER_SIZE if commander else 60
            lands, usual = usual_lands(size, commander), (PUBLISHED_LANDS[like], like)
        base = base if base and base.sources() else None
        model = Model(size, lands, lands_needed(payment), commander)
        target, enough_lands = self.target or usual_target(model.turn), SourceOdds(model, 0, budget).enough_lands
        needs = []
        for symbol, number in pips.items() if enough_lands else ():
            odds, has = SourceOdds(model, number, budget), base.sources(symbol) if base else None
            sources = odds.fewest(target)
            counts = {*range(max(0, sources - _AROUND), sources + _AROUND + 1), sources if has is None else has}
            needs.append(
                Need(symbol, sources, {count: odds.chance(count) for count in sorted(counts) if count <= lands}, has)
            )
        return SourcesResult(cost, model, target, enough_lands, needs, base, usual)


def _no_lands(advice: str = "") -> UnknownError:
    how = "Basic lands go by name; mark others in the list, as in “4 Hallowed Fountain #land #W #U”."
    return UnknownError(f"I know of no lands in this deck. {how}{advice}")
