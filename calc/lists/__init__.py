"""Reading and writing deck lists. docs/deck-lists.md describes the formats."""

from contextlib import suppress

from calc.deck import Deck
from calc.errors import DeckError
from calc.lists.checks import needs_commander, size_warning
from calc.lists.own import NO_GAME, read_set, write_list
from calc.lists.reading import read_deck

__all__ = ["needs_commander", "read_deck", "read_set", "size_warning", "write_deck"]


def write_deck(deck: Deck) -> str:
    """The deck in our own format, which `read_deck` reads back unchanged."""
    lines = write_list(deck)
    with suppress(DeckError):
        if deck.game is None and read_deck(lines) == deck:
            return lines
    return f"// game: {deck.game or NO_GAME}\n{lines}"
