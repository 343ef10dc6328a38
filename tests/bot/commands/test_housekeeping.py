import json

from bot.cli import main
from tests.bot.commands.deck_helpers import manager_of, refusal, run, said, stored
from tests.bot.conftest import Server, labels_of, text_of


async def test_a_manager_sets_the_default_game_for_one_server(server):
    assert "Magic (none is set)" in await said(server, "settings")
    assert "Manage Server" in refusal(await server.slash("settings", game="pokemon"))
    staff = manager_of(server)
    assert "no game called" in refusal(await staff.slash(server.channel, "settings", game="chess"))
    await staff.slash(server.channel, "settings", game="Yu-Gi-Oh")
    await server.restart()
    assert "is Yu-Gi-Oh" in await said(server, "settings")
    assert (await run(server, "odds")).data["seen"] == 5
    assert (await run(server, "deck save", name="burn", list="40 Thing")).data["game"] == "yugioh"
    assert "is Magic" in await said(Server.create(server.env), "settings")
    await staff.slash(server.channel, "settings", game="none")
    assert (await run(server, "odds")).data["seen"] == 7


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
