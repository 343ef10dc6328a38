"""A formula, as sympy holds it and as it is printed, must come to the engine's answer."""

import random
import re
from fractions import Fraction
from itertools import product
from math import comb

import pytest
import sympy

import calc
from calc import Situation
from calc.binding.bind import bind
from calc.budget import Budget
from calc.lists import fixed_set
from calc.methods.engine.counter import chance
from calc.methods.working.draws import Draws
from calc.methods.working.formula import formula
from calc.methods.working.shortcuts import shortcuts
from calc.model.games import get_game
from calc.queries.working import Working
from calc.wording.working import legend
from tests.calc.generate import random_case
from tests.calc.test_properties import deck_of


def draws_of(text, deck=60, seen=7, game="magic", going=None, hand="", gone=""):
    return Draws(bind(Situation(text, deck, game, going, hand, gone, seen)), Budget())


def answer_of(draws):
    return chance(draws.problem, draws.point, Budget())


def value_of(expression, letters):
    """As sympy defines it, where a sum whose ends are crossed is negative. `doit` would try to sum symbolically."""
    if isinstance(expression, sympy.Sum):
        *inner, (letter, low, high) = expression.limits
        body = sympy.Sum(expression.function, *inner) if inner else expression.function
        low, high = int(value_of(low, letters)), int(value_of(high, letters))
        sign, values = (1, range(low, high + 1)) if low <= high else (-1, range(high + 1, low))
        return sign * sum(value_of(body, letters | {letter: sympy.Integer(value)}) for value in values)
    if expression.args:
        return expression.func(*[value_of(argument, letters) for argument in expression.args])
    return letters.get(expression, expression)


def read_aloud(lines):
    """The value of the printed text, by the rules that its legend gives a player."""
    if bar := next((index for index, line in enumerate(lines) if "─" in line), None):
        return read_aloud(lines[:bar]) / read_aloud(lines[bar + 1 :])
    text = "".join(line.strip() if line.startswith(" ") else f" {line}" for line in lines)
    total = Fraction(0)
    for sign, term in re.findall(r"(?:^ | ([+-]) )(.+?)(?= [+-] |$)", text):
        heads = re.findall(r"Σ\((\w)=(.+?)\.\.(.+?)\) ?(?=Σ|C|1/|1$)", term)
        body = re.sub(r"Σ\(\w=.+?\.\..+?\) ?(?=Σ|C|1/|1$)", "", term).replace("·", "*")
        loops = "".join(f" for {letter} in range({low}, {high} + 1)" for letter, low, high in heads)
        choose = {"C": lambda n, k: Fraction(comb(n, k) if 0 <= k <= n else 0)}
        total += eval(f"sum([{body}{loops}])", choose) * (-1 if sign == "-" else 1)
    return total


def has_true_formula(draws):
    answer, found = answer_of(draws), formula(draws)
    if found:
        assert max(map(len, found.lines)) <= 32
        assert read_aloud(found.lines) == answer, found.lines
        if sum(line.count("Σ") for line in found.lines) < 4:
            assert value_of(found.expression, {}) == answer, found.lines
    return bool(found) and 0 < answer < 1


def check_seed(seed):
    case = random_case(seed)
    try:
        draws = draws_of(case.text, deck_of(case), random.Random(seed).choice(case.seen), **case.options)
        answer_of(draws)
    except calc.QuestionError:
        return False
    return has_true_formula(draws)


def test_formulas_of_random_questions_come_to_the_answer():
    assert sum(map(check_seed, range(300))) > 50


