"""Each construct of the language means what the manual says."""

from dataclasses import replace

import pytest
from sympy import Rational

import calc
from calc import chance
from tests.calc.language.asking import ROLES, SPELLS, bound, drawing, reading, refusal

GROUPS = " with A=4 B=3 C=2 lands=24"


def test_a_size_declares_and_asks_for_one():
    assert chance("A=4") == chance("A = 4") == drawing(range(1, 5), 4)
    assert reading("Sol Ring=1") == "Sol Ring"


def test_with_declares_groups_that_share_no_card():
    assert chance("A with A=4 B=3") == chance("with A=4 B=3, A") == chance("A=4")
    assert chance("2+ (A or B)" + GROUPS) == drawing(range(2, 8), 7)


@pytest.mark.parametrize("inside", ["Ash=3", "(Ash=3, Imperm=2)", "Ash=3 including Alt=1"])
def test_including_puts_groups_inside_a_group(inside):
    declared = f" with handtraps=9 including {inside}"
    assert chance("no handtraps" + declared) == drawing([0], 9)
    assert chance("no (handtraps and not Ash)" + declared) == drawing([0], 6)


@pytest.mark.parametrize(
    ("numbers", "wordings"),
    [
        (range(2, 8), ["2+ lands", "at least 2 lands", "lands>=2", "2 lands", "two lands", "lands>1", "2x lands"]),
        (range(2, 8), ["2 or more lands", "more than 1 land", "2 copies of lands", "a pair of lands", "lands ≥ 2"]),
        (range(2, 5), ["2-4 lands", "2–4 lands", "2 to 4 lands", "between 2 and 4 lands"]),
        (range(2, 5), ["at least 2 but no more than 4 lands", "AT LEAST 2 AND AT MOST 4 LANDS"]),
        ([2, 3], ["2 or 3 lands", "two or three lands"]),
        ([2], ["exactly 2 lands", "lands==2", "Exactly Two Lands"]),
        (range(5), ["at most 4 lands", "lands<=4", "4 or fewer lands", "fewer than 5 lands", "not 5+ lands"]),
        ([0], ["no land", "0 lands", "zero lands", "not lands", "without lands"]),
        ([], ["8+ lands", "lands<0"]),
    ],
)
def test_amounts(numbers, wordings):
    for wording in wordings:
        assert chance(f"{wording} with lands=24") == drawing(numbers, 24), wording


def test_only_a_bare_number_may_have_meant_exactly():
    assert [bound(f"{amount} A=4").problem.asked.bare for amount in ("2", "two", "2+", "0")] == [
        True,
        True,
        False,
        False,
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("not A and B or C", "(no A and B) or C"),
        ("A or B and C", "A or (B and C)"),
        ("(A or B) and C", "(A or B) and C"),
        ("not (A and B)", "not (A and B)"),
        ("A B, C", "A and B and C"),
        ("A, B, and C", "A and B and C"),
        ("A without B", "A and no B"),
        ("A but no B", "A and no B"),
        ("A with no B", "A and no B"),
        ("both A and B", "A and B"),
        ("neither A nor B", "not (A or B)"),
        ("any 2 of (A, B, 3+ lands)", "at least 2 of (A; B; at least 3 lands)"),
        ("exactly one of (A, B)", "exactly 1 of (A; B)"),
        ("none of (A, B)", "none of (A; B)"),
        ("separate(2 A, B or C)", "separate cards for 2 A, 1 (B or C)"),
        ("A by turn 1 and B by turn 3", "A by turn 1 (7 cards) and B by turn 3 (9 cards)"),
        ("(A by turn 1 and B) by turn 3", "A by turn 1 (7 cards) and B by turn 3 (9 cards)"),
        ("A in opener and B in 9 cards", "A in the first 7 cards and B in the first 9 cards"),
        ("A and B by turn 3", "A and B by turn 3 (9 cards)"),
    ],
)
def test_readings(text, words):
    assert reading(text + GROUPS) == words


def test_a_counted_bracket_counts_each_card_once():
    assert chance("2+ (starter or extender)", ROLES, 5) == drawing(range(2, 6), 12, 40, 5)
    assert chance("2+ (extender and not starter)", ROLES, 5) == drawing(range(2, 5), 4, 40, 5)


def test_a_card_with_both_tags_fills_one_slot():
    assert chance("starter and extender", ROLES, 1) == Rational(5, 40)
    assert chance("separate(starter, extender)", ROLES, 1) == 0
    assert chance("separate(starter, extender)", ROLES, 5) == Rational(141313, 329004)


