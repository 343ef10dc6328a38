import random
from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations
from math import comb

import pytest

import calc
from calc.budget import Budget, PausedError
from calc.lists import read_deck
from calc.methods.mana.base import ManaBase
from calc.methods.mana.curve import mana_curve
from calc.model.deck import COMMANDER, Aside, Card, Deck
from calc.model.games import get_game

# What each land that a cost takes must make one of; "" is any land.
COSTS = {
    "0": [],
    "W": ["W"],
    "XUU": ["U", "U"],
    "1WB": ["", "W", "B"],
    "WUB": ["W", "U", "B"],
    "W{W/U}{U/B}": ["W", "WU", "UB"],
    "2C": ["", "", "C"],
    "{2/W}{2/B}": ["W", "B"],
    "1{U/P}": [""],
    "3": ["", "", ""],
    "1WWB": ["", "W", "W", "B"],
}


def curve_of(deck, game="magic", going="first", budget=None):
    return mana_curve(
        ManaBase(read_deck(deck) if isinstance(deck, str) else deck, get_game(game)), going, budget or Budget()
    )


def random_deck(rng, size, most):
    """Four kinds of land, a spell, a spell that is also a land, and a commander."""

    def colours():
        return tuple(rng.sample("WUBC", rng.randint(1, 3)))

    def cost():
        return {"mana_cost": rng.choice(list(COSTS))}

    cards = [Card(f"Land {letter}", rng.randint(1, most), ("land", *colours())) for letter in "pqrs"]
    cards += [
        Card("Plain", rng.randint(1, 2), (), cost()),
        Card("Both", rng.randint(1, 2), ("mdfc", *colours()), cost()),
    ]
    cards.append(Card("Filler", size - sum(card.count for card in cards)))
    return Deck(tuple(cards), (Aside(COMMANDER, Card("Chief", 1, (), cost())),))


def pays(lands, needs):
    return any(
        all(not need or set(need) & set(land.tags) for need, land in zip(needs, order, strict=True))
        for order in permutations(lands, len(needs))
    )


@pytest.mark.parametrize("seed", range(12))
def test_matches_brute_force(seed):
    deck = random_deck(random.Random(seed), 14, 2)
    costs = {card.name: card.attributes.get("mana_cost") for card in (*deck.cards, deck.aside[0].card)}
    copies = [index for index, card in enumerate(deck.cards) for _ in range(card.count)]
    curve = curve_of(deck)

    def hands(turn):
        for hand, ways in Counter(combinations(copies, 6 + turn)).items():
            cards = [deck.cards[index] for index in hand]
            yield {"Chief", *(card.name for card in cards)}, [card for card in cards if card.tags], ways

    for drop in curve.drops:
        made = sum(ways for _, lands, ways in hands(drop.turn) if len(lands) >= drop.turn)
        assert drop.chance == Fraction(made, comb(14, 6 + drop.turn))
    assert {row.spell.name for row in curve.spells} == {"Plain", "Both", "Chief"}
    for row in curve.spells:
        needs = COSTS[costs[row.spell.name]]
        held = [(lands, ways) for names, lands, ways in hands(max(len(needs), 1)) if row.spell.name in names]
        paid = sum(ways for lands, ways in held if pays(lands, needs))
        assert row.chance == Fraction(paid, sum(ways for _, ways in held))
        assert row.given_lands == Fraction(paid, sum(ways for lands, ways in held if len(lands) >= len(needs)))


@pytest.mark.parametrize("seed", range(15))
@pytest.mark.parametrize(("game", "going"), [("magic", "first"), ("magic", "second"), ("commander", "first")])
def test_matches_the_question_that_it_stands_for(seed, game, going):
    deck = random_deck(random.Random(seed), 60, 8)
    costs = {card.name: card.attributes.get("mana_cost") for card in (*deck.cards, deck.aside[0].card)}
    rows = curve_of(deck, game, going).spells
    assert [row.chance for row in rows] == sorted(row.chance for row in rows)
    for row in rows:
        name, turn = row.spell.name, row.spell.turn
        question = f"pay {costs[name]} by turn {turn}" + (f" given {name} by turn {turn}" if name != "Chief" else "")
        expected = calc.chance(question, deck, game=game, going=going)
        assert row.chance == Fraction(expected.p, expected.q), question


def test_names_the_colour_that_is_short():
    spells = "".join(f"4 Pay {cost} #mana_cost={cost}\n" for cost in ("WB", "WWWWB", "UB", "3", "R"))
    rows = curve_of(f"12 Plains\n8 Swamp\n8 Island\n{spells}12 Filler").spells
    assert {row.spell.cost.text: row.short for row in rows} == {
        "WB": ("B",),
        "WWWWB": ("W",),
        "UB": ("U", "B"),
        "3": (),
        "R": ("R",),
    }


def test_each_half_of_a_split_card_has_its_own_turn():
    cards = (
        Card("Island", 20),
        Card("Ebb // Flow", 4, (), {"mana_cost": "U // 3U"}),
        Card("Rise", 4, (), {"mana_cost": "1U // 2U"}, aliases=("Rise // Shine",)),
        Card("Odd", 4, (), {"mana_cost": "4U // 5U"}),
    )
    turns = {row.spell.name: row.spell.turn for row in curve_of(Deck(cards)).spells}
    assert turns == {"Ebb": 1, "Rise": 2, "Shine": 3, "Flow": 4, "Odd (4U)": 5, "Odd (5U)": 6}


def test_spells_that_cannot_be_counted_are_listed():
    curve = curve_of(
        "3 Island\n1 Maze #land #manaless\n4 Mystery\n4 Garbled #mana_cost=lots\n"
        "4 Huge #mana_cost=1000000\n4 Dear #mana_cost=3U"
    )
    assert (curve.uncosted, curve.too_late) == (["Mystery", "Garbled"], ["Huge"])
    assert [(row.spell.name, row.chance, row.given_lands) for row in curve.spells] == [("Dear", 0, None)]


def test_a_cost_beyond_the_budget_leaves_the_others_standing():
    lands = [Card("".join(pair), 2, ("land", *pair)) for size in (1, 2, 3) for pair in combinations("WUBRG", size)]
    spells = [Card(name, 1, (), {"mana_cost": cost}) for name, cost in [("Wide", "WWUUBBRRGG"), ("Easy", "1W")]]
    deck = Deck((*(Card(f"Land {land.name}", 2, land.tags) for land in lands), *spells, Card("Filler", 47)))
    curve = curve_of(deck, budget=Budget(200_000))
    assert ([row.spell.name for row in curve.spells], curve.too_wide) == (["Easy"], ["Wide"])
    with pytest.raises(PausedError):
        curve_of(deck, budget=Budget(pause_at=200_000))
