"""A per-turn table as a reply, a CSV file or a verdict on its target."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from bot.charts.spec import Curves, Series
from bot.commands.options import read_target
from bot.commands.questions.answer import estimate_data, estimate_percent
from bot.commands.spec import Option, Options
from bot.commands.spreadsheet import csv_file
from bot.commands.tables.rows import Turns
from bot.reply import Block, Reply, Table, Text, small
from bot.store.records import TableRow
from calc.wording.numbers import cell, exact, percent, target_percent

CSV = Option("csv", "Give the table as a CSV file", "flag", hidden=True)


def target_of(options: Options) -> Fraction | None:
    return read_target(options["target"]) if "target" in options else None


def sides_of(rows: Sequence[TableRow]) -> dict[str, list[TableRow]]:
    """The rows by who goes first; under "" alone where there is only one side, or it makes no difference."""
    sides: dict[str, list[TableRow]] = {}
    for row in sorted(rows, key=lambda row: row.going != "first"):
        sides.setdefault(row.going, []).append(row)
    figures = {tuple((row.turn, row.seen, row.probability) for row in side) for side in sides.values()}
    return sides if len(figures) > 1 else {"": next(iter(sides.values()))}


def first_reaching(rows: Sequence[TableRow], target: Fraction) -> TableRow | None:
    return next((row for row in rows if row.probability >= target), None)


def _reaching_words(rows: Sequence[TableRow], target: Fraction) -> str:
    if row := first_reaching(rows, target):
        return f"reached on turn {row.turn}" if row.turn else "reached in the opener"
    return f"not reached by turn {rows[-1].turn}"


def target_words(rows: Sequence[TableRow], target: Fraction) -> str:
    words = {going: _reaching_words(side, target) for going, side in sides_of(rows).items()}
    alike = set(words.values())
    parts = alike if len(alike) == 1 else [f"{side} going {going}" for going, side in words.items()]
    return f"{target_percent(target)} is {', and '.join(parts)}."


def table_reply(title: str, turns: Turns, target: Fraction | None, notes: Sequence[Block] = ()) -> Reply:
    question, *reading = turns.reading or [""]
    sides = sides_of(turns.rows)
    blocks: list[Block] = [Text(question, "strong")]
    if turns.estimates:
        error = max(max(one.interval[1] - one.rate, one.rate - one.interval[0]) for one in turns.estimates)
        deals = min(one.deals for one in turns.estimates)
        cause = f"Estimates from {deals:,} shuffles, since this question is too wide to count exactly."
        blocks.append(Text(f"{cause} Each 95% interval reaches at most {percent(error)[:-1]} points either way."))
        title += " · estimates"
    data: dict[str, Any] = {"exact": not turns.estimates, "rows": rows_data(turns)}
    if target:
        blocks.append(Text(f"{'By these estimates, ' * bool(turns.estimates)}{target_words(turns.rows, target)}"))
        goings = dict.fromkeys(row.going for row in turns.rows)
        reached = {going: first_reaching([r for r in turns.rows if r.going == going], target) for going in goings}
        data["reached"] = {going: row and row.turn for going, row in reached.items()}
    series = [
        Series(f"Going {going}" if going else "", [r.turn for r in side], [float(r.probability) for r in side])
        for going, side in sides.items()
    ]
    caption = f"{'Estimated: ' * bool(turns.estimates)}{question}"
    chart = Curves(caption, "Turn (0 is the opener)", series, target=float(target) if target else None)
    return Reply(title, [*blocks, _table(sides, bool(turns.estimates)), *notes, *small(reading)], data, chart)


def csv_reply(name: str, turns: Turns) -> Reply:
    question = turns.reading[0] if turns.reading else ""
    header = ["turn", "going", "seen", "chance", *(["low_95", "high_95"] if turns.estimates else ["fraction"])]
    # A spreadsheet would take 3/11 for a date.
    last: list[list[object]] = [[float(end) for end in one.interval] for one in turns.estimates]
    last = last or [[exact(row.probability).replace("/", " of ")] for row in turns.rows]
    rows = [
        [row.turn, row.going, row.seen, float(row.probability), *rest, question]
        for row, rest in zip(turns.rows, last, strict=True)
    ]
    file = csv_file(name, [*header, "question"], rows)
    return Reply("The table as CSV", [Text(question)], {"csv": file.content.decode("utf-8-sig")}, files=[file])


def rows_data(turns: Turns) -> list[dict[str, Any]]:
    figures = [estimate_data(one, row.seen) for one, row in zip(turns.estimates, turns.rows, strict=False)]
    figures = figures or [{"seen": row.seen, "probability": exact(row.probability)} for row in turns.rows]
    return [{"turn": row.turn, "going": row.going, **more} for row, more in zip(turns.rows, figures, strict=True)]


def _table(sides: dict[str, list[TableRow]], estimated: bool) -> Table:
    show = estimate_percent if estimated else cell
    by_turn = [{row.turn: row for row in side} for side in sides.values()]
    rows = []
    for turn in sorted({turn for side in by_turn for turn in side}):
        found = [side.get(turn) for side in by_turn]
        seen = "/".join(dict.fromkeys(str(row.seen) for row in found if row))
        rows.append((str(turn), seen, *(show(row.probability) if row else "-" for row in found)))
    return Table(("Turn", "Seen", *(going.capitalize() or "Chance" for going in sides)), rows)
