"""A per-turn table in words: its heading, its target, and how it moved."""

from collections.abc import Sequence
from fractions import Fraction

from calc.model.figures import TurnRow
from calc.queries.by_turn import ByTurnResult
from calc.wording.figures import figure_percent
from calc.wording.numbers import points, target_percent
from calc.wording.reading import terms_words


def heading(result: ByTurnResult) -> str:
    """A deadline can fall on a different card for each side."""
    for counts_turns in (True, False):
        first, last = (terms_words(result.readings[side], counts_turns=counts_turns) for side in (0, -1))
        if first == last:
            return first
    return f"{first}. Going second: {last}"


def by_going(rows: Sequence[TurnRow]) -> dict[str, list[TurnRow]]:
    return {going: [row for row in rows if row.going == going] for going in sorted({row.going for row in rows})}


def differing_sides(rows: Sequence[TurnRow]) -> dict[str, list[TurnRow]]:
    """The rows by who goes first; under "" alone where there is only one side, or it makes no difference."""
    sides = by_going(rows)
    figures = {tuple((row.turn, row.seen, row.figure) for row in side) for side in sides.values()}
    return sides if len(figures) > 1 else {"": next(iter(sides.values()))}


def first_reaching(rows: Sequence[TurnRow], target: Fraction) -> int | None:
    return next((row.turn for row in rows if row.figure.value >= target), None)


def target_words(rows: Sequence[TurnRow], target: Fraction) -> str:
    words = {}
    for going, side in differing_sides(rows).items():
        turn = first_reaching(side, target)
        reached = f"reached on turn {turn}" if turn else "reached in the opener"
        words[going] = f"not reached by turn {side[-1].turn}" if turn is None else reached
    alike = set(words.values())
    parts = alike if len(alike) == 1 else [f"{side} going {going}" for going, side in words.items()]
    lead = "By these estimates, " if any(row.figure.estimate for row in rows) else ""
    return f"{lead}{target_percent(target)} is {', and '.join(parts)}."


def movement(before: Sequence[TurnRow], after: Sequence[TurnRow], has_last: bool, target: Fraction | None) -> str:
    """At the turn that the table is about: its chosen last, else where it reached its target, else the most changed."""
    old = {(row.turn, row.going): row.figure for row in before}
    changes = {row: row.figure.value - old[row.turn, row.going].value for row in after if (row.turn, row.going) in old}
    if not any(changes.values()):
        return "no change." if changes else "no turn in common."
    turn = max(row.turn for row in changes) if has_last else first_reaching(before, target) if target else None
    rows = [row for row in changes if row.turn == turn and changes[row]]
    row = rows[0] if rows else max(changes, key=lambda row: abs(changes[row]))
    # Where every term has its own deadline, the rows of a side are all alike, and none of their turns is the point.
    side = [other.figure for other in after if other.going == row.going]
    is_dated = len(side) > 1 and len(set(side)) == 1
    place = [] if is_dated else [f"turn {row.turn}" if row.turn else "opener"]
    place += [f"going {row.going}"] if (row.turn or is_dated) and len(differing_sides(after)) > 1 else []
    change = f"{figure_percent(old[row.turn, row.going])} → {figure_percent(row.figure)} ({points(changes[row])})."
    return f"{' '.join(place)}, {change}" if place else change
