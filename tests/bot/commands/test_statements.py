"""What a reply says about its figures must be true of them."""

import re
from fractions import Fraction

import pytest

from tests.bot.conftest import labels_of, text_of


async def said(server, command, query):
    return text_of((await server.slash(command, query=query)).response)


def chance(console, line):
    return Fraction(console.answer(line).data["probability"])


@pytest.mark.parametrize("question", ["2-4 lands=24", "A=4 and no brick=3", "7 lands=24"])
def test_the_keep_rule_fits_how_often_hands_are_kept(console, question):
    reply = console.answer(f"/mulligan {question}")
    rule = re.search(r"At (?:7 or )?6, keep (.*)\.", "\n".join(getattr(b, "text", "") for b in reply.blocks))[1]
    groups = " ".join(re.findall(r"\w+=\d+", question))
    fits = 1 if rule == "any hand" else chance(console, f"/combo {rule} with {groups}")
    kept = {size: Fraction(share) for size, share in reply.data["kept"].items()}
    assert kept["6"] == (1 - kept["7"]) * fits


def test_a_keep_rule_is_found_where_a_hand_holds_more_pieces_than_cards(console):
    console.answer("/deck save name:pairs size:60 list:8 Left #aa #bb #cc #dd, 4 Right #ee #ff #gg #hh")
    for tag in ("aa", "bb", "cc", "ee", "ff", "gg"):
        console.answer(f"/deck edit name:pairs changes:+1 Lone {tag.title()}x #{tag}")
    reply = console.answer("/mulligan aa and bb and cc and dd and ee and ff and gg and hh turn:2 deck:pairs")
    assert any("Best rule" in getattr(block, "text", "") for block in reply.blocks)


@pytest.mark.parametrize(
    ("command", "query", "true", "false"),
    [
        ("mulligan", "A=2 game:hearthstone hand:3 other keep:no A", "not by your keep rule", "you keep a hand"),
        ("mulligan", "A=4 hand:A, 6 other keep:no A", "After a mulligan, you keep a hand with no A", "You keep"),
        ("mulligan", "no basics=10 game:pokemon", "about the first deal", "Without mulligans"),
        ("mulligan", "A=4 game:pokemon", "The mulligan for a Basic is left out", "Without mulligans"),
        ("turns", "no basics=10 game:pokemon", "Up to the opener, this is about the first deal", "Only openers"),
        ("combo", "2 lands=24 or 2 A=4", "Exactly 2 lands or exactly 2 A: 30.75%", "lands and exactly"),
        ("combo", "2 lands=24 and not 2 A=4", "Exactly 2 lands and not (exactly 2 A): 24.81%", "lands and exactly"),
        ("combo", "A=4 given 2 lands=24", "given exactly 2 lands: 46.58%", "With exactly"),
        ("combo", "A=4 in opener going:second", "After the first draw (8 cards): 44.48%", "going first"),
        ("turns", "A=4 by turn 3 and B=4", "A by turn 3 and", "(9 cards)"),
        ("turns", "A=2 in opener game:hearthstone", "Going second: At least 1 A in the first 4 cards", "going first"),
        ("turns", "A=4 hand:4 other game:hearthstone", "First  Second", "5/4"),
        ("solve", "pay 2BG with Swamp=12 Forest=12 target:10", "playing them takes longer", "out of reach"),
        ("solve", "pay B with Swamp=4 target:50", "That is turn 4", "takes longer"),
        ("turns", "A=4 seen:10", "/turns has no option seen", "cannot read"),
        ("combo", "A=4 floor:5", "/mulligan counts mulligans", "cannot read"),
        ("combo", '"Last Turn: Go"=4', "39.95%", "no option"),
    ],
)
async def test_the_words_fit_the_figures(server, command, query, true, false):
    text = await said(server, command, query)
    assert true in text
    assert false not in text


async def test_a_forced_mulligan_agrees_with_its_buttons_about_the_first_deal(server):
    answer = (await server.slash("mulligan", query="no basics=10 game:pokemon")).response
    assert text_of(answer).startswith("25.86%")
    assert labels_of(answer) == ["Working", "By turn", "Simulate"]
    for label in labels_of(answer):
        assert "25.86%" in text_of((await server.player.click(answer, label=label)).response)


async def test_solve_says_which_counts_it_could_not_try(server):
    await server.slash("deck save", name="roles", list="3 Scout #starter\n5 Ranger #starter #extender", size=40)
    assert "The other 5 stay" in await said(server, "solve", "starter=? and extender deck:roles target:10")


def test_copies_in_a_pokemon_deck_follow_an_opener_with_a_basic(console):
    console.answer("/deck save name:mice game:pokemon list:10 Pikachu #basics, 4 Candy size:60")
    assert chance(console, "/odds deck:mice copies:4") == chance(console, "/odds deck:mice card:Candy")


def test_an_option_with_an_equals_sign_may_follow_one_with_a_colon(console):
    assert chance(console, "/combo A=1 deck:40 seen=10") == Fraction(1, 4)


@pytest.mark.parametrize(
    ("question", "seen"), [("exactly 1 A=2", 5000), ("exactly 1 A=2 target:32", 2000), ("no A=4", 1), ("5-6 A=4", 1)]
)
def test_solve_finds_the_cards_seen_for_a_range_in_the_largest_deck(console, question, seen):
    assert console.answer(f"/solve {question} deck:10000").data["solution"] == {"seen": seen}
