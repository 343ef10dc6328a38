"""/deck compare: two decks or versions, on one question or on their saved tables."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.charts.spec import Curves
from bot.commands import options, suggest
from bot.commands.context import Context
from bot.commands.deck_lookup import changes_between, find_saved, saved_source
from bot.commands.questions.asking import Ask, opponent_deck, with_setting
from bot.commands.questions.ignored import beside_effects
from bot.commands.questions.replies import figure_data, figure_json, framed
from bot.commands.spec import Command, Option, Options, in_public
from bot.commands.tables.retest import TABLES_AT_ONCE, count_each, game_of
from bot.commands.tables.view import Turns, rows_data, series_of
from bot.errors import UserError
from bot.layout import cut
from bot.reply import Block, Call, Reply, Table, Text
from bot.store import SavedDeck, SavedTable
from calc.budget import Budget
from calc.errors import QuestionError
from calc.model.figures import Shift, TurnRow
from calc.queries.by_turn import ByTurn
from calc.queries.chance import Chance, ChanceResult
from calc.queries.ignored import Ignored, ignored_in_both
from calc.queries.reading import AUTO, ON, read
from calc.wording.figures import figure_cell, precision_of_all, shift_words
from calc.wording.numbers import points
from calc.wording.reading import terms_words
from calc.wording.turns import movement, target_words

_VERSIONED = re.compile(r"(?:(.+?)\s*(?:[@#]\s*v?|\sv|\sversion\s+)|v|version\s+)?(\d{1,9})", re.IGNORECASE)
_LAST_TURN = 6
_COLUMN = 8
_SHORT_LIST = 150


async def _compare(context: Context, given: Options) -> Reply:
    first = await _find(context, given, "name", given["name"])
    if "other" in given:
        second = await _find(context, given, "other", first.name)
    elif first.version > 1:
        first, second = await find_saved(context, first.name, first.version - 1), first
    else:
        raise UserError(f"{first.name} has no earlier version. Name a second deck with other.")
    decks, ignored = (first, second), None
    if "query" in given:
        asks = await _asks(context, decks, given, given.get("game"))
        asked = await with_setting(context, asks[0].source, given)
        reply, ignored = await context.compute(partial(_on_question, [replace(ask, options=asked) for ask in asks]))
    else:
        reply = await _on_tables(context, decks, given)
    changes = await changes_between(first.deck, second.deck)
    cards = f"Cards: {changes}." if changes else "They hold the same cards."
    blocks = [*reply.blocks, Text(cards, "small", is_detail="query" in given and len(cards) > _SHORT_LIST)]
    reply = replace(reply, title=" → ".join(_labels(decks)), blocks=blocks)
    return beside_effects(context, reply, ignored, Call("deck compare", in_public(given)))


async def _find(context: Context, given: Options, option: str, same_deck: str) -> SavedDeck:
    """`burn`, `burn v2`, or `v2` of the same deck."""
    context, text = replace(context, pins=context.pins.of_option(option)), given[option]
    versioned = _VERSIONED.fullmatch(text)
    if not versioned or await context.store.decks.get(context.caller.scope, text):
        return await find_saved(context, text)
    return await find_saved(context, versioned[1] or same_deck, int(versioned[2]))


def _labels(decks: Sequence[SavedDeck]) -> list[str]:
    return [f"{deck.name} v{deck.version}" if decks[0].id == decks[1].id else deck.name for deck in decks]


async def _asks(context: Context, decks: Sequence[SavedDeck], given: Options, game: str | None) -> list[Ask]:
    sources = [await saved_source(context, deck, game) for deck in decks]
    pairs = zip(sources, reversed(sources), _labels(decks), strict=True)
    opponent = await opponent_deck(context, sources[0], given)
    return [Ask(replace(await source.knowing(other), label=label), given, opponent) for source, other, label in pairs]


def _on_question(asks: Sequence[Ask], budget: Budget) -> tuple[Reply, Ignored | None]:
    if asks[0].situation.effects_switch == AUTO and any(map(_is_played, asks)):
        # Effects that bear on one deck alone may still move the question to turn 1.
        asks = [ask.changed(effects=ON) for ask in asks]
    labels, results = [ask.source.label for ask in asks], [_chance(ask, budget) for ask in asks]
    reading, (before, after) = results[0].reading, (result.figure for result in results)
    blocks: list[Block] = [*map(Text, [shift_words(Shift.between(before, after)), *precision_of_all([before, after])])]
    decks = [
        {"name": label, "probability": figure_json(result.figure)}
        for label, result in zip(labels, results, strict=True)
    ]
    chart, last = None, max(_LAST_TURN, min(reading.point.turn or 0, 20))
    situations = [ask.situation._replace(going=reading.problem.going) for ask in asks if reading.problem.is_open]
    if len(tables := [table.rows for one in situations if (table := ByTurn(one, last).if_cheap())]) == len(asks):
        blocks.append(_side_by_side(labels, *tables))
        chart = Curves(
            terms_words(reading), "Turn (0 is the opener)", [*map(series_of, labels, tables)], reading.point.turn
        )
    blocks = framed(asks[0].source, reading, blocks, before)
    _, *second = framed(asks[1].source, results[1].reading, [], after)
    blocks += [block for block in second if block not in blocks]
    ignored = ignored_in_both((reading, before), (results[1].reading, after))
    reply = Reply("", blocks, figure_data(before, reading.seen) | {"decks": decks}, chart)
    return reply, ignored and ignored.if_quick()


def _is_played(ask: Ask) -> bool:
    with suppress(QuestionError):
        return bool(read(ask.situation).problem.played)
    return False


def _chance(ask: Ask, budget: Budget) -> ChanceResult:
    try:
        return Chance(ask.situation).answer(budget)
    except QuestionError as error:
        error.message = f"In {ask.source.label}: {error.message}"
        raise


def _side_by_side(labels: Sequence[str], first: Sequence[TurnRow], second: Sequence[TurnRow]) -> Table:
    later = {row.turn: row.figure for row in second}
    rows = [
        (
            str(row.turn),
            figure_cell(row.figure),
            figure_cell(later[row.turn]),
            points(later[row.turn].value - row.figure.value),
        )
        for row in first
        if row.turn in later
    ]
    names = [cut(label, _COLUMN) for label in labels]
    return Table(("Turn", *(names if names[0] != names[1] else ("Before", "After")), "Change"), rows)


async def _on_tables(context: Context, decks: Sequence[SavedDeck], given: Options) -> Reply:
    found = [table for deck in decks for table in await context.store.tables.for_deck(context.caller.scope, deck.name)]
    tables = list({table.id: table for table in found}.values())
    if not tables:
        return Reply("", [Text("There is no saved table to compare on. Add a query to compare their odds.")])
    shown = tables[:TABLES_AT_ONCE]
    effects = {"effects": given["effects"]} if "effects" in given else {}
    asks = [ask for table in shown for ask in await _asks(context, decks, {**table.options, **effects}, game_of(table))]
    results = await count_each(context, asks)
    pairs = list(zip(shown, results[::2], results[1::2], strict=True))
    blocks = [Text(f"{table.name}: {_table_words(table, _labels(decks), *both)}") for table, *both in pairs]
    if len(tables) > len(shown):
        blocks.append(Text(f"These are the first {len(shown)} of {len(tables):,} tables."))
    data = [{"name": table.name, "rows": [_rows_json(result) for result in both]} for table, *both in pairs]
    return Reply("", blocks, {"tables": data})


def _table_words(table: SavedTable, labels: Sequence[str], *results: Turns | str) -> str:
    counted = []
    for label, result in zip(labels, results, strict=True):
        if isinstance(result, str):
            return f"cannot be counted for {label}. {result}"
        counted.append(result.rows)
    words = movement(counted[0], counted[1], "to" in table.options, options.target_of(table.options))
    if target := options.target_of(table.options):
        words += "".join(
            f"\n{label}: {target_words(rows, target)}" for label, rows in zip(labels, counted, strict=True)
        )
    return words


def _rows_json(result: Turns | str) -> object:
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
    options.EFFECTS,
    *options.SITUATION,
    options.DETAILS,
)
COMMANDS = (Command("deck compare", "Set two decks or versions side by side", _OPTIONS, _compare, "/deck list"),)
