from collections import Counter

import pytest

from bot.commands.call_text import read_call
from bot.commands.registry import COMMANDS
from tests.bot.cards.samples import hearthstone
from tests.bot.commands.deck_helpers import (
    BURN,
    HUNDRED,
    MAGIC_CARDS,
    YDK,
    YUGIOH_CARDS,
    counts,
    install,
    refusal,
    run,
    said,
    stored,
    tags,
)

ODD = """// game: magic
4 Lightning Bolt #removal
4 Shock #removal
2 Fire and Ice
2 Nibiru, the Primal Being
2 7 Colored Fish
1 Tropical Island
1 Wear // Tear

Sideboard:
2 Smash #hate
"""
EDITS = {
    "+2 Opt, -2 Shock": {"Opt": 2, "Shock": -2},
    "+2 Opt -2 shocks.": {"Opt": 2, "Shock": -2},
    "+2Opt; −1x Shock\n+ 1 Opt": {"Opt": 3, "Shock": -1},
    "-bolt and -Fire and Ice": {"Lightning Bolt": -1, "Fire and Ice": -1},
    "+1 nibiru, the primal being, -4 Shock": {"Nibiru, the Primal Being": 1, "Shock": -4},
    "+1 Tam, the Cook, +1 Elsa - Snow Queen, +1 Ho-Oh": {"Tam, the Cook": 1, "Elsa - Snow Queen": 1, "Ho-Oh": 1},
    "-7 Colored Fish": {"7 Colored Fish": -1},
    "-2 7 Colored Fish, +1 +2 Mace": {"7 Colored Fish": -2, "+2 Mace": 1},
    "+1 bolt, +1 Island": {"Lightning Bolt": 1, "Island": 1},
    '+1 "Bolt", +1 [[Shock, Again]]': {"Bolt": 1, "Shock, Again": 1},
    "+1 Opt (ELD) 59, -1 Wear": {"Opt": 1, "Wear // Tear": -1},
    "-5 Shock, +2 Shock": {"Shock": -3},
    "+1,000 Filler": {"Filler": 1000},
}
BAD_EDITS = {
    "2 Opt": "Begin each change",
    "+2 Opt, 2 Shock": "Begin each change",
    "+2 Opt 2 Shock": "one card",
    "+2 Shock, Opt": "one card",
    "+2 Shock and Opt": "one card",
    "+2": "number above 0",
    "+0 Opt": "number above 0",
    ",": "no change",
    "+1 Opt, -5 Shock": "only 4 Shock",
    "-1 Shok": "Did you mean Shock",
    "-1 removal": "is a tag",
    "-1 Smash": "set aside (sideboard)",
    "+999999 Opt": "more than 10,000",
    "+1 " + "x" * 300: "too long",
}


async def test_changes(server):
    for number, (changes, moved) in enumerate(EDITS.items()):
        name = f"deck{number}"
        await run(server, "deck save", name=name, list=ODD)
        expected = Counter(await counts(server, name))
        expected.update(moved)
        await said(server, "deck edit", name=name, changes=changes)
        assert await counts(server, name) == +expected, changes


async def test_a_bad_change_changes_nothing(server):
    await said(server, "deck save", name="burn", list=ODD)
    before = await stored(server)
    for changes, cause in BAD_EDITS.items():
        assert cause in refusal(await server.slash("deck edit", name="burn", changes=changes)), changes
    assert "what to change" in refusal(await server.slash("deck edit", name="burn"))
    assert await stored(server) == before


async def test_the_last_card_cannot_go(server):
    await said(server, "deck save", name="burn", list="4 Opt")
    assert "no cards" in refusal(await server.slash("deck edit", name="burn", changes="-4 Opt"))


async def test_an_edit_says_what_it_did_and_keeps_tags(server):
    await said(server, "deck save", name="burn", list=BURN)
    text = await said(server, "deck edit", name="burn", changes="+1 bolt, +2 smash, +1 Opt #draw")
    for part in ("“bolt” was read as Lightning Bolt", "“Smash”, “Opt”", "was 60 and is now 64"):
        assert part in text
    tagged = await tags(server)
    assert [tagged[name] for name in ("Lightning Bolt", "Smash", "Opt")] == [{"removal"}, {"hate"}, {"draw"}]


