"""Draws a report's poster. Places are in points, from its top left corner."""

from collections.abc import Sequence
from itertools import groupby, zip_longest
from textwrap import wrap

from matplotlib.patches import Circle, FancyBboxPatch, Patch, Wedge

from bot.charts import style
from bot.charts.spec import Mark, Panel, Poster
from bot.charts.style import FAINT, INK, MARGIN, WIDTH, Card, fit, font_of, measure

_PLATE = "#292d38"
_MANA = {"W": "#f5efcf", "U": "#56b4e9", "B": "#a48fc4", "R": "#ee7a5f", "G": "#52b788", "C": "#c4c0b8"}
_ROOM, _GAP, _PADDING = WIDTH - 2 * MARGIN, 8, 10
_TITLE_HEIGHT, _LINE, _RINGS_HEIGHT, _FOOTER_HEIGHT = 44, 19, 142, 26
_RADIUS, _RING_WIDTH = 43, 9
_HEADING, _COLUMNS_HEIGHT, _BAR_HEIGHT = 30, 122, 22
# A half-width panel has room for this many columns.
_MOST_NARROW = 7


def draw_poster(poster: Poster) -> Card:
    rows = _rows(poster.panels)
    top = _TITLE_HEIGHT + _LINE * (len(poster.lines) + len(poster.warnings)) + _GAP
    below: float = top + (_RINGS_HEIGHT if poster.rings else 0)
    sheet = _Sheet(below + sum(_height(row[0]) + _GAP for row in rows) + _FOOTER_HEIGHT)
    _header(sheet, poster)
    for place, mark in enumerate(poster.rings):
        room = _ROOM / len(poster.rings)
        _ring(sheet, mark, MARGIN + room * (place + 0.5), top, room)
    for row in rows:
        width = (_ROOM + _GAP) / len(row) - _GAP
        for place, panel in enumerate(row):
            _panel(sheet, panel, MARGIN + place * (width + _GAP), below, width)
        below += _height(row[0]) + _GAP
    brand = sheet.text("deckodds", WIDTH - MARGIN, below + 12, 12, bold=True, color=style.BLUE, ha="right")
    sheet.text(poster.footer, MARGIN, below + 12, 11, room=_ROOM - brand - _GAP, color=FAINT)
    return sheet.card


class _Sheet:
    def __init__(self, height: float) -> None:
        self.card = Card("", height)
        self._axes = self.card.figure.add_axes((0, 0, 1, 1), xlim=(0, WIDTH), ylim=(height, 0))
        self._axes.set_axis_off()

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        *,
        room: float = _ROOM,
        bold: bool = False,
        color: str = INK,
        ha: str = "left",
    ) -> float:
        """`y` is the baseline. Gives the width that it took."""
        font = font_of(size, bold=bold)
        shown = fit(text, room, font)
        self._axes.text(x, y, shown, fontproperties=font, color=color, ha=ha)
        return measure(shown, font)

    def add(self, shape: Patch, colour: str) -> None:
        shape.set(facecolor=colour, linewidth=0)
        self._axes.add_artist(shape)

    def box(self, x: float, y: float, width: float, height: float, colour: str, corner: float = 3) -> None:
        if width > 0 and height > 0:
            rounding = f"round,pad=0,rounding_size={min(corner, width / 2, height / 2):f}"
            self.add(FancyBboxPatch((x, y), width, height, boxstyle=rounding), colour)


def _rows(panels: Sequence[Panel]) -> list[list[Panel]]:
    """Narrow panels go side by side."""
    rows = []
    for is_narrow, group in groupby(panels, lambda panel: not panel.horizontal and len(panel.marks) <= _MOST_NARROW):
        alike = list(group)
        pairs = zip_longest(alike[::2], alike[1::2]) if is_narrow else zip(alike)
        rows += [[panel for panel in pair if panel] for pair in pairs]
    return rows


