"""/pool: each channel's live bag or deck."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from bot.commands import suggest
from bot.commands.context import Context
from bot.commands.numbers import plural
from bot.commands.options import GAME, PRIVATE
from bot.commands.pieces import MARK, find_pieces
from bot.commands.pool.moves import Direction, choose, read_cards
from bot.commands.pool.view import ended, game_of, live, mark, name_of, told
from bot.commands.spec import Command, Option, Options
from bot.errors import UserError
from bot.reply import Button, Call, Reply, Text

if TYPE_CHECKING:
    from bot.store import Move, Pool


class _InProgressError(Exception):
    def __init__(self, pool: Pool) -> None:
        self.pool = pool


async def _start(context: Context, options: Options) -> Reply:
    source, deck = await find_pieces(context, options, "pool start")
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
    reply = live(pool, f"Started.{news}", buttons=context.interactive)
    notes = [Text(note, "small") for note in (source.missing, source.credit) if note]
    return replace(reply, blocks=[*reply.blocks, *notes])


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
    pools, caller, text = context.store.pools, context.caller, options["cards"]
    before = await pools.existing(caller.scope, caller.channel_id)
    named = await context.compute(partial(read_cards, text, before.start, game_of(before)))

    def decide(pool: Pool) -> Move:
        if pool.start != before.start:
            raise UserError("Someone has just started a new pool, so nothing was recorded. Look at /pool show.")
        return choose(named, direction, pool, text)

    pool = await pools.move(caller.scope, caller.channel_id, decide)
    return live(pool, told(pool, pool.moves[-1]), buttons=context.interactive)


async def _undo(context: Context, options: Options) -> Reply:
    def check(pool: Pool) -> None:
        if "mark" in options and options["mark"] != mark(pool):
            raise UserError("The pool has changed since that message, so nothing was undone.", "/pool show")

    pool, move = await context.store.pools.undo(context.caller.scope, context.caller.channel_id, check)
    return live(pool, f"Undone: {told(pool, move)}", buttons=context.interactive)


async def _show(context: Context, options: Options) -> Reply:
    pool = await context.store.pools.existing(context.caller.scope, context.caller.channel_id)
    news = f"Last move: {told(pool, pool.moves[-1])}" if pool.moves else "Nothing has been drawn yet."
    # A move made from a private message would be private too, and leave the channel's message behind.
    reply = live(pool, news, buttons=context.interactive and not options.get("private"))
    return replace(reply, share=Call("pool show"))


async def _end(context: Context, options: Options) -> Reply:
    return ended(await context.store.pools.end(context.caller.scope, context.caller.channel_id))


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
