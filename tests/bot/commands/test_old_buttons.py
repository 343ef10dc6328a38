"""A button belongs to the deck, version, game and pool state of its message."""

from fractions import Fraction
from math import comb

import pytest

from calc.wording.numbers import percent
from tests.bot.commands.deck_helpers import counts, manager_of, refusal, run, said
from tests.bot.conftest import text_of

FOUR_IN_SIXTY = "39.95%"


async def save(server, bolts, name="burn"):
    return (await server.slash("deck save", name=name, list=f"{bolts} Bolt, {60 - bolts} Mountain")).response


async def pressed(server, message, label):
    return text_of((await server.player.click(message, label=label)).response)


async def test_undo_does_not_reach_another_deck_of_the_old_name(server):
    await save(server, 4)
    undo = await save(server, 3)
    await said(server, "deck rename", name="burn", to="red")
    await save(server, 1)
    await save(server, 2)
    await server.restart()
    assert "red has changed again" in refusal(await server.player.click(undo, label="Undo"))
    assert [(await counts(server, name))["Bolt"] for name in ("red", "burn")] == [3, 2]


async def test_undo_finds_a_deleted_deck_and_not_one_that_was_forgotten(server):
    await save(server, 4)
    undo = (await server.slash("deck delete", name="burn")).response
    assert "Restored" in await pressed(server, undo, "Undo")
    await run(server, "forget", confirm="true")
    await save(server, 1)
    await server.slash("deck delete", name="burn")
    assert "for good" in refusal(await server.player.click(undo, label="Undo"))


async def test_a_released_undo_works_unless_its_name_fits_two_decks(server):
    released = {"name": "burn", "version": 1, "undo": True}
    for bolts in (4, 3):
        await save(server, bolts)
    assert not (await run(server, "deck restore", **released)).failed
    await said(server, "deck rename", name="burn", to="red")
    for bolts in (1, 2):
        await save(server, bolts)
    assert "More than one deck" in (await run(server, "deck restore", **released)).data["error"]
    assert (await counts(server))["Bolt"] == 2


@pytest.mark.parametrize(
    "then", [{"deck edit": {"changes": "+4 Bolt"}}, {"deck rename": {"to": "red"}}, {"deck delete": {}}]
)
async def test_a_question_keeps_its_version(server, then):
    await save(server, 4)
    answer = (await server.slash("combo", query="Bolt", deck="burn")).response
    for command, options in then.items():
        await said(server, command, name="burn", **options)
    await save(server, 20)
    for label in ("Working", "By turn"):
        text = await pressed(server, answer, label)
        assert FOUR_IN_SIXTY in text
        assert "version 1 of" in text


async def test_an_unchanged_deck_gets_no_notice_and_share_posts_the_old_figure(server):
    await save(server, 4)
    answer = (await server.slash("combo", query="Bolt", deck="burn", private=True)).response
    assert "version 1 of" not in await pressed(server, answer, "Working")
    await save(server, 20)
    assert await pressed(server, answer, "Share") == f"{text_of(answer)}\nShared by player"


@pytest.mark.parametrize("deck", [{}, {"deck": "burn"}])
async def test_a_question_keeps_its_game(server, deck):
    await server.slash("deck save", name="burn", list="4 A, 56 B")
    answer = (await server.slash("combo", query="A" if deck else "A=4", **deck)).response
    await manager_of(server).slash(server.channel, "settings", game="yugioh")
    assert "Yu-Gi-Oh" in await said(server, "combo", query="A" if deck else "A=4", **deck)
    assert "Yu-Gi-Oh" not in (working := await pressed(server, answer, "Working"))
    assert FOUR_IN_SIXTY in working


async def test_a_question_keeps_its_pool_until_that_is_undone_or_replaced(server):
    await server.slash("pool start", game="scrabble")
    await server.slash("pool draw", cards="Q")
    answer = (await server.slash("combo", query="blank", deck="pool", seen=3)).response
    await server.slash("pool draw", cards="?")
    text = await pressed(server, answer, "Working")
    assert percent(1 - Fraction(comb(97, 3), comb(99, 3))) in text
    assert "as it was" in text
    for _ in range(2):
        await server.slash("pool undo")
    await server.slash("pool draw", cards="Z")
    assert "undone" in refusal(await server.player.click(answer, label="Working"))
    await server.player.click((await server.slash("pool end")).response, label="End it")
    await server.slash("pool start", game="scrabble")
    await server.slash("pool draw", cards="Q")
    assert "earlier pool" in refusal(await server.player.click(answer, label="Working"))


async def test_a_pools_buttons_do_not_reach_the_next_pool(server):
    await server.slash("pool start", game="scrabble")
    old = (await server.slash("pool draw", cards="Q")).response
    await server.restart()
    await server.player.click((await server.slash("pool end")).response, label="End it")
    await server.slash("pool start", game="scrabble")
    await server.slash("pool draw", cards="Q")
    assert "earlier pool" in refusal(await server.player.click(old, label="Undo"))


async def test_a_button_that_follows_changes_its_own_deck_under_its_new_name(server):
    saved = (await server.slash("deck save", name="burn", list="4 A, 36 B")).response
    await said(server, "deck rename", name="burn", to="red")
    await server.slash("deck save", name="burn", list="40 C")
    assert "Edited red" in await pressed(server, saved, "It is Yu-Gi-Oh")


async def test_a_question_keeps_its_opponents_deck(server):
    await save(server, 4)
    answer = (await server.slash("combo", query="opponent has Bolt", opponent="burn")).response
    await save(server, 10)
    await said(server, "deck rename", name="burn", to="red")
    await save(server, 20)
    text = await pressed(server, answer, "By turn")
    assert FOUR_IN_SIXTY in text
    assert "version 1 of red" in text


@pytest.mark.parametrize("decks", [{"name": "burn"}, {"name": "burn v1", "other": "v2"}])
async def test_a_comparison_keeps_both_its_decks(server, decks):
    await save(server, 4)
    await server.slash("deck save", name="burn", list="4 Bolt\n4 Opt #effect=draw 1\n52 Island")
    answer = (await server.slash("deck compare", query="Bolt", turn=1, **decks)).response
    await save(server, 15)
    await said(server, "deck rename", name="burn", to="red")
    await save(server, 20)
    await save(server, 30)
    assert "red v1 → red v2" in await pressed(server, answer, "With effects")


async def test_a_report_and_a_tuning_keep_to_their_deck(server):
    await server.slash("deck save", name="burn", list="2 Scout #starter\n38 Filler", game="yugioh")
    report, tuning = [(await server.slash(name, deck="burn")).response for name in ("report", "tune")]
    await said(server, "deck rename", name="burn", to="red")
    await server.slash("deck save", name="burn", list="1 Scout #starter\n39 Filler", game="yugioh")
    assert "version 1 of red" in await pressed(server, report, "Best change")
    assert "red has changed since" in refusal(await server.player.click(tuning, label="Apply 1"))
    assert [(await counts(server, name))["Scout"] for name in ("red", "burn")] == [2, 1]
