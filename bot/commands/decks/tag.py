"""/deck tag."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import partial

from bot.commands import suggest
from bot.commands.context import Context
from bot.commands.decks.describe import land_colours
from bot.commands.decks.naming import known_tag, positions
from bot.commands.decks.options import NAME
from bot.commands.decks.revise import Revision, report, revise_saved, with_example
from bot.commands.decks.view import View, view_of
from bot.commands.spec import Command, Option, Options
from bot.errors import UserError
from bot.reply import Block, Reply, Text
from calc.budget import Budget
from calc.language.lexicon import key_of, singulars
from calc.lists.marks import distinct, marked_card
from calc.lists.tally import tally
from calc.model.costs import COLOURS
from calc.model.deck import Card, Deck, fold
from calc.wording.numbers import plural
from calc.wording.sentences import listed

_BETWEEN_TAGS = re.compile(r"[#,]")


@dataclass(frozen=True)
class _Tagging:
    # Its tags and attributes go on, and its refused tags come off.
    marks: Card
    places: list[int]
    deck: Deck


async def tag(context: Context, options: Options) -> Reply:
    marks = _read_marks(options["tag"], remove=bool(options.get("remove")))
    if "cards" not in options and (marks.tags or marks.attributes):
        raise UserError("Say which cards get the tag, with the cards option.")
    removing = {"remove": "true"} if options.get("remove") else {}
    tagging: _Tagging

    async def plan(view: View) -> Revision:
        nonlocal tagging
        letters = view.source.game.letters
        with with_example(view, TAG.name, lambda card: {"tag": options["tag"], "cards": card} | removing):
            tagging = await context.compute(
                partial(_apply, view.stored, view.aligned, marks, options.get("cards"), letters)
            )
        deck = tagging.deck
        if marks.refused_tags:
            deck = _refusing(await view_of(context, view.saved, deck), view.stored, tagging)
        names = listed(list(dict.fromkeys(view.aligned.cards[place].name for place in tagging.places)))
        added = [*tagging.marks.tags, *(f"{name}={value}" for name, value in marks.attributes.items())]
        done = [f"Put {listed(added)} on {names}."] if added else []
        done += [f"Took {listed(tagging.marks.refused_tags)} off {names}."] if marks.refused_tags else []
        return Revision(deck, " ".join(done), done if deck != view.stored else ())

    outcome = await revise_saved(context, options["name"], plan)
    return await report(context, "Tagged", outcome, _totals(outcome.after, tagging))


def _read_marks(typed: str, *, remove: bool) -> Card:
    """`ramp`, `land #U #R`, `-creature` or `points=10`, as in a list."""
    marks = marked_card("", 1, "".join(f"#{part.strip()}" for part in _BETWEEN_TAGS.split(typed) if part.strip()))
    names = [*marks.tags, *marks.refused_tags, *marks.attributes]
    if not names or marks.aliases or marks.code or not all(any(map(str.isalpha, name)) for name in names):
        raise UserError(f"“{typed[:40]}” cannot be a tag. A tag is a word or a few, such as ramp.")
    return Card("", refused_tags=tuple(names)) if remove else marks


def _apply(stored: Deck, seen: Deck, marks: Card, cards: str | None, letters: bool, budget: Budget) -> _Tagging:
    """`seen` is entry for entry like `stored`. Without `cards`, a tag comes off every card that has it."""
    marks = replace(
        marks,
        tags=distinct(known_tag(seen, tag) or tag for tag in marks.tags),
        refused_tags=distinct(known_tag(seen, tag) or tag for tag in marks.refused_tags),
    )
    if cards:
        places = positions(seen, cards, letters=letters, tags=True)
    else:
        held = ([*card.tags, *card.attributes] for card in seen.cards)
        places = [place for place, names in enumerate(held) if _among(names, marks.refused_tags)]
        if not places:
            raise UserError(f"No card in that deck has the tag {listed(marks.refused_tags)}.")
    changed = list(stored.cards)
    for place in places:
        changed[place] = _marked(changed[place], marks)
    return _Tagging(marks, places, replace(stored, cards=tally(changed)))


def _marked(card: Card, marks: Card) -> Card:
    off = _among([*card.tags, *card.attributes], marks.refused_tags)
    allowed = _among(card.refused_tags, marks.tags)
    replaced = _among(card.attributes, marks.attributes)
    kept = {name: value for name, value in card.attributes.items() if name not in (*off, *replaced)}
    return replace(
        card,
        tags=distinct(tag for tag in card.tags + marks.tags if tag not in off),
        refused_tags=tuple(tag for tag in card.refused_tags if tag not in allowed),
        attributes=kept | dict(marks.attributes),
    )


def _refusing(view: View, before: Deck, tagging: _Tagging) -> Deck:
    """Keeps card data from putting back a tag that was taken off, now or once the data arrives."""
    cards, off = list(view.stored.cards), tagging.marks.refused_tags
    for place in tagging.places:
        refused = _among(view.aligned.cards[place].tags, off)
        if view.source.missing and cards[place] == before.cards[place]:
            refused += off
        cards[place] = replace(cards[place], refused_tags=distinct([*cards[place].refused_tags, *refused]))
    return replace(view.stored, cards=tally(cards))


def _among(names: Collection[str], wanted: Collection[str]) -> list[str]:
    """Those of `names` that a question would take for one of `wanted`."""
    keys = set(map(key_of, wanted))
    forms = keys.union(*map(singulars, keys))
    return [name for name in names if key_of(name) in forms or not keys.isdisjoint(singulars(key_of(name)))]


def _totals(view: View, tagging: _Tagging) -> list[Block]:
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
        Option("cards", "The cards, such as: Sol Ring, Cultivate", suggest=suggest.named_deck_cards),
        Option("remove", "Take the tag off these cards, or off all if you name none", "flag"),
    ),
    tag,
    "/deck tag name:burn tag:removal cards:Lightning Bolt, Shock",
)
