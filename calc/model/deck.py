"""A deck: the cards that are shuffled, and those set aside."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

Attribute = int | str
COMMANDER = "commander"
# What a padded deck calls its spare cards.
PADDING = "Filler"

_APOSTROPHES = dict.fromkeys(map(ord, "'’‘ʼ´"))
_ACCENTS = re.compile("[\u0300-\u036f]")


def fold(name: str) -> str:
    """The form in which names are compared: no case, accents, apostrophes or extra spaces."""
    name = name.translate(_APOSTROPHES).casefold()
    if not name.isascii():
        name = _ACCENTS.sub("", unicodedata.normalize("NFKD", name)).casefold().replace("æ", "ae")
    return " ".join(name.split())


@dataclass(frozen=True)
class Card:
    """Copies of one card or tile."""

    name: str
    count: int = 1
    tags: tuple[str, ...] = ()
    attributes: Mapping[str, Attribute] = field(default_factory=dict)
    # The printing, in games where one name can cover different cards.
    code: str = ""
    # Other names that it answers to: `6|5` for `5|6`, or a passcode.
    aliases: tuple[str, ...] = ()
    # Tags that the player took off, which card data must not put back.
    refused_tags: tuple[str, ...] = ()


@dataclass(frozen=True)
class Aside:
    """A card that is never drawn. `zone` is lower case: `commander`, `sideboard`, `extra deck`, `leader`…"""

    zone: str
    card: Card


@dataclass(frozen=True)
class Goal:
    """A question with a name, which other questions may use."""

    name: str
    question: str
    # What a game's own goal is for, as words that can follow "to". A player's has none.
    purpose: str = ""


@dataclass(frozen=True)
class Deck:
    """Entries of `cards` share a name only when their codes differ."""

    cards: tuple[Card, ...]
    aside: tuple[Aside, ...] = ()
    game: str | None = None
    # What the reader noticed about the list; not part of the deck itself.
    title: str = field(default="", compare=False)
    format: str = field(default="", compare=False)
    warnings: tuple[str, ...] = field(default=(), compare=False)
    # The main one first.
    goals: tuple[Goal, ...] = field(default=(), kw_only=True)

    @cached_property
    def size(self) -> int:
        return sum(card.count for card in self.cards)

    @cached_property
    def indexes(self) -> dict[object, Any]:
        """Room for look-up tables built from the cards."""
        return {}

    def by_name(self) -> list[Card]:
        """One entry for each name, as a player counts them."""
        merged: dict[str, Card] = {}
        for card in self.cards:
            key = fold(card.name)
            if known := merged.get(key):
                tags = tuple(dict.fromkeys(known.tags + card.tags))
                merged[key] = replace(known, count=known.count + card.count, tags=tags, code="")
            else:
                merged[key] = card
        return list(merged.values())
