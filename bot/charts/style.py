"""The look that all charts share: a dark card of its own, which reads the same in Discord's light and dark themes."""

import math
import textwrap
import unicodedata
from typing import Literal

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontEntry, FontProperties, findfont, fontManager, get_font
from matplotlib.ft2font import FT2Font
from matplotlib.ticker import MaxNLocator
from matplotlib.typing import RcKeyType
from noto_cjk_sans_jp_regular import FONT_PATH

BACKGROUND = "#1e2129"
INK = "#f2f3f5"
FAINT = "#b9bfca"
GRID = "#383d49"
# Okabe and Ito's colours, which stay apart under each kind of colour blindness.
BLUE, ORANGE, GREEN, PINK, YELLOW, RED = "#56b4e9", "#e69f00", "#009e73", "#cc79a7", "#f0e442", "#d55e00"
MUTED = "#66758c"

# Sizes are in points. A phone shows the picture at about its size in points, so 12 is the smallest type to use.
WIDTH, HEIGHT, MARGIN, LINE, TYPE = 440, 310, 14, 19, 13
_DPI = 144
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
# The second has Chinese, Japanese and Korean, in one weight that serves for bold too.
_FAMILIES = ["DejaVu Sans", "Noto Sans CJK JP"]
fontManager.ttflist += [
    FontEntry(str(FONT_PATH), name=_FAMILIES[1], weight=weight, size="scalable") for weight in (400, 700)
]


def font_of(size: float, *, bold: bool = False) -> FontProperties:
    return FontProperties(family=_FAMILIES, size=size, weight="bold" if bold else "normal")


_TITLE, _BODY = font_of(15, bold=True), font_of(TYPE)

SETTINGS: dict[RcKeyType, object] = {
    "text.parse_math": False,
    "text.usetex": False,
    "text.color": INK,
    "font.family": _FAMILIES,
    "font.size": TYPE,
    "figure.facecolor": BACKGROUND,
    "axes.facecolor": BACKGROUND,
    "axes.edgecolor": FAINT,
    "axes.axisbelow": True,
    "axes.titley": 1,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "grid.color": GRID,
    "xtick.bottom": False,
    "ytick.left": False,
    "xtick.color": FAINT,
    "ytick.color": FAINT,
    "xtick.major.size": 0,
    "ytick.major.size": 0,
    "xtick.major.pad": 6,
    "ytick.major.pad": 6,
}


class Card:
    """A figure filled from the top. Margins are measured here, since matplotlib's layout would draw it twice."""

    def __init__(self, title: str, height: float = HEIGHT) -> None:
        lines = _title_lines(title)
        self.height = height + LINE * (len(lines) - 1)
        self.figure = Figure(figsize=(WIDTH / 72, self.height / 72), dpi=_DPI)
        self.canvas = FigureCanvasAgg(self.figure)
        self.top = self.height - MARGIN
        for line in lines:
            self.figure.text(MARGIN / WIDTH, (self.top - 12) / self.height, line, fontproperties=_TITLE)
            self.top -= LINE

    def legend(self, entries: list[tuple[str, str, str]]) -> None:
        """Each entry is a symbol, its colour and a label. They flow under the title."""
        x = math.inf
        for symbol, colour, label in entries:
            shown = fit(label, WIDTH - 2 * MARGIN - 30)
            indent = measure(symbol) + 5 if symbol else 0
            if x + indent + measure(shown) > WIDTH - MARGIN:
                x = MARGIN
                self.top -= LINE
            self.figure.text(x / WIDTH, (self.top + 3) / self.height, symbol, color=colour)
            self.figure.text((x + indent) / WIDTH, (self.top + 3) / self.height, shown)
            x += indent + measure(shown) + 16

    def axes(self, label_width: float, caption: str) -> Axes:
        left, right, bottom = MARGIN + label_width + 6, WIDTH - MARGIN - 6, MARGIN + LINE * (2 if caption else 1)
        middle = (left + right) / 2
        caption = fit(caption, 2 * (right - middle))
        self.figure.text(middle / WIDTH, MARGIN / self.height, caption, ha="center", color=FAINT)
        height = self.top - MARGIN - bottom
        axes = self.figure.add_axes((left / WIDTH, bottom / self.height, (right - left) / WIDTH, height / self.height))
        # Pinned, or matplotlib measures every tick to place labels that we leave empty.
        axes.xaxis.set_label_coords(0, 0)
        axes.yaxis.set_label_coords(0, 0)
        return axes

    def chance_axes(self, low: float, high: float, caption: str) -> Axes:
        """Axes with chances up the side."""
        ticks, labels = chance_ticks(low, high, 5)
        axes = self.axes(max(map(measure, labels)), caption)
        show_chances(axes, "y", ticks, labels)
        axes.set_ylim(low, high)
        return axes


