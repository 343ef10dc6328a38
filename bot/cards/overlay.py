"""Lays facts over a deck. Whatever the player has said of a card stands."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from bot.cards.services.service import Service, every_card
from calc.cardtext.deck_effects import fitted, untapped
from calc.cardtext.facts import Facts
from calc.model.deck import COMMANDER, PADDING, Aside, Card, Deck, fold
from calc.model.effects import APPROXIMATION, EFFECT, UNMODELLED

# A player's tag from one of these groups keeps the data's others out.
_RIVALS = ({"land", "nonland"}, {"tapped", "untapped"}, {"inkable", "uninkable"}, {"basic", "stage1", "stage2"})
_DRAWN = ""
_TAG = re.compile(r"#(\w+)")


class _Taken(NamedTuple):
    """Words that already mean something in this deck: a card's name, or for a role, also a tag of the player's."""

    from_aliases: set[str]
    # A subtype that an effect searches for is needed all the same.
    from_subtypes: set[str]
    from_roles: set[str]


def overlay(deck: Deck, found: Sequence[Facts | None], service: Service) -> tuple[Deck, tuple[str, ...]]:
    """The deck with its cards' facts, and the names of the unknown cards that bear on a draw."""
    entries = _entries(deck, found, service)
    drawn_facts = [(card, facts) for zone, card, facts in entries if facts and zone == _DRAWN]
    leaders = [facts for zone, _, facts in entries if facts and zone == "leader"]
    entries = [(zone, card, facts and fitted(facts, drawn_facts, leaders)) for zone, card, facts in entries]
    names = {_stem(card.name) for _, card, _ in entries}
    sought = {tag for _, _, facts in entries if facts for tag in _TAG.findall(str(facts.attributes.get(EFFECT, "")))}
    taken = _Taken(
        names, names - set(map(_stem, sought)), names | {_stem(tag) for card in deck.cards for tag in card.tags}
    )
    cards = [(zone, _tagged(card, facts, taken) if facts else card) for zone, card, facts in entries]
    unknown = [card.name for zone, card, facts in entries if not facts and zone in (_DRAWN, COMMANDER)]
    offered = {tag for facts in found if facts for tag in (*facts.tags, *facts.subtypes)}
    drawn = _spelt_alike([card for zone, card in cards if zone == _DRAWN], offered)
    aside = tuple(Aside(zone, card) for zone, card in cards if zone != _DRAWN)
    return replace(deck, cards=drawn, aside=aside), _unique(name for name in unknown if fold(name) != fold(PADDING))


def _entries(deck: Deck, found: Sequence[Facts | None], service: Service) -> list[tuple[str, Card, Facts | None]]:
    """Each card in its true zone and under its true name, with those that turn out to be one card merged."""
    zones = [_DRAWN] * len(deck.cards) + [aside.zone for aside in deck.aside]
    entries: dict[object, tuple[str, Card, Facts | None]] = {}
    for index, (zone, card, facts) in enumerate(zip(zones, every_card(deck), found, strict=True)):
        key: object = index
        if facts and service.numbered:
            zone = zone or facts.details.get("zone", _DRAWN)
            card = _named(card, facts, service.kept_code(card))
            key = (zone, card.name, card.code)
        if key in entries:
            card = _merged(entries[key][1], card)
        entries[key] = (zone, card, facts)
    return list(entries.values())


def _named(card: Card, facts: Facts, code: str) -> Card:
    """It still answers to the number or former name that the list gave."""
    listed_as = [name for name in (card.name, card.code, code) if name and fold(name) != fold(facts.name)]
    return replace(card, name=facts.name, code=code, aliases=_unique([*card.aliases, *listed_as]))


def _merged(first: Card, second: Card) -> Card:
    return replace(
        first,
        count=first.count + second.count,
        tags=_unique(first.tags + second.tags),
        attributes={**second.attributes, **first.attributes},
        aliases=_unique(first.aliases + second.aliases),
        refused_tags=_unique(first.refused_tags + second.refused_tags),
    )


def _tagged(card: Card, facts: Facts, taken: _Taken) -> Card:
    own = set(map(_stem, card.tags))
    barred = set(map(_stem, card.refused_tags)).union(*(group - own for group in _RIVALS if group & own))
    spelt = set(map(fold, card.tags))
    subtypes = (tag for tag in facts.subtypes if _stem(tag) not in taken.from_subtypes)
    offered = [*facts.tags, *subtypes, *(role for role in facts.roles if _stem(role) not in taken.from_roles)]
    tags = _unique(tag for tag in offered if tag.lower() not in spelt and _stem(tag) not in barred)
    stated = set(map(_stem, card.attributes))
    if EFFECT in stated:
        stated |= {APPROXIMATION, UNMODELLED}
    if "tapped" in barred and "nonland" not in facts.tags:
        facts = untapped(facts)
    attributes = {name: value for name, value in facts.attributes.items() if _stem(name) not in stated}
    return replace(
        card,
        tags=card.tags + tags,
        attributes={**card.attributes, **attributes},
        aliases=_unique([*card.aliases, *(alias for alias in facts.aliases if _stem(alias) not in taken.from_aliases)]),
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
