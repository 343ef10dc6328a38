"""Saved tables are a deck's tests: they are counted again when it changes."""

import logging
from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from bot.commands.context import Context
from bot.commands.deck_lookup import saved_source
from bot.commands.options import target_of
from bot.commands.questions.asking import Ask, opponent_deck
from bot.commands.tables.view import Turns, by_turn
from bot.errors import UserError
from bot.reply import Block, Text
from bot.store import SavedDeck, SavedTable
from calc.budget import FULL_WORK, Budget
from calc.errors import CalcError
from calc.model.figures import TurnRow
from calc.wording.numbers import plural
from calc.wording.turns import by_going, first_reaching, movement, target_words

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
    results = await count_each(context, [await _ask(context, table, saved) for table in tables])
    for table, result in zip(tables, results, strict=True):
        if isinstance(result, Turns):
            await context.store.tables.update_rows(context.caller.scope, table, saved, result.rows, result.reading)
    return results


async def count_each(context: Context, asks: Sequence[Ask]) -> list[Turns | str]:
    """Each table has a budget of its own. Once they have used a whole one together, only cheap ones are counted."""
    results, spent = [], 0
    for ask in asks:
        result, work = await context.compute(partial(_count, ask, spent >= FULL_WORK))
        results.append(result)
        spent += work
    return results


def _count(ask: Ask, only_if_cheap: bool, budget: Budget) -> tuple[Turns | str, int]:
    """The table or why it cannot be had, and the work that it took."""
    try:
        result = by_turn(ask).if_cheap() if only_if_cheap else by_turn(ask).answer(budget)
    except CalcError as error:
        return error.message, budget.spent
    return Turns.of(ask, result) if result else "Other tables took the time. /table show counts it alone.", budget.spent


async def _ask(context: Context, table: SavedTable, saved: SavedDeck) -> Ask:
    """A card that has been cut since the table was saved counts as no copies, not as an unknown name."""
    first = await context.store.decks.get(context.caller.scope, saved.name, table.first_version)
    source, original = [await saved_source(context, deck, game_of(table)) for deck in (saved, first or saved)]
    return Ask(await source.knowing(original), table.options, await opponent_deck(context, source, table.options))


def game_of(table: SavedTable) -> str | None:
    return str(table.options["game"]) if "game" in table.options else None


def _outcome(table: SavedTable, result: Turns | str) -> str:
    if isinstance(result, str):
        return f"cannot be counted now, so it keeps the rows of version {table.deck_version}. {result}"
    words = movement(table.rows, result.rows, "to" in table.options, target_of(table.options))
    if target := target_of(table.options):
        verdicts = {(True, True): "Still meets", (False, True): "Now meets", (True, False): "No longer meets"}
        verdict = verdicts.get((_meets(table.rows, target), _meets(result.rows, target)), "Still misses")
        words += f" {verdict} its target: {target_words(result.rows, target)}"
    return words


def _meets(rows: Sequence[TurnRow], target: Fraction) -> bool:
    return all(first_reaching(side, target) is not None for side in by_going(rows).values())
