"""/deck list and /deck show."""

from bot.commands import suggest
from bot.commands.context import Context
from bot.commands.deck_lookup import find_saved
from bot.commands.decks.card_lines import Line, all_lines, correction_menus, tagged_lines
from bot.commands.decks.describe import (
    card_data_blocks,
    deck_data,
    game_line,
    goal_blocks,
    headline,
    land_colours,
    size_warnings,
    tag_blocks,
)
from bot.commands.decks.options import NAME, PAGE, VERSION
from bot.commands.decks.pages import page_of, paged
from bot.commands.decks.view import DeckView, view_of
from bot.commands.options import PRIVATE
from bot.commands.spec import Command, Option, Options
from bot.errors import UserError
from bot.large import off_loop
from bot.reply import Block, Reply, Text
from bot.store import DeckSummary
from calc.lists.editing.naming import known_tag
from calc.model.games import get_game
from calc.wording.numbers import plural
from calc.wording.sentences import listed


async def list_decks(context: Context, options: Options) -> Reply:
    deleted = bool(options.get("deleted"))
    everything = await context.store.decks.list(context.caller.scope, deleted=deleted)
    decks = [deck for deck in everything if deck.deleted == deleted]
    data = {"decks": [{key: vars(deck)[key] for key in ("name", "size", "game", "version")} for deck in decks]}
    noun = "deleted deck" if deleted else "saved deck"
    if not decks:
        return Reply(f"No {noun}s here", [] if deleted else [Text("/deck save takes a list from any deck site.")], data)
    hint = "/deck restore brings one back." if deleted else "Ask about one with the deck option of any question."
    lines = [_deck_line(context, deck) for deck in decks]
    return paged(context, LIST.name, options, lines, Reply(plural(len(decks), noun), [Text(hint, "small")], data))


async def show(context: Context, options: Options) -> Reply:
    view = await view_of(context, await find_saved(context, options["name"], options.get("version")))
    return await off_loop(view.stored, lambda: _shown(context, options, view))


def _shown(context: Context, options: Options, view: DeckView) -> Reply:
    blocks: list[Block] = [game_line(view)]
    blocks += [Text(f"⚠ {warning}") for warning in size_warnings(view.stored)]
    if "tag" in options:
        title, lines = _tagged(view, options["tag"])
    else:
        title, lines = headline(view), all_lines(view)
        blocks += [*tag_blocks(view), *goal_blocks(view)]
    if judged := land_colours(
        card for card in view.asked.cards if view.source.game.mana and "conditional" in card.tags
    ):
        colours = listed(judged, len(judged))
        blocks.append(Text(f"Colours taken for conditional lands: {colours}. /deck tag gives one your own letters."))
    texts = [line.text for line in lines]
    menus = [] if "version" in options else correction_menus(view, lines[page_of(context, options, texts)])
    reply = Reply(title, [*blocks, *card_data_blocks(view)], deck_data(view), menus=menus)
    return paged(context, SHOW.name, options, texts, reply)


def _deck_line(context: Context, deck: DeckSummary) -> str:
    game = get_game(deck.game).name if deck.game else ""
    yours = context.caller.scope.kind == "server" and deck.owner_id == context.caller.user_id
    return " · ".join(filter(None, [deck.name, plural(deck.size, "card"), game, "yours" if yours else ""]))


def _tagged(view: DeckView, typed: str) -> tuple[str, list[Line]]:
    tag = known_tag(view.asked, typed.lstrip("#"))
    if tag is None:
        raise UserError(f"No card in {view.saved.name} has the tag “{typed}”.", f"/deck show name:{view.saved.name}")
    size, lines = tagged_lines(view, tag)
    return f"{view.saved.name}: {size:,} of {view.shown.size:,} tagged {tag}", lines


LIST = Command(
    "deck list",
    "List the decks that are saved here",
    (Option("deleted", "List the deleted decks, which can be restored", "flag"), PRIVATE, PAGE),
    list_decks,
    "/deck list",
)
SHOW = Command(
    "deck show",
    "Show a saved deck's cards, tags and effects",
    (
        NAME,
        Option("tag", "Show only the cards with this tag", maximum=200, suggest=suggest.deck_tags),
        VERSION,
        PRIVATE,
        PAGE,
    ),
    show,
    "/deck show name:burn",
)
