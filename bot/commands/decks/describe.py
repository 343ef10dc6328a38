"""A deck in words and as JSON."""

from collections import Counter
from collections.abc import Iterable
from textwrap import shorten
from typing import Any

from bot.commands.decks.view import DeckView
from bot.reply import Block, Text
from calc.lists import needs_commander, size_warning
from calc.model.costs import COLOURS
from calc.model.deck import Card, Deck, fold
from calc.model.effects import APPROXIMATION, EFFECT, UNMODELLED, inner_attributes
from calc.wording.numbers import plural
from calc.wording.sentences import listed

_MOST_TAGS = 30
_FEW_ASIDE = 2
_GOAL_SHOWN = 150


def headline(view: DeckView) -> str:
    return f"{view.saved.name}: {plural(view.shown.size, view.source.game.piece)}"


def game_line(view: DeckView) -> Text:
    assumed = " (assumed: the list names no game)" if view.stored.game is None else ""
    return Text(f"{view.source.game.name}{assumed} · version {view.saved.version}")


def size_warnings(deck: Deck) -> list[str]:
    advice = " Name it with /deck edit." if needs_commander(deck) else ""
    return [warning + advice] if (warning := size_warning(deck)) else []


def deck_data(view: DeckView) -> dict[str, Any]:
    return {
        "name": view.saved.name,
        "version": view.saved.version,
        "size": view.shown.size,
        "game": view.source.game.id,
        "game_assumed": view.stored.game is None,
        "cards": [card_json(card) for card in view.shown.by_name()],
        "aside": [{"zone": aside.zone, **card_json(aside.card)} for aside in view.shown.aside],
        "goals": [{"name": goal.name, "query": goal.question} for goal in view.stored.goals],
        "unknown": list(view.source.unknown),
        "missing": view.source.missing,
    }


def zones(deck: Deck) -> dict[str, list[Card]]:
    cards: dict[str, list[Card]] = {}
    for aside in deck.aside:
        cards.setdefault(aside.zone, []).append(aside.card)
    return cards


def aside_blocks(view: DeckView) -> list[Block]:
    parts = []
    for zone, cards in zones(view.shown).items():
        size = sum(card.count for card in cards)
        held = " and ".join(card.name for card in cards) if size == len(cards) <= _FEW_ASIDE else plural(size, "card")
        parts.append(f"{zone} ({held})")
    return [Text(f"Set aside, never drawn: {listed(parts)}.")] if parts else []


def tag_blocks(view: DeckView) -> list[Block]:
    """What can be asked about besides names, the player's own tags first."""
    counts, spellings = Counter[str](), dict[str, str]()
    for card in view.asked.cards:
        for tag in card.tags:
            counts[spellings.setdefault(fold(tag), tag)] += card.count
    own = {fold(tag) for card in view.stored.cards for tag in card.tags}
    ranked = sorted(counts, key=lambda tag: (fold(tag) not in own, -counts[tag]))
    inner = inner_attributes(view.asked)
    attributes = list(dict.fromkeys(name for card in view.asked.cards for name in card.attributes if name not in inner))
    lines = [f"Tags: {listed([f'{tag} ({counts[tag]})' for tag in ranked], _MOST_TAGS)}."] if ranked else []
    if view.source.missing and view.asked != view.shown:
        lines.append("For now, the only lands that count are basic lands and those that you tag.")
    lines += [f"Attributes: {listed(attributes)}."] if attributes else []
    return [Text("\n".join(lines) or "No tags yet. /deck tag groups cards under a name that you can ask about.")]


def goal_blocks(view: DeckView) -> list[Block]:
    lines = [
        f"{'Goal' if place else 'Main goal'} {goal.name}: {shorten(goal.question, _GOAL_SHOWN, placeholder='…')}"
        for place, goal in enumerate(view.stored.goals)
    ]
    return [Text("\n".join(lines))] if lines else []


def land_colours(cards: Iterable[Card]) -> list[str]:
    return [
        f"{card.name} ({''.join(colour for colour in COLOURS if colour in map(str.upper, card.tags)) or 'none'})"
        for card in cards
    ]


def card_data_blocks(view: DeckView, told: DeckView | None = None) -> list[Block]:
    """Leaves out what held for `told` as well."""
    blocks: list[Block] = []
    old = {*told.source.unknown, told.source.missing, told.source.outdated} if told else set()
    if unknown := [name for name in view.source.unknown if name not in old]:
        blocks.append(Text(f"Not in the card data, so only your own tags count: {listed(unknown, len(unknown))}."))
    notes = (view.source.missing, view.source.outdated, view.source.credit)
    return blocks + [Text(note, "small") for note in notes if note and note not in old]


def card_json(card: Card) -> dict[str, Any]:
    effect = {key: card.attributes[key] for key in (EFFECT, APPROXIMATION, UNMODELLED) if key in card.attributes}
    return {"name": card.name, "count": card.count, "tags": list(card.tags), **effect}
