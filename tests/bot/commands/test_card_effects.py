"""Effects from card text, as a player sees, corrects and asks about them."""

import sqlite3
from contextlib import closing
from fractions import Fraction

import pytest

from tests.bot.cards.samples import magic, onepiece, two_faced
from tests.bot.commands.deck_helpers import install, refusal, run, said, stored
from tests.bot.conftest import menus_of, pick, text_of

PEEK = magic("Peek", "Instant", "{U}", 1, "Draw a card.")
RECORDS = [
    magic("Rock, Polished", "Artifact", "{2}", 2, "{1}, {T}: Add {W}{G}."),
    magic("Bell", "Enchantment", "{2}", 2, "Whenever an Ogre attacks, draw a card."),
    magic("Bear", "Creature", "{3}", 3),
    two_faced("split", PEEK, magic("Boo", "Instant", "{2}{U}", 3)),
    two_faced(
        "adventure",
        magic("Scout", "Creature", "{U}", 1, "When this creature enters, scry 1."),
        magic("Trek", "Sorcery", "{2}{U}", 3),
    ),
]
LIST = "2 Rock, Polished\n2 Bell\n2 Bear\n2 Peek // Boo\n2 Scout\n10 Island"


@pytest.fixture
async def saved(server, tmp_path):
    install(tmp_path, "magic", RECORDS)
    await server.slash("deck save", name="mine", list=LIST, game="magic")


def offered(message):
    return [option["label"] for menu in menus_of(message) for option in menu["options"]]


async def chance(server, query, **options):
    return Fraction((await run(server, "combo", query=query, deck="mine", **options)).data["probability"])


@pytest.mark.usefixtures("saved")
async def test_each_effect_is_shown_in_words(server):
    shown = (await server.slash("deck show", name="mine")).response
    lines = text_of(shown).splitlines()
    assert (
        "2 Rock, Polished · Makes 1 mana of W or G each turn. Approximate: it makes one mana of either colour." in lines
    )
    assert "2 Bell · Not modelled: its text is too complex." in lines
    assert "2 Bear" in lines
    assert offered(shown) == ["Rock, Polished", "Bell", "Peek // Boo", "Scout"]
    assert "2 Rock, Polished · Makes" in await said(server, "deck show", name="mine", tag="ramp")
    cards = (await run(server, "deck show", name="mine")).data["cards"]
    assert [card.get("effect") for card in cards] == ["tap for W/G", None, None, "cost {U}, draw 1", "scry 1", None]
    assert not any(card.attributes for card in (await stored(server, "mine")).cards)


@pytest.mark.usefixtures("saved")
async def test_an_effect_is_corrected_from_the_list(server):
    picked = await pick(server.player, (await server.slash("deck show", name="mine")).response, "Rock, Polished")
    assert picked.ephemeral
    box = await server.player.click(picked.response, label="Correct it")
    assert box.modal["components"][0]["component"]["value"] == "tap for W/G"
    await server.player.submit_modal(box, {"typed": "tap for WG"})
    assert "2 Rock, Polished · Makes WG each turn.\n" in await said(server, "deck show", name="mine")
    await server.player.click(picked.response, label="No effect")
    assert "2 Rock, Polished · No effect.\n" in await said(server, "deck show", name="mine")


@pytest.mark.usefixtures("saved")
async def test_an_old_version_offers_no_correction(server):
    assert not menus_of((await server.slash("deck show", name="mine", version=1)).response)


async def test_each_page_offers_its_own_cards(server):
    cards = "\n".join(f"1 Card{number:02} #effect=draw 1" for number in range(60))
    await server.slash("deck save", name="mine", list=cards, game="magic")
    shown = (await server.slash("deck show", name="mine")).response
    assert offered(shown) == [f"Card{number:02}" for number in range(50)]
    turned = await server.player.click(shown, label="Next")
    assert offered(turned.response) == [f"Card{number:02}" for number in range(50, 60)]


@pytest.mark.parametrize("cards", ["4xOP90-001\n4xOP90-002", "// game: onepiece\n4 OP90-001\n4 Gull OP90-002"])
async def test_one_of_two_cards_with_one_name_is_corrected(server, tmp_path, cards):
    records = [onepiece(f"OP90-00{n}", "Gull", card_text=f"[On Play] Draw {n + 1} cards.") for n in (1, 2)]
    install(tmp_path, "onepiece", records)
    await server.slash("deck save", name="mine", list=cards)
    picked = await pick(server.player, (await server.slash("deck show", name="mine")).response, "Gull OP90-002")
    await server.player.click(picked.response, label="No effect")
    lines = (await said(server, "deck show", name="mine")).splitlines()
    assert lines[1:3] == ["4 Gull OP90-001 · Draw 2 cards. Stays in play.", "4 Gull OP90-002 · No effect."]


@pytest.mark.usefixtures("saved")
@pytest.mark.parametrize(("front", "back"), [("Peek", "Boo"), ("Scout", "Trek")])
async def test_each_face_is_cast_at_its_own_cost(server, front, back):
    assert await chance(server, f"cast {front} by turn 1") == await chance(server, f"{front} and pay U by turn 1")
    assert await chance(server, f"cast {back} by turn 3") == await chance(server, f"{front} and pay 2U by turn 3") > 0
    assert await chance(server, f"cast {front} by turn 2", effects="on") > 0
    assert await chance(server, f"cast {back} by turn 2", effects="on") == 0


async def test_a_face_that_the_data_lacks_is_not_cast_at_the_other_faces_cost(server, tmp_path):
    install(tmp_path, "magic", [RECORDS[-1] | {"card_faces": RECORDS[-1]["card_faces"][:1]}])
    await server.slash("deck save", name="mine", list="4 Scout\n16 Island", game="magic")
    assert "no mana cost for Trek" in refusal(await server.slash("combo", query="cast Trek by turn 3", deck="mine"))


@pytest.mark.usefixtures("saved")
async def test_a_played_answer_says_that_the_card_data_is_too_old(server, tmp_path):
    with closing(sqlite3.connect(tmp_path / "cards" / "magic.sqlite3")) as cache:
        cache.execute("PRAGMA user_version = 1")
    assert "too old" in await said(server, "deck show", name="mine")
    assert "too old" in await said(server, "combo", query="Bear", deck="mine", effects="on")
    assert "too old" not in await said(server, "combo", query="2+ lands", deck="mine", effects="off")
