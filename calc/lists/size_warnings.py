"""Warnings about the size of a deck."""

from calc.lists.game_signs import is_singleton
from calc.model.deck import COMMANDER, Deck
from calc.model.games import get_game

COMMANDER_DECK = 100

_WITH_SIDEBOARD = 75
_BRAWL = 60


def needs_commander(deck: Deck) -> bool:
    """Whether these are 100 Magic cards with the commander still among them."""
    if deck.size != COMMANDER_DECK or any(aside.zone == COMMANDER for aside in deck.aside):
        return False
    return deck.game == "commander" or (deck.game in (None, "magic") and is_singleton(deck.by_name()))


def size_warning(deck: Deck) -> str | None:
    """A sentence, if the draw deck's size is unusual for its game."""
    if needs_commander(deck):
        return "The list has no marked commander, so all 100 cards are drawn from."
    if deck.game is None:
        return None
    game = get_game(deck.game)
    if game.id == "magic" and deck.size == _WITH_SIDEBOARD and not deck.aside:
        return "All 75 cards are in the deck. If 15 are a sideboard, put a “Sideboard” line before them."
    is_brawl = (
        game.id == "commander"
        and deck.size + sum(aside.zone == COMMANDER for aside in deck.aside) == _BRAWL > deck.size
    )
    if is_brawl or game.is_usual_size(deck.size):
        return None
    return f"A {game.pile} of {deck.size:,} is unusual for {game.name}, where {game.size} is the norm."
