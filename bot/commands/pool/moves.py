"""From what a player typed to a move of the pool."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, Literal, NamedTuple

from bot.commands.pieces import counted
from bot.commands.pool.view import game_of
from calc.binding.piles import KnownPile
from calc.binding.tree import members
from calc.budget import Budget
from calc.deck import Card, Deck
from calc.errors import QuestionError, Span
from calc.games import Game
from calc.language.cardlist import Item, read_items
from calc.language.lexicon import Lexicon
from calc.language.names import NameReader

if TYPE_CHECKING:
    from bot.store import Move, Pool

Direction = Literal["draw", "return"]
_SUGGESTED = 4


class Named(NamedTuple):
    """So many of a name, which covers these entries of the pool."""

    positions: tuple[int, ...]
    number: int
    label: str
    span: Span


def read_cards(text: str, deck: Deck, game: Game, budget: Budget) -> list[Named]:
    pile = KnownPile.of(deck, game)
    named: dict[int, Named] = {}
    for number, name in _items(text, pile.lexicon, game):
        entry = pile.lexicon.entries.get(name.key)
        # `Mountain` is that card, though other lands have it as a tag.
        if entry and entry.card and not name.only:
            name.only = "card"
        cards, label = pile.resolve(name, text)
        earlier = named[cards].number if cards in named else 0
        named[cards] = Named(tuple(members(cards)), earlier + number, label, name.span)
    return [item for item in named.values() if item.number]


def choose(named: list[Named], direction: Direction, pool: Pool, text: str) -> Move:
    """A name for several cards is taken only when it leaves no choice. Narrow names go first."""
    cards, drawing, pile = pool.start.cards, direction == "draw", game_of(pool).pile
    free = [now.count if drawing else card.count - now.count for card, now in zip(cards, pool.left.cards, strict=True)]
    taken = Counter[int]()
    for item in sorted(named, key=lambda item: len(item.positions)):
        fits = {at: free[at] - taken[at] for at in item.positions if free[at] > taken[at]}
        there = sum(fits.values())
        if item.number > there:
            amount = f"only {there:,}" if there else "none"
            reason = f"the {pile} has {amount} left" if drawing else f"{amount} had left the {pile}"
            message = f"Cannot {direction} {counted(item.label, item.number)}: {reason}. Nothing has changed."
            raise QuestionError(message, text=text, span=item.span)
        if len(fits) > 1 and item.number < there:
            message = f"Which {item.label}? It could be {_choices([cards[at] for at in fits])}. Nothing has changed."
            raise QuestionError(message, text=text, span=item.span)
        taken.update({at: min(count, item.number) for at, count in fits.items()})
    return {at: -count if drawing else count for at, count in taken.items()}


def _items(text: str, lexicon: Lexicon, game: Game) -> list[Item]:
    """In a letter game, a lone word such as AND, OTHER or POINTS is its tiles, whatever else it means in a list."""
    found = lexicon.longest(text, 0)
    if not (found and (found.entry.card or found.entry.tag)):
        tiles = NameReader(text, lexicon, game.letters).spelled_letters(0, None, any_case=True)
        if tiles and tiles[-1].span[1] == len(text):
            return [Item(1, tile) for tile in tiles]
    return read_items(text, lexicon, game.letters)


def _choices(cards: list[Card]) -> str:
    """Printings of one name go by their codes."""
    names = Counter(card.name for card in cards)
    shown = [card.code or card.name if names[card.name] > 1 else card.name for card in cards[:_SUGGESTED]]
    if len(cards) > _SUGGESTED:
        shown.append(f"{len(cards) - _SUGGESTED:,} more")
    return f"{', '.join(shown[:-1])} or {shown[-1]}"
