import asyncio
import json

import pytest

from bot.cli import main
from bot.commands.decks import revise
from bot.reply import Text
from calc.limits import LIST_BYTES
from tests.bot.commands.deck_helpers import (
    BURN,
    HUNDRED,
    MAGIC_CARDS,
    YDK,
    YUGIOH_CARDS,
    counts,
    install,
    manager_of,
    refusal,
    run,
    said,
    stored,
    tags,
)
from tests.bot.conftest import Server, labels_of, text_of


async def test_the_reply_tells_how_the_list_was_read(server):
    result = await server.slash("deck save", name="burn", list=f"About\nName Red Deck\n\nDeck\n{BURN}\n???")
    text = text_of(result.response)
    for part in ("Saved burn: 60 cards", "Magic", "Red Deck", "sideboard (2 cards)", "removal (4)", "was not read"):
        assert part in text
    assert "no Magic card data" in text
    assert not result.ephemeral
    assert labels_of(result.response) == ["Report", "Try it", "Tag cards"]
    assert "Goblin Guide" in text_of((await server.other.click(result.response, label="Try it")).response)


async def test_a_file_a_paste_box_and_a_message_give_the_same_deck(server):
    await said(server, "deck save", name="typed", list=BURN)
    await said(server, "deck save", name="file", file=("burn.txt", BURN.replace("\n", "\r\n").encode("utf-16")))
    box = await server.slash("deck save", name="pasted")
    await server.restart()
    await server.player.submit_modal(box, {"typed": BURN})
    for name, content, attachments in (("chat", f"```\n{BURN}\n```", []), ("sent", "", [("a.txt", BURN.encode())])):
        message = await server.other.send(server.channel, content, attachments=attachments)
        box = await server.player.context_menu(server.channel, "Save as deck", message)
        await server.player.submit_modal(box, {"typed": name})
    deck = await stored(server, "typed")
    assert deck.size == 60
    assert [await stored(server, name) for name in ("file", "pasted", "chat", "sent")] == [deck] * 4


@pytest.mark.parametrize("given", [{"list": "3 starter"}, {"file": ("a.txt", b"3 starter"), "list": " "}])
async def test_one_box_takes_the_name_the_game_and_the_text_or_a_file(server, given):
    box = await server.slash("deck save")
    await server.restart()
    await server.player.submit_modal(box, {"typed": "burn", "game": ["yugioh"], **given})
    assert (await counts(server), (await stored(server)).game) == ({"starter": 3}, "yugioh")


async def test_a_box_with_no_list_can_be_opened_again_and_keeps_the_rest(server):
    offer = await server.player.submit_modal(await server.slash("deck save"), {"typed": "burn", "game": ["yugioh"]})
    assert "attach its file" in text_of(offer.response)
    await server.player.submit_modal(await server.player.click(offer.response, label="Open the box"), {"typed": "3 A"})
    assert (await stored(server)).game == "yugioh"


async def test_a_list_needs_a_name(server):
    assert "needs name" in refusal(await server.slash("deck save", list=BURN))


async def test_the_paste_box_keeps_the_other_options(server):
    box = await server.slash("deck save", name="burn", game="yugioh", size=40)
    await server.player.submit_modal(box, {"typed": "3 starter"})
    assert (await counts(server), (await stored(server)).game) == ({"starter": 3, "Filler": 37}, "yugioh")


async def test_a_full_paste_box_may_have_cut_the_list(server):
    box = await server.slash("deck save", name="burn")
    pasted = "".join(f"1 Card{number:04}x\n" for number in range(400))[:4000]
    assert "cut off" in text_of((await server.player.submit_modal(box, {"typed": pasted})).response)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        *(({"name": name}, "cannot name a deck") for name in ("60", "POOL", "1e5", "1_000")),
        ({"game": "chess"}, "no game called"),
        ({"list": "hello there"}, "no deck list"),
        ({"list": "24 lands", "size": 20}, "more than size"),
        ({"list": BURN, "file": ("a.txt", b"4 Opt")}, "not both"),
        ({"file": ("a.txt", b"")}, "no deck list"),
        ({"file": ("a.txt", b"x" * (LIST_BYTES + 1))}, "1 MB"),
    ],
)
async def test_refusals_come_before_the_box_and_keep_the_old_deck(server, options, cause):
    await said(server, "deck save", name="burn", list="4 Opt")
    assert cause in refusal(await server.slash("deck save", **{"name": "burn", **options}))
    assert await counts(server) == {"Opt": 4}


async def test_padding_decides_the_format_and_the_warning(server):
    reply = await run(server, "deck save", name="burn", list="24 Mountain, 10 Shock, 6 Filler", size=60)
    assert (reply.data["size"], reply.data["game"], reply.data["warnings"]) == (60, "magic", [])
    assert reply.data["cards"][2] == {"name": "Filler", "count": 26, "tags": []}


