"""The real process, on the database that 1.0.0 wrote, in a server that has only the commands."""

from tests.bot.store.samples import another_program, write_released_database
from tests.standin.process import connected
from tests.standin.server import eventually, serving

HAS_BOT, IDLE, COMMANDS_ONLY, REMOVES_BOT = 1, 2, 7, 8


async def test_a_server_that_uses_the_bot_keeps_its_decks(tmp_path):
    write_released_database(tmp_path / "data")
    with another_program(tmp_path / "data") as database:

        def servers_in(table):
            rows = database.execute(f"SELECT scope FROM {table} WHERE scope GLOB 'server:*'")
            return {int(scope.removeprefix("server:")) for (scope,) in rows}

        def pass_days(days):
            database.execute("UPDATE departures SET left_at = left_at - ? * 86400", [days])

        pass_days(400)
        async with serving(servers=(HAS_BOT, REMOVES_BOT)) as standin:
            async with connected(standin, tmp_path) as bot:
                await standin.ask("deck save", {"name": "Brief", "list": "4 Opt"}, server=REMOVES_BOT)
                await eventually(lambda: servers_in("memberships"), "the bot to note its servers")
                pass_days(340)
                assert "Opt" in (await standin.ask("deck show", {"name": "Daily"}, server=COMMANDS_ONLY)).text
                await standin.gateway.dispatch("GUILD_DELETE", {"id": str(REMOVES_BOT)})
                await eventually(lambda: servers_in("departures") == {IDLE, REMOVES_BOT}, "the use and the removal")
                await bot.stop()

            pass_days(31)
            standin.gateway.servers = (HAS_BOT,)
            async with connected(standin, tmp_path) as bot:
                await eventually(lambda: servers_in("decks").isdisjoint({IDLE, REMOVES_BOT}), "the purge")
                assert servers_in("decks") == {HAS_BOT, COMMANDS_ONLY}
                assert "Opt" in (await standin.ask("deck show", {"name": "Daily"}, server=COMMANDS_ONLY)).text
                await bot.stop()
    assert "Traceback" not in bot.log
    assert standin.violations == []
