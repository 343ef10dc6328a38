"""Telling the game from what a list shows. Size alone never picks one."""

import re
from collections.abc import Sequence

from calc.lists.headings import Heading
from calc.lists.printings import LOOKS_LIKE_POKEMON, ONE_PIECE_CODE
from calc.model.deck import COMMANDER, Card, Deck

MAGIC_GAMES = ("magic", "limited", "commander")

_BASIC_LAND = re.compile(r"(?:snow-covered )?(?:plains|wastes|(?:island|swamp|mountain|forest)s?)", re.IGNORECASE)
_SWU_CODE = re.compile(r"[A-Z]{3}_\d{1,3}")
_RIFTBOUND_CODE = re.compile(r"\b(?:OGN|OGS|SFD|UNL|VEN)-\d{3}")
_MAGIC_TYPES = frozenset({"land", "creature", "instant", "sorcery", "artifact", "enchantment", "planeswalker"})


def is_basic_land(name: str) -> bool:
    return bool(_BASIC_LAND.fullmatch(name))


def game_of_text(headings: Sequence[Heading], lines: Sequence[str], *, piped: bool) -> str | None:
    """The game, from the headings and the card lines as they are written."""
    names = {name for heading in headings if heading.kind in ("zone", "type") for name in heading.name.split(" and ")}
    lines = [line[:400] for line in lines]

    def mostly(pattern: re.Pattern[str]) -> bool:
        return 2 * sum(bool(pattern.search(line)) for line in lines) > len(lines)

    if mostly(ONE_PIECE_CODE):
        return "onepiece"
    if "pokemon" in names or {"trainer", "energy"} <= names:
        return "pokemon"
    if len(names & _MAGIC_TYPES) > 1 or COMMANDER in names:
        return "magic"
    if "extra deck" in names or {"monster", "spell"} <= names or {"monster", "trap"} <= names:
        return "yugioh"
    if len(names & {"legend", "champion", "battlefields", "runes"}) > 1 or mostly(_RIFTBOUND_CODE):
        return "riftbound"
    is_swu = {"leader", "base"} <= names or (piped and "leader" in names) or names & {"ground unit", "space unit"}
    if is_swu or mostly(_SWU_CODE):
        return "swu"
    if any(_BASIC_LAND.fullmatch(LOOKS_LIKE_POKEMON.sub("", line)) for line in lines):
        return None if "side deck" in names else "magic"
    if "side deck" in names:
        return "yugioh"
    if {"leader", "character"} <= names:
        return "onepiece"
    return "pokemon" if mostly(LOOKS_LIKE_POKEMON) else None


def game_of_deck(deck: Deck) -> str | None:
    """The game once the cards are known. A list known to be Magic gets its format here."""
    if deck.game not in (None, "magic"):
        return deck.game
    zones = {aside.zone for aside in deck.aside}
    cards = deck.by_name()
    if COMMANDER in zones:
        return "commander"
    if not any(is_basic_land(card.name) for card in cards):
        # Lorcana's players use Magic's tools and their marks too.
        if _is_lorcana(cards):
            return "lorcana"
        if deck.game is None:
            return "yugioh" if "extra deck" in zones else None
    if 80 < deck.size <= 120 and is_singleton(cards):
        return "commander"
    return "limited" if 40 <= deck.size <= 45 else "magic"


def is_singleton(cards: Sequence[Card]) -> bool:
    """Leaves room for the few cards that any number may be played of, and for basic lands in other languages."""
    counts = [card.count for card in cards if not is_basic_land(card.name)]
    return bool(counts) and counts.count(1) >= 0.85 * len(counts)


def _is_lorcana(cards: Sequence[Card]) -> bool:
    """Lorcana's characters are `Name - Version`. Some Yu-Gi-Oh decks look alike, but stop at three copies."""
    versions = sum(" - " in card.name for card in cards)
    return versions >= max(3, 0.35 * len(cards)) and max(card.count for card in cards) >= 4
