"""From a download on loopback to answers about an untagged list, checked by dealing every hand."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, permutations

import pytest

from bot.cards import CardData
from calc.wording.numbers import percent
from tests.bot.cards.conftest import in_thread, services, settings  # noqa: F401
from tests.bot.cards.samples import magic, two_faced
from tests.bot.conftest import text_of

FETCH = "{T}, Sacrifice this land: Search your library for a Swamp card, put it onto the battlefield, then shuffle."
RECORDS = [
    magic("Mire Wood", "Land — Swamp Forest", text="({T}: Add {B} or {G}.)"),
    magic("Prism Town", "Land", text="{T}: Add one mana of any color."),
    magic("Bog Path", "Land", text=FETCH),
    two_faced(
        "modal_dfc", magic("Dawn Call", "Sorcery", "{1}{W}", 2), magic("Dawn Hill", "Land", text="{T}: Add {W}.")
    ),
    two_faced("transform", magic("Old Map", "Artifact", "{1}", 1), magic("Lost Cove", "Land", text="{T}: Add {G}.")),
    two_faced("split", magic("Cut", "Instant", "{B}", 1), magic("Dry", "Instant", "{1}{W}{W}", 3)),
    magic("Grove Cat", "Creature — Cat", "{1}{G/W}{G/W}", 3),
    magic("Rot Wave", "Sorcery", "{X}{B}{G}", 2),
]
COUNTS = {"Plains": 2, "Mire Wood": 1, "Prism Town": 1, "Bog Path": 1, "Dawn Call": 2, "Old Map": 3}
COUNTS |= {"Cut // Dry": 2, "Grove Cat": 2, "Rot Wave": 2}
LANDS = {"Plains": "W", "Mire Wood": "BG", "Prism Town": "WUBRG", "Bog Path": "BG"}
MAKES = LANDS | {"Dawn Call": "W"}
ANY = "WUBRG"


def chance(seen, holds):
    hands = Counter(combinations(Counter(COUNTS).elements(), seen))
    return Fraction(sum(ways for hand, ways in hands.items() if holds(list(hand))), hands.total())


def pays(hand, *needs):
    orders = permutations([MAKES[card] for card in hand if card in MAKES], len(needs))
    return any(all(set(need) & set(made) for need, made in zip(needs, order, strict=True)) for order in orders)


def casts(card, *needs):
    return lambda hand: card in hand and pays(hand[: hand.index(card)] + hand[hand.index(card) + 1 :], *needs)


def lands(hand):
    return sum(card in LANDS for card in hand)


QUESTIONS = {
    "2+ lands": (7, lambda hand: lands(hand) >= 2),
    "3+ lands and a creature by turn 3": (9, lambda hand: lands(hand) >= 3 and "Grove Cat" in hand),
    "cast Grove Cat by turn 3": (9, casts("Grove Cat", ANY, "GW", "GW")),
    "cast Rot Wave by turn 2": (8, casts("Rot Wave", "B", "G")),
    "cast Dawn Call by turn 2": (8, casts("Dawn Call", ANY, "W")),
    "cast Cut by turn 1": (7, casts("Cut // Dry", "B")),
    "cast Dry by turn 3": (9, casts("Cut // Dry", ANY, "W", "W")),
}


@pytest.fixture
async def saved(server, services, settings, in_thread, tmp_path):  # noqa: F811
    services.serve_magic(*RECORDS)
    await CardData(replace(settings, data=tmp_path), background=False).update("magic")
    await server.slash("deck save", name="mine", list="\n".join(f"{count} {name}" for name, count in COUNTS.items()))


@pytest.mark.usefixtures("saved")
async def test_questions_about_an_untagged_list(server):
    for question, (seen, holds) in QUESTIONS.items():
        [embed] = (await server.slash("combo", query=question, deck="mine")).response.embeds
        expected = chance(seen, holds)
        assert percent(expected) in embed.title, question
        assert str(expected) in embed.description, question


@pytest.mark.usefixtures("saved")
async def test_the_curve_of_an_untagged_list(server):
    text = text_of((await server.slash("mana curve", deck="mine")).response)
    paid = chance(8, casts("Rot Wave", "B", "G")) / chance(8, lambda hand: "Rot Wave" in hand)
    assert ["Rot", "Wave", "2", percent(paid)] in [line.split()[:4] for line in text.splitlines()]
    assert "7 lands. Sources: 5 W, 1 U, 3 B, 1 R, 3 G." in text
    assert "Scryfall" in text
    assert "No known cost" not in text
