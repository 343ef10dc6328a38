"""How many cards of one set are seen."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import cast

from calc.binding.bind import bind, game_and_deck
from calc.binding.index import DeckIndex
from calc.budget import Budget
from calc.errors import QuestionError
from calc.language.syntax import Name, Question
from calc.methods.distribution import Spread, spread
from calc.model.card_sets import size_of
from calc.model.figures import Figure
from calc.model.terms import Count
from calc.queries.chance import Beside, beside
from calc.queries.reading import Reading, Situation

__all__ = ["Distribution", "DistributionResult", "Spread"]


@dataclass(frozen=True)
class DistributionResult:
    reading: Reading
    # The set, and the amount that was asked about.
    count: Count
    spread: Spread
    chance: Fraction
    beside: Beside

    @property
    def figure(self) -> Figure:
        return Figure(self.chance)


@dataclass(frozen=True)
class Distribution:
    """The situation's question names the set. The chance is that of seeing from `low` to `high` of it."""

    situation: Situation
    low: int = 1
    high: int | None = None
    # With this, the question is only a label for so many copies of a card.
    copies: int | None = None

    def answer(self, budget: Budget) -> DistributionResult:
        reading = bind(self.situation if self.copies is None else _of_copies(self.situation, self.copies), as_set=True)
        count = reading.problem.asked = replace(cast(Count, reading.problem.asked), low=self.low, high=self.high)
        found = spread(reading.problem, count, reading.point, budget)
        chance = found.between(self.low, self.high)
        return DistributionResult(reading, count, found, chance, beside(reading, chance))


def _of_copies(situation: Situation, copies: int) -> Situation:
    """Of a known deck, only the size and the opener rule remain."""
    game, deck = game_and_deck(situation)
    size, groups = deck if isinstance(deck, int) else deck.size, {str(situation.question): copies}
    if copies > size:
        raise QuestionError(f"{copies:,} copies cannot fit in a {game.pile} of {size:,} {game.piece}s.")
    if not isinstance(deck, int):
        if situation.hand or situation.gone:
            raise QuestionError("With hand or gone on a known deck, name what you want with card, in place of copies.")
        index, names = DeckIndex.of(deck, game), game.opener_needs or game.starts_in_opener
        if situation.drawn is None and (entry := index.first_of(names)):
            groups[names[0]] = size_of(entry.card | entry.tag, index.counts)
    text = " with ".join(f"{name}={number}" for name, number in groups.items())
    declared = [Name(name, name, (0, len(text)), size=number) for name, number in groups.items()]
    return situation._replace(question=Question(text, declared[0], declared=declared), deck=size, game=game)
