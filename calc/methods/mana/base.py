"""A known deck sorted into its lands and its spells."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass

from calc.binding.index import DeckIndex
from calc.errors import QuestionError
from calc.model.card_sets import size_of
from calc.model.costs import COLOURS, GENERIC, Cost, face_costs, lands_needed, read_cost
from calc.model.deck import COMMANDER, PADDING, Card, Deck, fold
from calc.model.games import Game
from calc.model.lands import land_masks, sources_of

_FILLER = fold(PADDING)
# As a name or a tag, each shows that a card was not simply overlooked.
_TELLING_WORDS = {"land", "nonland", "creature", "instant", "sorcery", "spell", "spells", _FILLER}


@dataclass(frozen=True)
class Spell:
    name: str
    cost: Cost
    # Its entries in the deck: none for a commander, which is always at hand.
    mask: int

    @property
    def lands(self) -> int:
        return min(map(lands_needed, self.cost.payments))

    @property
    def turn(self) -> int:
        return max(self.lands, 1)


class ManaBase:
    """Lands are those that `pay` may use, so a spell with a land back is one."""

    def __init__(self, deck: Deck, game: Game) -> None:
        self.game = game
        self.index = DeckIndex.of(deck, game)
        self.masks = land_masks(self.index.cards)
        self._commanders = [aside.card for aside in deck.aside if aside.zone == COMMANDER]

    def sources(self, symbol: str = GENERIC) -> int:
        return size_of(sources_of(symbol, self.masks), self.index.counts)

    def has_land(self, cards: int) -> bool:
        return bool(cards & self.masks[GENERIC])

    def lands_without_colour(self) -> list[str]:
        return self.index.names_in(self.masks[GENERIC] & ~sources_of("".join(COLOURS), self.masks))

    def lands_tagged(self, tag: str) -> list[str]:
        tagged = sum(1 << index for index, card in enumerate(self.index.cards) if tag in map(fold, card.tags))
        return self.index.names_in(self.masks[GENERIC] & tagged)

    def unmarked(self) -> list[str]:
        """Cards of the draw deck that nothing shows to be a land or a spell."""
        return [
            card.name
            for index, card in enumerate(self.index.cards)
            if not (self.has_land(1 << index) or "mana_cost" in card.attributes)
            and _TELLING_WORDS.isdisjoint(map(fold, (card.name, *card.tags)))
        ]

    def spells(self) -> tuple[list[Spell], list[str]]:
        """The spells, with each half of a split card on its own; and the names of those with no readable cost."""
        copies: dict[str, int] = defaultdict(int)
        first: dict[str, Card] = {}
        for index, card in enumerate(self.index.cards):
            if card.count and (fold(card.name) != _FILLER or "mana_cost" in card.attributes):
                copies[fold(card.name)] |= 1 << index
                first.setdefault(fold(card.name), card)
        named = [(card, 0) for card in self._commanders] + [(card, copies[key]) for key, card in first.items()]
        spells, uncosted = [], []
        for card, cards in named:
            if halves := _halves(card, cards):
                spells += halves
            elif "mana_cost" in card.attributes or not self._is_land(card, cards):
                uncosted.append(card.name)
        return spells, uncosted

    def _is_land(self, card: Card, cards: int) -> bool:
        tags = set(map(fold, card.tags))
        return (self.has_land(cards) or "land" in tags) and "mdfc" not in tags


def _halves(card: Card, cards: int) -> list[Spell]:
    with suppress(KeyError, QuestionError):
        costs = [read_cost(half) for half in str(card.attributes["mana_cost"]).split("//")]
        if len(costs) == 1:
            return [Spell(card.name, costs[0], cards)]
        faces = list(face_costs(card))
        names = faces if len(faces) == len(costs) else [f"{card.name} ({cost.text})" for cost in costs]
        return [Spell(name, cost, cards) for name, cost in zip(names, costs, strict=True)]
    return []