async def test_card_data_knows_a_whole_name_from_a_beginning(server, tmp_path):
    install(tmp_path, "magic", MAGIC_CARDS)
    await said(server, "deck save", name="burn", list="1 Spark Storm, 1 Ogre Chef", game="magic")
    await said(server, "deck edit", name="burn", changes="+1 Spark, +1 ogre c")
    assert await counts(server) == {"Spark Storm": 1, "Ogre Chef": 2, "Spark": 1}


async def test_printings_that_differ_must_be_told_apart(server):
    await said(server, "deck save", name="burn", list="2 Gecko AAA 1\n2 Gecko BBB 7", game="pokemon")
    assert "-1 Gecko BBB 7" in await said(server, "deck edit", name="burn", changes="-1 Gecko")
    await said(server, "deck tag", name="burn", tag="ace", cards="Gecko AAA 1")
    assert "Say which" in refusal(await server.slash("deck edit", name="burn", changes="-1 Gecko"))
    await said(server, "deck edit", name="burn", changes="+1 Gecko AAA 1, +1 Gecko CCC 3")
    cards = [(card.code, card.count, card.tags) for card in (await stored(server)).cards]
    assert cards == [("AAA 1", 3, ("ace",)), ("BBB 7", 1, ()), ("CCC 3", 1, ())]


async def test_a_wrong_commander_goes_back_into_the_deck(server):
    await said(server, "deck save", name="burn", list=HUNDRED)
    await said(server, "deck edit", name="burn", commander="Pip")
    await said(server, "deck edit", name="burn", commander="tam")
    deck = await stored(server)
    assert (deck.size, [aside.card.name for aside in deck.aside]) == (99, ["Tam, the Cook"])
    assert "two partners" in refusal(await server.slash("deck edit", name="burn", commander="Pip, tam, Forest"))


async def test_passcodes_answer_to_their_names(server, tmp_path):
    install(tmp_path, "yugioh", YUGIOH_CARDS)
    await said(server, "deck save", name="burn", list=YDK)
    await said(server, "deck tag", name="burn", tag="boss", cards="Pale Dragon")
    assert [card.tags for card in (await stored(server)).cards] == [("boss",), ("boss",), ()]
    assert "+2 Deep Pit, -2 Pale Dragon" in await said(
        server, "deck edit", name="burn", changes="-2 pale dragon, +1 Deep Pit, +1 22222222"
    )
    assert await counts(server) == {"11111111": 1, "22222222": 3}
    assert "1 Pale Dragon #boss" in await said(server, "deck show", name="burn")


async def test_hearthstone_numbers_answer_to_their_names(server, tmp_path):
    install(tmp_path, "hearthstone", [hearthstone(5, "Small Imp", 1), hearthstone(7, "Big Imp", 6)])
    # Hero 1, one copy of card 5 and two of card 7.
    await said(server, "deck save", name="burn", list="AAECAQEBBQEHAA==")
    await said(server, "deck edit", name="burn", changes="+1 Small Imp, -1 Big Imp")
    await said(server, "deck tag", name="burn", tag="-minion", cards="big imp")
    assert [(card.count, card.refused_tags) for card in (await stored(server)).cards] == [(2, ()), (1, ("minion",))]


async def test_tagging_and_untagging(server):
    await said(server, "deck save", name="burn", list=ODD)
    before = await stored(server)
    text = await said(server, "deck tag", name="burn", tag="#key", cards="Fire and Ice, Nibiru, the Primal Being, bolt")
    assert "key: 8 cards in all" in text
    assert "key: 12 cards" in await said(server, "deck tag", name="burn", tag="KEYS", cards="removal")
    assert "key: 8 cards" in await said(server, "deck tag", name="burn", tag="-keys", cards="Shock")
    assert "key: 0 cards" in await said(server, "deck tag", name="burn", tag="key", remove=True)
    assert await stored(server) == before


