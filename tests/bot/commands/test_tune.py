"""/tune, and /mulligan with no question."""

import pytest

from bot.commands.dispatch import dispatch
from bot.commands.registry import COMMANDS
from bot.reply import Call
from calc.queries.tune import tuner
from tests.bot.commands.deck_helpers import caller_in, counts, refusal, run, said
from tests.bot.commands.test_goals import DUEL, PLAYABLE
from tests.bot.conftest import labels_of, pick, text_of

SPELLS = "4 Bolt #mv=1\n4 Bear #mv=2\n4 Ogre #mv=3\n1 Dragon #mv=7 #mana_cost=7"
CHEAP_COMMANDER = "// game: commander\n36 Island\n63 Filler\n\nCommander:\n1 Pip #mana_cost=U"


def burn(lands):
    return f"// game: magic\n{lands} Mountain\n{SPELLS}\n{47 - lands} Filler #mv=2"


def plainly(message):
    return text_of(message).replace("\\", "")


async def test_from_the_main_goal_to_an_applied_swap(server):
    await said(server, "deck save", name="mine", list=DUEL)
    await said(server, "deck goal", name="mine", goal="playable", query=PLAYABLE)
    data = (await run(server, "tune", deck="mine")).data
    assert (data["probability"], data["best"]) == ("19327/36556", "140567/219336")
    assert [(swap["add"], swap["cut"]) for swap in data["swaps"][:2]] == [("Scout", "Anvil"), ("Alder", "Anvil")]
    answer = (await server.slash("tune")).response
    assert "39 cards, not a size for Yu-Gi-Oh" in plainly(answer)
    await server.player.click(answer, label="Apply 1")
    assert (await run(server, "combo", query="playable", deck="mine")).data["probability"] == data["best"]


async def test_it_spares_the_other_goals_where_it_can_and_else_shows_the_cost(server):
    await said(server, "deck save", name="mine", list="// game: yugioh\n2 Scout\n20 Veil #handtrap\n15 Pot\n3 Rock")
    await said(server, "deck goal", name="mine", goal="opens", query="Scout")
    await said(server, "deck goal", name="mine", goal="safe", query="handtrap and Pot")
    answer = (await server.slash("tune", deck="mine")).response
    assert "1. Add Scout, cut Rock" in plainly(answer)
    await pick(server.player, answer, "Pot")
    assert await counts(server, "mine") == {"Scout": 3, "Veil": 20, "Pot": 14, "Rock": 3}

    await said(server, "deck edit", name="mine", changes="-3 Rock, +3 Veil")
    answer = (await server.slash("tune", deck="mine")).response
    assert "Add another card like Scout, cut Veil: 42.71% (+8.95) · safe -" in plainly(answer)
    assert "Apply 1" not in labels_of(answer)


@pytest.mark.parametrize(
    ("lands", "advice", "first"),
    [(16, "could use another", "Mountain"), (24, "about right", None), (34, "could spare one", None)],
)
async def test_magics_goal_is_guarded_against_flooding(server, lands, advice, first):
    await said(server, "deck save", name="burn", list=burn(lands))
    text = await said(server, "tune", deck="burn")
    assert advice in text
    assert "default goal is “smooth start”" in text
    added = [swap["add"] for swap in (await run(server, "tune", deck="burn")).data["swaps"]]
    assert added[:1] == [first] if first else "Mountain" not in added


async def test_flood_is_the_same_in_the_report(server):
    await said(server, "deck save", name="burn", list=burn(30))
    # Of 13 cards from a deck that is half lands, most are lands half the time.
    assert "Flood is 7+ land by turn 7 on plain draws, now 50" in await said(server, "tune", deck="burn")
    assert "7+ land by turn 7 on plain draws, in 50% of games" in await said(server, "report", deck="burn")


async def test_the_players_own_question_is_tuned_as_asked_but_never_cuts_a_land_for_nothing(server):
    await said(server, "deck save", name="burn", list=burn(34))
    assert "Add Mountain, cut Dragon: 99." in (await said(server, "tune", deck="burn", query="land")).replace("\\", "")
    assert "cut Filler" in await said(server, "tune", deck="burn", query="Dragon")


