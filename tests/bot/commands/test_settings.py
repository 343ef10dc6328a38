from tests.bot.commands.deck_helpers import manager_of, refusal, run, said
from tests.bot.conftest import Server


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
