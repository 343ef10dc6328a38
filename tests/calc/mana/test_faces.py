import pytest

import calc

LANDS = (calc.Card("Island", 10), calc.Card("Mountain", 10), calc.Card("Filler", 36))


def deck_with(name, whole, cost):
    return calc.Deck((*LANDS, calc.Card(name, 4, (), {"mana_cost": cost}, aliases=(whole, *whole.split(" // ")))))


@pytest.mark.parametrize("listed_as", ["Ember", "Ember // Sleet"])
@pytest.mark.parametrize(
    ("face", "cost"),
    [("Ember", "pay 1R"), ("emb", "pay 1R"), ("Sleet", "pay 1U"), ("Ember // Sleet", "(pay 1R or pay 1U)")],
)
def test_each_half_of_a_split_card_has_its_own_cost(listed_as, face, cost):
    deck = deck_with(listed_as, "Ember // Sleet", "{1}{R} // {1}{U}")
    assert calc.chance(f"cast {face}", deck, turn=2) == calc.chance(f"Ember and {cost}", deck, turn=2)


def test_a_back_face_is_not_charged_the_cost_of_the_front():
    deck = deck_with("Hill Ogre", "Hill Ogre // Thump", "{2}{R}")
    assert calc.chance("cast Hill Ogre", deck, turn=3) == calc.chance("Hill Ogre and pay 2R", deck, turn=3)
    with pytest.raises(calc.QuestionError, match="no mana cost for Thump"):
        calc.chance("cast Thump", deck, turn=3)
