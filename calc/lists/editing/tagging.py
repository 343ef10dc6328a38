"""Putting tags and attributes on cards, and taking them off."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace

from calc.errors import DeckError
from calc.language.lexicon import key_of, singulars
from calc.lists.editing.naming import known_tag, positions
from calc.lists.hashtags import distinct, marked_card
from calc.lists.merging import merge_copies
from calc.model.deck import Card, Deck

_BETWEEN_TAGS = re.compile(r"[#,]")


@dataclass(frozen=True)
class Tagging:
    # Its tags and attributes go on, and its refused tags come off.
    marks: Card
    places: list[int]
    deck: Deck


def read_marks(typed: str, *, remove: bool) -> Card:
    """`ramp`, `land #U #R`, `-creature` or `points=10`, as in a list."""
    marks = marked_card("", 1, "".join(f"#{part.strip()}" for part in _BETWEEN_TAGS.split(typed) if part.strip()))
    names = [*marks.tags, *marks.refused_tags, *marks.attributes]
    if not names or marks.aliases or marks.code or not all(any(map(str.isalpha, name)) for name in names):
        raise DeckError(f"“{typed[:40]}” cannot be a tag. A tag is a word or a few, such as ramp.")
    return Card("", refused_tags=tuple(names)) if remove else marks


def tag_cards(stored: Deck, seen: Deck, marks: Card, cards: str | None, letters: bool) -> Tagging:
    """Without `cards`, a tag comes off every card that has it."""
    marks = replace(
        marks,
        tags=distinct(known_tag(seen, tag) or tag for tag in marks.tags),
        refused_tags=distinct(known_tag(seen, tag) or tag for tag in marks.refused_tags),
    )
    if cards:
        places = positions(seen, cards, letters=letters, tags=True)
    else:
        held = ([*card.tags, *card.attributes] for card in seen.cards)
        places = [place for place, names in enumerate(held) if _among(names, marks.refused_tags)]
        if not places:
            raise DeckError(f"No card in that deck has the tag {' or '.join(marks.refused_tags)}.")
    changed = list(stored.cards)
    for place in places:
        changed[place] = _marked(changed[place], marks)
    return Tagging(marks, places, replace(stored, cards=merge_copies(changed)))


def _marked(card: Card, marks: Card) -> Card:
    off = _among([*card.tags, *card.attributes], marks.refused_tags)
    allowed = _among(card.refused_tags, marks.tags)
    replaced = _among(card.attributes, marks.attributes)
    kept = {name: value for name, value in card.attributes.items() if name not in (*off, *replaced)}
    return replace(
        card,
        tags=distinct(tag for tag in card.tags + marks.tags if tag not in off),
        refused_tags=tuple(tag for tag in card.refused_tags if tag not in allowed),
        attributes=kept | dict(marks.attributes),
    )


def keep_tags_off(tagging: Tagging, before: Deck, seen: Deck, *, data_missing: bool) -> Deck:
    """Keeps card data from putting back a tag that was taken off, now or once the data arrives.

    `seen` is the deck after the tagging, with card data.
    """
    cards, off = list(tagging.deck.cards), tagging.marks.refused_tags
    for place in tagging.places:
        refused = _among(seen.cards[place].tags, off)
        if data_missing and cards[place] == before.cards[place]:
            refused += off
        cards[place] = replace(cards[place], refused_tags=distinct([*cards[place].refused_tags, *refused]))
    return replace(tagging.deck, cards=merge_copies(cards))


def _among(names: Collection[str], wanted: Collection[str]) -> list[str]:
    """Those of `names` that a question would take for one of `wanted`."""
    keys = set(map(key_of, wanted))
    forms = keys.union(*map(singulars, keys))
    return [name for name in names if key_of(name) in forms or not keys.isdisjoint(singulars(key_of(name)))]
