"""/deck edit."""

from dataclasses import replace

from bot.commands import suggest
from bot.commands.context import Context
from bot.commands.deck_lookup import changes_between
from bot.commands.decks.options import DECK_GAME, NAME
from bot.commands.decks.revise import Revision, report, revise_saved, with_example
from bot.commands.decks.view import DeckView, view_of
from bot.commands.spec import Command, Option, Options
from bot.errors import UserError
from bot.reply import Reply
from calc.lists.editing.changes import Change, apply_changes, read_changes
from calc.lists.editing.commanders import commanders_of, name_commanders
from calc.model.deck import Deck
from calc.model.games import get_game
from calc.wording.decks import change_remarks


async def edit(context: Context, options: Options) -> Reply:
    if options.keys().isdisjoint({"changes", "game", "commander"}):
        raise UserError("Say what to change, with changes, game or commander.")

    async def plan(view: DeckView) -> Revision:
        deck, done, remarks = view.stored, list[str](), list[str]()
        if "game" in options:
            game = get_game(options["game"])
            deck = replace(deck, game=game.id)
            done.append(f"Game: {game.name}")
        if "changes" in options:
            before = await view_of(context, view.saved, deck)
            with with_example(before, EDIT.name, lambda card: {"changes": f"+1 New Card, -1 {card}"}):
                deck, remarks = await _changed(context, before, options["changes"])
            done.append(await changes_between(before.shown, (await view_of(context, view.saved, deck)).shown))
        if "commander" in options:
            deck = await context.offload(name_commanders, deck, options["commander"])
            done.append("Set aside as commander: " + " and ".join(card.name for card in commanders_of(deck)))
        if not deck.cards:
            raise UserError("That would leave no cards to draw.", f"/deck delete name:{view.saved.name}")
        done = list(filter(None, done))
        if deck.size != view.stored.size:
            remarks.append(f"The size was {view.stored.size:,} and is now {deck.size:,}.")
        return Revision(deck, "; ".join(done), done + remarks)

    return await report(context, "Edited", await revise_saved(context, options["name"], plan))


async def _changed(context: Context, view: DeckView, text: str) -> tuple[Deck, list[str]]:
    changes = await changes_in(context, view, text)
    return await context.offload(apply_changes, text, view.stored, view.aligned, changes), change_remarks(changes)


async def changes_in(context: Context, view: DeckView, text: str) -> list[Change]:
    changes = await context.offload(read_changes, text, view.aligned, view.source.game.id)
    return [change.as_new_card() if await _adds_whole_name(context, view, change) else change for change in changes]


async def _adds_whole_name(context: Context, view: DeckView, change: Change) -> bool:
    """Whether card data knows a card by what was taken for a short name."""
    if not change.short_for or change.card.count < 0:
        return False
    alone = await context.cards.enrich(Deck((change.card,)), view.source.game.id)
    return bool(alone.credit) and not alone.unknown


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
