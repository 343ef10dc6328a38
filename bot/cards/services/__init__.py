"""The card services, by the game that they describe."""

from bot.cards.services.hearthstonejson import HearthstoneJson
from bot.cards.services.lorcanajson import LorcanaJson
from bot.cards.services.optcgapi import Optcgapi
from bot.cards.services.scryfall import Scryfall
from bot.cards.services.service import Service
from bot.cards.services.swudb import Swudb
from bot.cards.services.tcgdex import Tcgdex
from bot.cards.services.ygoprodeck import Ygoprodeck

SERVICES: dict[str, Service] = {
    service.game: service
    for service in (Scryfall(), Tcgdex(), Ygoprodeck(), HearthstoneJson(), LorcanaJson(), Optcgapi(), Swudb())
}
GAMES_WITH_DATA = tuple(SERVICES)
_SAME_CARDS = {"limited": "magic", "commander": "magic"}


def service_for(game: str) -> Service | None:
    return SERVICES.get(_SAME_CARDS.get(game, game))
