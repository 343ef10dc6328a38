"""Mana costs, and the lands that pay them."""

from dataclasses import replace

import pytest

import calc
from calc import chance
from calc.model.costs import read_cost
from tests.calc.language.asking import SPELLS, deck_of


@pytest.mark.parametrize(
    ("cost", "same_as"),
    [
        ("1ww", "pay 1WW"),
        ("{1} {W} {W}", "pay 1WW"),
        ("{X}{U}", "pay U"),
        ("{U}{W/P}", "pay U"),
        ("{W/U}{W/U}", "2+ (W or U)"),
        ("{2/W}", "pay W or pay 2"),
        ("C", "8 Opt"),
    ],
)
def test_symbols(cost, same_as):
    assert chance(f"pay {cost}", SPELLS) == chance(same_as, SPELLS)


@pytest.mark.parametrize("text", ["", "1Q", "{W", "{HW}", "W" * 41, "9" * 8])
def test_unreadable_costs(text):
    with pytest.raises(calc.QuestionError, match="not a mana cost"):
        read_cost(text)


def test_either_half_of_a_split_card_is_cast_by_its_own_name():
    deck = replace(SPELLS, cards=(*SPELLS.cards, calc.Card("Wax // Wane", 4, (), {"mana_cost": "{U} // {1}{W}"})))
    assert chance("cast Wane", deck) == chance("Wane and pay 1W", deck)
    assert chance("cast Wax // Wane", deck) == chance("Wane and (pay U or pay 1W)", deck)


def test_basic_lands_are_known_by_name():
    deck = deck_of("Snow-Covered Island", "Forest", "Wastes", "Forest Bear")
    assert chance("pay GUC", deck) == chance("Forest and Snow-Covered Island and Wastes", deck)
    assert chance("pay {S}", deck) == chance("Snow-Covered Island", deck)
    assert chance("pay WW with Plains=12 Island=12") == chance("2 Plains=12")
