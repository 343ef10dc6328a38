"""Reading and writing deck lists. docs/deck-lists.md describes the formats."""

from dataclasses import replace

from calc.deck import Deck
from calc.lists.own import NO_GAME, read_export, read_set, write_list

__all__ = ["read_deck", "read_set", "write_deck"]


def read_deck(source: str | bytes, game: str | None = None) -> Deck:
    text = source if isinstance(source, str) else source.decode("utf-8-sig")
    deck = read_export(text) or read_set(text, None)
    return replace(deck, game=game or deck.game)


def write_deck(deck: Deck) -> str:
    """The deck in our own format, which `read_deck` reads back unchanged."""
    return f"// game: {deck.game or NO_GAME}\n{write_list(deck)}"
