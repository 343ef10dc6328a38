"""Saved tables are a deck's tests: they are counted again when it changes."""

import logging
from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from bot.commands.context import Context
from bot.commands.deck_lookup import saved_source
from bot.commands.questions.asking import Ask
from bot.commands.tables.rows import Turns, try_turns
from bot.commands.tables.view import first_reaching, sides_of, target_of, target_words
from bot.errors import UserError
from bot.reply import Block, Text
from bot.store import SavedDeck, SavedTable, TableRow
from calc.wording.numbers import percent, plural, points

log = logging.getLogger(__name__)

# Any others are brought up to date when they are shown.
TABLES_AT_ONCE = 20


async def retest_tables(context: Context, saved: SavedDeck) -> list[Block]:
    """Never raises, since the change to the deck is already stored."""
    try:
        tables = await context.store.tables.for_deck(context.caller.scope, saved.name)
        results = await refresh(context, tables[:TABLES_AT_ONCE], saved)
    except Exception as error:
        if not isinstance(error, UserError):
            log.exception("Saved tables could not be counted again")
        return [Text("The saved tables could not be counted again just now. /table show brings each up to date.")]
    blocks: list[Block] = [Text("Saved tables", "strong")] if tables else []
    blocks += [Text(f"{table.name}: {_outcome(table, result)}") for table, result in zip(tables, results, strict=False)]
    if waiting := len(tables) - len(results):
        blocks.append(Text(f"{plural(waiting, 'more table')} will be brought up to date by /table show."))
    return blocks


async def refresh(context: Context, tables: Sequence[SavedTable], saved: SavedDeck) -> list[Turns | str]:
    """Stores each table's new rows. One that cannot be counted keeps its old ones, and gives the reason."""
    if not tables:
        return []
    asks = [await _ask(context, table, saved) for table in tables]
    results = await context.compute(partial(try_turns, asks))
    for table, result in zip(tables, results, strict=True):
        if isinstance(result, Turns):
            await context.store.tables.update_rows(context.caller.scope, table, saved, result.rows, result.reading)
    return results


async def _ask(context: Context, table: SavedTable, saved: SavedDeck) -> Ask:
    """A card that has been cut since the table was saved counts as no copies, not as an unknown name."""
    first = await context.store.decks.get(context.caller.scope, saved.name, table.first_version)
    source, original = [await saved_source(context, deck, game_of(table)) for deck in (saved, first or saved)]
    return Ask(source.knowing(original), table.options)


def game_of(table: SavedTable) -> str | None:
    return str(table.options["game"]) if "game" in table.options else None


def movement(before: Sequence[TableRow], after: Sequence[TableRow], at_last_turn: bool) -> str:
    """At the last turn if the player chose it, else where the two differ most."""
    old = {(row.turn, row.going): row.probability for row in before}
    changes = {row: row.probability - old[row.turn, row.going] for row in after if (row.turn, row.going) in old}
    if not any(changes.values()):
        return "no change." if changes else "no turn in common."
    last = max(row.turn for row in changes)
    rows = [row for row in changes if row.turn == last and changes[row]] if at_last_turn else []
    row = rows[0] if rows else max(changes, key=lambda row: abs(changes[row]))
    place = f"turn {row.turn}" if row.turn else "opener"
    going = f" going {row.going}" if row.turn and len(sides_of(after)) > 1 else ""
    was = row.probability - changes[row]
    return f"{place}{going}, {percent(was)} → {percent(row.probability)} ({points(changes[row])})."


def _outcome(table: SavedTable, result: Turns | str) -> str:
    if isinstance(result, str):
        return f"cannot be counted now, so it keeps the rows of version {table.deck_version}. {result}"
    words = movement(table.rows, result.rows, "to" in table.options)
    if target := target_of(table.options):
        verdicts = {(True, True): "Still meets", (False, True): "Now meets", (True, False): "No longer meets"}
        verdict = verdicts.get((_meets(table.rows, target), _meets(result.rows, target)), "Still misses")
        words += f" {verdict} its target: {target_words(result.rows, target)}"
    return words


def _meets(rows: Sequence[TableRow], target: Fraction) -> bool:
    return all(first_reaching(side, target) for side in sides_of(rows).values())
