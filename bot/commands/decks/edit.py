"""/deck edit."""

from dataclasses import replace
from functools import partial

from bot.commands import suggest
from bot.commands.context import Context
from bot.commands.decks.changes import Change, apply_changes, read_changes
from bot.commands.decks.describe import difference
from bot.commands.decks.inherit import with_commanders
from bot.commands.decks.naming import positions
from bot.commands.decks.options import DECK_GAME, NAME
from bot.commands.decks.revise import Revision, report, revise_saved, with_example
from bot.commands.decks.view import View, view_of
from bot.commands.spec import Command, Option, Options
from bot.errors import UserError
from bot.reply import Reply
from calc.budget import Budget
from calc.lists.game_signs import MAGIC_GAMES
from calc.lists.tally import tally
from calc.model.deck import COMMANDER, Deck, fold
from calc.model.games import get_game
from calc.model.lands import basic_colour
from calc.wording.sentences import listed

_MOST_COMMANDERS = 2


async def edit(context: Context, options: Options) -> Reply:
    if options.keys().isdisjoint({"changes", "game", "commander"}):
        raise UserError("Say what to change, with changes, game or commander.")

    async def plan(view: View) -> Revision:
        deck, done, remarks = view.stored, list[str](), list[str]()
        if "game" in options:
            game = get_game(options["game"])
            deck = replace(deck, game=game.id)
            done.append(f"Game: {game.name}")
        if "changes" in options:
            before = await view_of(context, view.saved, deck)
            with with_example(before, EDIT.name, lambda card: {"changes": f"+1 New Card, -1 {card}"}):
                deck, remarks = await _changed(context, before, options["changes"])
            done.append(difference(before.shown, (await view_of(context, view.saved, deck)).shown))
        if "commander" in options:
            deck = await context.compute(partial(_commanded, deck, options["commander"]))
            done.append(
                "Set aside as commander: " + " and ".join(a.card.name for a in deck.aside if a.zone == COMMANDER)
            )
        if not deck.cards:
            raise UserError("That would leave no cards to draw.", f"/deck delete name:{view.saved.name}")
        done = list(filter(None, done))
        if deck.size != view.stored.size:
            remarks.append(f"The size was {view.stored.size:,} and is now {deck.size:,}.")
        return Revision(deck, "; ".join(done), done + remarks)

    return await report(context, "Edited", await revise_saved(context, options["name"], plan))


async def _changed(context: Context, view: View, text: str) -> tuple[Deck, list[str]]:
    seen = view.aligned
    changes = await context.compute(partial(read_changes, text, seen, view.source.game.id))
    changes = [await _unless_whole_name(context, view, change) for change in changes]
    remarks = [
        f"“{change.card.name}” was read as {seen.cards[change.places[0]].name}. For a new card, put the name in quotes."
        for change in changes
        if change.shortened and change.card.count > 0
    ]
    if new := [f"“{change.card.name}”" for change in changes if not change.places]:
        remarks.append(f"New to the deck: {listed(list(dict.fromkeys(new)))}.")
    changes = [change if change.places else _from_aside(view.stored, change) for change in changes]
    return await context.compute(partial(apply_changes, text, view.stored, seen, changes)), remarks


async def _unless_whole_name(context: Context, view: View, change: Change) -> Change:
    """`+1 Island` adds an Island, although the word fits the deck's Tropical Island."""
    if not change.shortened or change.card.count < 0:
        return change
    alone = await context.cards.enrich(Deck((change.card,)), view.source.game.id)
    if basic_colour(change.card.name) or (alone.credit and not alone.unknown):
        return replace(change, places=(), shortened=False)
    return change


def _from_aside(stored: Deck, change: Change) -> Change:
    """A card that comes in from the sideboard brings its tags."""
    card = change.card
    for aside in stored.aside:
        if (fold(aside.card.name), aside.card.code) == (fold(card.name), card.code):
            (both,) = tally([replace(aside.card, count=1), card])
            return replace(change, card=replace(both, count=card.count))
    return change


def _commanded(deck: Deck, names: str, budget: Budget) -> Deck:
    """Any earlier commander goes back into the deck."""
    if deck.game not in (None, *MAGIC_GAMES):
        raise UserError("Only a Magic deck has a commander.")
    earlier = [aside.card for aside in deck.aside if aside.zone == COMMANDER]
    others = tuple(aside for aside in deck.aside if aside.zone != COMMANDER)
    whole = replace(deck, cards=tally([*deck.cards, *earlier]), aside=others)
    chosen = [whole.cards[place] for place in positions(whole, names, letters=False, tags=False)]
    if len(chosen) > _MOST_COMMANDERS:
        raise UserError(f"A deck has one commander, or two partners. That names {listed([c.name for c in chosen])}.")
    return with_commanders(whole, chosen)


EDIT = Command(
    "deck edit",
    "Add or remove cards, or set a deck's game or commander",
    (
        NAME,
        Option("changes", "Cards in and out, such as: +2 Opt, -2 Shock", suggest=suggest.named_deck_cards),
        DECK_GAME,
        Option("commander", "The commander, or both partners", maximum=500, suggest=suggest.named_deck_cards),
    ),
    edit,
    "/deck edit name:burn changes:+2 Opt, -2 Shock",
)
