import pytest

from calc.errors import QuestionError
from calc.lists import read_deck
from calc.lists.difference import difference
from calc.lists.editing.changes import apply_changes, read_changes

MODIFIERS = '6 "+0"\n5 "+1"\n5 "-1"\n1 "+2"\n1 "-2"\n2 Miss\n2 "+2 Mace"'
NUMBERS = '5 "-2"\n5 "-1"\n5 "0"\n5 "1"\n5 "2"'


def moved(listed, text):
    deck = read_deck(listed)
    return difference(deck, apply_changes(text, deck, deck, read_changes(text, deck, "magic")))


@pytest.mark.parametrize(
    ("listed", "text", "expected"),
    [
        (MODIFIERS, "-2 -1", {"-1": -2}),
        (MODIFIERS, "–2 −1", {"-1": -2}),
        (MODIFIERS, "+1 +1", {"+1": 1}),
        (MODIFIERS, "-2 -1 +2 +1", {"-1": -2, "+1": 2}),
        (MODIFIERS, "-1 -2, +2 +3", {"-2": -1, "+3": 2}),
        (MODIFIERS, '-"-1", -2 +2 Mace', {"-1": -1, "+2 Mace": -2}),
        (NUMBERS, "-2, -1", {"2": -1, "1": -1}),
        (NUMBERS, '-2 "-1"', {"-1": -2}),
        (NUMBERS, "-3 1", {"1": -3}),
    ],
)
def test_names_that_begin_with_a_sign(listed, text, expected):
    assert moved(listed, text) == expected


@pytest.mark.parametrize(
    ("listed", "text", "cause"),
    [(MODIFIERS, "-1", "and a card"), (MODIFIERS, "-2 1", "and a card"), (NUMBERS, "-2 -1", "one change or two")],
)
def test_a_number_that_could_mean_several_cards_is_refused(listed, text, cause):
    with pytest.raises(QuestionError, match=cause):
        moved(listed, text)
