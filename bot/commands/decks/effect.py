"""/deck effect."""

from dataclasses import replace

from bot.commands import suggest
from bot.commands.context import Context
from bot.commands.deck_lookup import find_saved
from bot.commands.decks.options import NAME
from bot.commands.decks.revise import Revision, report, revise_saved, with_example
from bot.commands.decks.view import DeckView, view_of
from bot.commands.spec import Command, Option, Options
from bot.errors import UserError
from bot.reply import Block, Button, Call, Code, Field, Form, Reply, Text
from calc import limits
from calc.lists.editing.effects import places_named, playable, with_effect
from calc.model.deck import Card, Deck
from calc.model.effects import EFFECT as STEPS
from calc.model.effects import NO_EFFECT
from calc.queries.steps import ReadSteps
from calc.wording.card_effects import effect_words
from calc.wording.sentences import listed

_EXAMPLE = "scry 1, draw 1"
_MOST_TOLD = 8


async def effect(context: Context, options: Options) -> Reply:
    steps, removing = " ".join(options.get("does", "").split()), options.get("remove")
    if steps and removing:
        raise UserError("Give does or remove, not both.")
    if not (steps or removing):
        return await _current(context, options)
    places: list[int] = []

    async def plan(view: DeckView) -> Revision:
        places[:] = await _places(context, view, options)
        if steps:
            await context.compute(ReadSteps(steps, view.asked, view.source.game).answer)
        deck = await context.offload(with_effect, view.stored, places, steps)
        names = _names(_cards_at(view.aligned, places))
        return Revision(deck, f"Effect of {names}: {steps}" if steps else f"Took the effect off {names}.")

    outcome = await revise_saved(context, options["name"], plan)
    return await report(context, "Changed", outcome, await _told(context, outcome.after, places))


async def _current(context: Context, options: Options) -> Reply:
    """What the cards do now, with their steps to copy and correct."""
    view = await view_of(context, await find_saved(context, options["name"]))
    places = await _places(context, view, options)
    cards, stored = _cards_at(view.aligned, places), _cards_at(view.stored, places)
    steps = list(dict.fromkeys(str(card.attributes.get(STEPS, NO_EFFECT)) for card in cards))
    call = Call(EFFECT.name, {"name": view.saved.name, "cards": options["cards"]})
    shared = steps[0] if len(steps) == 1 and steps != [NO_EFFECT] else ""
    form = Form("What it does", call, [Field("does", f"Its steps, or {NO_EFFECT}", _EXAMPLE, text=shared)])
    buttons = [Button("Correct it", form, follows=True)]
    if steps != [NO_EFFECT]:
        buttons.append(Button("No effect", call.given({"does": NO_EFFECT}), follows=True))
    if any(STEPS in card.attributes for card in stored):
        buttons.append(Button("Remove my steps", call.given({"remove": True}), follows=True))
    blocks = [*await _told(context, view, places), *([Code(shared)] if shared else [])]
    data = {"effects": {card.name: card.attributes.get(STEPS) for card in cards}}
    return Reply(f"Effects in {view.saved.name}", blocks, data, buttons=buttons)


async def _places(context: Context, view: DeckView, options: Options) -> list[int]:
    with with_example(view, EFFECT.name, lambda card: {"cards": card, "does": options.get("does", _EXAMPLE)}):
        return await context.offload(places_named, view.aligned, options["cards"], view.source.game.letters)


async def _told(context: Context, view: DeckView, places: list[int]) -> list[Block]:
    cards = playable(view.aligned)
    words = await context.offload(effect_words, replace(view.aligned, cards=tuple(cards), aside=()))
    alike: dict[str, list[Card]] = {}
    for place in places:
        alike.setdefault(words[place] or "No effect.", []).append(cards[place])
    return [Text(f"{_names(named)}: {does}") for does, named in list(alike.items())[:_MOST_TOLD]]


def _cards_at(deck: Deck, places: list[int]) -> list[Card]:
    cards = playable(deck)
    return [cards[place] for place in places]


def _names(cards: list[Card]) -> str:
    return listed(list(dict.fromkeys(card.name for card in cards)))


EFFECT = Command(
    "deck effect",
    "Say what cards do when played: draw, search, make mana",
    (
        NAME,
        Option("cards", "The cards, or a tag, such as: Opt, Consider", required=True, suggest=suggest.named_deck_cards),
        Option(
            "does",
            f"Its steps, such as: {_EXAMPLE}. Or {NO_EFFECT}. Leave it out to see what it does now",
            maximum=limits.CARD_NAME_LENGTH,
        ),
        Option("remove", "Take your own steps off, and go back to the card data's", "flag"),
    ),
    effect,
    "/deck effect name:mine cards:Ponder does:reorder 3, may shuffle, draw 1",
)
