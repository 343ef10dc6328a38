"""The devices that small random decks seldom reach: matchings, lists of combos, shortcuts and the order search."""

import random
from fractions import Fraction
from itertools import combinations, permutations

import pytest

from benchmarks import hard
from calc.methods.engine import machine, reduce
from tests.calc.engine.samples import NAMES, TAGS, count, tagged_deck
from tests.calc.generate import can_fill


def share(hands, holds):
    verdicts = [bool(holds(hand)) for hand in hands]
    return Fraction(sum(verdicts), len(verdicts))


def places(hand, tag):
    return {place for place, card in enumerate(hand) if tag in card.tags}


@pytest.mark.parametrize("seed", range(6))
def test_a_matching_beside_other_terms_against_every_hand(seed):
    deck, slots = tagged_deck(12, 6, 0.4, seed), [*TAGS[:5], TAGS[0]]
    separate, hands = f"separate({', '.join(slots)})", list(combinations(deck.cards, 7))

    def fills(hand):
        return can_fill([places(hand, tag) for tag in slots])

    assert count(separate, deck, [7]) == [share(hands, fills)]
    expected = share(hands, lambda hand: not fills(hand) or len(places(hand, TAGS[5])) >= 4)
    assert count(f"not {separate} or 4+ {TAGS[5]}", deck, [7]) == [expected]


@pytest.mark.parametrize("seed", range(4))
def test_a_matching_with_deadlines_against_every_order(seed):
    deck, ends = tagged_deck(7, 4, 0.5, seed), [2, 3, 5, 5]
    slots = list(zip(TAGS, ends, strict=False))
    expected = share(
        permutations(deck.cards, 5), lambda hand: can_fill([places(hand[:end], tag) for tag, end in slots])
    )
    assert count(f"separate({', '.join(f'{tag} in {end} cards' for tag, end in slots)})", deck, [5]) == [expected]


def test_matchings_agree_with_plain_hall_conditions(monkeypatch):
    deck = tagged_deck(30, 6, 0.25)
    question = f"separate({', '.join(TAGS[:5])}) given separate(2 {', '.join(TAGS[2:6])})", deck, range(5, 12)
    expected = count(*question)
    monkeypatch.setattr(reduce, "_MOST_MATCHING_SLOTS", 0)
    assert count(*question) == expected


@pytest.mark.parametrize("seed", range(40))
def test_a_list_of_combos_agrees_with_the_machine(seed):
    rng, amounts = random.Random(seed), ["", "", "", "2+ ", "no ", "1-2 ", "exactly 2 ", "9+ "]
    combos = [rng.sample(NAMES[:7], rng.randint(1, 4)) for _ in range(rng.randint(2, 9))]
    listed = " or ".join(f"({' and '.join(rng.choice(amounts) + name for name in combo)})" for combo in combos)
    sizes = " ".join(f"{name}={rng.randint(0, 4)}" for name in NAMES[:7])
    rows = [0, 3, 7, 30]
    opposite = count(f"not ({listed}) with {sizes}", 30, rows)
    assert count(f"{listed} with {sizes}", 30, rows) == [1 - chance for chance in opposite]


def test_sixty_combos_against_listing_the_hands_that_miss():
    workload = hard.combos("pairs", [2])
    assert count(workload.query, workload.deck, workload.seen) == [workload.recount()]


@pytest.mark.parametrize("seed", range(4))
def test_growing_amounts_of_one_tag_against_every_order(seed):
    deck, (first, second) = tagged_deck(8, 2, 0.5, seed), TAGS[:2]
    query = f"{first} in 2 cards and 2+ {first} in 4 cards and (3+ ({first} or {second}) or no {second} in 2 cards)"

    def holds(hand):
        early, late = places(hand, first), places(hand, second)
        return early & {0, 1} and len(early - {4}) >= 2 and (len(early | late) >= 3 or not late & {0, 1})

    assert count(query, deck, [5]) == [share(permutations(deck.cards, 5), holds)]


def test_the_search_for_an_order_keeps_the_answer(monkeypatch):
    workload = hard.hard_workloads()[2]
    expected = count(workload.query, workload.deck, workload.seen)
    monkeypatch.setattr(machine, "_FEWEST_CLASSES_TO_SEARCH", 1_000)
    assert count(workload.query, workload.deck, workload.seen) == expected
