"""/pool: each channel's live bag or deck."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from itertools import compress
from typing import TYPE_CHECKING

from bot.commands import suggest
from bot.commands.context import Context
from bot.commands.deck_lookup import find_cards
from bot.commands.options import GAME, MARK, PRIVATE
from bot.commands.pool.view import PoolView, ended, game_of, mark, name_of, told
from bot.commands.spec import Command, Option, Options
from bot.errors import UserError
from bot.large import off_loop
from bot.reply import Button, Call, Reply, Text
from calc.errors import QuestionError
from calc.lists.pool_moves import Direction, choose, movable, read_cards
from calc.wording.numbers import plural

if TYPE_CHECKING:
    from bot.store import Move, Pool


class _InProgressError(Exception):
    def __init__(self, pool: Pool) -> None:
        self.pool = pool


async def _start(context: Context, options: Options) -> Reply:
    source, deck = await find_cards(context, options, "pool start")
    if source.is_pool:
        raise UserError("A pool starts from a saved deck or from a game's own set, not from the pool.")
    lost: list[Pool] = []

    def replacing(old: Pool) -> None:
        if old.moves:
            if context.interactive and options.get("mark") != mark(old):
                raise _InProgressError(old)
            lost.append(old)

    try:
        pool = await context.store.pools.start(context.caller, deck, source.game.id, source.label, replacing)
    except _InProgressError as error:
        return _confirm(error.pool, options)
    news = "".join(f" It replaces {_progress(old)}." for old in lost)
    return await (await PoolView.of(context, context.pins.pool(pool))).reply(pool, f"Started.{news}")


def _confirm(old: Pool, options: Options) -> Reply:
    """Public, since either answer turns this message into the channel's pool message."""
    again = Call("pool start", {**options, "mark": mark(old)})
    return Reply(
        "Start over?",
        [Text(f"This channel is tracking {_progress(old)}. A new pool replaces it, and that cannot be undone.")],
        buttons=[
            Button("Start over", again, "replace", asker_only=True, danger=True),
            Button("Keep it", Call("pool show"), "replace"),
        ],
    )


def _progress(pool: Pool) -> str:
    return f"{name_of(pool)} ({pool.left.size:,} left after {plural(len(pool.moves), 'move')})"


async def _move(direction: Direction, context: Context, options: Options) -> Reply:
    caller, text = context.caller, options["cards"]
    before = await _existing(context)
    view = await PoolView.of(context, before)

    def decide(pool: Pool) -> Move:
        _check_same_start(pool, before)
        return choose(named, direction, view.deck, pool.left, game_of(pool), text)

    try:
        named = await context.offload(read_cards, text, view.deck, game_of(before))
        pool = await context.store.pools.move(caller.scope, caller.channel_id, decide)
    except QuestionError as error:
        error.example = _example(direction, before)
        raise
    return await view.reply(pool, told(pool, pool.moves[-1]))


def _example(direction: Direction, pool: Pool) -> str:
    """A command that this pool would take."""
    card = next(compress(pool.start.cards, movable(direction, pool.start, pool.left)), None)
    return f"/pool {direction} cards:{card.name}" if card else "/pool show"


async def _undo(context: Context, options: Options) -> Reply:
    before = await _existing(context)
    view = await PoolView.of(context, before)

    def check(pool: Pool) -> None:
        _check_same_start(pool, before)
        if "mark" in options and options["mark"] != mark(pool):
            raise UserError("The pool has changed since that message, so nothing was undone.", "/pool show")

    pool, move = await context.store.pools.undo(context.caller.scope, context.caller.channel_id, check)
    return await view.reply(pool, f"Undone: {told(pool, move)}")


async def _show(context: Context, options: Options) -> Reply:
    view = await PoolView.of(context, before := await _existing(context))
    # Read again: this message replaces the channel's, so it must not miss a move made during the look-up.
    pool = await _existing(context)
    _check_same_start(pool, before)
    reply = await view.reply(
        pool, f"Last move: {told(pool, pool.moves[-1])}" if pool.moves else "Nothing is drawn yet."
    )
    # A move made from a private message would be private too, and leave the channel's message behind.
    return replace(reply, buttons=()) if options.get("private") else reply


async def _end(context: Context, options: Options) -> Reply:
    await _existing(context)
    pool = await context.store.pools.end(context.caller.scope, context.caller.channel_id)
    return await off_loop(pool.start, lambda: ended(pool))


async def _existing(context: Context) -> Pool:
    return context.pins.pool(await context.store.pools.existing(context.caller.scope, context.caller.channel_id))


def _check_same_start(pool: Pool, before: Pool) -> None:
    if pool.id != before.id:
        raise UserError("Someone has just started a new pool here. Look at it, and try again.", "/pool show")


def _cards(description: str) -> tuple[Option]:
    return (Option("cards", description, required=True, maximum=2_000, suggest=suggest.pool_cards),)


COMMANDS: tuple[Command, ...] = (
    Command(
        "pool start",
        "Track a bag or deck in this channel, as it is drawn",
        (
            Option("deck", "A saved deck's name", maximum=100, suggest=suggest.deck_names),
            replace(GAME, description="A game with its own set, such as scrabble"),
            MARK,
        ),
        _start,
        "/pool start game:scrabble",
    ),
    Command(
        "pool draw",
        "Record what has left the pool",
        _cards("What was drawn, such as: Q, U, 3 E (or QUEEE; ? is a blank)"),
        partial(_move, "draw"),
        "/pool draw cards:Q, U, 3 E",
    ),
    Command(
        "pool return",
        "Put back something that had left the pool",
        _cards("What goes back, such as: Q, 2 E"),
        partial(_move, "return"),
        "/pool return cards:Q",
    ),
    Command("pool undo", "Take back the last draw or return", (MARK,), _undo, "/pool undo"),
    Command("pool show", "What is left, and the chances for the next draw", (PRIVATE,), _show, "/pool show"),
    Command("pool end", "Stop tracking, and delete this channel's pool", (), _end, "/pool end"),
)
