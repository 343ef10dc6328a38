"""A question as mathematics: all that a method needs to count it or deal it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import comb

from calc import limits
from calc.errors import QuestionError
from calc.model.card_sets import size_of
from calc.model.deck_effects import DeckEffects
from calc.model.games import Game, Going
from calc.model.terms import Count, Node, all_of, zones_of
from calc.model.zones import Point, Zone


@dataclass(slots=True)
class Problem:
    game: Game
    going: Going
    # Cards in each entry once `gone` is out; the hand is still among them.
    counts: list[int]
    size: int
    asked: Node
    given: Node | None = None
    keep: Node | None = None
    # The first cards seen: by entry where that is known, else as a condition on the shuffle.
    hand_size: int = 0
    hand: Sequence[int] = ()
    hand_condition: Node | None = None
    # The piles that the question looks at beside the draws, with their sizes.
    apart: Mapping[str, int] = field(default_factory=dict)
    # What the game puts in every opener, such as a Basic Pokémon.
    opener_rule: Count | None = None
    # Up to the opener, the question is about the deal before that rule is applied.
    about_first_deal: bool = False
    # What the cards do, if they are played.
    played: DeckEffects | None = None
    # The entry of each card of the hand, where their order is known and matters.
    hand_order: Sequence[int] = ()
    # Whether each card goes back before the next is drawn, and whether the question has a `before`.
    replaces: bool = False
    has_before: bool = False
    # Unseen cards that are never drawn. The piles that lie apart are among them, as far as they go.
    out_of_reach: int = 0
    # The deck that `Theirs` terms are about. It asks for any of them.
    opponent: Problem | None = None

    @property
    def opener(self) -> int:
        return self.game.seen(0, self.going)

    @property
    def zones(self) -> set[Zone]:
        return zones_of(self.asked, self.given)

    @property
    def is_open(self) -> bool:
        """Whether the point that is asked about matters."""
        return any(zone.is_open for zone in self.zones)

    @property
    def going_matters(self) -> bool:
        rules = self.game.play
        changes_play = bool(rules.not_on_first_turn) or rules.coin or len(set(rules.first_mana)) > 1
        return self.game.going_matters or (self.played is not None and changes_play)

    def at_turn(self, turn: int) -> Point:
        return Point(self.game.seen(turn, self.going), turn)

    def most_seen(self) -> int:
        if self.replaces:
            return limits.DRAWS_REPLACED
        most = self.size - max(sum(self.apart.values()), self.out_of_reach)
        return min(most, self.game.last_card or most)

    def held(self, start: int, stop: int | None) -> Sequence[int]:
        """By entry, the cards of a known hand that lie in these places."""
        if not self.hand_order:
            return () if start else self.hand
        cards = Counter(self.hand_order[start:stop])
        return [cards[entry] for entry in range(len(self.counts))]

    @property
    def is_one_shuffle(self) -> bool:
        """Whether all that matters is which cards of one shuffled deck lie in each zone. Some methods need that."""
        return not (self.has_before or self.replaces or self.opponent)

    def check_one_shuffle(self, method: str) -> None:
        if not self.is_one_shuffle:
            feature = "“before”" if self.has_before else "replace" if self.replaces else "an opponent's own deck"
            raise QuestionError(f"{method} cannot go with {feature}.")

    def reachable(self, points: Sequence[Point]) -> list[Point]:
        return [point for point in points if self.hand_size <= point.seen <= self.most_seen()]

    def seen(self, point: Point) -> int:
        """The most draws that the question looks at."""
        return max((edge for zone in self.zones for edge in zone.at(point).edges), default=self.opener)

    def check(self, point: Point) -> None:
        if point.seen > self.most_seen():
            raise self.too_many_seen(point)
        if point.seen < self.hand_size:
            raise QuestionError(f"The hand has {self.hand_size} {self.game.piece}s, but only {point.seen} are seen.")

    def too_many_seen(self, point: Point) -> QuestionError:
        if self.replaces:
            return QuestionError(f"With replace, at most {self.most_seen():,} {self.game.piece}s are drawn.")
        error = too_many_seen(point, self.most_seen(), self.game)
        if self.out_of_reach:
            error.message += f" The other {self.size - self.most_seen():,} are out of reach."
        return error

    def rule_at(self, point: Point) -> Count | None:
        """The opener rule, unless the question is about the first deal."""
        is_first_deal = self.about_first_deal and self.seen(point) <= self.opener and not self.apart
        return None if is_first_deal else self.opener_rule

    def redeal_chance(self) -> Fraction:
        """How often the first deal holds none of the cards that the opener rule asks for."""
        others = self.size - size_of(self.opener_rule.mask, self.counts) if self.opener_rule else 0
        opener = min(self.opener, self.size)
        return Fraction(comb(others, opener), comb(self.size, opener))

    def condition(self, point: Point) -> Node | None:
        """All that is taken as true of the shuffle."""
        parts = [part for part in (self.given, self.hand_condition, self.rule_at(point)) if part]
        return all_of(parts) if parts else None

    def asking(self, asked: Node, point: Point) -> Problem:
        """Another question under the condition that this one has at the point."""
        return replace(self, asked=asked, opener_rule=self.rule_at(point), about_first_deal=False)

    def impossible_condition(self) -> QuestionError:
        causes = ["what comes after “given”"] if self.given else []
        causes += ["that hand"] if self.hand_size else []
        causes += [f"an opener with a {self.opener_rule.label}"] if self.opener_rule else []
        named = " together with ".join(causes)
        return QuestionError(f"The condition is impossible: this {self.game.pile} cannot deal {named}.")


def too_many_seen(point: Point, size: int, game: Game) -> QuestionError:
    if size == game.last_card:
        return QuestionError(f"{game.name} shows you only {size} {game.piece}s, not {point.seen:,}.")
    by = f" by turn {point.turn}" if point.turn else ""
    return QuestionError(
        f"You cannot see {point.seen:,} {game.piece}s{by}: the {game.pile} has only {max(size, 0):,} to draw."
    )
