"""/pool: a live bag or deck, which is a channel's or one person's own."""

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
from bot.commands.pool_lookup import find_pool, locate_pool, scope_for
from bot.commands.spec import Command, Option, Options
from bot.errors import UserError
from bot.large import off_loop
from bot.reply import Button, Call, Reply, Text
from bot.scope import Scope
from calc import limits
from calc.errors import QuestionError
from calc.lists.pool_moves import Direction, choose, movable, read_cards
from calc.lists.running_total import RunningTotal
from calc.model.deck import Deck
from calc.wording.numbers import plural

if TYPE_CHECKING:
    from bot.store import Move, Pool

_NO_TOTAL = "none"


class _InProgressError(Exception):
    def __init__(self, pool: Pool) -> None:
        self.pool = pool


async def _start(context: Context, options: Options) -> Reply:
    source, deck = await find_cards(context, options, "pool start")
    if source.is_pool:
        raise UserError("A pool starts from a saved deck or from a game's own set, not from the pool.")
    is_private = bool(options.get("private"))
    lost: list[Pool] = []
    caller = replace(context.caller, scope=scope_for(context.caller, private=is_private))
    hidden = options.get("hidden", min(source.game.out_of_reach, deck.size - 1) if is_private else 0)
    total = _checked_rules(deck, hidden, options.get("total", ""))

    def replacing(old: Pool) -> None:
        if old.moves:
            if context.interactive and options.get("mark") != mark(old):
                raise _InProgressError(old)
            lost.append(old)

    try:
        pool = await context.store.pools.start(
            caller, deck, source.game.id, source.label, replacing, is_private=is_private, hidden=hidden, total=total
        )
    except _InProgressError as error:
        return _confirm(error.pool, options)
    news = "".join(f" It replaces {_progress(old)}." for old in lost)
    if is_private:
        news += " Only you see it, and here it takes all your pool commands."
    elif (own := await locate_pool(context)) and own.is_private:
        news += " Your own pool commands still go to your private pool."
    return await (await PoolView.of(context, context.pins.pool(pool))).reply(pool, f"Started.{news}", whole=True)


def _checked_rules(deck: Deck, hidden: int, total: str) -> str:
    """Gives the running total to keep."""
    if hidden >= deck.size:
        raise UserError(f"With {hidden:,} of {deck.size:,} out of reach, nothing could be drawn.")
    if total.casefold() in ("", _NO_TOTAL):
        return ""
    RunningTotal.read(total).check(deck)
    return total


async def _set(context: Context, options: Options) -> Reply:
    if not options:
        raise UserError("Say what to change: hidden, total or both.")
    before = await _existing(context)
    view = await PoolView.of(context, before)
    total = await off_loop(
        view.deck, lambda: _checked_rules(view.deck, options.get("hidden", 0), options.get("total", ""))
    )

    def change(pool: Pool) -> Pool:
        _check_same_start(pool, before)
        return replace(
            pool, hidden=options.get("hidden", pool.hidden), total=total if "total" in options else pool.total
        )

    return await view.reply(await context.store.pools.adjust(*_home(context, before), change), "Changed.")


def _confirm(old: Pool, options: Options) -> Reply:
    """As public as the pool, since either answer turns this message into the pool's message."""
    again = Call("pool start", {**options, "mark": mark(old)})
    return Reply(
        "Start over?",
        [Text(f"{_tracking(old)} A new pool replaces it, and that cannot be undone.")],
        buttons=[
            Button("Start over", again, "replace", asker_only=True, danger=True),
            Button("Keep it", Call("pool show"), "replace"),
        ],
        shareable=False,
    )


def _tracking(pool: Pool) -> str:
    return f"{'You are' if pool.is_private else 'This channel is'} tracking {_progress(pool)}."


def _progress(pool: Pool) -> str:
    return f"{name_of(pool)} ({pool.left.size:,} left after {plural(len(pool.moves), 'move')})"


