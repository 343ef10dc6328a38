"""Listing, showing and exporting decks, and their versions."""

import io
from zipfile import ZipFile

from bot.commands.decks import export
from calc.lists import read_deck
from calc.model.deck import Card, Deck
from tests.bot.commands.deck_helpers import (
    BURN,
    MAGIC_CARDS,
    caller_in,
    counts,
    install,
    refusal,
    run,
    said,
    stored,
)
from tests.bot.conftest import labels_of, text_of


async def fill(server, names):
    for name in names:
        await server.bot.store.decks.save(caller_in(server), name, lambda _, name=name: Deck((Card(f"of {name}", 4),)))


async def test_show(server):
    await said(server, "deck save", name="burn", list=BURN)
    await server.restart()
    text = await said(server, "deck show", name="BURN")
    assert "4 Lightning Bolt #removal\n4 Shock" in text
    assert "Sideboard (never drawn):\n2 Smash" in text
    data = (await run(server, "deck show", name="burn")).data
    assert (data["size"], data["game"]) == (60, "magic")
    assert data["cards"][0] == {"name": "Lightning Bolt", "count": 4, "tags": ["removal"]}
    assert "Did you mean burn" in refusal(await server.slash("deck show", name="brun"))


async def test_show_one_tag_and_the_colours_of_conditional_lands(server, tmp_path):
    install(tmp_path, "magic", MAGIC_CARDS)
    await said(server, "deck save", name="burn", list="4 Spark, 2 Far Orchard, 3 Island")
    assert "conditional lands: Far Orchard (UR)" in await said(server, "deck show", name="burn")
    lands = await said(server, "deck show", name="burn", tag="Lands")
    assert lands.startswith("burn: 5 of 9 tagged land\n2 Far Orchard\n3 Island\n")
    assert "has the tag" in refusal(await server.slash("deck show", name="burn", tag="ramp"))


async def test_a_private_reply_can_be_shared(server):
    await said(server, "deck save", name="burn", list=BURN)
    private = await server.slash("deck show", name="burn", private=True)
    assert private.ephemeral
    shared = await server.player.click(private.response, label="Share")
    assert not shared.ephemeral
    assert "4 Shock" in text_of(shared.response)


async def test_every_card_of_a_big_deck_is_on_some_page(server):
    names = [f"Card{number}x" + "long" * (number % 40) for number in range(120)]
    await said(server, "deck save", name="burn", file=("a.txt", "".join(f"1 {name}\n" for name in names).encode()))
    message = (await server.slash("deck show", name="burn")).response
    lines = text_of(message).splitlines()
    while "Next" in labels_of(message):
        await server.other.click(message, label="Next")
        assert not message.attachments
        lines += text_of(message).splitlines()
    assert [line[2:] for line in lines if line.startswith("1 ")] == names


async def test_as_many_decks_as_a_member_may_have(server):
    await fill(server, (f"deck {number:04}" for number in range(500)))
    message = (await server.slash("deck list")).response
    assert "500 saved decks" in text_of(message)
    await server.player.click(message, label="Next")
    assert "deck 0050 · 4 cards · yours" in text_of(message)
    assert "Page 2 of 10" in text_of(message)
    assert labels_of(message) == ["Previous", "Next"]
    assert len((await run(server, "deck list")).data["decks"]) == 500


async def test_an_export_reads_back_unchanged_and_holds_no_card_data(server, tmp_path):
    install(tmp_path, "magic", MAGIC_CARDS)
    await said(server, "deck save", name="burn", list=f"4 Spark #-instant #points=2\n{BURN}")
    (attachment,) = (await server.slash("deck export", name="burn")).response.attachments
    content = await attachment.read()
    assert b"#red" not in content
    assert content.decode() == (await run(server, "deck export", name="burn")).data["text"]
    await said(server, "deck save", name="copy", file=(attachment.filename, content))
    assert await stored(server, "copy") == await stored(server)


