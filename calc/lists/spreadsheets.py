"""CSV and spreadsheet cells. Columns are found by their header, or else by what they hold."""

import csv
import io
import re
from collections import Counter
from dataclasses import dataclass, replace

from calc.lists.counts import Counted, split_marks
from calc.lists.decoding import straight_quotes
from calc.lists.game_signs import game_of_text
from calc.lists.hashtags import distinct, quote
from calc.lists.headings import known_heading, place_of, read_heading
from calc.lists.one_line import split_at_separators
from calc.lists.parsed import MAIN, SIDEBOARD, ParsedList, whole_number
from calc.lists.printings import LOOKS_LIKE_POKEMON, read_listing
from calc.lists.text_lists import PLAIN_TEXT, read_text
from calc.model.deck import COMMANDER, Card, fold

Row = tuple[int, list[str]]

_DELIMITERS = "\t;,|"
_HEADER_ROWS = 30
# Each column's headers, best first.
_NAME = "card name, cardname, name, card, cards, tile, title, karte, kartenname, nom, carte, nombre, nome, carta"
_COUNT = (
    "count, quantity, qty, amount, copies, card quantity, card count, quantityx, quant, number of copies, anzahl, "
    "menge, quantite, cantidad, quantita, quantidade, aantal"
)
_VAGUE_COUNT = "number, num, no, #, n, x"
_PRINTING = "set, edition, set code, edition code, printing, scryfall id, mana cost, cmc, mana value, rarity"
_MAGIC = "scryfall id, mana value, cmc, multiverse id, mtgo id, sideboarded, tradelist count"
_BOARD = "board, section, zone, deck section, location, deck, part"
_CATEGORY = "category, categories, tags, tag, role, roles"
_TYPE = "type, types, card type, type line"
_FLAGS = {
    SIDEBOARD: "sideboard, sideboarded, is sideboard, side",
    COMMANDER: "commander, is commander",
    "maybeboard": "maybeboard",
}
_YES = ("true", "yes", "y", "1", "x")


@dataclass(frozen=True)
class _Columns:
    name: int
    count: int | None
    board: int | None
    category: int | None
    type: int | None
    flags: dict[str, int | None]
    magic: bool


def read_spreadsheet(text: str, game: str | None) -> ParsedList | None:
    text = _with_line_breaks(text)
    tables = [(delimiter, _rows(text, delimiter)) for delimiter in _DELIMITERS if delimiter in text]
    for _, rows in tables:
        for position, (_, cells) in enumerate(rows[:_HEADER_ROWS]):
            if columns := _header(cells):
                return _read_rows(rows[position + 1 :], columns, width=len(cells), game=game)
    for delimiter, rows in tables:
        if delimiter != "|" and (lines := _as_lines(text, rows, delimiter)):
            parsed = read_text(straight_quotes(lines), game)
            number, cells = rows[0]
            if parsed.title and any(cell.strip() and cell.strip() in parsed.title for cell in cells[1:]):
                parsed.skip(number, delimiter.join(cells))
            return replace(parsed, format="CSV") if parsed.format == PLAIN_TEXT else parsed
    return None


def _with_line_breaks(text: str) -> str:
    """Restores the rows of a two-column table that was pasted into one line."""
    line = text.strip()
    if "\n" in line:
        return text
    header = re.match(r"(\w+)[,;](\w+) ", line)
    top, line = (f"{header[0]}\n", line[header.end() :]) if header and _header([*header.groups()]) else ("", line)
    if re.match(r"\d++[,;][^\d\s]", line):
        return top + re.sub(r" (?=\d++[,;][^\d\s])", "\n", line)
    if re.search(r"\D[,;]\d{1,4}$", line[-6:]):
        return top + re.sub(r"([,;]\d{1,4}) ", "\\1\n", line)
    return text


def _rows(text: str, delimiter: str) -> list[Row]:
    """Cells keep their leading space, which tells a comma in a name from one between cells."""
    text = re.sub(f'(?<={re.escape(delimiter)}) ++(?=")', "", text)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter)
    rows, start = [], 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                rows.append((start, cells))
            start = reader.line_num + 1
    except csv.Error:
        return []
    return rows


def _header(cells: list[str]) -> _Columns | None:
    labels = [fold(cell[:40]).replace("_", " ").strip(".:*") for cell in cells[:200]]

    def column(headers: str) -> int | None:
        return next((labels.index(header) for header in headers.split(", ") if header in labels), None)

    name, count = column(_NAME), column(_COUNT)
    if count is None and column(_PRINTING) is None:
        count = column(_VAGUE_COUNT)
    described = [column(_BOARD), column(_CATEGORY), column(_TYPE)]
    if name is None or (count is None and column(_PRINTING) is None and described == [None] * 3):
        return None
    flags = {zone: column(headers) for zone, headers in _FLAGS.items()}
    return _Columns(name, count, described[0], described[1], described[2], flags, column(_MAGIC) is not None)


