"""What a card does when it is played: its properties, and its steps in order."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from calc.errors import Span
from calc.model.costs import FACE_COSTS, Cost
from calc.model.deck import Deck

# The attribute that holds a card's effect as text, and the text that says it has none.
EFFECT = "effect"
NO_EFFECT = "none"
# From card data: how that effect falls short of the card, or why a card that seems to have one has none.
APPROXIMATION = "approximation"
UNMODELLED = "unmodelled"
# A land's basic types, such as `Forest Island`, which steps ask for. As tags they would hide the basic lands.
LAND_TYPES = "land_types"
_INNER_ATTRIBUTES = frozenset({EFFECT, APPROXIMATION, UNMODELLED, LAND_TYPES, FACE_COSTS})
_ONE_WORD_EFFECTS = (NO_EFFECT, "tapped", "stay")

# One string for each mana made, holding the colours that it may be.
Mana = tuple[str, ...]
ANY_COLOUR = "WUBRG"

# `tapped` is in play, tapped; `deck` is shuffled into it.
Place = Literal["hand", "play", "tapped", "top", "bottom", "deck", "discard"]


@dataclass(frozen=True)
class Phrase:
    """Words of the question language inside an effect. Only a deck gives them a meaning."""

    text: str
    span: Span = field(default=(0, 0), compare=False)


@dataclass(frozen=True)
class Draw:
    number: int
    # Draws until the hand holds `number` cards.
    fills_hand: bool = False


@dataclass(frozen=True)
class Look:
    """Takes up to `take` of the top cards. Here and below, `cards` is None for any card."""

    number: int
    take: int
    cards: Phrase | None = None
    to: Place = "hand"
    rest: Place = "bottom"


@dataclass(frozen=True)
class Arrange:
    """Puts the top cards back in any order, and may send any of them `away`: scry, surveil and reorder."""

    number: int
    away: Place | None = None


@dataclass(frozen=True)
class Search:
    number: int
    cards: Phrase | None = None
    to: Place = "hand"


@dataclass(frozen=True)
class Discard:
    """Cards of the player's choice leave the hand: discarded, or put back on the deck."""

    number: int
    cards: Phrase | None = None
    to: Place = "discard"


@dataclass(frozen=True)
class EmptyHand:
    to: Place


@dataclass(frozen=True)
class Banish:
    """The top cards leave unseen."""

    number: int


@dataclass(frozen=True)
class Shuffle:
    is_optional: bool = False


@dataclass(frozen=True)
class AddMana:
    mana: Mana


@dataclass(frozen=True)
class ExtraLand:
    """One more land may be played this turn."""


Step = Draw | Look | Arrange | Search | Discard | EmptyHand | Banish | Shuffle | AddMana | ExtraLand


@dataclass(frozen=True)
class Later:
    """Steps that a card in play can use once, which spends it."""

    steps: tuple[Step, ...]
    cost: Cost | None = None


@dataclass(frozen=True)
class Tapped:
    """Makes no mana on the turn it enters, `unless` that holds of the other cards in play, or of the hand."""

    unless: Phrase | None = None
    in_hand: bool = False


@dataclass(frozen=True)
class Effect:
    steps: tuple[Step, ...] = ()
    later: Later | None = None
    # None leaves the card's own cost.
    cost: Cost | None = None
    # One a turn of all the cards with this word; of this card alone if the word is empty.
    once: str | None = None
    first: bool = False
    no_draws: bool = False
    stay: bool = False
    tapped: Tapped | None = None
    tap_for: Mana = ()
    # It can be played only while this holds of the cards in play.
    needs: Phrase | None = None

    @property
    def stays(self) -> bool:
        return self.stay or bool(self.tap_for) or self.later is not None

    @property
    def all_steps(self) -> tuple[Step, ...]:
        return self.steps + (self.later.steps if self.later else ())


def inner_attributes(deck: Deck) -> frozenset[str]:
    """Those for the program to read, which are no names in a question. `#effect=burn` is a player's own label."""
    values = {str(card.attributes.get(EFFECT, NO_EFFECT)) for card in deck.cards}
    is_label = any(" " not in value and value.casefold() not in _ONE_WORD_EFFECTS for value in values)
    return _INNER_ATTRIBUTES - {EFFECT} if is_label else _INNER_ATTRIBUTES
