"""Which cards are lands, and the colours that they make."""

from collections.abc import Sequence
from dataclasses import replace

from calc.model.costs import COLOURS, GENERIC, SNOW
from calc.model.deck import Card, Deck, fold

BASIC_TYPES = {"plains": "W", "island": "U", "swamp": "B", "mountain": "R", "forest": "G", "wastes": "C"}
_LAND_WORDS = {"land", "lands", "mdfc"}


def basic_colour(name: str) -> str | None:
    name = fold(name).replace("-", " ").removeprefix("snow covered ")
    return BASIC_TYPES.get(name) or BASIC_TYPES.get(name.removesuffix("s"))


def with_basic_lands(deck: Deck) -> Deck:
    """Tags the basic lands, which are known by name alone."""
    if not any(basic_colour(card.name) for card in deck.cards):
        return deck
    names = {fold(card.name) for card in deck.cards}
    words = names | {fold(tag) for card in deck.cards for tag in card.tags}
    land_words = [word for word in ("land", "lands") if word in words] or ["land"]

    def tagged(card: Card) -> Card:
        colour = basic_colour(card.name)
        if not colour:
            return card
        taken = set(map(fold, card.tags + card.refused_tags))
        new = [*land_words, *([] if fold(colour) in names else [colour])]
        return replace(card, tags=card.tags + tuple(tag for tag in new if fold(tag) not in taken))

    return replace(deck, cards=tuple(map(tagged, deck.cards)))


def marks_lands(deck: Deck) -> bool:
    """Whether anything but a basic land is known to be a land."""
    words = (word for card in deck.cards if not basic_colour(card.name) for word in (card.name, *card.tags))
    return not _LAND_WORDS.isdisjoint(map(fold, words))


def land_entries(cards: Sequence[Card]) -> int:
    """Every land, whether or not it makes mana."""
    tagged = (index for index, card in enumerate(cards) if not _LAND_WORDS.isdisjoint(map(fold, card.tags)))
    return land_masks(cards)[GENERIC] | sum(1 << index for index in tagged)


def land_masks(cards: Sequence[Card]) -> dict[str, int]:
    """For each mana symbol, the lands that make it; under GENERIC, every land."""
    masks = dict.fromkeys([GENERIC, SNOW, *COLOURS], 0)
    for index, card in enumerate(cards):
        words = {fold(card.name), *map(fold, card.tags)}
        basic = basic_colour(card.name)
        if _LAND_WORDS.isdisjoint(words) and (not basic or "land" in map(fold, card.refused_tags)):
            continue
        if "manaless" in words:
            continue
        made = {GENERIC, basic or GENERIC, *(colour for colour in COLOURS if colour.lower() in words)}
        if "snow" in words or fold(card.name).startswith("snow"):
            made.add(SNOW)
        for symbol in made:
            masks[symbol] |= 1 << index
    return masks


def sources_of(symbol: str, masks: dict[str, int]) -> int:
    """The lands that pay a generic, coloured or hybrid symbol."""
    sources = 0
    for letter in symbol or [GENERIC]:
        sources |= masks[letter]
    return sources
