from datetime import UTC, datetime, timedelta

import pytest

from bot.scope import Scope

LATER = datetime.now(UTC) + timedelta(days=31)


async def game_after_a_month(store, scope):
    await store.privacy.purge(LATER)
    return await store.settings.default_game(scope)


@pytest.mark.parametrize(("events", "kept"), [(["guild_remove"], None), (["guild_remove", "guild_join"], "yugioh")])
async def test_a_server_that_removes_the_bot_loses_its_data_unless_it_comes_back(server, events, kept):
    store, scope = server.bot.store, Scope("server", server.guild.id)
    await store.settings.set_default_game(scope, "yugioh")
    for event in events:
        await getattr(server.bot.get_cog("Upkeep"), f"on_{event}")(server.guild)
    assert await game_after_a_month(store, scope) == kept


async def test_a_removal_while_offline_is_noticed_at_the_next_start(server):
    store, present, gone = server.bot.store, Scope("server", server.guild.id), Scope("server", 404)
    for scope in (present, gone):
        await store.settings.set_default_game(scope, "yugioh")
    await store.privacy.mark_joined(gone.id)
    await server.restart()
    assert await game_after_a_month(store, gone) is None
    assert await game_after_a_month(store, present) == "yugioh"
