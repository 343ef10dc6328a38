from fractions import Fraction
from itertools import combinations
from math import comb

import pytest

from tests.bot.conftest import labels_of, text_of

ROLES = "3 Scout #starter\n2 Relay #starter #extender\n2 Anvil #extender"


async def test_the_plain_question(server):
    result = await server.slash("odds", deck="60", copies=4, seen=7)
    text = text_of(result.response)
    assert text.startswith("39.95% · about 1 in 2.5")
    assert all(part in text for part in ("38962/97527", "33.63%", "Mean 0.47", "Magic (assumed)", "60 cards"))
    assert not result.ephemeral
    assert labels_of(result.response) == ["Details", "Working", "By turn", "Simulate"]
    assert server.bot.scheduler.charts[0].marked == {1, 2, 3, 4}


@pytest.mark.parametrize(
    "options",
    [{"copies": 24, "want": 3, "mode": "exactly", "turn": 2}, {"card": "vowel", "game": "scrabble", "want": 0}],
)
async def test_every_button_asks_the_same_question_after_a_restart(server, options):
    answer = (await server.slash("odds", **options)).response
    chance = text_of(answer).split()[0]
    await server.restart()
    for label in labels_of(answer):
        assert chance in text_of((await server.other.click(answer, label=label)).response), label


async def test_a_private_answer_is_shared_under_the_askers_name(server):
    private = await server.slash("odds", copies=8, private=True)
    assert private.ephemeral
    shared = await server.player.click(private.response, label="Share")
    assert not shared.ephemeral
    assert text_of(shared.response) == f"{text_of(private.response)}\nShared by player"


async def test_a_size_that_suggests_another_game_offers_it(server):
    answer = (await server.slash("odds", deck="40", copies=3)).response
    assert "7 cards" in text_of(answer)
    again = (await server.player.click(answer, label="As Yu-Gi-Oh")).response
    assert "33.76%" in text_of(again)
    assert "As Yu-Gi-Oh" not in labels_of(again)


@pytest.mark.parametrize(("deck", "copies", "seen"), [(9, 4, 3), (9, 7, 6), (5, 0, 5), (6, 6, 2), (4, 2, 0)])
def test_the_distribution_agrees_with_dealing_every_hand(console, deck, copies, seen):
    held = [sum(card < copies for card in hand) for hand in combinations(range(deck), seen)]
    data = console.answer(f"/odds deck:{deck} copies:{copies} seen:{seen} want:2 mode:at most").data
    shares = [Fraction(held.count(number), len(held)) for number in range(min(copies, seen) + 1)]
    mean = Fraction(sum(held), len(held))
    assert list(map(Fraction, data["distribution"])) == shares
    assert Fraction(data["probability"]) == sum(shares[:3])
    assert Fraction(data["mean"]) == mean
    assert Fraction(data["variance"]) == sum((number - mean) ** 2 for number in held) / len(held)


@pytest.mark.parametrize(
    "situation",
    ["", "hand:1 Scout, 1 Filler", "gone:1 Relay turn:2", "game:pokemon turn:1", "game:pokemon hand:1 Anvil seen:9"],
)
def test_each_share_of_a_tag_is_what_combo_gives(console, situation):
    console.answer(f"/deck save name:roles size:20 list:{ROLES} #basics")
    data = console.answer(f"/odds deck:roles card:starters {situation}").data
    asked = [console.answer(f"/combo exactly {n} starter deck:roles {situation}") for n in range(6)]
    assert [*data["distribution"], "0"][:6] == [reply.data["probability"] for reply in asked]


def test_want_zero_alone_means_none(console):
    assert Fraction(console.answer("/odds want:0").data["probability"]) == Fraction(comb(56, 7), comb(60, 7))
    assert console.answer("/odds want:0 mode:at least").data["probability"] == "1"


def test_a_long_distribution_is_attached_whole(console):
    reply = console.answer("/odds deck:1000 copies:400 seen:100 want:40")
    assert len(reply.files[0].content.splitlines()) == 102
    assert sum(map(Fraction, reply.data["distribution"])) == 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"seen": 61}, "only 60 to draw"),
        ({"deck": "3", "copies": 4}, "4 copies cannot fit"),
        ({"deck": "1e9"}, "from 1 to 10,000 cards"),
        ({"seen": 7, "turn": 1}, "not both"),
        ({"card": "Opt"}, "saved deck"),
        ({"card": "2 vowels", "game": "scrabble"}, "no amount"),
        ({"card": "vowel by turn 2", "game": "scrabble"}, "no amount"),
        ({"deck": "nowhere"}, "No deck called"),
    ],
)
async def test_bad_input_is_refused_in_private_with_an_example(server, options, cause):
    result = await server.slash("odds", **options)
    assert result.ephemeral
    assert cause in text_of(result.response)
    assert "For example:" in text_of(result.response)
