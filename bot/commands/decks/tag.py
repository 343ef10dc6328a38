"""/deck tag."""

from bot.commands import suggest
from bot.commands.context import Context
from bot.commands.deck_lookup import find_saved
from bot.commands.decks.describe import land_colours
from bot.commands.decks.options import NAME
from bot.commands.decks.revise import Revision, changeable, report, report_button, revise_saved, with_example
from bot.commands.decks.view import DeckView, view_of
from bot.commands.spec import Command, Option, Options
from bot.commands.tag_menus import tag_menus
from bot.errors import UserError
from bot.large import off_loop
from bot.reply import Block, Reply, Text
from calc.lists.editing.tagging import Tagging, keep_tags_off, read_marks, tag_cards
from calc.model.costs import COLOURS
from calc.model.deck import Card, fold
from calc.wording.numbers import plural
from calc.wording.sentences import listed


async def tag(context: Context, options: Options) -> Reply:
    marks = read_marks(options["tag"], remove=bool(options.get("remove")))
    if "cards" not in options and (marks.tags or marks.attributes):
        return await _asking_which(context, options, marks)
    removing = {"remove": "true"} if options.get("remove") else {}
    tagging: Tagging

    async def plan(view: DeckView) -> Revision:
        nonlocal tagging
        letters = view.source.game.letters
        with with_example(view, TAG.name, lambda card: {"tag": options["tag"], "cards": card} | removing):
            tagging = await context.offload(tag_cards, view.stored, view.aligned, marks, options.get("cards"), letters)
        deck = tagging.deck
        if marks.refused_tags:
            after = await view_of(context, view.saved, deck)
            deck = keep_tags_off(tagging, view.stored, after.aligned, data_missing=bool(after.source.missing))
        names = listed(list(dict.fromkeys(view.aligned.cards[place].name for place in tagging.places)))
        added = [*tagging.marks.tags, *(f"{name}={value}" for name, value in marks.attributes.items())]
        done = [f"Put {listed(added)} on {names}."] if added else []
        done += [f"Took {listed(tagging.marks.refused_tags)} off {names}."] if marks.refused_tags else []
        return Revision(deck, " ".join(done), done if deck != view.stored else ())

    outcome = await revise_saved(context, options["name"], plan)
    onward = report_button(outcome.after.saved.name)
    return await report(context, "Tagged", outcome, _totals(outcome.after, tagging), [onward])


async def _asking_which(context: Context, options: Options, marks: Card) -> Reply:
    menus = []
    if context.interactive:
        view = await view_of(
            context, await changeable(context, options["name"]) or await find_saved(context, options["name"])
        )
        wanted = set(map(fold, marks.tags))
        cards = await off_loop(view.stored, view.asked.by_name)
        names = [card.name for card in cards if marks.attributes or not wanted <= set(map(fold, card.tags))]
        menus = tag_menus(view.saved.name, options["tag"], f"Tag as {options['tag']}", names)
    if not menus:
        raise UserError("Say which cards get the tag, with the cards option.")
    asking = Text("Pick the cards. Each list is saved when you close it.")
    return Reply(f"Which cards get {options['tag']}?", [asking], menus=menus, private=True, shareable=False)


def _totals(view: DeckView, tagging: Tagging) -> list[Block]:
    tags = tagging.marks.tags + tagging.marks.refused_tags
    lines = []
    for name in tags:
        size = sum(card.count for card in view.asked.cards if fold(name) in map(fold, card.tags))
        lines.append(f"{name}: {plural(size, view.source.game.piece)} in all.")
    # One letter of the player's own replaces all that card data gave a land.
    if view.source.game.mana and not set(COLOURS).isdisjoint(map(str.upper, tags)):
        lines.append(f"Colours now: {listed(land_colours(view.aligned.cards[place] for place in tagging.places))}.")
    return [Text("\n".join(lines))] if lines else []


TAG = Command(
    "deck tag",
    "Tag or untag cards, to ask about them as a group",
    (
        NAME,
        Option(
            "tag",
            "The tag, such as ramp. With a minus (-ramp) it is taken off",
            required=True,
            maximum=500,
            suggest=suggest.deck_tags,
        ),
        Option(
            "cards",
            "The cards, such as: Sol Ring, Cultivate. Leave out to pick from a list",
            suggest=suggest.named_deck_cards,
        ),
        Option("remove", "Take the tag off these cards, or off all if you name none", "flag"),
    ),
    tag,
    "/deck tag name:burn tag:removal cards:Lightning Bolt, Shock",
)
