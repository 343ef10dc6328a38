"""/table show, list and delete."""

from contextlib import suppress
from dataclasses import replace

from bot.commands import options, suggest
from bot.commands.call_text import write_call
from bot.commands.context import Context
from bot.commands.spec import Command, Option, Options
from bot.commands.tables.retest import refresh
from bot.commands.tables.view import CSV, Turns, csv_reply, table_reply
from bot.errors import UserError
from bot.layout import cut
from bot.reply import Block, Button, Call, Code, Reply, Text
from bot.store import SavedTable, TableSummary
from calc.wording.numbers import plural

_QUERY_SHOWN = 60


async def _show(context: Context, given: Options) -> Reply:
    table = await context.store.tables.get(context.caller.scope, given["name"])
    if table is None:
        raise UserError(f"No table called “{given['name']}” is saved here. /table list shows those that are.")
    turns, notes = await _current(context, table)
    if given.get("csv"):
        return csv_reply(table.name, turns)
    reply = table_reply(table.name, turns, options.target_of(table.options), notes)
    buttons = [Button("CSV", Call("table show", {"name": table.name, "csv": True}), "private")]
    if table.deck_version and not table.deck_deleted:
        # Card data changes without a new version of the deck.
        buttons.append(Button("Count afresh", Call("turns", table.options), follows=True))
    data = {"name": table.name, **reply.data}
    return replace(reply, data=data, buttons=buttons)


async def _current(context: Context, table: SavedTable) -> tuple[Turns, list[Block]]:
    stored = Turns(table.rows, table.reading)
    if table.deck_version is None:
        return stored, [Text(f"As it stood on {table.saved_at:%Y-%m-%d}.", "small")] if "deck" in table.options else []
    deck = None if table.deck_deleted else await context.store.decks.get(context.caller.scope, table.deck_name or "")
    if deck is None:
        return stored, [Text(f"Its deck has been deleted. These rows are for version {table.deck_version}.")]
    context.pins.note_deck(deck)
    if deck.version == table.deck_version:
        return stored, []
    result: Turns | str = "Try again in a moment."
    with suppress(UserError):
        (result,) = await refresh(context, [table], deck)
    if isinstance(result, Turns):
        return result, []
    stale = f"These rows are for version {table.deck_version} of {deck.name}, and could not be counted for the newest."
    return stored, [Text(f"{stale} {result}")]


async def _list(context: Context, given: Options) -> Reply:
    tables = await context.store.tables.list(context.caller.scope)
    data = {"tables": [{"name": table.name, **table.options} for table in tables]}
    if not tables:
        return Reply("No tables yet", [Text("Save one like this:"), Code("/turns A=4 target:50 save:my table")], data)
    lines = Text("\n".join(map(_line, tables)))
    return Reply(plural(len(tables), "saved table"), [lines], data)


def _line(table: TableSummary) -> str:
    deck = f" ({table.deck_name}{', deleted' if table.deck_deleted else ''})" if table.deck_name else ""
    return f"• {table.name}{deck}: {cut(str(table.options['query']), _QUERY_SHOWN)}"


async def _delete(context: Context, given: Options) -> Reply:
    table = await context.store.tables.delete(context.caller, given["name"])
    again = Call("turns", {**table.options, "save": table.name})
    blocks: list[Block] = [Text("This makes it again:"), Code(write_call(again))]
    return Reply(f"Deleted {table.name}", blocks, {"deleted": table.name})


_NAME = Option("name", "The table's name", required=True, maximum=100, suggest=suggest.table_names)
COMMANDS = (
    Command("table show", "Show a saved per-turn table", (_NAME, options.PRIVATE, CSV), _show, "/table list"),
    Command("table list", "List the saved per-turn tables", (options.PRIVATE,), _list, "/table list"),
    Command("table delete", "Delete a saved per-turn table", (_NAME,), _delete, "/table list"),
)
