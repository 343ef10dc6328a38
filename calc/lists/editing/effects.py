"""Writing a player's own effect on cards. A commander is cast, so it may have one too."""

from dataclasses import replace

from calc.lists.editing.commanders import commanders_of
from calc.lists.editing.naming import positions
from calc.lists.merging import merge_copies
from calc.model.deck import COMMANDER, Aside, Card, Deck
from calc.model.effects import EFFECT


def playable(deck: Deck) -> list[Card]:
    return [*deck.cards, *commanders_of(deck)]


def places_named(seen: Deck, cards: str, letters: bool) -> list[int]:
    """Places among the `playable` cards. A tag names all of its cards."""
    others = tuple(aside for aside in seen.aside if aside.zone != COMMANDER)
    return positions(replace(seen, cards=tuple(playable(seen)), aside=others), cards, letters=letters, tags=True)


def with_effect(stored: Deck, places: list[int], steps: str | None) -> Deck:
    """With no steps, the player's own effect comes off, so that card data speaks again."""
    cards = playable(stored)
    for place in places:
        attributes = {name: value for name, value in cards[place].attributes.items() if name != EFFECT}
        cards[place] = replace(cards[place], attributes=attributes | ({EFFECT: steps} if steps else {}))
    commanders = iter(cards[len(stored.cards) :])
    aside = (Aside(COMMANDER, next(commanders)) if each.zone == COMMANDER else each for each in stored.aside)
    return replace(stored, cards=merge_copies(cards[: len(stored.cards)]), aside=tuple(aside))
