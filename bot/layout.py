"""Tables in fixed width, narrow enough for a phone."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile, zip_longest
from operator import eq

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


def _cut_apart(names: Sequence[str], width: int) -> list[str]:
    """Names that would look the same when cut keep the part where they differ, in place of their middle."""
    alike: dict[str, set[str]] = defaultdict(set)
    for name in names:
        alike[cut(name, width)].add(name)

    def apart(name: str) -> str:
        if not (others := alike[cut(name, width)] - {name}):
            return cut(name, width)
        shared = max(len(list(takewhile(bool, map(eq, name, other)))) for other in others)
        head = cut(name, width // 2)
        start = max(name.rfind(" ", 0, shared) + 1, shared - width // 4)
        return head + cut(name[start:], width - text_width(head))

    return list(map(apart, names))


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
        [wcwidth.ljust(cell, width) for cell in _cut_apart(column, width)]
        if index < left
        else [wcwidth.rjust(cell, width) for cell in column]
        for index, (column, width) in enumerate(zip(columns, widths, strict=True))
    ]
    return [gap.join(row).rstrip() for row in zip(*aligned, strict=True)]
