"""Setting a deck's commander aside."""

from collections.abc import Sequence
from dataclasses import replace

from calc.errors import DeckError
from calc.lists.editing.naming import positions
from calc.lists.game_signs import MAGIC_GAMES
from calc.lists.merging import merge_copies
from calc.model.deck import COMMANDER, Aside, Card, Deck

_MOST_COMMANDERS = 2


def commanders_of(deck: Deck) -> list[Card]:
    return [aside.card for aside in deck.aside if aside.zone == COMMANDER]


def name_commanders(deck: Deck, names: str) -> Deck:
    """Any earlier commander goes back into the deck."""
    if deck.game not in (None, *MAGIC_GAMES):
        raise DeckError("Only a Magic deck has a commander.")
    others = tuple(aside for aside in deck.aside if aside.zone != COMMANDER)
    whole = replace(deck, cards=merge_copies([*deck.cards, *commanders_of(deck)]), aside=others)
    chosen = [whole.cards[place] for place in positions(whole, names, letters=False, tags=False)]
    if len(chosen) > _MOST_COMMANDERS:
        raise DeckError(f"A deck has one commander, or two partners. That names {len(chosen):,} cards.")
    return with_commanders(whole, chosen)


def with_commanders(deck: Deck, chosen: Sequence[Card]) -> Deck:
    """One copy of each chosen card leaves the draw deck."""
    cards = merge_copies(replace(card, count=card.count - 1) if card in chosen else card for card in deck.cards)
    commanders = (Aside(COMMANDER, replace(card, count=1)) for card in chosen)
    return replace(deck, cards=cards, aside=(*commanders, *deck.aside), game="commander")
