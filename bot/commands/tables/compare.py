"""/deck compare: two decks or versions, on one question or on their saved tables."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial

from bot.charts.spec import Curves, Series
from bot.commands import options, suggest
from bot.commands.context import Context
from bot.commands.deck_lookup import find_saved, saved_source
from bot.commands.questions.answer import SIDE_WORK, exact_data
from bot.commands.questions.asking import Ask, check_point
from bot.commands.questions.reading import mulligan_line, question_words, reading
from bot.commands.spec import Command, Option, Options, in_public
from bot.commands.tables.retest import TABLES_AT_ONCE, game_of, movement
from bot.commands.tables.rows import Turns, try_turns
from bot.commands.tables.view import rows_data, target_of, target_words
from bot.errors import UserError
from bot.layout import cut
from bot.reply import Block, Call, Reply, Table, Text, small
from bot.store import SavedDeck, SavedTable
from calc.budget import Budget
from calc.errors import QuestionError
from calc.methods.engine.counter import chance
from calc.methods.mulligan import mulligan_chance
from calc.model.terms import NOW
from calc.wording.decks import difference_words
from calc.wording.numbers import cell, exact, percent, points

_VERSIONED = re.compile(r"(?:(.+?)\s*(?:[@#]\s*v?|\sv|\sversion\s+)|v|version\s+)?(\d{1,9})", re.IGNORECASE)
_LAST_TURN = 6
_COLUMN = 8


async def _compare(context: Context, given: Options) -> Reply:
    check_point(given)
    first = await _find(context, given["name"], given["name"])
    if "other" in given:
        second = await _find(context, given["other"], first.name)
    elif first.version > 1:
        first, second = await find_saved(context, first.name, first.version - 1), first
    else:
        raise UserError(f"{first.name} has no earlier version. Name a second deck with other.")
    decks = first, second
    if "query" in given:
        reply = await context.compute(partial(_on_question, await _asks(context, decks, given, given.get("game"))))
    else:
        reply = await _on_tables(context, decks)
    changes = difference_words(first.deck, second.deck)
    blocks = [*reply.blocks, Text(f"Cards: {changes}." if changes else "They hold the same cards.", "small")]
    share = Call("deck compare", in_public(given))
    return replace(reply, title=" → ".join(_labels(decks)), blocks=blocks, share=share)


async def _find(context: Context, text: str, same_deck: str) -> SavedDeck:
    """`burn`, `burn v2`, or `v2` of the same deck."""
    versioned = _VERSIONED.fullmatch(text)
    if not versioned or await context.store.decks.get(context.caller.scope, text):
        return await find_saved(context, text)
    return await find_saved(context, versioned[1] or same_deck, int(versioned[2]))


def _labels(decks: Sequence[SavedDeck]) -> list[str]:
    return [f"{deck.name} v{deck.version}" if decks[0].id == decks[1].id else deck.name for deck in decks]


async def _asks(context: Context, decks: Sequence[SavedDeck], given: Options, game: str | None) -> list[Ask]:
    sources = [await saved_source(context, deck, game) for deck in decks]
    pairs = zip(sources, reversed(sources), _labels(decks), strict=True)
    return [Ask(replace(source.knowing(other), label=label), given) for source, other, label in pairs]


def _on_question(asks: Sequence[Ask], budget: Budget) -> Reply:
    labels = [ask.source.label for ask in asks]
    chances: list[Fraction] = []
    lines: list[str] = []
    for ask in asks:
        try:
            problem, now = ask.bind_open()
        except QuestionError as error:
            error.message = f"In {ask.source.label}: {error.message}"
            raise
        floor = ask.floor
        chances.append(chance(problem, now, budget) if floor is None else mulligan_chance(problem, now, budget, floor))
        lines += reading(ask.source, problem, now) + ([mulligan_line(problem, floor)] if floor else [])
    verdict = f"{percent(chances[0])} → {percent(chances[1])} ({points(chances[1] - chances[0])} points)"
    decks = [{"name": label, "probability": exact(odds)} for label, odds in zip(labels, chances, strict=True)]
    blocks: list[Block] = [Text(question_words(problem, now), "strong"), Text(verdict)]
    reply = Reply("", data=exact_data(chances[0], problem.seen(now)) | {"decks": decks})
    by_turn = [ask.changed(to=max(_LAST_TURN, min(now.turn or 0, 20)), going=problem.going) for ask in asks]
    first, second = (None, None) if now == NOW else try_turns(by_turn, Budget(4 * SIDE_WORK))
    if isinstance(first, Turns) and isinstance(second, Turns):
        blocks.append(_side_by_side(labels, first, second))
        series = [
            Series(label, [row.turn for row in turns.rows], [float(row.probability) for row in turns.rows])
            for label, turns in zip(labels, (first, second), strict=True)
        ]
        reply = replace(reply, chart=Curves(first.reading[0], "Turn (0 is the opener)", series, now.turn))
    return replace(reply, blocks=blocks + small(list(dict.fromkeys(lines))))


def _side_by_side(labels: Sequence[str], first: Turns, second: Turns) -> Table:
    later = {row.turn: row.probability for row in second.rows}
    rows = [
        (str(row.turn), cell(row.probability), cell(later[row.turn]), points(later[row.turn] - row.probability))
        for row in first.rows
        if row.turn in later
    ]
    names = [cut(label, _COLUMN) for label in labels]
    return Table(("Turn", *(names if names[0] != names[1] else ("Before", "After")), "Change"), rows)


async def _on_tables(context: Context, decks: Sequence[SavedDeck]) -> Reply:
    found = [table for deck in decks for table in await context.store.tables.for_deck(context.caller.scope, deck.name)]
    tables = list({table.id: table for table in found}.values())
    if not tables:
        return Reply("", [Text("There is no saved table to compare on. Add a query to compare their odds.")])
    shown = tables[:TABLES_AT_ONCE]
    asks = [ask for table in shown for ask in await _asks(context, decks, table.options, game_of(table))]
    results = await context.compute(partial(try_turns, asks))
    pairs = list(zip(shown, results[::2], results[1::2], strict=True))
    blocks = [Text(f"{table.name}: {_table_words(table, _labels(decks), *both)}") for table, *both in pairs]
    if len(tables) > len(shown):
        blocks.append(Text(f"These are the first {len(shown)} of {len(tables):,} tables."))
    data = [{"name": table.name, "rows": [_exact_rows(result) for result in both]} for table, *both in pairs]
    return Reply("", blocks, {"tables": data})


def _table_words(table: SavedTable, labels: Sequence[str], *results: Turns | str) -> str:
    counted = []
    for label, result in zip(labels, results, strict=True):
        if isinstance(result, str):
            return f"cannot be counted for {label}. {result}"
        counted.append(result.rows)
    words = movement(counted[0], counted[1], "to" in table.options)
    if target := target_of(table.options):
        words += "".join(
            f"\n{label}: {target_words(rows, target)}" for label, rows in zip(labels, counted, strict=True)
        )
    return words


def _exact_rows(result: Turns | str) -> object:
    return None if isinstance(result, str) else rows_data(result)


_OPTIONS = (
    Option(
        "name", "A saved deck; add v2 for an earlier version", required=True, maximum=120, suggest=suggest.deck_names
    ),
    Option("other", "A second deck, or a version (default: the one before)", maximum=120, suggest=suggest.deck_names),
    replace(
        options.QUERY,
        description="What to compare them on (default: their saved tables)",
        required=False,
        suggest=suggest.named_deck_cards,
    ),
    options.SEEN,
    options.TURN,
    options.KEEP,
    options.FLOOR,
    *options.SITUATION,
)
COMMANDS = (Command("deck compare", "Set two decks or versions side by side", _OPTIONS, _compare, "/deck list"),)