async def test_several_tags_and_an_attribute(server):
    await said(server, "deck save", name="burn", list=ODD)
    assert "Tropical Island (UG)" in await said(server, "deck tag", name="burn", tag="land #U, G", cards="tropical")
    await said(server, "deck tag", name="burn", tag="points=3", cards="tropical")
    await said(server, "deck tag", name="burn", tag="Points=4", cards="tropical")
    card = (await stored(server)).cards[5]
    assert (card.tags, card.attributes) == (("land", "U", "G"), {"Points": 4})


async def test_bad_tagging_changes_nothing(server):
    await said(server, "deck save", name="burn", list=ODD)
    before = await stored(server)
    for options, cause in [
        ({"tag": "key", "cards": "Shock, Shok"}, "Did you mean"),
        ({"tag": "key", "cards": "2 Shock"}, "every copy"),
        ({"tag": "key", "cards": "Smash"}, "set aside"),
        ({"tag": "7", "cards": "Shock"}, "cannot be a tag"),
        ({"tag": "#", "cards": "Shock"}, "cannot be a tag"),
        ({"tag": "k" * 300, "cards": "Shock"}, "too long"),
        ({"tag": "-key"}, "No card"),
    ]:
        assert cause in refusal(await server.slash("deck tag", name="burn", **options)), options
    assert await stored(server) == before


@pytest.mark.parametrize("listed", ["4 Ogre Chef", "4 Ogre Chef #creatures"])
async def test_a_tag_from_card_data_stays_off_until_it_is_put_back(server, tmp_path, listed):
    install(tmp_path, "magic", MAGIC_CARDS)
    await said(server, "deck save", name="burn", list=listed, game="magic")
    await said(server, "deck tag", name="burn", tag="creatures", cards="chef", remove=True)
    assert (await tags(server))["Ogre Chef"].isdisjoint({"creature", "creatures"})
    await said(server, "deck tag", name="burn", tag="creature", cards="chef")
    (card,) = (await stored(server)).cards
    assert (card.tags, card.refused_tags) == (("creature",), ())


async def test_a_tag_can_be_refused_before_the_card_data_arrives(server, tmp_path):
    await said(server, "deck save", name="burn", list="4 Ogre Chef, 4 Mountain")
    await said(server, "deck tag", name="burn", tag="-creature", cards="chef")
    assert "land: 0 cards" in await said(server, "deck tag", name="burn", tag="-lands", cards="Mountain")
    install(tmp_path, "magic", MAGIC_CARDS)
    tagged = await tags(server)
    assert "ogre" in tagged["Ogre Chef"]
    assert "creature" not in tagged["Ogre Chef"]
    assert "land" not in tagged["Mountain"]


async def test_a_colour_letter_shows_what_the_land_now_makes(server, tmp_path):
    install(tmp_path, "magic", MAGIC_CARDS)
    await said(server, "deck save", name="burn", list="4 Hot Spring", game="magic")
    assert "Hot Spring (U)" in await said(server, "deck tag", name="burn", tag="-r", cards="hot")
    assert "Hot Spring (B)" in await said(server, "deck tag", name="burn", tag="B", cards="hot")


async def test_a_change_tells_only_of_new_gaps_in_the_card_data(server, tmp_path):
    assert "card data" in await said(server, "deck save", name="burn", list=BURN)
    assert "card data" not in await said(server, "deck tag", name="burn", tag="cheap", cards="Shock")
    install(tmp_path, "magic", MAGIC_CARDS)
    assert "your own tags count: Opt." in await said(server, "deck edit", name="burn", changes="+1 Opt, -1 Shock")
    assert "Goblin Guide, Opt" in await said(server, "deck show", name="burn")


async def test_a_bag_of_no_game_lacks_no_card_data(server):
    assert "card data" not in await said(server, "deck save", name="bag", list="5 red #warm, 3 blue")
    assert "card data" not in await said(server, "pool start", deck="bag")


@pytest.mark.parametrize(
    ("command", "options"), [("deck edit", {"changes": "cut Shock"}), ("deck tag", {"tag": "cheap", "cards": "Shok"})]
)
async def test_the_example_in_a_refusal_works_on_this_deck(server, command, options):
    await said(server, "deck save", name="mine", list=BURN)
    example = read_call((await run(server, command, name="mine", **options)).data["error"].splitlines()[-1], COMMANDS)
    assert example.command == command
    assert (await run(server, command, **example.options)).data["changed"]