def test_different_counts_names_even_across_printings():
    assert chance("2+ different starters", ROLES, 2) == Rational(3 * 3 + 3 * 2 + 3 * 2, 780)
    printings = calc.Deck((calc.Card("Iono", 2, ("s",), code="A 1"), calc.Card("Iono", 2, ("s",), code="B 2")))
    assert chance("2 different s", printings, 4) == 0


def test_a_card_without_the_attribute_fails_tests_and_adds_nothing():
    assert chance("2+ mv<=4", SPELLS) == drawing(range(2, 8), 8)
    assert chance("mv!=4", SPELLS) == chance("Opt", SPELLS)
    assert chance("2 same colour", SPELLS) == chance("2 Opt or 2 Wrath of God", SPELLS)
    assert chance("total mv==0", SPELLS) == drawing([0], 8)


def test_blanks_are_wild_in_a_word_but_not_as_letters():
    assert chance("word QQ", game="scrabble") == drawing([2, 3], 3, 100)
    assert chance("2 Q", game="scrabble") == 0


def test_each_land_pays_once_and_one_comes_each_turn():
    assert chance("pay WU", SPELLS) == chance("separate(Plains or Tundra, Island or Tundra)", SPELLS)
    assert chance("pay 1WW", SPELLS) == chance("pay {1}{W}{W}", SPELLS) == chance("3+ land and 2+ W", SPELLS)
    assert chance("pay 1WW by turn 2", SPELLS) == chance("pay 1WW", SPELLS, turn=2) == 0
    assert chance("pay 1WW in 8 cards", SPELLS) > 0


def test_cast_needs_the_card_unless_it_is_the_commander():
    assert chance("cast Wrath of God", SPELLS, turn=4) == chance("Wrath of God and pay 2WW", SPELLS, turn=4)
    general = calc.model.deck.Aside("commander", calc.Card("Isamaru, Hound of Konda", attributes={"mana_cost": "{W}"}))
    assert chance("cast Isamaru", replace(SPELLS, aside=(general,))) == chance("pay W", SPELLS)


def test_a_deadline_stays_fixed_in_every_row():
    assert calc.curve("A=4 by turn 2", 60, [5, 8, 20]) == [drawing(range(1, 5), 4, seen=8)] * 3


def test_terms_without_a_deadline_take_seen_else_their_own_sides_latest():
    assert chance("A=4 and B=3 by turn 3", seen=20) == chance("A=4 in 20 cards and B=3 in 9 cards")
    assert chance("A=4 given B=3 by turn 3") == chance("A=4 in opener given B=3 in 9 cards")
    assert chance("A=4 by turn 3 given B=3") == chance("A=4 in 9 cards given B=3 in opener")


def test_prized_is_no_deadline_for_other_terms():
    assert chance("no A=4 prized", game="pokemon") == drawing([0], 4, seen=6)
    assert reading("A=4 prized and B=3", game="pokemon") == "A among 6 prizes and B"


def test_given_binds_more_loosely_than_or():
    assert chance("A given A or B" + GROUPS) == chance("A=4") / drawing(range(1, 8), 7)


def test_an_impossible_condition_is_an_error():
    with pytest.raises(calc.QuestionError, match="impossible"):
        chance("A=4 given 8+ lands=24")


def test_an_empty_set_is_counted_as_usual():
    assert chance("1+ (starter and handtrap)", ROLES) == chance("A=0") == chance("mv>9", SPELLS) == 0
    assert chance("no (starter and handtrap)", ROLES) == 1


def test_the_hand_counts_towards_the_question_and_next_counts_on_from_it():
    hand = "2 lands, 5 other"
    assert chance("3+ lands=24 in next 2", hand=hand) == drawing([1, 2], 22, 53, 2)
    assert chance("3+ lands=24", seen=9, hand=hand) == drawing([1, 2], 22, 53, 2)
    assert chance("2+ lands=24", hand=hand) == 1


def test_sizes_are_stated_before_cards_are_gone():
    assert chance("A=4", gone="1 A, 9 other") == drawing(range(1, 4), 3, 50)


def test_gone_spares_the_cards_that_the_hand_names():
    assert chance("4+ starter", ROLES, 4, hand="3 Scout", gone="2 starters") == Rational(3, 35)


def test_gone_must_say_which_cards_where_that_matters():
    message, place = refusal("extender", ROLES, gone="2 starters")
    assert "which starter" in message
    assert place == "starters"
