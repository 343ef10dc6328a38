"""/turns: a question for the opener and each turn."""

from dataclasses import replace

from bot.commands import options
from bot.commands.call_text import write_call
from bot.commands.context import Context
from bot.commands.questions.asking import Ask, read_ask
from bot.commands.questions.ignored import beside_effects
from bot.commands.questions.replies import other_games
from bot.commands.spec import Command, Option, Options
from bot.commands.tables.view import CSV, Turns, by_turn, csv_reply, table_reply
from bot.errors import UserError
from bot.reply import Block, Button, Call, Code, Field, Form, Reply, Text
from calc import limits
from calc.queries.by_turn import DEFAULT_TURNS, PLAYED_TURNS, ByTurnResult
from calc.queries.ignored import Ignored, ignored_by_turn


async def _turns(context: Context, given: Options) -> Reply:
    target = options.target_of(given)
    ask = await read_ask(context, given)
    is_secret = context.pins.has_secret and context.caller.scope.kind == "server"
    if is_secret and "save" in given:
        raise UserError("Everyone in the server can read its tables, so one of your private pool is not saved.")
    turns, ignored = await ask.answer(context, by_turn(ask), _counted)
    if given.get("csv"):
        return csv_reply("turns", turns)
    again = ask.again("turns", without=("save",))
    buttons = [Button("CSV", Call("turns", {**again.options, "csv": True}), "private")]
    notes = await _save(context, ask, turns) if "save" in given else []
    if context.interactive and not (notes or is_secret):
        buttons.append(Button("Save", Form("Save this table", again, [Field("save", "A name for it")])))
    reply = table_reply("Turn by turn", turns, target, notes)
    return beside_effects(context, replace(reply, buttons=buttons + other_games(ask, "turns")), ignored, again)


def _counted(ask: Ask, result: ByTurnResult) -> tuple[Turns, Ignored | None]:
    ignored = ignored_by_turn(result)
    return Turns.of(ask, result), ignored and ignored.if_quick()


async def _save(context: Context, ask: Ask, turns: Turns) -> list[Block]:
    name, source = ask.options["save"], ask.source
    kept = dict(ask.again("turns", without=("save", "csv")).options)
    if not (source.saved and source.saved.deck.game):
        # The server's default game may change.
        kept["game"] = source.game.id
    stored = {option: value for option, value in kept.items() if isinstance(value, str | int)}
    old = await context.store.tables.save(context.caller, name, stored, turns.rows, turns.reading, source.saved)
    follows = f" It is counted again whenever {source.label} changes." if source.saved else ""
    notes: list[Block] = [Text(f"Saved as {name}.{follows}")]
    if old and old.options != stored:
        notes += [Text("It replaces this one:"), Code(write_call(Call("turns", old.options)))]
    return notes


_OPTIONS = (
    options.QUERY,
    options.DECK,
    Option(
        "to",
        f"The last turn to show (default {DEFAULT_TURNS}, or {PLAYED_TURNS} with effects)",
        "integer",
        maximum=limits.TURNS,
    ),
    replace(options.TARGET, description="Find the first turn that reaches this chance, in percent"),
    Option("save", "Keep the table for this server, under this name", maximum=100),
    options.KEEP,
    replace(options.FLOOR, description="Count mulligans, down to a hand of this size"),
    options.EFFECTS,
    *options.SITUATION,
    CSV,
)
COMMANDS = (
    Command("turns", "A question's chance on every turn", _OPTIONS, _turns, "/turns A=4 and 3+ lands=24 target:50"),
)
