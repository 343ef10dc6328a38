import gc
import io
from dataclasses import replace

import pytest
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from PIL import Image

from bot.charts import style
from bot.charts.draw import render
from bot.charts.spec import Bars, Convergence, Curves, Mark, Panel, Poster, Series

pytestmark = pytest.mark.filterwarnings("error")

AWKWARD = ["$\\frac{$", "_hidden", "灰流うらら 🀄", "two\nlines\x1b\ud800", "Nibiru, the Primal Being " * 20]
BARS = Bars("Opt", "Copies", ["0", "1", "2"], [0.6, 0.3, 0.1], frozenset({1}))
MARKS = [Mark(label, 0.2 * n, "~100%", symbol="" if n else "G") for n, label in enumerate(AWKWARD)]
PANELS = [Panel(AWKWARD[4], MARKS, n > 2) for n in range(4)]
MANY = range(200)


def picture(chart):
    return Image.open(io.BytesIO(render(chart)))


def area(image, colour):
    wanted = tuple(round(part * 255) for part in to_rgb(colour))
    return sum(count for count, found in image.getcolors(1 << 24) if found == wanted)


@pytest.mark.parametrize("horizontal", [False, True])
@pytest.mark.parametrize("scale", [1, 1e-40])
def test_bars_are_in_proportion(horizontal, scale):
    image = picture(replace(BARS, chances=[chance * scale for chance in BARS.chances], horizontal=horizontal))
    assert area(image, style.ORANGE) / area(image, style.MUTED) == pytest.approx(3 / 7, rel=0.05)


@pytest.mark.parametrize(
    "chart",
    [
        Bars(" ".join(AWKWARD), AWKWARD[0], AWKWARD, [0.2] * 5, target=0.9),
        Bars("Many", "Copies", [str(n) for n in MANY], [n / 200 for n in MANY], frozenset({199})),
        Bars("Many", "", ["Opt"] * 200, [1e-9] * 200, horizontal=True),
        Bars("", "", ["0"], [1.0]),
        Curves("$", "Turn", [Series(label, [0, 1], [0.1 * n, 1]) for n, label in enumerate(AWKWARD)], 0, 0.5),
        Curves("Many", "Seen", [Series("", MANY, [n * 1e-300 for n in MANY])], 500),
        Curves("One", "Turn", [Series("Never", [3], [0])], 3),
        Convergence("Settling", [10, 100, 1000], [0.2, 0.43, 0.4], [0.1, 0.3, 0.37], [0.5, 0.5, 0.43], 0.3995),
        Poster(AWKWARD[4], AWKWARD, AWKWARD[4:], "WUBRGC", MARKS[2:], PANELS, AWKWARD[4]),
        Convergence("Certain", [1], [1], [1], [1]),
    ],
)
def test_awkward_charts_are_drawn_inside_the_margins(chart):
    image = picture(chart)
    assert area(image, style.BLUE) + area(image, style.MUTED) > 20
    width, height = image.size
    for edge in [(0, 0, 2, height), (width - 2, 0, width, height), (0, 0, width, 2), (0, height - 2, width, height)]:
        assert len(image.crop(edge).getcolors()) == 1


@pytest.mark.parametrize("chart", [Bars("A", "", [], []), Curves("A", "", []), Convergence("A", [], [], [], [])])
def test_an_empty_chart_is_still_a_picture(chart):
    assert picture(chart).format == "PNG"


def test_japanese_chinese_and_korean_names_are_drawn():
    assert style.drawable("灰流うらら 闪电击 번개 ༀ") == "灰流うらら 闪电击 번개 □"
    assert picture(replace(BARS, title="灰流")).tobytes() != picture(replace(BARS, title="闪电")).tobytes()
    assert style.measure("灰流うらら") == pytest.approx(5 * style.TYPE, rel=0.1)


def test_no_figure_is_kept():
    render(BARS)
    gc.collect()
    assert not [thing for thing in gc.get_objects() if type(thing) is Figure]


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        (0.3995, "39.95%"),
        (0.694, "69.40%"),
        (0.99999, ">99.99%"),
        (7.2e-5, "0.0072%"),
        (2.5e-12, "2.5×10⁻¹⁰%"),
        (1, "≈100%"),
        (0, ""),
    ],
)
def test_values_never_claim_certainty(chance, text):
    assert style.fine_percent(chance) == text


@pytest.mark.parametrize(
    ("low", "high", "labels"),
    [
        (0, 1.13, ["0%", "50%", "100%"]),
        (0, 4.2e-5, ["0%", "0.002%", "0.004%"]),
        (0.399, 0.4, ["39.90%", "39.95%", "40.00%"]),
        (0, 2.2e-20, ["0%", "1×10⁻¹⁸%", "2×10⁻¹⁸%"]),
    ],
)
def test_axes_suit_their_range(low, high, labels):
    assert style.chance_ticks(low, high, 3)[1] == labels