def show_chances(axes: Axes, side: Literal["x", "y"], ticks: list[float], labels: list[str]) -> None:
    (axes.xaxis if side == "x" else axes.yaxis).set_ticks(ticks, labels)
    axes.grid(axis=side)


def chance_ticks(low: float, high: float, count: int) -> tuple[list[float], list[str]]:
    # Found on a scale near 1, since the locator takes a very small range for an empty one.
    unit = 10.0 ** math.floor(math.log10(high))
    top = min(high, 1)
    found = MaxNLocator(count, steps=[1, 2, 5, 10]).tick_values(low / unit, top / unit)
    step = float(found[1] - found[0]) * unit
    ticks = [tick for value in found if low - step / 1e6 <= (tick := float(value) * unit) <= top + step / 1e6]
    decimals = max(0, -math.floor(math.log10(step * 100) + 1e-6))
    if high < 1e-6:
        return ticks, [_scientific(tick * 100, 5) if tick > step / 1e6 else "0%" for tick in ticks]
    return ticks, [f"{tick * 100:.{decimals}f}%" if tick > step / 1e6 else "0%" for tick in ticks]


def percent(chance: float, decimals: int = 2) -> str:
    """A float cannot tell certain or impossible from nearly so, and neither is claimed."""
    if not 0 < chance < 1:
        return "≈100%" if chance >= 1 else ""
    value, step = chance * 100, 10.0**-decimals
    if value < step:
        return f"<{step:.{decimals}f}%"
    return f">{100 - step:.{decimals}f}%" if value > 100 - step else f"{value:.{decimals}f}%"


def fine_percent(chance: float) -> str:
    """With as many digits as a tiny chance needs."""
    value = chance * 100
    if not 0 < value < 0.1:
        return percent(chance)
    return f"{value:.2g}%" if value >= 1e-4 else _scientific(value, 1)


def _scientific(value: float, decimals: int) -> str:
    mantissa, exponent = f"{value:.{decimals}e}".split("e")
    return f"{float(mantissa):g}×10{str(int(exponent)).translate(_RAISED)}%"


def drawable(text: str) -> str:
    """One line, with a box for each character that the fonts lack."""
    fonts, fallback = [_face(font) for font in (_TITLE, _BODY)], get_font(str(FONT_PATH))
    words = " ".join(unicodedata.normalize("NFC", text[:400]).split())
    visible = (char for char in words if unicodedata.category(char) not in ("Cc", "Cf", "Mn"))

    def is_known(code: int) -> bool:
        return all(font.get_char_index(code) for font in fonts) or bool(fallback.get_char_index(code))

    return "".join(char if is_known(ord(char)) else "□" for char in visible)


def _face(font: FontProperties) -> FT2Font:
    return get_font([findfont(font), str(FONT_PATH)])


def measure(text: str, font: FontProperties = _BODY) -> float:
    """The width in points of drawable text."""
    face = _face(font)
    face.set_size(font.get_size_in_points(), _DPI)
    face.set_text(text)
    return face.get_width_height()[0] / 64 * 72 / _DPI


def fit(text: str, width: float, font: FontProperties = _BODY) -> str:
    shown = text = drawable(text)
    while text and (taken := measure(shown, font)) > width:
        text = text[: min(len(text) - 1, int(len(text) * width / taken) + 1)]
        shown = f"{text.rstrip()}…"
    return shown


def _title_lines(title: str) -> list[str]:
    title, room = drawable(title), WIDTH - 2 * MARGIN
    taken = measure(title, _TITLE)
    if taken <= room:
        return [title]
    first = textwrap.wrap(title, max(1, int(len(title) * room / taken) - 2))[0]
    return [fit(line, room, _TITLE) for line in (first, title[len(first) :])]