async def _move(direction: Direction, context: Context, options: Options) -> Reply:
    text = options["cards"]
    before = await _existing(context)
    view = await PoolView.of(context, before)

    def decide(pool: Pool) -> Move:
        _check_same_start(pool, before)
        return choose(named, direction, view.deck, pool.left, game_of(pool), text)

    try:
        named = await context.offload(read_cards, text, view.deck, game_of(before))
        pool = await context.store.pools.move(*_home(context, before), decide)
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

    pool, move = await context.store.pools.undo(*_home(context, before), check)
    return await view.reply(pool, f"Undone: {told(pool, move)}")


async def _show(context: Context, options: Options) -> Reply:
    view = await PoolView.of(context, before := await _existing(context))
    # Read again: this message replaces the channel's, so it must not miss a move made during the look-up.
    pool = await _existing(context)
    _check_same_start(pool, before)
    news = f"Last move: {told(pool, pool.moves[-1])}" if pool.moves else "Nothing is drawn yet."
    reply = await view.reply(pool, news, whole=True)
    # A move made from a private message would be private too, and leave the channel's message behind.
    return replace(reply, buttons=()) if options.get("private") and not pool.is_private else reply


async def _end(context: Context, options: Options) -> Reply:
    before = await _existing(context)

    def ending(pool: Pool) -> None:
        _check_same_start(pool, before)
        if pool.moves and context.interactive and options.get("mark") != mark(pool):
            raise _InProgressError(pool)

    try:
        pool = await context.store.pools.end(*_home(context, before), ending)
    except _InProgressError as error:
        end = Button("End it", Call("pool end", {"mark": mark(error.pool)}), "replace", asker_only=True, danger=True)
        warning = Text(f"{_tracking(error.pool)} Ending it cannot be undone.")
        buttons = [end, Button("Keep it", Call("pool show"), "replace")]
        return Reply("End the pool?", [warning], buttons=buttons, shareable=False)
    return await off_loop(pool.start, lambda: ended(pool))


async def _existing(context: Context) -> Pool:
    if not (pool := await find_pool(context)):
        raise UserError("This channel has no pool. Start one first.", "/pool start game:scrabble")
    return context.pins.pool(pool)


def _home(context: Context, pool: Pool) -> tuple[Scope, int]:
    return scope_for(context.caller, private=pool.is_private), context.caller.channel_id


def _check_same_start(pool: Pool, before: Pool) -> None:
    if pool.id != before.id:
        raise UserError("Someone has just started a new pool here. Look at it, and try again.", "/pool show")


def _cards(description: str) -> tuple[Option]:
    return (Option("cards", description, required=True, maximum=2_000, suggest=suggest.pool_cards),)


_RULES = (
    Option(
        "hidden",
        "How many unseen pieces cannot be drawn: an opponent's rack, or the prizes left",
        "integer",
        maximum=limits.DECK_SIZE,
    ),
    Option("total", "An attribute to keep a total of, and where it busts, such as: white>7 (or: none)", maximum=100),
)
COMMANDS: tuple[Command, ...] = (
    Command(
        "pool start",
        "Track a bag or deck in this channel, as it is drawn",
        (
            Option("deck", "A saved deck's name", maximum=100, suggest=suggest.deck_names),
            replace(GAME, description="A game with its own set, such as scrabble"),
            replace(PRIVATE, description="Your own pool, which nobody else sees"),
            *_RULES,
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
        reads_pool=True,
    ),
    Command(
        "pool return",
        "Put back something that had left the pool",
        _cards("What goes back, such as: Q, 2 E"),
        partial(_move, "return"),
        "/pool return cards:Q",
        reads_pool=True,
    ),
    Command("pool undo", "Take back the last draw or return", (MARK,), _undo, "/pool undo", reads_pool=True),
    Command(
        "pool show", "What is left, and the chances for the next draw", (PRIVATE,), _show, "/pool show", reads_pool=True
    ),
    Command(
        "pool set",
        "Change how many pieces are out of reach, or the running total",
        _RULES,
        _set,
        "/pool set hidden:7",
        reads_pool=True,
    ),
    Command("pool end", "Stop tracking, and delete the pool", (MARK,), _end, "/pool end", reads_pool=True),
)
