"""What a deck holds once each `?` has a number."""

from collections import defaultdict
from collections.abc import Sequence

from calc.binding.known import unmentioned
from calc.binding.piles import DeclaredPile
from calc.errors import QuestionError
from calc.language.syntax import OPEN_SIZE
from calc.model.card_sets import members, size_of
from calc.model.problem import Problem
from calc.model.terms import leaves, sets_of


class Trades:
    """On a known deck, cards of one kind in each open set are traded against cards that are not mentioned."""

    def __init__(self, problem: Problem) -> None:
        self._pile = problem.pile
        self._gone = [before - after for before, after in zip(problem.pile.counts, problem.counts, strict=True)]
        self._sets = [cards for _, cards in problem.open_sets]
        self.most = problem.pile.size
        # The kind that is traded in each open set, and last the cards that make room.
        self.kinds = [] if isinstance(problem.pile, DeclaredPile) else _kinds(problem)
        self._held = list(problem.hand) or [0] * len(self._gone)

    def counts(self, sizes: Sequence[int]) -> list[int] | None:
        """None where the deck cannot hold these sizes, or then lacks the cards that are gone or in hand."""
        if isinstance(self._pile, DeclaredPile):
            chosen = dict(zip(self._sets, sizes, strict=True))
            names = zip(self._pile.names.values(), self._pile.sets.values(), strict=True)
            full = self._pile.counts_for([chosen[s] if name.size == OPEN_SIZE else name.size or 0 for name, s in names])
        else:
            full = self._traded(sizes)
        counts = [count - gone for count, gone in zip(full, self._gone, strict=True)]
        spare = [count - held for count, held in zip(counts, self._held, strict=True)]
        return counts if min([size_of(kind, spare) for kind in self.kinds] or spare) >= 0 else None

    def _traded(self, sizes: Sequence[int]) -> list[int]:
        """A kind's whole change falls on its first entry, which may go negative: only the kind's sum is used."""
        counts = list(self._pile.counts)
        # Inner sets first, so that an outer one makes up the difference.
        for cards, kind, size in sorted(
            zip(self._sets, self.kinds, sizes, strict=False), key=lambda t: t[0].bit_count()
        ):
            change = size - size_of(cards, counts)
            counts[next(members(kind))] += change
            counts[next(members(self.kinds[-1]))] -= change
        return counts


def _kinds(problem: Problem) -> list[int]:
    nodes = [node for node in (problem.asked, problem.given, problem.keep, problem.hand_condition) if node]
    named = {*problem.mentioned.values(), *(cards for _, cards in problem.open_sets), problem.basics or 0}
    sets = [*named, *{cards for node in nodes for leaf in leaves(node) for cards in sets_of(leaf)}]
    kinds = []
    for name, cards in problem.open_sets:
        alike: dict[tuple[int, ...], int] = defaultdict(int)
        for index in members(cards):
            alike[tuple(other >> index & 1 for other in sets)] |= 1 << index
        roles = min(alike, key=lambda roles: (sum(roles[: len(named)]), -size_of(alike[roles], problem.counts)))
        kinds.append(alike[roles])
        if any(alike[roles] & other and cards & ~other for _, other in problem.open_sets):
            raise QuestionError(f"{name} shares its cards with another “?”, so they cannot be changed one by one.")
    spare = unmentioned(problem)
    for cards in named:
        spare &= ~cards
    if not spare:
        raise QuestionError("The question mentions every card of this deck, so there is none to trade against.")
    return [*kinds, spare]
