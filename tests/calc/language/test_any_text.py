"""Any text at all is either bound, or refused with an error that points into it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import calc
from calc import limits
from calc.wording.terms import Phrasing
from tests.calc.language.asking import SPELLS, bound, refusal

PIECES = """and or not ( ) , with including given any of separate( different same total cast pay word both neither nor
no all 0 2 2+ 2-4 by t2 in opener next prized a the ? = == >= " [[ ]] # name on the draw other A=4 B=? A E QU Opt
wrath lands mv mv<=2 colour==blue 1WW {W/U} points suit ace 6|6 ² ٣ İ ſ ♠ \0 \u202e \u0301"""
TEXTS = st.lists(st.sampled_from(PIECES.split()) | st.text(max_size=3), max_size=8).map(" ".join) | st.text()
SETTINGS = [(None, "magic"), (None, "pokemon"), (SPELLS, "magic"), (None, "scrabble"), (None, "poker")]


def check(text, deck, game, **options):
    try:
        assert Phrasing().describe(bound(text, deck, game, **options).problem.asked)
    except calc.QuestionError as error:
        start, end = error.span
        assert 0 <= start <= end <= len(error.text) + 1  # noqa: PT017


@settings(max_examples=400, deadline=None, derandomize=True, database=None)
@given(TEXTS, st.sampled_from(SETTINGS))
def test_any_question(text, setting):
    check(text, *setting)


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(TEXTS, st.sampled_from(["hand", "gone"]))
def test_any_list_of_cards(text, option):
    check("Opt", SPELLS, "magic", **{option: text})


@pytest.mark.parametrize("piece", ["(", "not ", "Opt by t1 ", "1", "?", " ", "[[", "'a ", "pay W", "\u0301", "Opt,"])
def test_the_longest_question(piece):
    for deck, game in SETTINGS[2:4]:
        check((piece * limits.QUESTION_LENGTH)[: limits.QUESTION_LENGTH - 3] + "Opt", deck, game)


def test_brackets_nest_up_to_the_limit():
    def nested(depth):
        return "(" * depth + "A=4" + " or A and not A by t1)" * depth

    assert calc.chance(nested(limits.NESTING)) == calc.chance("A=4")
    assert refusal(nested(limits.NESTING + 1)) == (f"Brackets go at most {limits.NESTING} deep.", "(")


@pytest.mark.parametrize(
    ("text", "said"),
    [("A=" + "9" * 3000, "too large"), ("A=4 by turn 999999999", "cannot see"), ("A=4 " * 1001, "limit is 4,000")],
    ids=["size", "turn", "length"],
)
def test_absurd_input(text, said):
    assert said in refusal(text)[0]


def test_an_absurd_amount_is_just_not_met():
    assert calc.chance("999999999999 A=4") == calc.chance("total mv>999999999999", SPELLS) == 0
    assert calc.chance("pay 999999", SPELLS) == calc.chance("separate(999999999 Opt, lands, W)", SPELLS) == 0