async def test_the_zip_holds_every_deck_under_a_safe_name(server):
    assert "no saved decks" in refusal(await server.slash("deck export"))
    names = ["../up", "a/b", "a:b", "A?B", "🔥", "gone"]
    await fill(server, names)
    await said(server, "deck delete", name=names.pop())
    (attachment,) = (await server.slash("deck export")).response.attachments
    with ZipFile(io.BytesIO(await attachment.read())) as archive:
        assert archive.namelist() == ["up.txt", "a_b.txt", "a_b (2).txt", "A_B (3).txt", "deck.txt"]
        decks = [read_deck(archive.read(member)) for member in archive.namelist()]
    assert decks == [await stored(server, name) for name in names]


async def test_decks_that_overfill_one_zip_follow_in_the_next(server, monkeypatch):
    monkeypatch.setattr(export, "ZIP_BYTES", 1)
    monkeypatch.setattr(export, "_ENTRIES_AT_ONCE", 2)
    await fill(server, ["a", "B", "c"])
    first = (await server.slash("deck export")).response
    assert "1 more deck did not fit" in text_of(first)
    rest = (await server.player.click(first, label="Export the rest")).response
    with ZipFile(io.BytesIO(await rest.attachments[0].read())) as archive:
        assert archive.namelist() == ["c.txt"]


async def test_history_and_restore(server):
    await said(server, "deck save", name="burn", list="4 Shock")
    await said(server, "deck edit", name="burn", changes="+2 Opt, -2 Shock")
    await said(server, "deck edit", name="burn", changes="+1 Opt")
    lines = (await said(server, "deck history", name="burn")).splitlines()
    assert lines[2].startswith("v2 ")
    assert lines[2].endswith("4 cards · saved by you: +2 Opt, -2 Shock")
    assert "Opt" not in await said(server, "deck show", name="burn", version=1)
    assert "-1 Opt" in await said(server, "deck restore", name="burn")
    await said(server, "deck restore", name="burn", version=1)
    assert await counts(server) == {"Shock": 4}
    assert "no such version" in refusal(await server.slash("deck restore", name="burn", version=9))
    versions = (await run(server, "deck history", name="burn")).data["versions"]
    assert [version["size"] for version in versions] == [4, 4, 5, 4, 4]


async def test_an_old_undo_button_does_not_undo_later_changes(server):
    await said(server, "deck save", name="burn", list="4 Shock")
    first = await server.slash("deck edit", name="burn", changes="+1 Opt")
    await said(server, "deck edit", name="burn", changes="+1 Opt")
    assert "changed again" in refusal(await server.player.click(first.response, label="Undo"))
    assert await counts(server) == {"Shock": 4, "Opt": 2}


async def test_delete_and_undo(server):
    await said(server, "deck save", name="burn", list="4 Shock")
    deleted = await server.slash("deck delete", name="burn")
    assert await stored(server) is None
    assert "burn" not in await said(server, "deck list")
    assert "burn" in await said(server, "deck list", deleted=True)
    assert "has been deleted" in refusal(await server.slash("deck edit", name="burn", changes="+1 Opt"))
    await server.restart()
    assert "someone else's" in refusal(await server.other.click(deleted.response, label="Undo"))
    await server.player.click(deleted.response, label="Undo")
    assert await counts(server) == {"Shock": 4}


async def test_rename_and_undo(server):
    await fill(server, ["burn", "taken"])
    assert "already a deck" in refusal(await server.slash("deck rename", name="burn", to="Taken"))
    assert "cannot name" in refusal(await server.slash("deck rename", name="burn", to="60"))
    assert "No change" in await said(server, "deck rename", name="burn", to="burn")
    renamed = await server.slash("deck rename", name="burn", to="Mono Red")
    assert (await stored(server), await counts(server, "mono red")) == (None, {"of burn": 4})
    await server.player.click(renamed.response, label="Undo")
    assert (await stored(server, "mono red"), await counts(server)) == (None, {"of burn": 4})
