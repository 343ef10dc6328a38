"""/deck save."""

import re
from dataclasses import replace

from bot.commands.call_text import write_call
from bot.commands.context import Context
from bot.commands.deck_lookup import changes_between
from bot.commands.decks.describe import aside_blocks, tag_blocks
from bot.commands.decks.options import DECK_GAME, NAME
from bot.commands.decks.revise import Revision, changeable, report, report_button, revise
from bot.commands.decks.view import DeckView, view_of
from bot.commands.spec import Command, Option, Options
from bot.errors import UserError
from bot.large import off_loop
from bot.reply import Block, Button, Call, Choice, Code, Field, Form, Reply, Text
from bot.store import SavedDeck
from bot.store.names import checked_deck_name
from calc import limits
from calc.lists.editing.carry_over import carry_over, keeps_game
from calc.lists.reading import read_list
from calc.model.deck import PADDING, Deck, fold
from calc.model.games import all_games, get_game
from calc.queries.steps import fault_in_effects
from calc.wording.sentences import listed

# Discord cuts a paste at 4,000 characters without a word, and white space at its ends is trimmed.
_FULL_BOX = range(3_990, 4_001)
_CUT_SHORT = "The list fills the paste box, so its end may be cut off. If so, attach it with the file option."
_PLAIN_NAME = re.compile(r"[^\W\d_][\w' -]*")
_DULL = {"land", "lands", "energy", fold(PADDING)}


NAME_FIELD = Field("name", "A name for this deck", "burn")
GAME_FIELD = Field(
    "game",
    "Its game",
    "Leave this, and the list will tell",
    required=False,
    choices=[Choice(game.name, game.id) for game in all_games() if not game.contents],
)
_LIST_FIELD = Field("list", "Paste the deck list", "4 Opt #draw\n20 Island", "lines")
_TAG_FIELD = Field("tag", "The tag; you pick its cards next", "ramp")
_FILE_FIELD = Field("file", "Or attach its file", kind="file", required=False)


async def save(context: Context, options: Options) -> Reply:
    game = get_game(options["game"]).id if "game" in options else None
    if "list" in options and "file" in options:
        raise UserError("Give either list or file, not both.")
    if "list" not in options and "file" not in options:
        return await _box(context, options)
    if "name" not in options:
        raise UserError("/deck save needs name. A name for the deck, such as burn.")

    name = checked_deck_name(options["name"])
    source = options["file"].content if "file" in options else options["list"]
    deck = as_listed = await context.offload(read_list, source, game, options.get("size"))

    async def plan(old: SavedDeck | None) -> Revision:
        nonlocal deck
        deck = as_listed
        if old is None:
            return Revision(deck)
        if not game and deck.game != old.deck.game and keeps_game(deck, old.deck):
            deck = await context.offload(read_list, source, old.deck.game, options.get("size"))
        return await _over(context, old, deck)

    outcome = await revise(context, name, plan)
    question = await off_loop(deck, lambda: _question(outcome.after))
    details: list[Block] = [Text(f"The list's title: {deck.title}")] if deck.title else []
    details += await off_loop(deck, lambda: [*aside_blocks(outcome.after), *tag_blocks(outcome.after)])
    if context.interactive:
        details += [Text("Try a question:"), Code(write_call(question))]
    cut_short = context.interactive and len(options.get("list", "")) in _FULL_BOX
    warnings = [*([_CUT_SHORT] if cut_short else []), *deck.warnings]
    if fault := await context.offload(fault_in_effects, outcome.after.asked, outcome.after.source.game):
        warnings.append(f"{fault.message} /deck effect corrects it.")
    tagging = Form("Tag cards", Call("deck tag", {"name": name}), [_TAG_FIELD])
    buttons = [Button("Try it", question, follows=True), Button("Tag cards", tagging, follows=True)]
    if outcome.after.stored.game is None:
        means = "pick it below" if context.interactive else "set it with the game option of /deck edit"
        details.insert(0, Text(f"The game decides the opening hand. If this is for another, {means}."))
        buttons = [*_other_games(outcome.after), *buttons]
    reply = await report(context, "Saved", outcome, details, buttons, warnings, whole_list=True)
    return replace(reply, buttons=[report_button(name), *reply.buttons])


async def _box(context: Context, options: Options) -> Reply:
    """Asks for whatever has not been given."""
    title = "Save a deck"
    if "name" in options:
        title = f"Save {checked_deck_name(options['name'])}"
        await changeable(context, options["name"])
    # At the console a file is given as an option, so the list is needed.
    paste = replace(_LIST_FIELD, required=not context.interactive)
    fields = [field for field in (NAME_FIELD, paste, _FILE_FIELD, GAME_FIELD) if field.option not in options]
    return Reply(
        "", [Text("Paste the deck list, or attach its file.")], form=Form(title, Call(SAVE.name, options), fields)
    )


def _other_games(view: DeckView) -> list[Button]:
    """Size alone never picks a game, but it can suggest some."""
    name, size = view.saved.name, view.stored.size
    fitting = [game for game in all_games() if not game.is_shared and game.is_usual_size(size)]
    likely = sorted((game for game in fitting if game is not view.source.game), key=lambda game: game.size != size)
    buttons = [
        Button(f"It is {game.name}", Call("deck edit", {"name": name, "game": game.id}), follows=True)
        for game in likely
    ]
    form = Form("The game", Call("deck edit", {"name": name}), [Field("game", "Its name, such as Pokémon or Lorcana")])
    return [*buttons, Button("Another game", form, follows=True)]


async def _over(context: Context, old: SavedDeck, deck: Deck) -> Revision:
    was, listed_now = await view_of(context, old), await view_of(context, old, deck)
    new_names, old_names = ([card.name for card in view.aligned.cards] for view in (listed_now, was))
    deck, gained = await context.offload(carry_over, deck, old.deck, new_names, old_names)
    moved = await changes_between(was.shown, (await view_of(context, old, deck)).shown)
    remarks = [f"Since version {old.version}: {moved}."] if moved else []
    if gained:
        remarks.append(f"Tags kept from before: {listed([f'{tag} ({count})' for tag, count in gained.items()])}.")
    if kept := [goal.name for goal in deck.goals if goal in old.deck.goals]:
        remarks.append(f"Goals kept from before: {listed(kept)}.")
    return Revision(deck, moved or "the same cards", remarks)


def _question(view: DeckView) -> Call:
    cards = view.asked.by_name()
    card = max(
        cards, key=lambda card: (_DULL.isdisjoint([*fold(card.name).split(), *map(fold, card.tags)]), card.count)
    )
    name = card.name if _PLAIN_NAME.fullmatch(card.name) else f"[[{card.name}]]"
    return Call(
        "combo", {"query": name if view.source.game.is_shared else f"{name} by turn 3", "deck": view.saved.name}
    )


SAVE = Command(
    "deck save",
    "Save a deck list from any site, to ask about its cards by name",
    (
        replace(
            NAME, description="A name for the deck, such as burn. Leave everything out for one box", required=False
        ),
        Option("list", "The cards, such as: 24 lands, 4 combo. Leave out for a paste box", maximum=limits.LIST_BYTES),
        Option("file", "A deck file, as a deck site exports it", "file"),
        replace(DECK_GAME, description="The game that the deck is for (default: told from the list)"),
        Option(
            "size", "Pad the list with Filler up to this many cards", "integer", minimum=1, maximum=limits.DECK_SIZE
        ),
    ),
    save,
    "/deck save name:burn list:4 Lightning Bolt, 20 Mountain size:60",
)
