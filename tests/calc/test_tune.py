"""Tuning, against trying every change of one card by hand."""

from dataclasses import replace
from fractions import Fraction
from itertools import combinations, permutations
from random import Random

import pytest

import calc
from calc.model.deck import Card, Deck
from calc.model.figures import Shift
from calc.queries.tune import Tune, shifts, tuner
from calc.queries.tune.advice import Outright

QUESTIONS = {
    "A and (B or C)": lambda hand: "A" in hand and ("B" in hand or "C" in hand),
    "2+ (A or B) and no D": lambda hand: hand.count("A") + hand.count("B") > 1 and "D" not in hand,
    "exactly 1 A or (C and D)": lambda hand: hand.count("A") == 1 or ("C" in hand and "D" in hand),
}
POT = "// game: yugioh\n6 Scout\n2 Pot #effect=once, draw 2\n2 Map #effect=look 3 take 1\n2 Anvil\n28 Filler"


def changed(deck, add, cut):
    counts = [card.count + (card.name == add) - (card.name == cut) for card in deck.cards]
    return replace(deck, cards=tuple(replace(card, count=n) for card, n in zip(deck.cards, counts, strict=True)))


def brute(deck, holds):
    hands = list(combinations([card.name for card in deck.cards for _ in range(card.count)], 4))
    return Fraction(sum(map(holds, hands)), len(hands))


def names(swap):
    if isinstance(swap, Outright):
        return [swap.card.name, None] if swap.is_added else [None, swap.card.name]
    return [swap.add.name, swap.cut.name]


@pytest.mark.parametrize("question", QUESTIONS)
@pytest.mark.parametrize("seed", range(3))
def test_every_figure_and_the_best_swap_match_brute_force(question, seed):
    random, holds = Random(seed), QUESTIONS[question]
    deck = Deck(tuple(Card(name, random.randint(1, 3)) for name in "ABCDEF"), game="yugioh")
    tuning = calc.ask(Tune(calc.Situation(question, deck, seen=4)))
    assert tuning.today.value == brute(deck, holds)
    assert tuning.swaps[0].shift.after.value == max(
        brute(changed(deck, *two), holds) for two in permutations("ABCDEF", 2)
    )
    for swap in (*tuning.swaps, *tuning.outright):
        assert swap.shift.after.value == brute(changed(deck, *names(swap)), holds)
    assert tuning.outright[0].shift.after.value == max(brute(changed(deck, None, cut), holds) for cut in "ABCDEF")


@pytest.mark.parametrize(
    ("text", "question", "options"),
    [
        (POT, "Scout and no Anvil", {"effects": "on"}),
        ("// game: magic\n20 Forest\n4 Elf\n36 Filler", "Elf and 2+ land by turn 2", {"keep": "2-4 land"}),
        ("// game: pokemon\n1 Pup #basics\n3 Ball\n56 Filler", "Ball and Pup", {}),
        ("// game: hearthstone\n1 Hunt #quest\n2 Imp\n27 Filler", "Imp", {}),
    ],
)
def test_swaps_give_what_the_changed_deck_gives(text, question, options):
    deck = calc.read_deck(text)
    tuning = calc.ask(Tune(calc.Situation(question, deck, **options)))
    assert tuning.swaps
    for swap in (*tuning.swaps, *tuning.outright):
        assert (
            swap.shift.after
            == calc.ask(calc.Chance(calc.Situation(question, changed(deck, *names(swap)), **options))).figure
        )


@pytest.mark.parametrize("options", [{"effects": "on"}, {}])
def test_estimated_gains_are_within_their_margins_and_find_the_best_swap(monkeypatch, options):
    situation = calc.Situation("Scout and no Anvil", calc.read_deck(POT), **options)
    exact = calc.ask(Tune(situation))
    monkeypatch.setattr(shifts, "exact_shifts", lambda *_: None)
    monkeypatch.setattr(tuner, "exact_shifts", lambda *_: None)
    monkeypatch.setattr(tuner, "_SLOW_WORK", 3_000_000)
    monkeypatch.setattr(tuner, "_PLAIN_WORK", 3_000_000)
    tuning = calc.ask(Tune(situation))
    assert tuning.today.estimate
    assert names(tuning.swaps[0]) == names(exact.swaps[0])
    for swap in tuning.swaps:
        after = calc.ask(calc.Chance(situation._replace(deck=changed(situation.deck, *names(swap))))).figure
        assert abs(after.value - exact.today.value - swap.shift.gain) < 1.5 * swap.shift.margin < 1.5 * swap.shift.gain


def test_a_swap_that_does_nothing_is_seldom_called_a_gain():
    random = Random(0)

    def shift():
        before = [random.random() < 0.6 for _ in range(400)]
        return Shift.paired(before, [random.random() < 0.6 if random.random() < 0.2 else won for won in before])

    assert 0 < sum(shift().is_clear for _ in range(400)) < 30
