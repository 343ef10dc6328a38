"""Tables in fixed width, narrow enough for a phone."""

from collections.abc import Sequence
from itertools import zip_longest

import wcwidth

from bot.reply import Table

WIDTH = 32
_SHORTEST_NAME = 8


def table_lines(table: Table) -> list[str]:
    """The header, then the rows. Numbers that cannot fit continue in a second table under the first."""
    rows = [table.header, *table.rows] if any(table.header) else table.rows
    columns = [[" ".join(cell.split()) for cell in column] for column in zip_longest(*rows, fillvalue="")]
    if not columns:
        return []
    keys = max(1, table.left)
    parts = [columns[: keys + 1]]
    for column in columns[keys + 1 :]:
        if _span(_widths([*parts[-1], column], table.left), gap=1) <= WIDTH:
            parts[-1].append(column)
        else:
            parts.append([*columns[:keys], column])
    return [line for part in parts for line in ("", *_lines(part, table.left))][1:]


def text_width(text: str) -> int:
    """The columns that text takes: two for a wide character, none for an accent."""
    return wcwidth.width(text)


def cut(text: str, width: int) -> str:
    return text if text_width(text) <= width else f"{wcwidth.clip(text, 0, width - 1).rstrip()}…"


def _span(widths: Sequence[int], gap: int) -> int:
    return sum(widths) + gap * (len(widths) - 1)


def _widths(columns: Sequence[Sequence[str]], left: int) -> list[int]:
    """The longest names give way first."""
    widths = [max(map(text_width, column)) for column in columns]
    names = range(min(left, len(widths)))
    shortest = min(_SHORTEST_NAME, WIDTH // (len(names) + 1))
    while names and _span(widths, gap=1) > WIDTH:
        longest = max(names, key=widths.__getitem__)
        if widths[longest] <= shortest:
            break
        widths[longest] -= 1
    return widths


def _lines(columns: Sequence[Sequence[str]], left: int) -> list[str]:
    widths = _widths(columns, left)
    gap = "  " if _span(widths, gap=2) <= WIDTH else " "
    aligned = [
        [wcwidth.ljust(cut(cell, width), width) if index < left else wcwidth.rjust(cell, width) for cell in column]
        for index, (column, width) in enumerate(zip(columns, widths, strict=True))
    ]
    return [gap.join(row).rstrip() for row in zip(*aligned, strict=True)]
