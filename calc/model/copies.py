"""How many copies of a card a deck may hold. Ban lists are not known."""

from collections.abc import Sequence

from calc.model.deck import PADDING, Card, fold
from calc.model.energy import energy_spellings
from calc.model.games import Game
from calc.model.lands import basic_colour


def has_room(card: Card, cards: Sequence[Card], game: Game, more: int = 1) -> bool:
    """The limit does not apply to a card that is past it already, such as `24 lands` in a rough list."""
    held = sum(other.count for other in cards if fold(other.name) == fold(card.name))
    most = game.copies if set(game.single).isdisjoint(map(fold, card.tags)) else 1
    is_basic = basic_colour(card.name) or energy_spellings(card.name) or card.name == PADDING
    return bool(most is None or is_basic or not held <= most < held + more)
