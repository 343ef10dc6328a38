"""Adding up the lines of a list, within the limits."""

from collections.abc import Iterable
from dataclasses import replace

from calc import limits
from calc.errors import DeckError
from calc.lists.hashtags import distinct
from calc.model.deck import Card, fold

TOO_MANY_CARDS = f"That list has more than {limits.DECK_SIZE:,} cards, which is the most a deck can hold."


def merge_copies(cards: Iterable[Card]) -> tuple[Card, ...]:
    """One entry for each name and code, in the order in which they first appear."""
    merged: dict[tuple[str, str], Card] = {}
    total = 0
    for card in filter(lambda card: card.count, cards):
        total += card.count
        if total > limits.DECK_SIZE:
            raise DeckError(TOO_MANY_CARDS)
        key = fold(checked(card).name), card.code
        merged[key] = checked(_joined(merged[key], card)) if key in merged else card
    return tuple(merged.values())


def _joined(known: Card, card: Card) -> Card:
    return replace(
        known,
        count=known.count + card.count,
        tags=distinct(known.tags + card.tags) if card.tags else known.tags,
        attributes={**card.attributes, **known.attributes},
        aliases=tuple(dict.fromkeys(known.aliases + card.aliases)),
        refused_tags=distinct(known.refused_tags + card.refused_tags) if card.refused_tags else known.refused_tags,
    )


def checked(card: Card) -> Card:
    """Comes before any comparing of names, which is slow on a huge one."""
    if not card.name.strip():
        raise DeckError("A card in that list has no name.")
    groups = card.tags, card.refused_tags, card.aliases, card.attributes
    if max(map(len, groups)) > limits.TAGS_PER_CARD:
        raise DeckError(f"“{card.name[:40]}” has more than {limits.TAGS_PER_CARD} tags.")
    values = [value for value in card.attributes.values() if isinstance(value, str)]
    longest = max(card.name, card.code, *values, *(text for group in groups for text in group), key=len)
    if len(longest) > limits.CARD_NAME_LENGTH:
        raise DeckError(
            f"“{longest[:40]}…” is too long: a name or tag has at most {limits.CARD_NAME_LENGTH} characters."
        )
    return card
