import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.layout import WIDTH, table_lines, text_width
from bot.reply import Table


def test_names_go_left_and_numbers_right():
    table = Table(["Card", "N", "Chance"], [["Opt", "4", "39.95%"], ["Island", "20", "9.00%"]], left=1)
    assert table_lines(table) == ["Card     N  Chance", "Opt      4  39.95%", "Island  20   9.00%"]


def test_only_the_long_name_is_cut():
    table = Table(["Card", "Tag", "Chance"], [["Nibiru, the Primal Being of Doom", "trap", "0.0000123%"]], left=2)
    assert table_lines(table)[1] == "Nibiru, the Pri… trap 0.0000123%"


@pytest.mark.parametrize(
    ("text", "width"), [("灰流うらら", 10), ("Poke\u0301mon", 7), ("🀄", 2), ("❤\ufe0f", 2), ("½…", 2)]
)
def test_width_counts_columns(text, width):
    assert text_width(text) == width


def test_wide_characters_keep_the_numbers_aligned():
    lines = table_lines(Table(["Card", "N"], [["灰流うらら" * 9, "3"], ["Poke\u0301mon", "12"]], left=1))
    assert [text_width(line) for line in lines] == [WIDTH] * 3


def test_numbers_that_cannot_fit_continue_below():
    tiny = "0.00000012%"
    lines = table_lines(Table(["Turn", "A", "B", "C"], [["1", tiny, tiny, "5.00%"], ["2", tiny, tiny, tiny]]))
    assert lines[3:] == ["", "Turn            C", "   1        5.00%", f"   2  {tiny}"]


def test_odd_shapes():
    assert table_lines(Table([], [])) == []
    assert table_lines(Table(["A", "B"], [])) == ["A  B"]
    assert table_lines(Table([], [["two\nlines", "1"], ["short"]], left=1)) == ["two lines  1", "short"]


@settings(max_examples=50, deadline=None, derandomize=True)
@given(st.lists(st.text(max_size=60), min_size=1, max_size=2), st.lists(st.integers(0, 10**11).map(str), max_size=6))
def test_any_row_fits_and_keeps_its_numbers(names, numbers):
    lines = table_lines(Table([], [[*names, *numbers]], left=len(names)))
    assert all(text_width(line) <= WIDTH for line in lines)
    assert set(numbers) <= set(" ".join(lines).split())


def test_names_that_are_cut_never_look_the_same():
    names = [f"1+ Blue-Eyes White Dragon by turn {turn}" for turn in (1, 2)] + ["1+ Blue-Eyes White Dragon and Friends"]
    lines = table_lines(Table(("", ""), [(name, "10.00%") for name in names], left=1))
    assert len(set(lines)) == 3
    assert max(map(len, lines)) <= 32
