"""Lays facts over a deck. Whatever the player has said of a card stands."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from bot.cards.services.service import every_card
from calc.cardtext.facts import Facts
from calc.model.deck import COMMANDER, PADDING, Aside, Card, Deck, fold

# A player's tag from one of these groups keeps the data's others out.
_RIVALS = ({"land", "nonland"}, {"tapped", "untapped"}, {"inkable", "uninkable"}, {"basic", "stage1", "stage2"})
_DRAWN = ""


def overlay(deck: Deck, found: Sequence[Facts | None], *, numbered: bool) -> tuple[Deck, tuple[str, ...]]:
    """The deck with its cards' facts, and the names of the unknown cards that bear on a draw."""
    zones = [_DRAWN] * len(deck.cards) + [aside.zone for aside in deck.aside]
    entries: dict[object, tuple[str, Card, Facts | None]] = {}
    for index, (zone, card, facts) in enumerate(zip(zones, every_card(deck), found, strict=True)):
        key: object = index
        if facts and numbered:
            card = _named(card, facts)
            key = (zone, card.name)
        if key in entries:
            card = _merged(entries[key][1], card)
        entries[key] = (zone, card, facts)
    names = {_stem(card.name) for _, card, _ in entries.values()}
    cards = [(zone, _tagged(card, facts, names) if facts else card) for zone, card, facts in entries.values()]
    unknown = [card.name for zone, card, facts in entries.values() if not facts and zone in (_DRAWN, COMMANDER)]
    offered = {tag for facts in found if facts for tag in (*facts.tags, *facts.subtypes)}
    drawn = _spelt_alike([card for zone, card in cards if zone == _DRAWN], offered)
    aside = tuple(Aside(zone, card) for zone, card in cards if zone != _DRAWN)
    return replace(deck, cards=drawn, aside=aside), _unique(name for name in unknown if fold(name) != fold(PADDING))


def _named(card: Card, facts: Facts) -> Card:
    """The card under its true name. It still answers to the number or former name that the list gave."""
    listed_as = [name for name in (card.name, card.code) if name and fold(name) != fold(facts.name)]
    return replace(card, name=facts.name, code="", aliases=_unique([*card.aliases, *listed_as]))


def _merged(first: Card, second: Card) -> Card:
    return replace(
        first,
        count=first.count + second.count,
        tags=_unique(first.tags + second.tags),
        attributes={**second.attributes, **first.attributes},
        aliases=_unique(first.aliases + second.aliases),
        refused_tags=_unique(first.refused_tags + second.refused_tags),
    )


def _tagged(card: Card, facts: Facts, names: set[str]) -> Card:
    own = set(map(_stem, card.tags))
    barred = set(map(_stem, card.refused_tags)).union(*(group - own for group in _RIVALS if group & own))
    spelt = set(map(fold, card.tags))
    offered = [*facts.tags, *(tag for tag in facts.subtypes if _stem(tag) not in names)]
    tags = _unique(tag for tag in offered if tag.lower() not in spelt and _stem(tag) not in barred)
    stated = set(map(_stem, card.attributes))
    attributes = {name: value for name, value in facts.attributes.items() if _stem(name) not in stated}
    return replace(
        card,
        tags=card.tags + tags,
        attributes={**card.attributes, **attributes},
        aliases=_unique([*card.aliases, *(alias for alias in facts.aliases if _stem(alias) not in names)]),
    )


def _spelt_alike(cards: Sequence[Card], offered: set[str]) -> tuple[Card, ...]:
    """The player's `lands` and the data's `land` must count the same cards, so each gets both."""
    ours = {_stem(tag): tag for tag in offered}
    theirs = sorted({tag for card in cards for tag in card.tags} - offered)
    for tag in theirs:
        twin = ours.get(_stem(tag))
        if twin and fold(twin) != fold(tag):
            cards = [_with_both(card, twin, tag) for card in cards]
    return tuple(cards)


def _with_both(card: Card, *twins: str) -> Card:
    held, refused = set(map(fold, card.tags)), set(map(fold, card.refused_tags))
    lacking = tuple(tag for tag in twins if fold(tag) not in held)
    if len(lacking) != 1 or fold(lacking[0]) in refused:
        return card
    return replace(card, tags=card.tags + lacking)


@lru_cache(maxsize=4096)
def _stem(name: str) -> str:
    return fold(name).replace("color", "colour").removesuffix("s")


def _unique(items: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(items))
