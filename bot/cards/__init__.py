"""Public card databases: downloaded, cached, and laid over a deck when it is read."""

from bot.cards.data import CardData
from bot.cards.lookup import Enriched
from bot.cards.services import GAMES_WITH_DATA

__all__ = ["GAMES_WITH_DATA", "CardData", "Enriched"]