async def test_size_only_suggests_a_game(server):
    result = await server.slash("deck save", name="burn", list="3 starter", size=40)
    assert "assumed" in text_of(result.response)
    assert (await stored(server)).game is None
    await server.player.click(result.response, label="It is Yu-Gi-Oh")
    assert (await stored(server)).game == "yugioh"


async def test_an_assumed_game_is_offered_for_change_at_a_usual_size_too(server):
    result = await server.slash("deck save", name="burn", list="4 Iono, 56 Filler")
    await server.player.click(result.response, label="It is Pokémon")
    assert (await stored(server)).game == "pokemon"
    reply = await run(server, "deck save", name="lands", list="60 Island")
    assert ([button.label for button in reply.buttons], reply.data["game_assumed"]) == (
        ["Report", "Try it", "Tag cards"],
        False,
    )


async def test_saving_over_keeps_the_tags_of_cards_that_stay_and_can_be_undone(server):
    old = "4 Opt #draw #cheap #-instant #points=2\n4 Shock #burn\n\nSideboard\n2 Smash #hate"
    await said(server, "deck save", name="burn", list=old)
    before = await stored(server)
    result = await server.slash("deck save", name="BURN", list="3 opt #dig #-cheap\n2 Smash\n4 Ponder")
    opt, smash, ponder = (await stored(server)).cards
    assert (opt.tags, opt.refused_tags, opt.attributes) == (("dig", "draw"), ("cheap", "instant"), {"points": 2})
    assert (smash.tags, ponder.tags) == (("hate",), ())
    assert "+2 Smash, +4 Ponder, -1 opt, -4 Shock" in text_of(result.response)
    assert "draw (3), hate (2)" in text_of(result.response)
    await server.player.click(result.response, label="Undo")
    assert await stored(server) == before


async def test_a_tag_follows_a_reprint_but_not_a_namesake(server):
    old = "// game: pokemon\n1 Gecko #ace #code:AAA 1\n2 Ball #search #code:AAA 2"
    await said(server, "deck save", name="burn", list=old)
    await said(server, "deck save", name="burn", list="1 Gecko AAA 1\n1 Gecko BBB 7\n2 Ball CCC 9")
    assert [card.tags for card in (await stored(server)).cards] == [("ace",), (), ("search",)]


@pytest.mark.parametrize(
    ("old", "new", "game"),
    [
        ("yugioh", "40 Anything", "yugioh"),
        ("yugioh", "60 Island", "magic"),
        ("magic", "40 Island", "magic"),
        ("limited", "60 Island", "magic"),
        ("yugioh", "// game: none\n40 Anything", None),
    ],
)
async def test_the_game_stays_unless_the_list_says_otherwise(server, old, new, game):
    await said(server, "deck save", name="burn", list="40 Thing", game=old)
    await said(server, "deck save", name="burn", list=new)
    assert (await stored(server)).game == game


async def test_the_same_list_makes_no_version(server):
    await said(server, "deck save", name="burn", list=BURN)
    again = await server.slash("deck save", name="burn", list=BURN)
    assert "No change" in text_of(again.response)
    assert "Undo" not in labels_of(again.response)


async def test_the_commander_is_asked_for_once(server):
    result = await server.slash("deck save", name="burn", list=HUNDRED)
    assert "Which card is the commander?" in text_of(result.response)
    assert (await stored(server)).size == 100
    await server.restart()
    box = await server.player.click(result.response, label="Name the commander")
    await server.player.submit_modal(box, {"typed": "tam, the cook and pip"})
    assert "Which card" not in await said(server, "deck save", name="burn", list=HUNDRED.replace("aaa", "zzz"))
    deck = await stored(server)
    assert (deck.size, [aside.card.name for aside in deck.aside]) == (98, ["Tam, the Cook", "Pip"])


async def test_card_data_offers_likely_commanders(server, tmp_path):
    install(tmp_path, "magic", MAGIC_CARDS)
    result = await server.slash("deck save", name="burn", list=HUNDRED)
    assert "someone else's" in refusal(await server.other.click(result.response, label="Tam, the Cook"))
    await server.player.click(result.response, label="Tam, the Cook")
    assert (await stored(server)).size == 99


async def test_card_data_is_shown_but_never_stored(server, tmp_path):
    install(tmp_path, "magic", MAGIC_CARDS)
    text = await said(server, "deck save", name="burn", list="4 Spark, 4 Mystery, 20 Mountain", size=60)
    assert "instant (4)" in text
    assert "your own tags count: Mystery." in text
    assert "Scryfall" in text
    assert not any(card.tags or card.attributes for card in (await stored(server)).cards)


