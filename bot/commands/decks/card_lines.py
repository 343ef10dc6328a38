"""A deck's cards, one a line with what each does, and the pick-list that corrects one."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.commands.decks.effect import EFFECT
from bot.commands.decks.view import DeckView
from bot.reply import Call, Choice, Menu
from calc.lists.printings import with_printing
from calc.model.deck import COMMANDER, Card, fold
from calc.wording.card_effects import effect_words


class Line(NamedTuple):
    text: str
    # The card whose effect the line tells of.
    card: Card | None = None


def all_lines(view: DeckView) -> list[Line]:
    """With the player's own tags only: card data gives every card half a dozen."""
    own: dict[str, dict[str, None]] = {}
    for stored, seen in zip(view.stored.cards, view.aligned.cards, strict=True):
        own.setdefault(seen.name, {}).update(dict.fromkeys(stored.tags))
    words = effect_words(view.shown)
    lines = [
        _line(card, does, [tag for tag in own.get(card.name, ()) if tag in card.tags])
        for card, does in zip(view.shown.cards, words, strict=False)
    ]
    aside: dict[str, list[Line]] = {}
    for each, does in zip(view.shown.aside, words[len(lines) :], strict=True):
        aside.setdefault(each.zone, []).append(_line(each.card, does if each.zone == COMMANDER else ""))
    for zone, held in aside.items():
        lines += [Line(""), Line(f"{zone.capitalize()} (never drawn):"), *held]
    return lines


def tagged_lines(view: DeckView, tag: str) -> tuple[int, list[Line]]:
    """How many cards have the tag, and their lines."""
    told = zip(view.asked.cards, effect_words(view.asked), strict=False)
    tagged = [(card, does) for card, does in told if fold(tag) in map(fold, card.tags)]
    return sum(card.count for card, _ in tagged), [_line(card, does) for card, does in tagged]


def correction_menus(view: DeckView, lines: Sequence[Line]) -> list[Menu]:
    choices = list(dict.fromkeys(_choice(line.card) for line in lines if line.card))
    call = Call(EFFECT.name, {"name": view.saved.name})
    return [Menu("Correct an effect", call, "cards", choices, result="private", follows=True)] if choices else []


def _line(card: Card, does: str, tags: Sequence[str] = ()) -> Line:
    text = " #".join([f"{card.count} {with_printing(card)}", *tags])
    return Line(f"{text} · {does}", card) if does else Line(text)


def _choice(card: Card) -> Choice:
    """Printings are corrected together, but a code that serves as a name tells different cards apart."""
    return Choice(with_printing(card), card.code) if card.code in card.aliases else Choice(card.name, card.name)
