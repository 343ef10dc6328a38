"""Any zone, made of any stretches, is counted and dealt rightly: so a new one needs no new mathematics."""

import random
from fractions import Fraction
from math import comb

import pytest

import calc
from calc.budget import Budget
from calc.methods.engine.counter import chances
from calc.model.games import get_game
from calc.model.problem import Problem
from calc.model.terms import Count, Match, Slot, Some
from calc.model.zones import DRAWS, Point, Stretch, Zone
from tests.calc import brute
from tests.calc.dealer.dealing import agrees, dealt
from tests.calc.generate import can_fill

COUNTS = [2, 2, 4]
# Where each pile lies in an order of the whole deck.
STARTS = {DRAWS: 0, "life": 5, "opponent": 6}
ORDERS = list(brute.orders([entry for entry, count in enumerate(COUNTS) for _ in range(count)]))


def random_zone(rng):
    start = rng.randint(0, 3)
    choices = [Stretch(DRAWS, start, rng.choice([None, rng.randint(start, 5)])), Stretch("life", 0, 1)]
    return Zone(tuple(rng.sample([*choices, Stretch("opponent", rng.randint(0, 1), 2)], rng.randint(1, 2))))


def places(order, mask, zone, seen):
    spots = (
        STARTS[pile] + spot
        for pile, start, stop in zone.stretches
        for spot in range(start, seen if stop is None else stop)
    )
    return {spot for spot in spots if mask >> order[spot] & 1}


@pytest.mark.parametrize("seed", range(60))
def test_random_zones_agree_with_every_order(seed):
    rng = random.Random(seed)
    counts = [
        Count(rng.randint(1, 6), 1, rng.choice([None, 1]), random_zone(rng), "") for _ in range(rng.randint(1, 2))
    ]
    slots = tuple(Slot(rng.randint(1, 6), 1, random_zone(rng)) for _ in range(rng.choice([0, 2])))
    parts = [*counts, *([Match(slots, slots[0].zone)] if slots else [])]
    asked = Some(parts, rng.randint(1, len(parts)))
    problem = Problem(get_game("magic"), "first", COUNTS, 8, asked, apart={"life": 1, "opponent": 2})

    def holds(order, seen):
        met = [1 <= len(places(order, term.mask, term.zone, seen)) <= (term.high or 8) for term in counts]
        met += [can_fill([places(order, slot.mask, slot.zone, seen) for slot in slots])] if slots else []
        return sum(met) >= asked.low

    expected = {Point(seen): Fraction(sum(holds(order, seen) for order in ORDERS), len(ORDERS)) for seen in range(1, 6)}
    assert chances(problem, list(expected), Budget()) == expected
    assert agrees(dealt(problem, Point(4), 4_000).tally, expected[Point(4)])


def at_least(wanted, copies, size, drawn):
    return Fraction(
        sum(comb(copies, n) * comb(size - copies, drawn - n) for n in range(wanted, drawn + 1)), comb(size, drawn)
    )


GIVEN = "given exactly 2 lands in opener with lands=24"


@pytest.mark.parametrize(
    ("question", "options", "answer", "other"),
    [
        (f"land on the next draw {GIVEN}", {}, Fraction(22, 53), None),
        (f"3+ lands in next 2 {GIVEN}", {}, at_least(1, 22, 53, 2), 0),
        ("3+ lands in next 2 given exactly 2 lands=24", {"turn": 3}, at_least(1, 22, 51, 2), 0),
        ("no lands=24 in next 3", {"hand": "2 lands, 5 other"}, 1 - at_least(1, 22, 53, 3), None),
        ("2+ lands=24 in next 3", {"hand": "1 lands, 6 other"}, at_least(1, 23, 53, 3), at_least(2, 23, 53, 3)),
        ("2 more lands=24 in next 3", {"hand": "1 lands, 6 other"}, at_least(2, 23, 53, 3), None),
        ("2 more lands=24 by turn 4", {"hand": "1 lands, 6 other"}, at_least(2, 23, 53, 3), None),
        (f"2 more lands by turn 4 {GIVEN}", {}, at_least(2, 22, 53, 3), None),
        ("A=4 in next 3", {"hand": "7 other"}, at_least(1, 4, 53, 3), None),
        # It is the deck that makes this certain, not the hand.
        ("2 A=2 in next 53", {"hand": "A, 6 other"}, 1, 0),
    ],
)
def test_next_counts_on_from_what_is_known(question, options, answer, other):
    result = calc.ask(calc.Chance(calc.Situation(question, **options)))
    assert result.figure.value == answer
    assert next((one.chance for one in result.beside.alternatives if one.kind == "new cards only"), None) == other


def test_a_quest_starts_in_the_opener():
    deck = calc.read_deck("// game: hearthstone\n1 Road #quest\n2 Fireball\n27 Filler")
    assert calc.chance("Fireball", deck) == at_least(1, 2, 29, 2)
    assert calc.chance("Road", deck) == 1
    assert calc.chance("Fireball", deck, gone="Road") == at_least(1, 2, 29, 3)
    # Swapped away, it is a card like any other.
    assert calc.chance("Road", deck, hand="3 other", turn=1) == Fraction(1, 27)
    # With the Quest and both others swapped, three of 27 are new.
    best = calc.ask(calc.Mulligan(calc.Situation("Fireball", deck))).figure.value
    assert best == 1 - (1 - at_least(1, 2, 29, 2)) * (1 - at_least(1, 2, 27, 3))