def _read_rows(rows: list[Row], columns: _Columns, width: int, game: str | None) -> ParsedList:
    names = [_cell(cells, columns.name) for _, cells in rows]
    parsed = ParsedList("CSV", "magic" if columns.magic else game_of_text([], names, piped=False))
    if columns.count is None:
        parsed.warnings.append("The table has no Count column, so each row was read as one copy.")
    section = MAIN
    for number, cells in rows:
        cells = _rejoined(cells, columns.name, len(cells) - width)
        name = _cell(cells, columns.name)
        count = 1 if columns.count is None else whole_number(_cell(cells, columns.count))
        filled = [cell.strip() for cell in cells if cell.strip()]
        heading = read_heading(name or filled[0])
        if heading and heading.kind == "zone" and len(filled) == 1:
            section = heading.name
        elif (heading and heading.kind == "total") or not "".join(filled).strip("-:= "):
            continue
        elif name and count is not None:
            listing = read_listing(Counted(count, *split_marks(straight_quotes(name))), parsed.game or game)
            zone, card = _described(listing.card, cells, columns)
            parsed.add(card, zone or listing.zone or section)
        else:
            parsed.skip(number, ", ".join(filled))
    return parsed


def _cell(cells: list[str], column: int | None) -> str:
    return " ".join(cells[column].split()) if column is not None and column < len(cells) else ""


def _rejoined(cells: list[str], name: int, surplus: int) -> list[str]:
    """Mends a name with a comma that was not quoted."""
    end = name + 1
    while end <= name + surplus and end < len(cells) and re.match(r" \D", cells[end]):
        end += 1
    return [*cells[:name], ",".join(cells[name:end]), *cells[end:]]


def _described(card: Card, cells: list[str], columns: _Columns) -> tuple[str, Card]:
    zone, tags = place_of(re.split(r"[,;#]", straight_quotes(_cell(cells, columns.category))))
    for column in (columns.board, columns.type):
        value = _cell(cells, column)
        heading = read_heading(value)
        if heading and heading.kind == "zone":
            zone = heading.name or zone
        else:
            types = [
                known.name for word in value.split()[:10] if (known := known_heading(word)) and known.kind == "type"
            ]
            tags += types or filter(None, [value])
    flagged = (name for name, column in columns.flags.items() if _cell(cells, column).lower() in _YES)
    return next(flagged, zone), replace(card, tags=distinct((*card.tags, *tags)))


def _as_lines(text: str, rows: list[Row], delimiter: str) -> str | None:
    """A table with no header as an ordinary list, if most of its rows have a count in one column."""
    counts = Counter(
        column
        for _, cells in rows
        if sum(bool(cell.strip()) for cell in cells[:20]) > 1 and not re.fullmatch(r"\d+,\d{3} .*", ",".join(cells[:2]))
        for column, cell in enumerate(cells[:20])
        if whole_number(cell) is not None
    )
    most = max(counts.values(), default=0)
    if 2 * most <= len(rows) or (len(rows) == 1 and len(rows[0][1]) > 2):
        return None
    column = min(column for column, found in counts.items() if found >= 0.9 * most)
    width = min(len(cells) for _, cells in rows if whole_number(_cell(cells, column)) is not None)
    lines = [line.strip(f'{delimiter} "') for line in text.split("\n")]
    for number, cells in rows:
        name = next((index for index, cell in enumerate(cells) if cell.strip() and whole_number(cell) is None), 0)
        cells = _rejoined(cells, name, len(cells) - width if delimiter == "," else 0)
        if (count := whole_number(_cell(cells, column))) is not None and name != column:
            others = [_cell(cells, index) for index in range(len(cells)) if index not in (name, column)]
            lines[number - 1] = _line(count, _cell(cells, name), others)
    return "\n".join(lines)


def _line(count: int, name: str, others: list[str]) -> str:
    heading = known_heading(name)
    if heading and heading.kind == "total":
        return name
    printing = f" {' '.join(others)}"
    if not LOOKS_LIKE_POKEMON.fullmatch(printing) and not re.fullmatch(r" \(\w+\) \S+", printing):
        printing = "".join(f" {cell}" for cell in others if cell.startswith(("#", "(", "[", "*")))
    zones = [known.name for cell in others if (known := known_heading(cell)) and known.kind == "zone" and known.name]
    name = quote(name) if len(split_at_separators(f"1 {name}")) > 1 else name
    return f"{count} {name}{f' [{zones[0]}{{noDeck}}]' if zones else printing}"
