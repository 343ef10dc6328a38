import json

from bot.cli import main
from tests.bot.commands.deck_helpers import manager_of, refusal, run, said, stored
from tests.bot.conftest import Server, labels_of, text_of


async def test_a_person_has_settings_and_data_of_their_own(server):
    alone = server.env.create_user("alone")
    assert "now Pokémon" in text_of((await alone.slash("settings", game="pokemon")).response)
    assert "no server's data" in refusal(await alone.slash("forget", whose="server"))
    await alone.click((await alone.slash("forget")).response, label="Delete my data")
    assert "none is set" in text_of((await alone.slash("settings")).response)


async def test_a_person_is_forgotten_everywhere_once_they_confirm(server):
    second = Server.create(server.env)
    second.player = second.guild.add_member(server.player.user)
    await said(server, "deck save", name="burn", list="4 Opt")
    await said(second, "deck save", name="burn", list="4 Opt")
    await server.other.slash(server.channel, "deck save", name="theirs", list="4 Opt")
    asked = await server.slash("forget")
    assert asked.ephemeral
    assert "2 decks" in text_of(asked.response)
    assert labels_of(asked.response) == ["Delete my data", "Cancel"]
    await server.player.click(asked.response, label="Cancel")
    assert (text_of(asked.response), labels_of(asked.response)) == ("Nothing was deleted", [])
    assert await stored(server)

    await server.player.click((await server.slash("forget")).response, label="Delete my data")
    assert (await stored(server), await stored(second)) == (None, None)
    assert "No deck called" in refusal(await server.slash("deck restore", name="burn"))
    assert await stored(server, "theirs")


async def test_a_manager_forgets_one_server_after_a_confirmation_of_its_own(server):
    second, staff = Server.create(server.env), manager_of(server)
    await said(server, "deck save", name="burn", list="4 Opt")
    await said(second, "deck save", name="burn", list="4 Opt")
    assert "Manage Server" in refusal(await server.slash("forget", whose="server"))
    assert (await run(server, "forget", whose="server", confirm=True)).failed
    asked = (await staff.slash(server.channel, "forget")).response
    await staff.click(asked, label="The server's data instead…")
    assert "1 deck" in text_of(asked)
    assert await stored(server)
    await staff.click(asked, label="Delete this server's data")
    assert "This server's data is deleted" in text_of(asked)
    assert await stored(server) is None
    assert await stored(second)


def test_the_console_forgets_only_when_told_to_confirm(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("DECKODDS_DATA", str(tmp_path))
    for line in ("deck save burn list:4 Opt", "forget", "deck list", "forget confirm:true", "deck list"):
        assert main(["--json", line]) == 0
    _, asked, before, done, after = map(json.loads, capsys.readouterr().out.splitlines())
    assert (asked["deleted"], len(before["decks"])) == (False, 1)
    assert (done["deleted"], done["decks"], after["decks"]) == (True, 1, [])


async def test_a_manager_sees_whose_decks_they_are_and_clears_one_members(server):
    staff = manager_of(server)
    for name in ("spam 1", "spam 2"):
        await said(server, "deck save", name=name, list="4 Opt")
    await said(server, "turns", query="A=4", save="spam table")
    await server.other.slash(server.channel, "deck save", name="theirs", list="4 Opt")

    listed = (await staff.slash(server.channel, "storage")).response
    assert f"#1 2 decks, 1 table and 0 pools by <@{server.player.id}>" in text_of(listed)
    assert f"#2 1 deck, 0 tables and 0 pools by <@{server.other.id}>" in text_of(listed)
    asked = (await staff.click(listed, label="Clear #1…")).response
    assert "Decks: spam 1, spam 2\nTables: spam table" in text_of(asked)
    assert await stored(server, "spam 1")
    await staff.click(asked, label="Delete this member's data")
    assert "Deleted: 2 decks" in text_of(asked)
    assert await stored(server, "spam 1") is None
    assert await stored(server, "theirs")


async def test_an_ordinary_member_sees_and_clears_only_their_own(server):
    await said(server, "deck save", name="burn", list="4 Opt")
    await server.other.slash(server.channel, "deck save", name="theirs", list="4 Opt")
    listed = (await server.slash("storage")).response
    assert "2 decks" in text_of(listed)
    assert str(server.other.id) not in text_of(listed)
    assert "Manage Server" in refusal(await server.slash("forget", member=f"<@{server.other.id}>"))
    assert (await run(server, "forget", member=server.other.id, confirm=True)).failed
    for typed in ("other", "9" * 19, "<@&12>"):
        assert "mention" in refusal(await server.slash("forget", member=typed))
    asked = (await server.player.click(listed, label="Clear mine…")).response
    await server.player.click(asked, label="Delete this member's data")
    assert await stored(server) is None
    assert await stored(server, "theirs")
