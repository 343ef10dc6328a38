"""Finding the cards and tags of a deck that a player names."""

from dataclasses import replace

from calc.errors import QuestionError
from calc.language.cardlist import read_items
from calc.language.lexicon import Entry, Lexicon, key_of
from calc.language.names import unknown_name
from calc.language.syntax import Name
from calc.lists.printings import with_printing
from calc.model.card_sets import members
from calc.model.deck import Deck


def lexicon_of(deck: Deck, *, tags: bool) -> Lexicon:
    """A card also answers to its name with its printing."""
    cards = (
        replace(card, tags=card.tags if tags else (), attributes={}, aliases=(*card.aliases, with_printing(card)))
        for card in deck.cards
    )
    return Lexicon.of_deck(replace(deck, cards=tuple(cards)))


def known_tag(deck: Deck, typed: str) -> str | None:
    """The deck's own spelling of a tag, whatever its case or number."""
    lexicon = Lexicon()
    for tag in dict.fromkeys(tag for card in deck.cards for tag in card.tags):
        lexicon.add(tag)
    found = lexicon.longest(typed, 0)
    entry = found.entry if found and found.end == len(typed) else lexicon.entries.get(key_of(typed))
    return entry.spelling if entry else None


def positions(deck: Deck, text: str, *, letters: bool, tags: bool) -> list[int]:
    """Where in `deck.cards` the named cards are. With `tags`, a tag names all its cards."""
    lexicon = lexicon_of(deck, tags=tags)
    named: dict[int, None] = {}
    for number, name in read_items(text, lexicon, letters):
        places, label = resolve(lexicon, name, text)
        if number not in (1, sum(deck.cards[place].count for place in places)):
            message = f"This applies to every copy of {label}, so leave out the number."
            raise QuestionError(message, text=text, span=name.span)
        named |= dict.fromkeys(places)
    return list(named)


def resolve(lexicon: Lexicon, name: Name, text: str) -> tuple[tuple[int, ...], str]:
    """The positions of the cards that a name stands for, and its own spelling."""
    entry = lexicon.entries.get(name.key)
    if entry is None:
        raise unknown_name(name, text, lexicon)
    if places := tuple(members({"card": entry.card, "tag": entry.tag}.get(name.only or "", entry.card | entry.tag))):
        return places, entry.label
    if entry.attribute and not entry.aside:
        raise QuestionError(f"{entry.label} is an attribute. Name the cards themselves.", text=text, span=name.span)
    raise not_drawn(entry, name, text)


def not_drawn(entry: Entry, name: Name, text: str) -> QuestionError:
    zone = f" ({entry.aside.zone})" if entry.aside else ""
    return QuestionError(f"{entry.label} is set aside{zone}, not in the draw deck.", text=text, span=name.span)
