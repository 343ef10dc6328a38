"""Tables as CSV files."""

import csv
import io
from collections.abc import Iterable, Sequence

from bot.reply import File

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def csv_file(name: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> File:
    text = io.StringIO()
    csv.writer(text).writerows([_plain(value) for value in row] for row in (header, *rows))
    # Without the mark, Excel reads accents as other letters.
    return File(f"{name}.csv", text.getvalue().encode("utf-8-sig", errors="replace"))


def _plain(value: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{value}" if isinstance(value, str) and value.lstrip(" ").startswith(_FORMULA_STARTS) else value
