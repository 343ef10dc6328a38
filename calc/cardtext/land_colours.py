"""Settles the colours of Magic lands for one deck: what its fetch lands find, and what its commander allows."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from calc.cardtext.facts import Facts
from calc.cardtext.lands import BASIC_TYPES, LETTERS
from calc.cardtext.targets import COLOURS_BLANK
from calc.model.deck import COMMANDER, Card, Deck, fold
from calc.model.effects import ANY_COLOUR, EFFECT, LAND_TYPES
from calc.model.lands import basic_colour


def _basic(card: Card) -> Facts | None:
    """Fetch lands must find the basic lands even in a cache made from a file of a few cards."""
    letter = basic_colour(card.name)
    if letter is None:
        return None
    tags = ["basic", *(["snow"] if fold(card.name).startswith("snow") else []), "land", "permanent"]
    types = "".join(land_type for land_type, made in BASIC_TYPES.items() if made == letter)
    return Facts(card.name, tags, details={"types": types, "makes": letter})


def with_colours(deck: Deck, found: Sequence[Facts | None]) -> list[Facts | None]:
    """Gives each land the letters that it is good for in this deck, and each mana maker its colours."""
    cards = [*deck.cards, *(aside.card for aside in deck.aside)]
    known = [facts or _basic(card) for card, facts in zip(cards, found, strict=True)]
    drawn = [(card, facts) for card, facts in zip(deck.cards, known, strict=False) if facts]
    commanders = [
        facts for aside, facts in zip(deck.aside, known[len(deck.cards) :], strict=True) if aside.zone == COMMANDER
    ]
    sources = [(facts, _own_letters(card) or _made(card, facts)) for card, facts in drawn if "land" in facts.tags]
    shared = {
        "commander": set(ANY_COLOUR),
        "deck": _identity(facts for _, facts in drawn),
        "lands": set().union(*(letters for _, letters in sources)),
    }
    if commanders and all(commanders):
        shared["commander"] = shared["deck"] = _identity(filter(None, commanders))

    def coloured(card: Card, facts: Facts | None) -> Facts | None:
        if facts is None or "makes" not in facts.details or _own_letters(card):
            return facts
        letters = _made(card, facts) | shared.get(facts.details.get("shares", ""), set())
        if sought := facts.details.get("finds"):
            letters = letters.union(*(made for land, made in sources if _is_found(land, sought)))
        return replace(facts, tags=[*facts.tags, *(letter for letter in LETTERS if letter in letters)])

    return [facts and _for_steps(facts, shared) for facts in map(coloured, cards, known)]


def _for_steps(facts: Facts, shared: dict[str, set[str]]) -> Facts:
    def letters(blank: re.Match[str]) -> str:
        return "/".join(letter for letter in LETTERS if letter in shared[blank[1]]) or "C"

    attributes = dict(facts.attributes)
    if EFFECT in attributes:
        attributes[EFFECT] = COLOURS_BLANK.sub(letters, str(attributes[EFFECT]))
    if "land" in facts.tags and facts.details.get("types"):
        attributes[LAND_TYPES] = facts.details["types"]
    return replace(facts, attributes=attributes)


def _own_letters(card: Card) -> set[str]:
    return {tag.upper() for tag in card.tags}.intersection(LETTERS)


def _made(card: Card, facts: Facts) -> set[str]:
    return set(facts.details.get("makes", "")) - {tag.upper() for tag in card.refused_tags}


def _identity(cards: Iterable[Facts]) -> set[str]:
    letters = "".join(facts.details.get("identity", facts.details.get("makes", "")) for facts in cards)
    return set(letters).intersection(ANY_COLOUR)


def _is_found(land: Facts, sought: str) -> bool:
    """`sought` is such as “a basic land” or “a Plains or Island”."""
    words = set(re.findall(r"\w+", sought))
    if "basic" in words and "basic" not in land.tags:
        return False
    return "land" in words or not words.isdisjoint(land.details.get("types", "").split())
