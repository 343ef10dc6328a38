"""What is left of the question, as its terms are judged one by one."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from calc.methods.play.rules.kinds import Sets
from calc.methods.play.rules.mana import Price
from calc.methods.play.rules.packed import Cards


@dataclass(eq=False, slots=True)
class Amount:
    """A measure of some cards must lie in a range. No card ever lowers a measure."""

    turn: int
    sets: Sets
    place: Literal["held", "play", "prizes"]
    measure: Callable[[Cards], int]
    low: int
    high: int | None

    def holds(self, cards: Cards) -> bool:
        amount = self.measure(cards)
        return amount >= self.low and (self.high is None or amount <= self.high)

    def verdict(self, cards: Cards) -> bool | None:
        """What is certain however many cards are added."""
        if self.high is None:
            return self.measure(cards) >= self.low or None
        return False if self.measure(cards) > self.high else None


@dataclass(eq=False, slots=True)
class Pay:
    """Unspent mana pays a price. For `cast`, `sets` is the card; having played it will do as well."""

    turn: int
    sets: Sets
    price: Price
    needs_card: bool


Term = Amount | Pay


class Gate(NamedTuple):
    """From `low` to `high` of the parts hold."""

    parts: tuple[Formula, ...]
    low: int
    high: int | None


Formula = Term | Gate | bool


class Goal:
    """There is one for each formula, so goals compare by identity."""

    def __init__(self, formula: Formula, family: dict[Formula, Goal] | None = None) -> None:
        self.formula = formula
        self._family = {} if family is None else family
        self._family[formula] = self
        self._after: dict[tuple[tuple[Term, bool | None], ...], Goal] = {}
        self.outcome = formula if isinstance(formula, bool) else None
        signed = list(_signed_terms(formula))
        self.terms = list(dict.fromkeys(term for term, _ in signed))
        self.payments = [term for term in self.terms if isinstance(term, Pay)]
        amounts = [term for term in self.terms if isinstance(term, Amount)]
        self.on_prizes = [term for term in amounts if term.place == "prizes"]
        self.amounts = [term for term in amounts if term.place != "prizes"]
        self.last_turn = max((term.turn for term in self.terms), default=0)
        self.unwanted = set(self.terms).difference(term for term, is_wanted in signed if is_wanted)
        self.shuns_mana = any(isinstance(term, Pay) and not is_wanted for term, is_wanted in signed)
        self.sets = _sets(self.terms)
        self.sets_cast = _sets(self.payments)
        self.sets_in_play = _sets([term for term in amounts if term.place == "play"])
        # The sets of which one more card could help, and those of which it could do harm.
        self.sets_wanted = _sets(
            [
                term
                for term, is_wanted in signed
                if (is_wanted if isinstance(term, Pay) else term.low if is_wanted else term.high is not None)
            ]
        )
        self.sets_shunned = _sets(
            [
                term
                for term, is_wanted in signed
                if not is_wanted or (isinstance(term, Amount) and term.high is not None)
            ]
        )

    def after(self, verdicts: tuple[tuple[Term, bool | None], ...]) -> Goal:
        """A verdict of None leaves its term open."""
        goal = self._after.get(verdicts)
        if goal is None:
            formula = simplified(self.formula, dict(verdicts))
            goal = self._after[verdicts] = self._family.get(formula) or Goal(formula, self._family)
        return goal


def simplified(formula: Formula, verdicts: Mapping[Term, bool | None]) -> Formula:
    if isinstance(formula, bool):
        return formula
    if not isinstance(formula, Gate):
        verdict = verdicts.get(formula)
        return formula if verdict is None else verdict
    parts = [simplified(part, verdicts) for part in formula.parts]
    held = sum(part is True for part in parts)
    rest = tuple(part for part in parts if not isinstance(part, bool))
    low = max(0, formula.low - held)
    high = None if formula.high is None or formula.high - held >= len(rest) else formula.high - held
    if low > len(rest) or (high is not None and high < low):
        return False
    if high is None and (not low or len(rest) == 1):
        return rest[0] if low else True
    return Gate(rest, low, high)


def _signed_terms(formula: Formula) -> Iterator[tuple[Term, bool]]:
    """Each term with True if its holding can help, and with False if it can harm."""
    if isinstance(formula, Gate):
        for term, is_wanted in dict.fromkeys(pair for part in formula.parts for pair in _signed_terms(part)):
            if formula.low:
                yield term, is_wanted
            if formula.high is not None:
                yield term, not is_wanted
    elif not isinstance(formula, bool):
        yield formula, True


def _sets(terms: Iterable[Term]) -> Sets:
    sets = 0
    for term in terms:
        sets |= term.sets
    return sets