def _height(panel: Panel) -> float:
    return _HEADING + _BAR_HEIGHT * len(panel.marks) + _GAP / 2 if panel.horizontal else _COLUMNS_HEIGHT


def _colour(mark: Mark, usual: str = style.BLUE) -> str:
    return _MANA.get(mark.symbol) or (style.ORANGE if mark.is_weak else usual)


def _header(sheet: _Sheet, poster: Poster) -> None:
    for place, symbol in enumerate(reversed(poster.symbols)):
        x = WIDTH - MARGIN - 11 - 25 * place
        sheet.add(Circle((x, 27), 11), _MANA[symbol])
        sheet.text(symbol, x, 31.5, 12, bold=True, color=style.BACKGROUND, ha="center")
    sheet.text(poster.title, MARGIN, 35, 23, room=_ROOM - 25 * len(poster.symbols) - _GAP, bold=True)
    for place, line in enumerate([*poster.lines, *poster.warnings], 1):
        sheet.text(line, MARGIN, 37 + _LINE * place, 13, color=style.ORANGE if place > len(poster.lines) else FAINT)


def _ring(sheet: _Sheet, mark: Mark, x: float, top: float, room: float) -> None:
    centre = x, top + _RADIUS + 4
    sheet.add(Wedge(centre, _RADIUS, 0, 360, width=_RING_WIDTH), style.GRID)
    if mark.size:
        sheet.add(Wedge(centre, _RADIUS, -90, 360 * mark.size - 90, width=_RING_WIDTH), _colour(mark))
    sheet.text(mark.text, x, centre[1] + 7, 20 if len(mark.text) < 4 else 17, bold=True, ha="center")
    first, *rest = wrap(mark.label, int(room / 7.6)) or [""]
    for place, line in enumerate([first, " ".join(rest)]):
        sheet.text(line, x, centre[1] + _RADIUS + 19 + 16 * place, 13, room=room - 6, ha="center")


def _panel(sheet: _Sheet, panel: Panel, x: float, top: float, width: float) -> None:
    sheet.box(x, top, width, _height(panel), _PLATE, corner=8)
    x, width = x + _PADDING, width - 2 * _PADDING
    sheet.text(panel.title, x, top + 20, 13, room=width, bold=True)
    (_bars if panel.horizontal else _columns)(sheet, panel.marks, x, top + _HEADING, width)


def _bars(sheet: _Sheet, marks: Sequence[Mark], x: float, top: float, width: float) -> None:
    names = min(width * 0.55, max(measure(style.drawable(mark.label)) for mark in marks) + _PADDING + 2)
    length = width - names - 48
    for place, mark in enumerate(marks):
        y = top + _BAR_HEIGHT * place
        sheet.text(mark.label, x, y + 13, 13, room=names - _GAP)
        sheet.box(x + names, y + 3, length, 11, style.GRID)
        sheet.box(x + names, y + 3, length * mark.size, 11, _colour(mark))
        sheet.text(mark.text, x + width, y + 13, 13, bold=True, ha="right")


def _columns(sheet: _Sheet, marks: Sequence[Mark], x: float, top: float, width: float) -> None:
    slot, tallest = width / len(marks), max(mark.size for mark in marks) or 1
    base, room = top + _COLUMNS_HEIGHT - _HEADING - 23, _COLUMNS_HEIGHT - _HEADING - 39
    for place, mark in enumerate(marks):
        middle, height, thickness = x + slot * (place + 0.5), room * mark.size / tallest, min(slot - 6, 44)
        sheet.box(middle - thickness / 2, base - height, thickness, height, _colour(mark, style.GREEN))
        value = mark.text.removesuffix("%") if measure(mark.text, font_of(12)) > slot else mark.text
        sheet.text(value, middle, base - height - 4, 12, ha="center")
        sheet.text(mark.label, middle, base + 15, 12, room=slot, color=FAINT, ha="center")
