import os
import random
from dataclasses import replace
from fractions import Fraction
from math import comb

import pytest

import calc
from calc.binding.bind import bind
from calc.budget import FULL_WORK, Budget
from calc.methods.mulligan.best import advise, best_strategy
from calc.methods.mulligan.hands import hands
from calc.methods.mulligan.rules import check_mulligans
from calc.methods.mulligan.table_rules import swap_rule
from calc.model.card_sets import size_of
from calc.model.games import MulliganRule, get_game
from calc.queries.keep_rules import best_rules
from tests.calc.generate import Kind, random_case
from tests.calc.mulligan.play import Table
from tests.calc.test_properties import deck_of

CASES = int(os.environ.get("MULLIGAN_CASES", "40"))
RULES = {
    "london": ("magic", MulliganRule("london"), lambda table: table.london([0, 1, 2])),
    "free": ("magic", MulliganRule("london", free=1), lambda table: table.london([0, 0, 1, 2])),
    "redraw": ("yugioh", MulliganRule("redraw"), lambda table: table.london([0, 0])),
    "swap": ("hearthstone", MulliganRule("swap"), lambda table: table.swap(4, True)),
    "bottom": ("riftbound", get_game("riftbound").mulligan, lambda table: table.swap(2, False)),
}


def reading_of(query, game="magic", deck=None, **options):
    return bind(calc.Situation(query, deck, game, **options))


def strategy_of(reading, floor=5, work=FULL_WORK):
    check_mulligans(reading.problem, reading.point)
    return best_strategy(reading.problem, reading.point, floor, Budget(work))


@pytest.mark.parametrize("name", RULES)
def test_random_questions_agree_with_playing_every_hand(name):
    game, rule, play = RULES[name]
    telling = seed = 0
    while telling < CASES:
        seed += 1
        assert seed < 40 * CASES
        rng, case = random.Random(seed), random_case(seed, game, conditions=False)
        kind = rng.choice(case.shuffled)
        fewest = rng.randint(1, 2) if rng.random() < 0.4 and kind.name != "other" else 0
        rules, going = replace(get_game(game), mulligan=rule), case.options["going"]
        seen = rng.randint(rules.seen(0, going), case.size - 2 * (name == "bottom"))
        rule_text = f"{fewest}+ [[{kind.name}]]" if fewest else ""
        try:
            strategy = strategy_of(reading_of(case.text, rules, deck_of(case), going=going, seen=seen, keep=rule_text))
        except calc.QuestionError as error:
            assert "count at least the opener" in error.message or "run out" in error.message  # noqa: PT017
            continue

        def keep(hand, kind=kind, fewest=fewest):
            return sum(kind.name in (card.name, *card.tags) for card in hand) >= fewest

        trial = case.trial(seen)
        table = Table(case.shuffled, rules.seen(0, going), trial.holds, trial.cuts, keep if fewest else None)
        assert strategy.chance == play(table), (seed, case.text, seen)
        assert sum(strategy.shares) == 1
        telling += 0 < strategy.chance < 1


def test_one_card_down_to_a_single_card_has_a_closed_form():
    miss = Fraction(comb(56, 7), comb(60, 7))
    strategy = strategy_of(reading_of("A=4"), floor=1)
    assert strategy.chance == 1 - miss**7
    assert strategy.shares == [miss**look * (1 - miss) for look in range(6)] + [miss**6]


def test_a_lorcana_swap_agrees_with_playing_every_hand():
    a, b, other = Kind("A", 2, (), {}), Kind("B", 4, (), {}), Kind("other", 9, (), {})

    def holds(order):
        return a in order[:7] and 2 <= order[:9].count(b) <= 3

    table = Table([a] * 2 + [b] * 4 + [other] * 9, 7, holds, {7, 9})
    reading = reading_of("A=2 in opener and 2-3 B=4", "lorcana", 15, turn=3)
    assert strategy_of(reading).chance == table.swap(7, True)


