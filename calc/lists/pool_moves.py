"""From what a player typed to a move of a live pool."""

from collections import Counter
from itertools import islice
from typing import Literal, NamedTuple

from calc.errors import QuestionError, Span
from calc.language.cardlist import Item, read_items
from calc.language.lexicon import Lexicon
from calc.language.names import NameReader
from calc.lists.editing.naming import resolve
from calc.lists.printings import counted
from calc.model.deck import Card, Deck
from calc.model.games import Game

Direction = Literal["draw", "return"]
_SUGGESTED = 6


class Named(NamedTuple):
    """So many of a name, which covers these entries of the pool."""

    positions: tuple[int, ...]
    number: int
    label: str
    span: Span


def read_cards(text: str, deck: Deck, game: Game) -> list[Named]:
    lexicon = Lexicon.of_deck(deck)
    lexicon.game = game
    named: dict[tuple[int, ...], Named] = {}
    for number, name in _items(text, lexicon, game):
        entry = lexicon.entries.get(name.key)
        # `Mountain` is that card, though other lands have it as a tag.
        if entry and entry.card and not name.only:
            name.only = "card"
        positions, label = resolve(lexicon, name, text)
        earlier = named[positions].number if positions in named else 0
        named[positions] = Named(positions, earlier + number, label, name.span)
    if not any(item.number for item in named.values()):
        raise QuestionError("That would change nothing: every number is 0.")
    return list(named.values())


def choose(named: list[Named], direction: Direction, start: Deck, left: Deck, game: Game, text: str) -> dict[int, int]:
    """Each entry's change. A name for several cards is taken only if it leaves no choice; narrow ones go first."""
    cards, drawing, pile = start.cards, direction == "draw", game.pile
    free, taken = movable(direction, start, left), Counter[int]()
    for item in sorted(named, key=lambda item: len(item.positions)):
        fits = {at: free[at] - taken[at] for at in item.positions if free[at] > taken[at]}
        there = sum(fits.values())
        if item.number > there:
            amount = f"only {there:,}" if there else "none"
            reason = f"the {pile} has {amount} left" if drawing else f"{amount} had left the {pile}"
            message = f"Cannot {direction} {counted(item.label, item.number)}: {reason}. Nothing has changed."
            raise QuestionError(message, text=text, span=item.span)
        choices = [cards[at] for at in fits]
        if 0 < item.number < there and not all(_alike(card, choices[0]) for card in choices):
            message = f"Which {item.label}? It could be {_either(choices)}. Nothing has changed."
            raise QuestionError(message, text=text, span=item.span)
        taken.update(islice(Counter(fits).elements(), item.number))
    return {at: -count if drawing else count for at, count in taken.items()}


def movable(direction: Direction, start: Deck, left: Deck) -> list[int]:
    """How many of each entry can move that way."""
    entries = zip(start.cards, left.cards, strict=True)
    return [now.count if direction == "draw" else first.count - now.count for first, now in entries]


def _alike(card: Card, other: Card) -> bool:
    """Two printings of one card."""
    return (card.name, set(card.tags), card.attributes) == (other.name, set(other.tags), other.attributes)


def _items(text: str, lexicon: Lexicon, game: Game) -> list[Item]:
    """In a letter game, a lone word such as AND, OTHER or `a?` is its tiles, whatever else it means in a list."""
    found = lexicon.longest(text, 0)
    if not (found and len(found.entry.key) > 1 and (found.entry.card or found.entry.tag)):
        tiles = NameReader(text, lexicon, game.letters).spelled_letters(0, None, any_case=True)
        if tiles and tiles[-1].span[1] == len(text):
            return [Item(1, tile) for tile in tiles]
    return read_items(text, lexicon, game.letters)


def _either(cards: list[Card]) -> str:
    """Printings of one name go by their codes."""
    names = Counter(card.name for card in cards)
    shown = [card.code or card.name if names[card.name] > 1 else card.name for card in cards[:_SUGGESTED]]
    if len(cards) > _SUGGESTED:
        shown.append(f"{len(cards) - _SUGGESTED:,} more")
    return f"{', '.join(shown[:-1])} or {shown[-1]}"
