"""How two decks differ."""

from collections import Counter

from calc.lists.printings import with_printing
from calc.model.deck import Deck, fold


def difference(before: Deck, after: Deck) -> dict[str, int]:
    """The copies of each card that the draw deck gained, and then, as negative numbers, those that it lost."""
    shared = {
        name for deck in (before, after) for name, n in Counter(card.name for card in deck.cards).items() if n > 1
    }
    moved, spellings = Counter[str](), dict[str, str]()
    for sign, deck in ((1, after), (-1, before)):
        for card in deck.cards:
            name = with_printing(card) if card.name in shared else card.name
            moved[spellings.setdefault(fold(name), name)] += sign * card.count
    return {name: count for name, count in sorted(moved.items(), key=lambda move: move[1] < 0) if count}
