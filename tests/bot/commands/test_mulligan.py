from fractions import Fraction
from math import comb

import pytest

from tests.bot.conftest import labels_of, text_of

MISS = Fraction(comb(56, 7), comb(60, 7))


async def test_the_chance_with_and_without_and_the_rule(server):
    answer = (await server.slash("mulligan", query="A=8 and 3+ lands=24", turn=3)).response
    text = text_of(answer)
    assert text.startswith("82.31%")
    assert all(part in text for part in ("Without mulligans: 56.74%", "At 7, keep A and 3+ lands", "33.82%"))
    assert len(server.bot.scheduler.charts) == 1
    for label in labels_of(answer):
        assert "82.31%" in text_of((await server.player.click(answer, label=label)).response), label


def test_how_often_each_hand_is_kept(console):
    data = console.answer("/mulligan A=4").data
    assert Fraction(data["probability"]) == 1 - MISS**3
    assert Fraction(data["without"]) == 1 - MISS
    assert {size: Fraction(share) for size, share in data["kept"].items()} == {
        "7": 1 - MISS,
        "6": MISS * (1 - MISS),
        "5": MISS**2,
    }


@pytest.mark.parametrize(
    ("options", "verdict", "put_back", "chance"),
    [
        ("hand:7 other", "mulligan", "", 1 - MISS**2),
        ("hand:2 A, 5 other taken:2", "keep", "2 other", 1),
        ("hand:7 other taken:2", "keep", "2 other", 0),
        ("hand:A, 6 other game:lorcana", "keep", "", 1),
        ("hand:7 other game:lorcana", "mulligan", "7 other", 1 - Fraction(comb(49, 7), comb(53, 7))),
    ],
)
def test_the_verdict_on_a_hand(console, options, verdict, put_back, chance):
    data = console.answer(f"/mulligan A=4 {options}").data
    assert (data["verdict"], data["put_back"], Fraction(data["probability"])) == (verdict, put_back, chance)


async def test_cards_to_put_back_go_by_the_players_names(server):
    await server.slash("deck save", name="burn", list="4 Lightning Bolt, 4 Shock, 20 Mountain", size=60)
    options = {"query": "bolt and 5+ lands", "deck": "burn", "hand": "bolt, Shock, 5 lands", "taken": 1}
    assert "Put 1 Shock on the bottom" in text_of((await server.slash("mulligan", **options)).response)


def test_pokemon_has_no_choice(console):
    question = "A=4 with basics=10 game:pokemon turn:1"
    fresh = console.answer(f"/mulligan {question}").data
    assert (fresh["probability"], fresh["mulligan_rate"]) == ("4874129/11496283", "75670/292581")
    redealt = console.answer(f"/mulligan {question} hand:A, 6 other").data
    assert (redealt["verdict"], redealt["probability"]) == ("mulligan", fresh["probability"])
    kept = console.answer(f"/mulligan {question} hand:1 basic, 6 other").data
    assert (kept["verdict"], kept["probability"]) == ("keep", "4/53")


async def test_solve_shows_what_one_more_copy_buys(server):
    text = text_of((await server.slash("solve", query="A=?", target="50%")).response)
    assert all(part in text for part in ("A ×6 · 54.14%", "47.46%", "+6.69", "60.09%"))
    assert (server.bot.scheduler.charts[0].marked, server.bot.scheduler.charts[0].target) == (6, 0.5)
    assert "That is turn 4, going first" in text_of((await server.slash("solve", query="A=4 target:50")).response)
    assert "90% is out of reach" in text_of((await server.slash("solve", query="2-4 Lands=? target:90")).response)


def test_solve_spells_names_as_typed(console):
    console.answer("/deck save name:ramp list:20 Forest, 4 Elf size:60")
    assert console.answer("/solve 2-4 LANDS=? deck:ramp").data["solution"] == {"LANDS": 25}
    assert console.answer("/solve A=? target:90 floor:5").data["solution"] == {"A": 6}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/mulligan A=3 game:yugioh", "has no mulligan"),
        ("/mulligan A=4 given B=4", "no single meaning"),
        ("/mulligan A=4 hand:5 A, 2 other", "only 4"),
        ("/mulligan A=4 hand:A, 2 other", "4 other"),
        ("/mulligan A=4 hand:7 other taken:3", "at most 2"),
        ("/mulligan A=4 seen:5", "at least the opener"),
        ("/mulligan A=4 keep:A by turn 2", "opener alone"),
        ("/mulligan A=4 with basics=9 game:pokemon floor:5", "forced"),
        ("/solve A=? target:101", "at most 100"),
        ("/solve A=? B=?", "slots"),
        ("/solve A=? B=? C=50 slots:20", "no room"),
        ("/solve A=4 target:50 seen:9", "leave out seen"),
        ("/solve A=4 by turn 2 target:50", "own deadline"),
        ("/solve A=? B=40 C=30 target:50", "No number fits"),
    ],
)
def test_refusals(console, line, cause):
    assert cause in console.answer(line).data["error"]