async def test_with_nothing_to_tune_for(server):
    assert "needs query" in refusal(await server.slash("tune"))
    await said(server, "deck save", name="mine", list="// game: yugioh\n40 Rock")
    assert "needs “starter”" in refusal(await server.slash("tune", deck="mine"))
    assert "this question has 1" in refusal(await server.slash("tune", deck="mine", query="Rock"))


async def test_slow_tuning_shows_its_progress_and_says_that_it_is_an_estimate(server, monkeypatch):
    monkeypatch.setattr(tuner, "_SLOW_WORK", 1_500_000)
    rocks = "".join(f"4 Rock{cost} #effect=cost {cost}, tap for C\n" for cost in (1, 2, 3))
    await said(server, "deck save", name="edh", list=f"// game: commander\n35 Island\n{rocks}52 Filler")
    assert "With effects" in labels_of((await server.slash("tune", deck="edh", query="pay 5 by turn 4")).response)
    shown = []

    async def progress(reply, done, total):
        shown.append((done, total))

    call = Call("tune", {"deck": "edh", "query": "pay 5 by turn 4", "effects": "on"})
    reply = await dispatch(server.bot.context(caller_in(server), progress), COMMANDS["tune"], call)
    assert shown == [(0, 3), (1, 3), (2, 3)]
    assert reply.title.startswith("~")
    assert not reply.data["exact"]


async def verdict(server, hand, **options):
    return (await run(server, "mulligan", deck="mine", hand=hand, **options)).data["verdict"]


async def test_a_seven_of_lands_is_no_keep_though_it_meets_the_goal(server):
    await said(server, "deck save", name="mine", list=CHEAP_COMMANDER)
    assert [await verdict(server, hand) for hand in ("7 Island", "3 Island, 4 Filler")] == ["mulligan", "keep"]
    assert "is no keep, whatever the goal says" in await said(server, "mulligan", deck="mine", hand="7 Island")
    text = await said(server, "mulligan", query="Filler", deck="mine", hand="7 Filler")
    assert text.startswith("Keep")
    assert "for your question alone" in text


async def test_the_games_goal_is_not_worth_every_mulligan_that_it_favours(server):
    await said(server, "deck save", name="mine", list=burn(22))
    hands = [f"{lands} Mountain, Bolt, {6 - lands} Filler" for lands in range(5)]
    assert [await verdict(server, hand) for hand in hands] == ["mulligan", "mulligan", "keep", "keep", "keep"]
    assert await verdict(server, hands[2], query="smooth start") == "mulligan"
    assert "With 2 land, 5 cards with mv ≤ 3, keeping" in await said(server, "mulligan", deck="mine", hand=hands[2])
    assert "You keep a hand with 2 to 5 land" in await said(server, "mulligan", deck="mine")


async def test_the_reply_says_what_other_rules_out_of_the_games_goal(server):
    await said(server, "deck save", name="mine", list=burn(22).replace("Filler #mv=2", "Filler #mv=5"))
    warning = "cards that the goal does not ask for (mv<=3)"
    assert warning in await said(server, "mulligan", deck="mine", hand="3 land, 4 other")
    assert warning not in await said(server, "mulligan", deck="mine", hand="3 land, Bolt, 3 other")


async def test_keep_judges_the_dealt_hand_at_every_mulligan(server):
    await said(server, "deck save", name="mine", list=burn(22).replace("Bolt", 'Maxx "C", the Bolt'))
    message = (await server.slash("deal", deck="mine", seed=3)).response
    for taken, size in enumerate((6, 5, 4)):
        dealt = (await run(server, "deal", deck="mine", seed=3, **({"moves": "m" * taken} if taken else {}))).data
        text = plainly((await server.player.click(message, label="Keep?")).response)
        assert f"With {dealt['hand'].count('Mountain') or 'no'} land" in text
        assert "a mulligan gives" in text
        assert ("on the bottom" in text) == bool(taken)
        await server.player.click(message, label=f"Mulligan to {size}")
