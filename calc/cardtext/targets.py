"""Writes sets of cards in the question language, and the blanks in an effect that only a deck can fill."""

import re
from collections.abc import Iterable

from calc.cardtext.grammar import sealed, unsealed
from calc.model.deck import fold

# `<named HERO>` is the deck's cards with that in their name.
BLANK = re.compile(r"<(named|mentioning|trait) ([^<>]+)>")
# `<colours commander>` is the mana that the commander allows.
COLOURS_BLANK = re.compile(r"<colours (\w+)>")


def blank(kind: str, words: str) -> str:
    return sealed(f"<{kind} {words}>")


def as_tags(words: Iterable[str | None]) -> list[str]:
    """`Divine Shield` and `DIVINE_SHIELD` both become `divineshield`."""
    return list(dict.fromkeys(re.sub(r"[\W_]+", "", fold(word)) or word for word in words if word))


def tag(word: str) -> str:
    return f"#{as_tags([unsealed(word)])[0]}"


def name(words: str) -> str:
    words = unsealed(words)
    return sealed(f"[[{words}]]" if '"' in words else f'"{words}"')


def at_most_or_least(attribute: str, number: str, bound: str | None) -> str:
    """`bound` is the word after “or”."""
    sign = "==" if not bound else "<=" if bound.lower() in ("less", "lower", "fewer") else ">="
    return f"{attribute}{sign}{number}"


def all_of(sets: Iterable[str | None]) -> str | None:
    """An empty text is any card, and None a set that cannot be written."""
    parts = list(sets)
    if None in parts:
        return None
    needed = list(dict.fromkeys(filter(None, parts)))
    return " and ".join(f"({part})" if len(needed) > 1 and _is_choice(part) else part for part in needed)


def any_of(sets: Iterable[str | None]) -> str | None:
    parts = list(dict.fromkeys(sets))
    if not all(parts):
        return None if None in parts else ""
    return " or ".join(f"({part})" if len(parts) > 1 and " and " in part else part for part in filter(None, parts))


def none_of(cards: str | None) -> str | None:
    return None if not cards else f"not ({cards})" if " " in cards else f"not {cards}"


def _is_choice(cards: str) -> bool:
    while (outer := re.sub(r"\([^()]*\)", "", cards)) != cards:
        cards = outer
    return " or " in cards
