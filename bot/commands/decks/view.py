"""A saved deck as players see it, with the way back to what is stored."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import cast

from bot.commands.context import Context
from bot.commands.deck_lookup import DeckSource, saved_source
from bot.large import off_loop
from bot.store import SavedDeck
from calc.model.deck import Card, Deck, fold
from calc.model.lands import with_basic_lands


@dataclass(frozen=True)
class DeckView:
    saved: SavedDeck
    source: DeckSource

    @property
    def stored(self) -> Deck:
        return self.saved.deck

    @property
    def shown(self) -> Deck:
        """With card data laid over it, so never to be stored."""
        return cast(Deck, self.source.deck)

    @cached_property
    def asked(self) -> Deck:
        """What a question sees: basic lands are known without card data."""
        return with_basic_lands(self.shown) if self.source.game.mana else self.shown

    @cached_property
    def aligned(self) -> Deck:
        """`asked`, entry for entry like `stored`. Card data names passcodes and merges artworks, and keeps aliases."""
        by_alias = {alias: card for card in self.asked.cards for alias in card.aliases}
        by_printing = {(fold(card.name), card.code): card for card in self.asked.cards}

        def twin(card: Card) -> Card:
            name = fold(card.name)
            seen = by_printing.get((name, card.code)) or by_alias.get(card.name) or by_printing.get((name, ""), card)
            return replace(seen, count=card.count, code=card.code)

        return replace(self.asked, cards=tuple(map(twin, self.stored.cards)))


async def view_of(context: Context, saved: SavedDeck, deck: Deck | None = None) -> DeckView:
    """With `deck`, how the saved deck would look with those cards."""
    if deck is not None:
        saved = replace(saved, deck=deck)
    view = DeckView(saved, await saved_source(context, saved))
    await off_loop(view.stored, lambda: view.aligned)
    return view
