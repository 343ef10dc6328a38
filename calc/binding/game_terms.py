"""A game's own terms, such as poker hands and bridge shapes, as counts of ranks and suits."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from calc.language.lexicon import Lexicon
from calc.language.phrases import phrase_at
from calc.model.card_sets import Mask
from calc.model.deck import Attribute
from calc.model.games import Game, GameTerm
from calc.model.terms import Count, Node, Some, all_of
from calc.model.zones import Zone

RANK, SUIT = "rank", "suit"
_MOST_GRADES = 50
_EXACT_FORMS = ("{}", "exactly {}", "exactly a {}")
_WIDE_FORMS = ("{} or better", "at least {}", "at least a {}")


def add_terms(lexicon: Lexicon, game: Game) -> None:
    """A deck's own names come first."""
    lexicon.game = game
    free = [(term, name) for term in game.terms for name in term.names if not _is_taken(name, lexicon)]
    for term, name in free:
        for form in (*_EXACT_FORMS, *_WIDE_FORMS) if term.level else _EXACT_FORMS[:1]:
            entry = lexicon.add(form.format(name), term.names[0])
            entry.term, entry.or_better = term, form in _WIDE_FORMS
    if (grades := lexicon.entries.get(game.graded_by)) and len(grades.values) <= _MOST_GRADES:
        for value in [value for value in grades.values if isinstance(value, int)]:
            for name in {str(value), f"{value:+}"}:
                lexicon.add(f"{name} or better").tag = grades.passing(">=", value)
                lexicon.add(f"{name} or worse").tag = grades.passing("<=", value)


def _is_taken(name: str, lexicon: Lexicon) -> bool:
    """A deck with a tag `pair` has `no pair` and `2 pair` too."""
    amount = phrase_at(name, 0)
    counted = amount and amount.kind == "AMOUNT" and lexicon.lookup(name[amount.end :].strip())
    return bool(counted or lexicon.lookup(name))


@dataclass(frozen=True)
class Pack:
    """The cards of each rank and suit, in one zone. `is_single` says that no card can be seen twice."""

    game: Game
    ranks: Mapping[Attribute, Mask]
    suits: Sequence[Mask]
    zone: Zone
    is_single: bool

    def hand(self, term: GameTerm, *, or_better: bool) -> Some:
        """The best five cards are this hand, or at least this hand."""
        better = [other for other in self.game.terms if other.level > term.level]
        if or_better and better:
            hands = _widest([term, *better])
            sets, spread = [hand for hand in hands if hand.alike], [hand for hand in hands if not hand.alike]
            parts = [Some(list(map(self._holds, family)), 1) for family in (sets, spread) if family]
            both = min((self._fewest(one, other) for one in sets for other in spread), default=0)
            return Some(parts, 1, label=f"{term.says} or better", fewest_for_two=both)
        beaten = [Some([self._holds(other)], 1, fewest=self._fewest(term, other)) for other in _widest(better)]
        return Some(
            [self._holds(term), Some(beaten, 0, 0)], 2, label=f"{term.says} (no better)" if better else term.says
        )

    def shape(self, lengths: Sequence[int]) -> Some:
        parts = [self.suits_of(length, suits, suits) for length, suits in Counter(lengths).items()]
        return Some(parts, len(parts), label=f"{'-'.join(map(str, sorted(lengths, reverse=True)))} in any suit order")

    def suits_of(self, length: int, low: int, high: int | None) -> Some:
        """From `low` to `high` suits have exactly this length."""
        return Some([Count(suit, length, length, self.zone, "") for suit in self.suits], low, high)

    def _holds(self, term: GameTerm) -> Node:
        """Some of the cards make this hand, whatever else they make."""
        if term.alike:
            sets = {number: place for place, number in enumerate(term.alike, 1)}
            return all_of([Some(self._each(list(self.ranks.values()), number), need) for number, need in sets.items()])
        if not term.run:
            return Some(self._each(self.suits, term.suited), 1)
        order = self.game.rank_order
        runs = [order[first : first + term.run] for first in range(len(order) - term.run + 1)]
        ways = [
            all_of(self._each([self.ranks.get(rank, 0) & suit for rank in run], 1))
            for suit in (self.suits if term.suited else [-1])
            for run in runs
            if term.lowest in (None, run[0])
        ]
        return Some(ways, 1)

    def _each(self, sets: Sequence[Mask], number: int) -> list[Count]:
        return [Count(cards, number, None, self.zone, "") for cards in sets]

    def _fewest(self, *hands: GameTerm) -> int:
        """It takes at least so many cards to make all these hands: the most ranks, and the most repeats of a rank."""
        ranks = max(max(hand.run, hand.suited, len(hand.alike)) for hand in hands)
        return ranks + max(sum(hand.alike) - len(hand.alike) for hand in hands) if self.is_single else 0


def _widest(hands: Sequence[GameTerm]) -> list[GameTerm]:
    """Without those that hold another, as a full house holds three of a kind."""
    return [hand for hand in hands if not any(other is not hand and _contains(hand, other) for other in hands)]


def _contains(hand: GameTerm, other: GameTerm) -> bool:
    has_sets = len(hand.alike) >= len(other.alike) and all(map(int.__ge__, hand.alike, other.alike))
    return has_sets and hand.run >= other.run and hand.suited >= other.suited and other.lowest in (None, hand.lowest)
