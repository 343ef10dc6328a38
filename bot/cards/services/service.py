"""What each card service provides."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from bot.cards.services.entries import Entry, Find, Record, name_key, number_key
from calc.cardtext.facts import Facts, agreed
from calc.model.deck import Card, Deck

if TYPE_CHECKING:
    from bot.cards.services.client import Client

Progress = Callable[[int, int | None], None]


@dataclass(frozen=True)
class Matches:
    """Facts for each of `every_card(deck)`, with None for a card that the data does not know."""

    facts: Sequence[Facts | None]
    # Tells the player of a tag that was held back.
    warning: str = ""
    # Printings that the service can be asked about one by one.
    wanted: Sequence[str] = ()


@dataclass(frozen=True)
class Release:
    """The service's current files, of which it may lack some. An empty version cannot be told without downloading."""

    urls: Sequence[str]
    version: str = ""


def every_card(deck: Deck) -> list[Card]:
    return [*deck.cards, *(aside.card for aside in deck.aside)]


class Service(ABC):
    game: str
    game_name: str
    title: str
    url: str
    credit: str
    # The tag that a player is most likely to miss.
    main_tag: str
    # Whether lists give a card's number in place of its name.
    numbered = False

    @abstractmethod
    def read(self, record: Record) -> Entry | None:
        """None for a record that is no playable card. A record of another shape may raise."""

    def entry(self, record: Record) -> Entry | None:
        try:
            entry = self.read(record)
        except (LookupError, TypeError, ValueError, AttributeError):
            return None
        return entry if entry and entry.facts.name else None

    def match(self, deck: Deck, find: Find) -> Matches:
        keys = [self.keys(card) for card in every_card(deck)]
        found = find(key for choices in keys for key in choices)
        return Matches([agreed(next((found[key] for key in choices if key in found), ())) for choices in keys])

    def keys(self, card: Card) -> list[str]:
        numbers = (card.name, card.code, *card.aliases) if self.numbered else ()
        return [*(number_key(number) for number in numbers if number.isdecimal()), name_key(card.name)]

    def kept_code(self, card: Card) -> str:
        """Where different cards share a name, the number that must stay with this one."""
        return ""


class BulkService(Service):
    """A service that offers all its cards in a few files."""

    @abstractmethod
    async def release(self, client: "Client") -> Release: ...