@pytest.mark.parametrize("taken", [0, 1, 2])
def test_advice_gives_both_chances_and_the_best_cards_to_bottom(taken):
    a, land, other = Kind("A", 2, (), {}), Kind("land", 6, (), {}), Kind("other", 6, (), {})

    def holds(order):
        return a in order[:9] and order[:9].count(land) == 3

    table = Table([a] * 2 + [land] * 6 + [other] * 6, 7, holds, {9})
    reading = reading_of("A=2 and exactly 3 land=6", deck=14, turn=3, hand="A, 4 land, 2 other")
    advice = advise(reading.problem, reading.point, 5, taken, Budget())
    assert advice.keeping.value == table.keeping((0, 1, 1, 1, 1, 2, 2), taken)
    assert (advice.mulligan and advice.mulligan.value) == (table.london([0, 1, 2][taken + 1 :]) if taken < 2 else None)
    lands = reading.named["land"]
    assert sum(number for cards, number in advice.put_back if cards == lands) == min(taken, 1)
    assert sum(number for _, number in advice.put_back) == taken


def typed(case):
    return "(" + " and ".join(f"{term.low}-{7 if term.high is None else term.high} {term.label}" for term in case) + ")"


def test_the_rule_in_words_selects_exactly_the_hands_that_are_kept():
    reading = reading_of("A=8 and B=4 and 3-5 lands=24", turn=4)
    strategy = strategy_of(reading)
    for look, rule in enumerate(best_rules(reading, strategy)):
        asked = " or ".join(typed(case) for case in rule.cases)
        share = calc.chance(f"{asked} with A=8 B=4 lands=24")
        kept = sum(ways for hand, ways in hands(strategy.draws.counts, 7) if strategy.keeps(look, hand))
        assert Fraction(share.p, share.q) == rule.share * Fraction(kept, comb(60, 7))
        assert rule.share > Fraction(9, 10)


def test_a_swap_rule_is_given_only_where_it_is_best_for_every_hand():
    reading = reading_of("A=4 and 2+ B=8", "lorcana", turn=2)
    assert sorted(swap_rule(reading, strategy_of(reading)).kept) == [("A", 1), ("B", 2)]
    reading = reading_of("(A=8 and B=8) or 3 C=4", "lorcana", turn=2)
    strategy = strategy_of(reading)
    lone = tuple(size_of(cards, [0, 0, 1, 6]) for cards in strategy.classes)
    assert strategy.put_back(0, lone) == lone
    assert swap_rule(reading, strategy).kept is None


def test_a_wide_question_stops_at_the_budget():
    query = " and ".join(f"1-2 {name}=4" for name in "ABCDEFGHIJKL")
    with pytest.raises(calc.TooWideError):
        assert strategy_of(reading_of(query, turn=12), work=500_000).chance


@pytest.mark.parametrize(
    "question",
    [
        "A=8 and B=8 and 3+ lands=24 and no C=4 by turn 4",
        "any 3 of (A=6, B=6, C=6, 3+ lands=22, D=4) by turn 5",
        "(A=4 and B=4) or (C=4 and D=4) or (E=4 and 4+ lands=20) by turn 4",
    ],
)
def test_a_rule_for_a_tangled_question_is_short_covers_most_keeps_and_loses_little(question):
    best = calc.ask(calc.Mulligan(calc.Situation(question, floor=6)))
    (rule,) = best.rule
    assert len(rule.cases) <= 3
    assert min(rule.share, rule.agreement) > Fraction(3, 4)
    keep = " or ".join(typed(case) for case in rule.cases)
    followed = calc.ask(calc.Mulligan(calc.Situation(question, floor=6, keep=keep))).figure.value
    assert best.figure.value - followed < (best.figure.value - best.without.value) / 5


def test_played_cards_get_a_rule_too():
    deck = calc.read_deck("// game: magic\n24 Forest\n10 Elf #effect=cost G, tapped, tap for G\n26 Filler")
    (rule,) = calc.ask(calc.Mulligan(calc.Situation("pay 3 by turn 2", deck, floor=6, effects="on"))).rule
    assert rule.is_sampled
    assert {term.label: term.low for term in rule.cases[0]}.keys() == {"land", "Elf"}
    assert rule.agreement > Fraction(9, 10)
