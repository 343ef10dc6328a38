"""Changing a saved deck, and the reply that every such change gets."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from bot.commands.call_text import write_call
from bot.commands.context import Context
from bot.commands.deck_lookup import find_saved
from bot.commands.decks.describe import card_data_blocks, deck_data, game_line, headline, size_warnings
from bot.commands.decks.view import DeckView, view_of
from bot.commands.tables.retest import retest_tables
from bot.errors import UserError
from bot.large import off_loop
from bot.reply import Block, Button, Call, Field, Form, Reply, Text
from bot.store import SavedDeck
from bot.store.permissions import check_may_change
from calc.errors import QuestionError
from calc.lists import needs_commander
from calc.model.deck import Deck

_ATTEMPTS = 10
_LIKELY_COMMANDERS = 5


@dataclass(frozen=True)
class Revision:
    deck: Deck
    # For the deck's history.
    note: str = ""
    # For the reply.
    remarks: Sequence[str] = ()


@dataclass(frozen=True)
class Outcome:
    before: SavedDeck | None
    after: DeckView
    remarks: Sequence[str] = ()

    @property
    def changed(self) -> bool:
        return self.before is None or self.before.version != self.after.saved.version


class _OvertakenError(Exception):
    """Another change was saved while this one was being worked out."""


async def changeable(context: Context, name: str) -> SavedDeck | None:
    """Refuses someone else's deck before any work is spent on it. The store checks again."""
    context.pins.check_unchanged(name)
    saved = await context.store.decks.get(context.caller.scope, name)
    if saved:
        check_may_change(context.caller, saved.owner_id, "deck", saved.name)
    return saved


async def revise(context: Context, name: str, plan: Callable[[SavedDeck | None], Awaitable[Revision]]) -> Outcome:
    """Plans outside the store's one transaction, which must stay short, and again if the deck has moved on."""
    for _ in range(_ATTEMPTS):
        old = await changeable(context, name)
        revision = await plan(old)
        change = partial(_replacing, old.deck if old else None, revision.deck)
        try:
            before, after = await context.store.decks.save(context.caller, name, change, revision.note)
        except _OvertakenError:
            continue
        return Outcome(before, await view_of(context, after), revision.remarks)
    raise UserError("That deck is being changed by many others at once, so this change was not made. Try it again.")


async def revise_saved(context: Context, name: str, plan: Callable[[DeckView], Awaitable[Revision]]) -> Outcome:
    """`revise`, for a deck that must exist."""

    async def on_saved(old: SavedDeck | None) -> Revision:
        return await plan(await view_of(context, old or await find_saved(context, name)))

    return await revise(context, name, on_saved)


@contextmanager
def with_example(view: DeckView, command: str, options: Callable[[str], dict[str, str]]) -> Iterator[None]:
    """Gives a refusal an example that works on this deck. `options` are made from the name of one of its cards."""
    try:
        yield
    except QuestionError as error:
        card = max(view.aligned.cards, key=lambda card: card.count)
        error.example = error.example or write_call(Call(command, {"name": view.saved.name, **options(card.name)}))
        raise


async def report(
    context: Context,
    verb: str,
    outcome: Outcome,
    details: Sequence[Block] = (),
    buttons: Sequence[Button] = (),
    warnings: Sequence[str] = (),
    *,
    whole_list: bool = False,
) -> Reply:
    """Gaps in the card data are told in full for a `whole_list`, and otherwise only where they are new."""
    view = outcome.after
    told = await view_of(context, outcome.before) if outcome.before and not whole_list else None
    asking = context.interactive and needs_commander(view.stored)
    warnings = [*([] if asking else size_warnings(view.stored)), *warnings]
    blocks: list[Block] = [game_line(view), *map(Text, outcome.remarks)]
    if asking:
        blocks += [Text("Which card is the commander?", "strong"), Text("Until you say, all 100 are drawn from.")]
    if warnings:
        blocks.append(Text("\n".join(f"⚠ {warning}" for warning in warnings)))
    blocks += [*details, *card_data_blocks(view, told)]
    offered = [*(_commander_buttons(view) if asking else []), *buttons]
    if outcome.changed:
        blocks += await retest_tables(context, view.saved)
        if outcome.before:
            offered.append(undo_button(context, view.saved.name, outcome.before.version))
    data = await off_loop(view.stored, partial(deck_data, view)) | {"changed": outcome.changed, "warnings": warnings}
    return Reply(f"{verb if outcome.changed else 'No change to'} {headline(view)}", blocks, data, buttons=offered)


def report_button(name: str) -> Button:
    return Button("Report", Call("report", {"deck": name}), follows=True)


def undo_button(context: Context, name: str, version: int) -> Button:
    """Goes back to `version`. An old message's button must not undo later changes as well."""
    options: dict[str, str | int] = {"name": name, "version": version}
    return Button("Undo", Call("deck restore", options | ({"undo": True} if context.interactive else {})))


def _replacing(expected: Deck | None, deck: Deck, found: Deck | None) -> Deck:
    if found != expected:
        raise _OvertakenError
    return deck


def _commander_buttons(view: DeckView) -> list[Button]:
    name = view.saved.name
    legends = [card.name for card in view.shown.cards if {"legendary", "creature"} <= set(card.tags)]
    likely = [Button(card, Call("deck edit", {"name": name, "commander": card}), follows=True) for card in legends]
    call = Call("deck edit", {"name": name})
    form = Form("The commander", call, [Field("commander", "Its name, or both partners' names")])
    return [*likely[:_LIKELY_COMMANDERS], Button("Name the commander", form, follows=True)]
