"""What decks and tables may be called."""

import re
import unicodedata

from bot.errors import UserError
from bot.store import limits
from bot.store.keys import name_key
from calc.model.deck import fold

_NUMBER = re.compile(r"[+-]?\d[\d,_.]*(e\d+)?")


def is_size(text: str) -> bool:
    """Whether `deck:` takes this for a number of cards, and so never for a name."""
    return bool(_NUMBER.fullmatch(fold(text)))


def checked_name(typed: str, noun: str) -> str:
    name = " ".join(typed.split())
    if len(name) > limits.MAX_NAME_LENGTH:
        raise UserError(f"A {noun}'s name can have {limits.MAX_NAME_LENGTH} characters; that one has {len(name):,}.")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise UserError(f"A {noun}'s name cannot hold control characters.")
    if all(unicodedata.category(character) in ("Cf", "Zs") for character in name_key(name)):
        raise UserError(f"A {noun} needs a name, such as Burn.")
    return name


def checked_deck_name(typed: str) -> str:
    name = checked_name(typed, "deck")
    if is_size(name_key(name)):
        raise UserError(f"A number cannot name a deck, because it means a deck of that size. Try “Deck {name}”.")
    if name_key(name) == "pool":
        raise UserError("“pool” cannot name a deck, because it means this channel's live pool. Try “My pool”.")
    return name
