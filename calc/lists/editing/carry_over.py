"""What a new list keeps from the deck that it is saved over."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from calc.lists import needs_commander
from calc.lists.deckodds_format import FORMAT
from calc.lists.editing.commanders import commanders_of, with_commanders
from calc.lists.game_signs import MAGIC_GAMES
from calc.lists.goals import joined_goals
from calc.lists.merging import merge_copies
from calc.model.deck import Aside, Card, Deck, fold
from calc.model.games import get_game


def keeps_game(new: Deck, old: Deck) -> bool:
    """Whether the new list leaves the old game standing. Which of Magic's formats a list is in is only a guess."""
    if old.game is None or new.format == FORMAT:
        return False
    if new.game not in MAGIC_GAMES or old.game not in MAGIC_GAMES:
        return new.game is None
    return not commanders_of(new) and (new.size == old.size or get_game(old.game).is_usual_size(new.size))


def carry_over(new: Deck, old: Deck, new_names: Sequence[str], old_names: Sequence[str]) -> tuple[Deck, Counter[str]]:
    """The new deck with the old goals and the marks of the cards that stay, and how many copies gained each tag.

    The names are those that card data shows for each entry, so that a passcode and its card's name are one card.
    """
    staying = {(_key(name), card.code) for name, card in zip(new_names, new.cards, strict=True)}
    drawn: dict[str, list[Card]] = {}
    for name, card in zip(old_names, old.cards, strict=True):
        drawn.setdefault(_key(name), []).append(card)
    aside: dict[str, list[Card]] = {}
    for entry in old.aside:
        aside.setdefault(_key(entry.card.name), []).append(entry.card)

    def marked(name: str, card: Card, namesakes: list[Card]) -> Card:
        same = [was for was in namesakes if was.code == card.code]
        # Another printing stands in only for those that have left.
        earlier = same or [was for was in namesakes if (_key(name), was.code) not in staying]
        return _with_marks(card, earlier, all_agree=not same) if earlier else card

    cards = [
        marked(name, card, drawn.get(_key(name)) or aside.get(_key(card.name), []))
        for name, card in zip(new_names, new.cards, strict=True)
    ]
    set_aside = tuple(
        Aside(entry.zone, marked(entry.card.name, entry.card, aside.get(key) or drawn.get(key, [])))
        for entry in new.aside
        for key in [_key(entry.card.name)]
    )
    gained = Counter[str]()
    for listed, card in zip(new.cards, cards, strict=True):
        gained.update(dict.fromkeys(card.tags[len(listed.tags) :], card.count))
    new = replace(new, cards=merge_copies(cards), aside=set_aside, goals=joined_goals(new.goals, old.goals))
    return _with_old_commanders(new, old), gained


def _with_old_commanders(new: Deck, old: Deck) -> Deck:
    """Some sites never mark the commander, and a player should have to name it only once."""
    names = {_key(card.name) for card in commanders_of(old)}
    if not names or new.format == FORMAT or not needs_commander(new):
        return new
    chosen = [card for card in new.cards if _key(card.name) in names]
    return with_commanders(new, chosen) if len(chosen) == len(names) else new


def _key(name: str) -> str:
    """Lists write a two-faced card with or without its back."""
    return fold(name).partition(" // ")[0]


def _with_marks(card: Card, earlier: Sequence[Card], *, all_agree: bool) -> Card:
    """The new list's own marks win."""
    for was in earlier[:1] if all_agree else earlier:
        others = earlier if all_agree else ()
        said = set(map(fold, card.tags + card.refused_tags))
        tags = [tag for tag in was.tags if fold(tag) not in said and all(tag in other.tags for other in others)]
        attributes = {
            name: value
            for name, value in was.attributes.items()
            if all(other.attributes.get(name) == value for other in others)
        }
        card = replace(
            card,
            tags=(*card.tags, *tags),
            refused_tags=(*card.refused_tags, *(tag for tag in was.refused_tags if fold(tag) not in said)),
            attributes=attributes | dict(card.attributes),
            aliases=tuple(dict.fromkeys(card.aliases + was.aliases)),
        )
    return card
