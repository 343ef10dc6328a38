"""Tables in fixed width, narrow enough for a phone."""

import unicodedata
from collections.abc import Sequence
from itertools import zip_longest

from bot.reply import Table

WIDTH = 32
_SHORTEST_NAME = 8
_EMOJI_STYLE = "\ufe0f"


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
    if text.isascii():
        return len(text)
    return sum(_char_width(char, before) for before, char in zip(f" {text}", text, strict=False))


def cut(text: str, width: int) -> str:
    if text_width(text) <= width:
        return text
    # Bounded first, since a run of accents has no width.
    text = text[: 4 * width]
    while text and text_width(text) >= width:
        text = text[:-1]
    return f"{text.rstrip()}…"


def _char_width(char: str, before: str) -> int:
    if char == _EMOJI_STYLE:
        return int(_char_width(before, "") == 1)
    if unicodedata.category(char) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(char) in "WF" else 1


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
        [_align(cell, width, is_name=index < left) for cell in column]
        for index, (column, width) in enumerate(zip(columns, widths, strict=True))
    ]
    return [gap.join(row).rstrip() for row in zip(*aligned, strict=True)]


def _align(cell: str, width: int, *, is_name: bool) -> str:
    if is_name:
        cell = cut(cell, width)
    padding = " " * (width - text_width(cell))
    return cell + padding if is_name else padding + cell
