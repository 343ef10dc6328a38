"""How many copies of a card a deck may hold. Ban lists are not known."""

from collections import Counter
from collections.abc import Iterable

from calc.model.deck import PADDING, Card, fold
from calc.model.energy import energy_spellings
from calc.model.games import Game
from calc.model.lands import basic_colour


class CopyLimit:
    def __init__(self, cards: Iterable[Card], game: Game) -> None:
        self._game, self._held = game, Counter[str]()
        for card in cards:
            self._held[fold(card.name)] += card.count

    def allows(self, card: Card, more: int = 1) -> bool:
        """The limit does not apply to a card that is past it already, such as `24 lands` in a rough list."""
        held = self._held[fold(card.name)]
        most = self._game.copies if set(self._game.single).isdisjoint(map(fold, card.tags)) else 1
        is_basic = basic_colour(card.name) or energy_spellings(card.name) or card.name == PADDING
        return bool(most is None or is_basic or not held <= most < held + more)
