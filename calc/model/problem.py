"""A question tied to a deck, ready to be counted or dealt."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from calc.binding.piles import Pile
from calc.errors import QuestionError
from calc.model.deck import Deck
from calc.model.games import Game, Going
from calc.model.terms import NOW, PRIZES, Count, Node, When, all_of, whens_of


@dataclass(slots=True)
class Setup:
    """What a question is asked of."""

    game: Game
    deck: Deck | int
    going: Going | None = None
    hand: str = ""
    gone: str = ""
    # In a live pool, the cards in hand have already left the deck.
    hand_has_left: bool = False


@dataclass(slots=True)
class Problem:
    game: Game
    going: Going
    pile: Pile
    # Cards in each entry once `gone` is out; the hand is still among them.
    counts: list[int]
    size: int
    asked: Node
    given: Node | None = None
    keep: Node | None = None
    # The sets that the question names, by how to say them.
    mentioned: dict[str, int] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    # The first cards seen: by entry where that is known, else as a condition on the shuffle.
    hand_size: int = 0
    hand: Sequence[int] = ()
    hand_condition: Node | None = None
    hand_words: str = ""
    # As the player listed them: a name, its set and how many.
    hand_items: Sequence[tuple[str, int, int]] = ()
    gone_words: str = ""
    # Pokémon's Basics, and whether the question is about nothing else.
    basics: int | None = None
    only_basics: bool = False
    # The sets whose size is `?`, by name as typed.
    open_sets: Sequence[tuple[str, int]] = ()

    @property
    def opener(self) -> int:
        return self.game.seen(0, self.going)

    def at_turn(self, turn: int) -> When:
        return When(self.game.seen(turn, self.going), turn)

    def has_prizes(self) -> bool:
        return bool(self.game.prizes) and PRIZES in whens_of(self.asked, self.given)

    def most_seen(self) -> int:
        return self.size - self.game.prizes * self.has_prizes()

    def seen(self, now: When) -> int:
        """The most cards that the question looks at."""
        whens = whens_of(self.asked, self.given) - {PRIZES}
        return max((now.cards if when == NOW else when.cards for when in whens), default=self.opener)

    def check(self, now: When) -> None:
        if now.cards > self.size or (self.game.prizes and now.cards > self.most_seen()):
            raise too_many_seen(now, self.most_seen(), self.game)
        if 0 <= now.cards < self.hand_size:
            raise QuestionError(f"The hand has {self.hand_size} {self.game.piece}s, but only {now.cards} are seen.")

    def needs_basic(self, now: When) -> bool:
        """Whether the answer is for an opener that holds a Basic."""
        if self.basics is None:
            return False
        return not self.only_basics or self.has_prizes() or self.seen(now) > self.opener

    def condition(self, now: When) -> Node | None:
        """All that is taken as true of the shuffle."""
        parts = [part for part in (self.given, self.hand_condition) if part]
        if self.basics is not None and self.needs_basic(now):
            parts.append(Count(self.basics, 1, None, When(self.opener), "Basic"))
        return all_of(parts) if parts else None

    def impossible_condition(self) -> QuestionError:
        causes = {
            "what comes after “given”": self.given,
            "that hand": self.hand_size,
            "an opener with a Basic": self.basics is not None,
        }
        named = " together with ".join(cause for cause, applies in causes.items() if applies)
        return QuestionError(f"The condition is impossible: this {self.game.pile} cannot deal {named}.")


def too_many_seen(when: When, size: int, game: Game) -> QuestionError:
    by = f" by turn {when.turn}" if when.turn else ""
    return QuestionError(f"You cannot see {when.cards:,} {game.piece}s{by}: the {game.pile} has only {size:,} to draw.")
