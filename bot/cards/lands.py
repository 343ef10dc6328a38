"""The colours of Magic lands: read from the rules text on import, then settled for each deck.

Scryfall's `produced_mana` is all that a card could ever make, which is too generous for "can I pay this".
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.cards.facts import Facts, Record
from bot.cards.services.service import every_card
from calc.model.deck import COMMANDER, Card, Deck, fold
from calc.model.lands import basic_colour

LETTERS = "WUBRGC"
BASIC_TYPES = {"Plains": "W", "Island": "U", "Swamp": "B", "Mountain": "R", "Forest": "G"}
_ANY_COLOUR = "WUBRG"

_SYMBOL = re.compile(r"\{([^}]+)\}")
_ADDS = re.compile(r"\badd (\{[^.]*|[^.]*\bmana\b[^.]*)", re.IGNORECASE)
_ANY = re.compile(r"any (?:one |combination of )?colors?\b")
_RUN_OF_MANA = re.compile(r"(?:\{[WUBRGC]\})+")
_FETCHES = re.compile(r"sacrifice.*search your library for (.*?) cards?\b[^.]*onto the battlefield", re.IGNORECASE)
_TAPPED = re.compile(r"enters(?: the battlefield)? tapped")
_CONDITION = re.compile(r"\b(?:if|unless|as long as)\b", re.IGNORECASE)
_MAY_FAIL = re.compile(r"Activate only|\bIf\b|[Ss]acrifice|Remove|Pay \{E|Tap an|for each|equal to|\bamong\b")
_GRANTED = re.compile(r'\b(?:have|has|with) "[^"]*"')


def type_line(face: Record) -> tuple[list[str], list[str]]:
    """Types, then subtypes."""
    types, _, subtypes = face["type_line"].partition("—")
    return types.split(), subtypes.split()


def describe(faces: Sequence[Record], produced: Sequence[str]) -> tuple[list[str], dict[str, str]]:
    """The tags and details of a card that can be played as any of these lands."""
    text = "\n".join(face.get("oracle_text", "") for face in faces)
    types = [word for word in type_line(faces[0])[1] if word in BASIC_TYPES]
    makes = {BASIC_TYPES[word] for word in types}
    details = {"types": " ".join(types)}
    conditional = False
    # What a land says of its tokens or of other cards is not its own mana.
    for line in _GRANTED.sub("", text).splitlines():
        cost, colon, effect = line.partition(":")
        paid = sum(_amount(symbol) for symbol in _SYMBOL.findall(cost)) if colon else 0
        if not paid and (fetch := _FETCHES.search(line)):
            details["finds"] = fetch[1]
        added = " ".join(_ADDS.findall(effect.partition("instead add")[0]))
        if not added:
            continue
        made = max((run.count("{") for run in _RUN_OF_MANA.findall(added)), default=1)
        if made <= paid or "Spend this mana only" in line:
            conditional = True
            continue
        conditional |= bool(paid or _MAY_FAIL.search(line))
        makes.update(symbol for symbol in _SYMBOL.findall(added) if symbol in LETTERS)
        if "commander's color identity" in added:
            details["shares"] = "commander"
        elif "you control could produce" in added:
            details["shares"], conditional = "lands", True
        elif "could produce" in added or "chosen color" in added:
            details["shares"], conditional = "deck", True
        elif _ANY.search(added):
            makes.update(_ANY_COLOUR)
        elif "{" not in added:
            conditional = True
    if not _ADDS.search(text):
        makes.update(produced)
    details["makes"] = "".join(letter for letter in LETTERS if letter in makes)
    tags = {
        "fetch": "finds" in details,
        "tapped": all(map(_always_tapped, faces)),
        "conditional": conditional,
        "manaless": not (makes or produced or "finds" in details or _ADDS.search(text)),
    }
    return [tag for tag, applies in tags.items() if applies], details


def _amount(symbol: str) -> int:
    return int(symbol) if symbol.isdecimal() else symbol not in ("T", "Q", "E")


def _always_tapped(face: Record) -> bool:
    sentences = re.split(r"[.\n]", face.get("oracle_text", ""))
    return any(_TAPPED.search(sentence) and not _CONDITION.search(sentence) for sentence in sentences)


def _basic(card: Card) -> Facts | None:
    """Fetch lands must find the basic lands even in a cache made from a file of a few cards."""
    letter = basic_colour(card.name)
    if letter is None:
        return None
    tags = ["basic", *(["snow"] if fold(card.name).startswith("snow") else []), "land", "permanent"]
    types = "".join(land_type for land_type, made in BASIC_TYPES.items() if made == letter)
    return Facts(card.name, tags, details={"types": types, "makes": letter})


def with_colours(deck: Deck, found: Sequence[Facts | None]) -> list[Facts | None]:
    """Gives each land the letters that it is good for in this deck."""
    cards = every_card(deck)
    known = [facts or _basic(card) for card, facts in zip(cards, found, strict=True)]
    drawn = [(card, facts) for card, facts in zip(deck.cards, known, strict=False) if facts]
    commanders = [
        facts for aside, facts in zip(deck.aside, known[len(deck.cards) :], strict=True) if aside.zone == COMMANDER
    ]
    sources = [(facts, _own_letters(card) or _made(card, facts)) for card, facts in drawn if "land" in facts.tags]
    shared = {
        "commander": set(_ANY_COLOUR),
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

    return list(map(coloured, cards, known))


def _own_letters(card: Card) -> set[str]:
    return {tag.upper() for tag in card.tags}.intersection(LETTERS)


def _made(card: Card, facts: Facts) -> set[str]:
    return set(facts.details.get("makes", "")) - {tag.upper() for tag in card.refused_tags}


def _identity(cards: Iterable[Facts]) -> set[str]:
    letters = "".join(facts.details.get("identity", facts.details.get("makes", "")) for facts in cards)
    return set(letters).intersection(_ANY_COLOUR)


def _is_found(land: Facts, sought: str) -> bool:
    """`sought` is such as “a basic land” or “a Plains or Island”."""
    words = set(re.findall(r"\w+", sought))
    if "basic" in words and "basic" not in land.tags:
        return False
    return "land" in words or not words.isdisjoint(land.details.get("types", "").split())
