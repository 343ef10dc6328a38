"""The `changes` option."""

from fractions import Fraction

import pytest

from calc.errors import TooWideError
from calc.methods.play import estimates, exact
from calc.queries import what_if
from tests.bot.commands.deck_helpers import counts, refusal, run, said
from tests.bot.commands.test_goals import DUEL, PLAYABLE
from tests.bot.conftest import labels_of, text_of

RAMP = (
    "// game: commander\n20 Island\n14 Swamp\n1 Bog #land #B\n1 Ring #ramp #mana_cost=1 #effect=tap for CC\n"
    "1 Lens #ramp #mana_cost=2 #effect=tap for C\n1 Vault #ramp #mana_cost=5 #effect=tap for CCC\n61 Filler"
)


@pytest.fixture
async def duelist(server):
    await said(server, "deck save", name="mine", list=DUEL)
    await said(server, "deck goal", name="mine", goal="playable", query=PLAYABLE)
    return server


async def both(server, command, **options):
    data = (await run(server, command, **options)).data
    return data["before"], data["probability"]


async def plain(server, command="combo", **options):
    return (await run(server, command, **options)).data["probability"]


async def test_both_figures_are_shown_nothing_is_saved_and_apply_gives_the_second(duelist):
    answer = (await duelist.slash("combo", query="starter", deck="mine", changes="+3 Filler")).response
    assert "57.71% → 54.72% (-3.00 points)" in text_of(answer).replace("\\", "")
    assert (await counts(duelist, "mine"))["Filler"] == 15
    assert "40 to 43" in text_of((await duelist.player.click(answer, label="By turn")).response)

    refusal(await duelist.other.click(answer, label="Apply"))
    await duelist.player.click(answer, label="Apply")
    assert await plain(duelist, query="starter", deck="mine") == "25081/45838"
    assert "has changed since" in refusal(await duelist.player.click(answer, label="Apply"))


async def test_a_card_comes_from_the_sideboard_by_a_short_name_and_with_its_tags(duelist):
    swap = {"deck": "mine", "changes": "+3 Droll, -3 Filler"}
    assert await both(duelist, "combo", query="Droll", **swap) == ("0", "667/1976")
    assert (await both(duelist, "odds", card="handtrap", **swap))[1] == await plain(
        duelist, query="A=12", game="yugioh"
    )


async def test_a_question_may_name_what_only_one_of_the_decks_has(duelist):
    before, after = await both(duelist, "combo", query="no brick and Pot", deck="mine", changes="+2 Pot, -2 Anvil")
    assert (before, after) == ("0", await plain(duelist, query="Pot=2", game="yugioh"))


async def test_the_opponents_deck_stays_as_it_is(duelist):
    asked = {"query": "opponent has handtrap", "deck": "mine", "opponent": "mine"}
    before, after = await both(duelist, "combo", changes="-9 Veil, +9 Filler", **asked)
    assert before == after != "0"


@pytest.mark.parametrize("command", ["combo", "mulligan", "simulate", "working"])
async def test_declared_groups(server, command):
    asked = {"game": "commander", "turn": 3}
    before, after = await both(server, command, query="3+ lands=35 and ramp=12", changes="+3 land, -3 ramp", **asked)
    assert before == await plain(server, command, query="3+ lands=35 and ramp=12", **asked)
    assert after == await plain(server, command, query="3+ lands=38 and ramp=9", **asked)


async def test_an_inner_group_changes_the_outer_one_and_the_size(server):
    _, after = await both(server, "combo", query="2+ traps=9 including Ash=2", changes="+1 Ash, +2 other", deck="40")
    assert after == await plain(server, query="2+ traps=10", deck="43")


async def test_every_row_and_solution_has_its_before(duelist):
    asked = {"query": "playable", "deck": "mine", "to": 2}
    was, now = [(await run(duelist, "turns", **asked, **more)).data["rows"] for more in ({}, {"changes": "-1 Anvil"})]
    assert [row["before"] for row in now] == [row["probability"] for row in was]
    assert all(Fraction(row["probability"]) > Fraction(row["before"]) for row in now)
    text = await said(duelist, "solve", query="A=?", target="90", game="yugioh", changes="+20 other")
    assert "A ×22" in text
    assert "Without the changes: A ×14" in text


async def test_tags_become_cards_that_a_player_would_pick_and_effects_are_compared_too(server):
    await said(server, "deck save", name="edh", list=RAMP)
    answer = (await server.slash("combo", query="pay 3 by turn 2", deck="edh", changes="+3 lands, -2 ramp")).response
    assert "+2 Island, +1 Swamp, -1 Lens, -1 Vault" in text_of(answer).replace("\\", "")
    played = (await run(server, "combo", query="pay 3 by turn 2", deck="edh", changes="-1 Ring, +1 Filler")).data
    assert (played["before"], played["probability"], played["played"]["probability"]) == ("0", "0", "0")
    assert played["played"]["before"] == await plain(server, query="pay 3 by turn 2", deck="edh", effects="on") != "0"

    second_ring = (await server.slash("combo", query="ramp", deck="edh", changes="+1 ramp, -1 land")).response
    assert "Apply" not in labels_of(second_ring)
    await server.player.click(answer, label="Apply")
    assert await counts(server, "edh") == {"Island": 22, "Swamp": 15, "Bog": 1, "Ring": 1, "Filler": 61}


@pytest.mark.parametrize("effects", [{"effects": "on"}, {}])
async def test_estimates_with_effects_are_compared_on_shared_shuffles(server, monkeypatch, effects):
    def too_wide(*_):
        raise TooWideError

    monkeypatch.setattr(exact, "exact_chance", too_wide)
    monkeypatch.setattr(estimates, "PILOT_WORK", 1_000_000)
    monkeypatch.setattr(what_if, "_WORK", 2_000_000)
    await said(server, "deck save", name="edh", list=RAMP)
    reply = await run(server, "combo", query="pay 4 by turn 4", deck="edh", changes="+1 Island, -1 Filler", **effects)
    played = (await reply.sequel.run()).data["played"] if reply.sequel else reply.data.get("played", reply.data)
    low, high = played["interval"]
    assert played["margin"] < played["probability"] - played["before"] < high - low
    assert played["margin"] < (high - low) / 4


@pytest.mark.parametrize(
    ("command", "options", "cause"),
    [
        ("combo", {"query": "starter", "deck": "mine", "changes": "-3 Anvil"}, "only 2 Anvil"),
        ("combo", {"query": "starter", "deck": "mine", "changes": "-7 starter"}, "only 6 tagged starter"),
        ("combo", {"query": "starter", "deck": "mine", "changes": "3 Anvil"}, "Begin each change"),
        ("combo", {"query": "A=4", "changes": "+1 Zed"}, "declares no group “Zed”"),
        ("combo", {"query": "A=4", "changes": "-5 A"}, "has only 4"),
        ("combo", {"query": "A=4", "changes": "-57 other"}, "the deck has only 3"),
        ("combo", {"query": "E", "game": "scrabble", "changes": "+1 E"}, "for a saved deck"),
        ("turns", {"query": "starter", "deck": "mine", "changes": "+1 Scout", "save": "t"}, "never saved"),
    ],
)
async def test_bad_changes(duelist, command, options, cause):
    assert cause in refusal(await duelist.slash(command, **options))