def test_formulas_with_overlaps_and_deadlines_in_a_full_deck_come_to_the_answer():
    rng = random.Random(1)
    tags = [("ramp",), ("draw",), ("ramp", "draw"), ("land",), ("land", "ramp"), ()]

    def term():
        amount = rng.choice(["", "", "2+ ", "no ", "1-2 ", "exactly 1 ", "at most 1 "])
        return f"{amount}{rng.choice(['ramp', 'draw', 'land'])}{rng.choice(['', '', ' in 3 cards'])}"

    written = 0
    for _ in range(60):
        deck = calc.Deck(tuple(calc.Card(f"card{'abcdef'[n]}", rng.randint(1, 12), own) for n, own in enumerate(tags)))
        written += has_true_formula(draws_of(f"{term()} {rng.choice(['and', 'or', 'given'])} {term()}", deck, 5))
    assert written > 30


@pytest.mark.parametrize(
    ("text", "options", "lines"),
    [
        ("A=4", {}, ["1 - C(56,7)/C(60,7)"]),
        ("A=4 or B=3", {}, ["1 - C(53,7)/C(60,7)"]),
        ("exactly 2 lands=24", {}, ["C(24,2)·C(36,5)/C(60,7)"]),
        ("A=1 B=1", {"seen": 10}, ["C(58,8)/C(60,10)"]),
        ("2-4 lands=24", {}, ["Σ(x=2..4)", "  C(24,x)·C(36,7-x)/C(60,7)"]),
        ("A=4 and B=4", {}, ["1", "- 2·C(56,7)/C(60,7)", "+ C(52,7)/C(60,7)"]),
        ("3+ lands=24", {"seen": 9, "hand": "2 lands, 5 other"}, ["1 - C(31,2)/C(53,2)"]),
        ("5 same suit", {"deck": fixed_set(get_game("poker")), "game": "poker", "seen": 5}, ["4·C(13,5)/C(52,5)"]),
        ("5+ A=4", {}, ["0"]),
    ],
)
def test_common_questions_get_their_textbook_form(text, options, lines):
    draws = draws_of(text, **options)
    found = formula(draws)
    assert found.lines == lines
    assert found.expression.doit() == answer_of(draws)


def test_names_appear_only_in_the_legend():
    deck = calc.Deck((calc.Card("exit()", 4), calc.Card("Island", 56)))
    result = calc.ask(Working(Situation('2-3 "exit()"', deck)))
    found = result.formula
    assert "exit" not in str(found.expression) + "".join(found.lines)
    assert "x counts exit() in cards 1 to 7." in legend(result, found)


def test_a_wide_question_has_no_formula():
    pairs = " or ".join(f"(a{letter}=2 and b{letter}={size})" for size, letter in enumerate("bcdefgh", 1))
    assert formula(draws_of(pairs)) is None


def guesses(text, **options):
    return {guess.name: guess.value for guess in shortcuts(draws_of(text, **options))}


def test_one_card_has_the_average_and_the_binomial():
    assert guesses("A=4") == {"n·K/N": Fraction(28, 60), "Binomial": 1 - Fraction(56, 60) ** 7}


def test_shortcuts_draw_from_what_the_hand_leaves():
    found = guesses("3+ lands=24", seen=9, hand="2 lands, 5 other")
    assert found == {"n·K/N": Fraction(44, 53), "Binomial": 1 - Fraction(31, 53) ** 2}


def test_replacement_matches_listing_every_sequence():
    hits = sum(1 <= draw.count("A") <= 2 and "B" in draw for draw in product("AABBBx", repeat=4))
    assert guesses("1-2 A=2 and B=3", deck=6, seen=4)["Binomial"] == Fraction(hits, 6**4)


def test_separate_chances_are_multiplied_for_and_and_added_for_or():
    assert guesses("A=1 B=1", seen=10)["Product"] == Fraction(1, 36)
    assert guesses("A=1 or B=1", seen=10) == {"Sum": Fraction(1, 3)}


def test_a_condition_rules_out_the_shortcuts_that_ignore_it():
    assert guesses("A=4 given B=4") == {}


def test_a_huge_draw_gets_its_formula_within_the_quick_budget():
    draws = draws_of("2000+ A=5000", deck=10_000, seen=4_000)
    assert formula(draws).lines
    shortcuts(draws)
    assert draws.budget.spent < 600_000