async def test_tags_survive_a_change_from_passcodes_to_names(server, tmp_path):
    install(tmp_path, "yugioh", YUGIOH_CARDS)
    await said(server, "deck save", name="burn", list=YDK)
    await said(server, "deck tag", name="burn", tag="boss", cards="pale")
    assert "Since version 2: -1 Pale Dragon." in await said(
        server, "deck save", name="burn", list="2 Pale Dragon, 1 Deep Pit"
    )
    assert "boss" in (await tags(server))["Pale Dragon"]


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("deck save", {"list": "4 Opt"}),
        ("deck edit", {"changes": "+1 Opt"}),
        ("deck tag", {"tag": "x", "cards": "Shock"}),
        ("deck rename", {"to": "mine"}),
        ("deck delete", {}),
        ("deck restore", {}),
    ],
)
async def test_only_the_owner_or_a_manager_changes_a_deck(server, command, options):
    await said(server, "deck save", name="burn", list="4 Shock")
    await said(server, "deck save", name="burn", list=BURN)
    before = await stored(server)
    assert "someone else's" in refusal(await server.other.slash(server.channel, command, name="burn", **options))
    assert await stored(server) == before
    assert "Shock" in text_of((await server.other.slash(server.channel, "deck show", name="burn")).response)
    await manager_of(server).slash(server.channel, command, name="burn", **options)
    assert await stored(server) != before


async def test_nobody_pastes_a_list_that_cannot_be_saved(server):
    await said(server, "deck save", name="burn", list=BURN)
    assert "someone else's" in refusal(await server.other.slash(server.channel, "deck save", name="burn"))


async def test_servers_and_people_see_only_their_own(server):
    second, alone = Server.create(server.env), server.env.create_user("alone")
    await said(server, "deck save", name="burn", list=BURN)
    await alone.slash("deck save", name="secret", list="4 Opt")
    for command in ("deck show", "deck export", "deck history", "deck restore", "deck delete"):
        assert "No deck called" in refusal(await second.slash(command, name="burn"))
    assert "No saved decks" in await said(second, "deck list")
    assert "secret" not in await said(server, "deck list")
    assert "burn" not in text_of((await alone.slash("deck list")).response)
    assert "4 Opt" in text_of((await alone.slash("deck show", name="secret")).response)
    await said(second, "deck save", name="burn", list="1 Opt")
    assert (await stored(server)).size == 60


async def test_two_saves_of_one_name_at_once_both_count(server):
    lists = ("4 Opt #first", "3 Opt #second")
    replies = await asyncio.gather(*(run(server, "deck save", name="burn", list=text) for text in lists))
    assert sorted(reply.data["version"] for reply in replies) == [1, 2]
    assert await tags(server) == {"Opt": {"first", "second"}}


async def test_edits_at_once_all_count(server):
    await said(server, "deck save", name="burn", list="4 Opt")
    await asyncio.gather(*(run(server, "deck edit", name="burn", changes="+1 Opt") for _ in range(5)))
    assert await counts(server) == {"Opt": 9}


async def test_every_change_of_contents_retests_the_tables(server, monkeypatch):
    async def retest(context, saved):
        return [Text(f"Retested {saved.version}")]

    monkeypatch.setattr(revise, "retest_tables", retest)
    assert "Retested 1" in await said(server, "deck save", name="burn", list=HUNDRED)
    assert "Retested 2" in await said(server, "deck edit", name="burn", commander="Pip")
    assert "Retested 3" in await said(server, "deck edit", name="burn", changes="+1 Opt")
    assert "Retested 4" in await said(server, "deck tag", name="burn", tag="draw", cards="Opt")
    assert "Retested" not in await said(server, "deck tag", name="burn", tag="draw", cards="Opt")
    assert "Retested 5" in await said(server, "deck restore", name="burn")


async def test_names_stay_plain_text(server):
    name = "@everyone `x`"
    await said(server, "deck save", name=name, list='// game: none\n4 "@here ```" #"**b**"')
    for command in ("deck show", "deck history", "deck delete"):
        text = await said(server, command, name=name)
        assert "@\u200beveryone \\`x\\`" in text
        assert not any(markup in text for markup in ("@here", "```", "**b**"))


def test_the_console_keeps_a_hundred_whole_and_asks_for_a_list(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("DECKODDS_DATA", str(tmp_path))
    (tmp_path / "deck.txt").write_text(HUNDRED, encoding="utf-8")
    assert main(["--json", "/deck", "save", "name:big", f"file:{tmp_path / 'deck.txt'}"]) == 0
    assert main(["--json", "/deck", "save", "name:big"]) == 1
    saved, bare = map(json.loads, capsys.readouterr().out.splitlines())
    assert (saved["size"], saved["game"]) == (100, "commander")
    assert "no marked commander" in saved["warnings"][0]
    assert "file:PATH" in bare["error"]
