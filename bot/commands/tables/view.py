"""A per-turn table as a reply or a CSV file."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from bot.charts.spec import Curves, Series
from bot.commands.questions.asking import Ask
from bot.commands.questions.replies import figure_data, small_print
from bot.commands.spec import Option
from bot.commands.spreadsheet import csv_file
from bot.reply import Block, Reply, Table, Text, small
from calc.model.figures import TurnRow
from calc.queries.by_turn import ByTurn, ByTurnResult
from calc.wording.figures import figure_cell, precision_of_all
from calc.wording.numbers import exact
from calc.wording.played import other_names
from calc.wording.turns import by_going, differing_sides, first_reaching, heading, target_words

CSV = Option("csv", "Give the table as a CSV file", "flag", hidden=True)


@dataclass(frozen=True)
class Turns:
    """All that is shown and stored of a table."""

    rows: Sequence[TurnRow]
    # The question in words, then how it was read.
    reading: Sequence[str]

    @classmethod
    def of(cls, ask: Ask, result: ByTurnResult) -> "Turns":
        reading, is_estimate = result.readings[0], any(row.figure.estimate for row in result.rows)
        # A card may bear on one side only, as a Supporter does on turn 1.
        names = list(dict.fromkeys(name for side in result.readings for name in side.cards_played))
        reading = replace(reading, cards_played=names)
        lines = small_print(ask.source, reading, going=len(result.readings) == 1, is_estimate=is_estimate)
        # A table has no Details button to keep long lists behind.
        lines = [line for line in lines if line not in other_names(reading)]
        if reading.situation.has_mulligans or (reading.cards_played and reading.problem.is_open):
            lines.append("Each row is played for its own turn.")
        if not reading.problem.is_open:
            lines.append("Every term has its own deadline, so the turn changes nothing.")
        return cls(result.rows, [heading(result), *lines])


def by_turn(ask: Ask) -> ByTurn:
    return ByTurn(ask.situation, ask.options.get("to"))


def table_reply(title: str, turns: Turns, target: Fraction | None, notes: Sequence[Block] = ()) -> Reply:
    question, *reading = turns.reading or [""]
    sides, estimated = differing_sides(turns.rows), precision_of_all(row.figure for row in turns.rows)
    blocks: list[Block] = [Text(question, "strong"), *map(Text, estimated)]
    data: dict[str, Any] = {"exact": not estimated, "rows": rows_data(turns)}
    if target:
        blocks.append(Text(target_words(turns.rows, target)))
        data["reached"] = {going: first_reaching(side, target) for going, side in by_going(turns.rows).items()}
    series = [series_of(f"Going {going}" if going else "", side) for going, side in sides.items()]
    caption = f"Estimated: {question}" if estimated else question
    chart = Curves(caption, "Turn (0 is the opener)", series, target=float(target) if target else None)
    return Reply(
        f"{title} · estimates" if estimated else title, [*blocks, _table(sides), *notes, *small(reading)], data, chart
    )


def series_of(label: str, rows: Sequence[TurnRow]) -> Series:
    return Series(label, [row.turn for row in rows], [float(row.figure.value) for row in rows])


def csv_reply(name: str, turns: Turns) -> Reply:
    question, estimated = turns.reading[0] if turns.reading else "", any(row.figure.estimate for row in turns.rows)
    header = ["turn", "going", "seen", "chance", *(["low_95", "high_95"] if estimated else ["fraction"]), "question"]
    rows = []
    for row in turns.rows:
        value, estimate = row.figure.value, row.figure.estimate
        # A spreadsheet would take 3/11 for a date.
        last = (
            map(float, estimate.interval if estimate else (value, value))
            if estimated
            else [exact(value).replace("/", " of ")]
        )
        rows.append([row.turn, row.going, row.seen, float(value), *last, question])
    file = csv_file(name, header, rows)
    return Reply("The table as CSV", [Text(question)], {"csv": file.content.decode("utf-8-sig")}, files=[file])


def rows_data(turns: Turns) -> list[dict[str, Any]]:
    return [{"turn": row.turn, "going": row.going} | figure_data(row.figure, row.seen) for row in turns.rows]


def _table(sides: dict[str, list[TurnRow]]) -> Table:
    columns = [{row.turn: row for row in side} for side in sides.values()]
    rows = []
    for turn in sorted({turn for column in columns for turn in column}):
        found = [column.get(turn) for column in columns]
        seen = "/".join(dict.fromkeys(str(row.seen) for row in found if row))
        rows.append((str(turn), seen, *(figure_cell(row.figure) if row else "-" for row in found)))
    return Table(("Turn", "Seen", *(going.capitalize() or "Chance" for going in sides)), rows)
