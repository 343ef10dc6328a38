"""/deck goal, and goals' names in questions."""

import pytest

from bot.reply import File
from tests.bot.commands.deck_helpers import refusal, run, said, stored

DUEL = (
    "// game: yugioh\n6 Scout #starter\n4 Alder\n4 Birch\n9 Veil #handtrap\n2 Anvil #brick\n15 Filler\n"
    "Sideboard:\n3 Droll & Lock Bird #handtrap"
)
PLAYABLE = "(starter or (Alder and Birch)) and no brick"


@pytest.fixture
async def duelist(server):
    await said(server, "deck save", name="mine", list=DUEL)
    await said(server, "deck goal", name="mine", goal="playable", query=PLAYABLE)
    return server


async def chance(server, query, deck="mine", **options):
    return (await run(server, "combo", query=query, deck=deck, **options)).data["probability"]


async def goals(server, name="mine"):
    return [(goal.name, goal.question) for goal in (await stored(server, name)).goals]


async def test_a_name_stands_for_its_question_in_brackets(duelist):
    await said(duelist, "deck goal", name="mine", goal="late trap", query="playable and handtrap by turn 2")
    await said(duelist, "deck goal", name="mine", goal="engine", query="Alder or Birch")
    await said(duelist, "deck goal", name="mine", goal="breaker", query="2+ Veil by turn 1 going second")
    for named, written in {
        "playable": PLAYABLE,
        "Veil or playable by turn 3": f"Veil or ({PLAYABLE}) by turn 3",
        "no playable": f"not ({PLAYABLE})",
        "late trap and Filler": f"({PLAYABLE}) and handtrap by turn 2 and Filler",
        "Veil in opener given late trap": f"Veil in opener given ({PLAYABLE}) and handtrap by turn 2",
        "2+ engine": "2+ (Alder or Birch)",
        "breaker": "2+ Veil in 6 cards",
    }.items():
        assert await chance(duelist, named) == await chance(duelist, written), named
    assert await chance(duelist, "playable") == "19327/36556"


async def test_replies_use_the_name(duelist):
    text = await said(duelist, "combo", query="playable by turn 2 and handtrap in opener", deck="mine")
    assert "Playable by turn 2 (6 cards) and at least 1 handtrap" in text.replace("\\", "")
    assert "no brick" not in text


async def test_goals_are_versioned_ordered_and_removed(duelist):
    await said(duelist, "deck goal", name="mine", goal="trap", query="handtrap")
    await said(duelist, "deck goal", name="mine", goal="Playable", query="starter")
    assert await goals(duelist) == [("Playable", "starter"), ("trap", "handtrap")]
    await said(duelist, "deck goal", name="mine", goal="trap", main=True)
    assert "Main goal trap" in await said(duelist, "deck show", name="mine")
    await said(duelist, "deck goal", name="mine", goal="playable", remove=True)
    assert await goals(duelist) == [("trap", "handtrap")]
    await said(duelist, "deck restore", name="mine", version=2)
    assert await goals(duelist) == [("playable", PLAYABLE)]


async def test_goals_are_exported_and_read_back_even_from_an_edited_file(duelist):
    text = (await run(duelist, "deck export", name="mine")).data["text"]
    await run(duelist, "deck save", name="copy", file=File("mine.txt", text.encode()))
    assert await stored(duelist, "copy") == await stored(duelist, "mine")
    await said(duelist, "deck save", name="edited", list=text.replace("4 Alder", "4x Alder"))
    assert await goals(duelist, "edited") == [("playable", PLAYABLE)]


async def test_goals_outlive_a_new_list_and_the_cards_that_they_name(duelist):
    assert "Goals kept" in await said(duelist, "deck save", name="mine", list="6 Scout\n4 Alder\n4 Birch\n26 Filler")
    assert await chance(duelist, "playable") == await chance(duelist, "starter or (Alder and Birch)")
    assert "names “brick”, and no card" in await said(duelist, "combo", query="playable", deck="mine")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"goal": "playable", "query": "safe or Veil"}, "in a circle"),
        ({"goal": "playable", "remove": True}, "safe uses playable"),
        ({"goal": "starter", "query": "Alder"}, "has the tag starter"),
        ({"goal": "and", "query": "Alder"}, "another name"),
        ({"goal": "a = b", "query": "Alder"}, "a word or a few"),
        ({"goal": "slip", "query": "Zebra"}, "Zebra"),
        ({"goal": "maybe", "query": "Alder given Birch"}, "takes no “given”"),
        ({"goal": "twice", "query": "2+ playable"}, "2+ playable"),
        ({"goal": "later", "query": "safe by turn 3"}, "its own deadlines"),
        ({"goal": "absent", "remove": True}, "It has: playable, safe"),
        ({"query": "Alder"}, "Give the goal a name"),
    ],
)
async def test_a_bad_goal_changes_nothing(duelist, options, cause):
    await run(duelist, "deck goal", name="mine", goal="safe", query="(playable and handtrap) by turn 1")
    before = await stored(duelist, "mine")
    assert cause in refusal(await duelist.slash("deck goal", name="mine", **options))
    assert await stored(duelist, "mine") == before


async def test_only_the_owner_sets_goals(duelist):
    refusal(await duelist.other.slash(duelist.channel, "deck goal", name="mine", goal="theirs", query="Veil"))
    assert await goals(duelist) == [("playable", PLAYABLE)]
