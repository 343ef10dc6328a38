"""Reading and writing deck lists. docs/deck-lists.md describes the formats."""

from contextlib import suppress
from functools import cache

from calc.errors import DeckError
from calc.lists.deckodds_format import NO_GAME, read_set, write_list
from calc.lists.reading import read_deck
from calc.lists.size_warnings import needs_commander, size_warning
from calc.model.deck import Deck
from calc.model.games import Game

__all__ = ["fixed_set", "needs_commander", "read_deck", "size_warning", "write_deck"]


def write_deck(deck: Deck) -> str:
    """The deck in our own format, which `read_deck` reads back unchanged."""
    lines = write_list(deck)
    with suppress(DeckError):
        if deck.game is None and read_deck(lines) == deck:
            return lines
    return f"// game: {deck.game or NO_GAME}\n{lines}"


@cache
def fixed_set(game: Game) -> Deck | None:
    """The tile set or pack, in a game that has one."""
    return read_set(game.contents, game.id) if game.contents else None
