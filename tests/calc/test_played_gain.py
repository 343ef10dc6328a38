"""A what-if's gain on shared shuffles, against exact play of both decks."""

from dataclasses import replace

import pytest

import calc
from calc.budget import Budget
from calc.model.figures import Estimate
from calc.queries import what_if
from calc.queries.chance import Chance
from calc.queries.reading import Situation

ELF = "Elf #mana_cost=G #effect=tap for G"
GROUPS = "pay 3 by turn 2 with Forest=20 Elf=6"


@pytest.fixture(autouse=True)
def _little_work(monkeypatch):
    monkeypatch.setattr(what_if, "_WORK", 2_000_000)


def on_deck(text, **stated):
    return Situation("pay 3 by turn 2", calc.read_deck(text, "magic"), "magic", effects="on", **stated)


def gain(before, after):
    """The estimated shift, and the true gain."""
    was, now = (Chance(one).answer(Budget()) for one in (before, after))
    assert (was.figure.estimate, now.figure.estimate) == (None, None)
    estimate = Estimate(round(10_000 * now.figure.value), 10_000)
    return what_if.PlayedGain(now.reading, estimate, before.deck).answer(Budget()), now.figure.value - was.figure.value


@pytest.mark.parametrize("changed", [f"20 Forest\n8 {ELF}\n32 Bear", f"35 Bear\n4 {ELF}\n24 Forest"])
def test_the_gain_is_within_its_margin_whatever_the_order_and_size(changed):
    shift, truth = gain(on_deck(f"20 Forest\n6 {ELF}\n34 Bear"), on_deck(changed))
    assert abs(shift.gain - truth) < shift.margin < abs(truth) / 2


def test_declared_groups():
    before = Situation(GROUPS, game="magic", effects="Elf: cost G, tap for G")
    shift, truth = gain(before, before._replace(group_changes="+2 Elf, -2 other"))
    assert abs(shift.gain - truth) < shift.margin < abs(truth) / 2


def test_decks_whose_cards_play_differently_are_not_paired():
    after = on_deck(f"20 Forest\n6 {ELF}\n34 Bear")
    cards = [replace(card, attributes={}) for card in after.deck.cards]
    assert gain(after._replace(deck=replace(after.deck, cards=tuple(cards))), after)[0] is None
