from dataclasses import replace

import pytest

from bot.errors import UserError
from bot.store import Holdings, limits
from tests.bot.store.samples import ALONE, ELSEWHERE, MANAGER, MEMBER, OWNER, SERVER, WHOLE, save


@pytest.fixture(autouse=True)
def small_quota(monkeypatch):
    monkeypatch.setattr(limits, "MAX_PER_MEMBER", 2)


async def add_deck(store, caller, number):
    await save(store, caller, f"Deck {number}", WHOLE)


async def add_table(store, caller, number):
    await store.tables.save(caller, f"Table {number}", {}, ())


async def add_pool(store, caller, number):
    await store.pools.start(replace(caller, channel_id=number), WHOLE, None, "Bag")


@pytest.mark.parametrize("add", [add_deck, add_table, add_pool])
async def test_a_member_at_their_quota_stops_nobody_else_and_can_still_replace(store, add):
    for number in (1, 2, 2):
        await add(store, OWNER, number)
    with pytest.raises(UserError, match="One member may have 2"):
        await add(store, OWNER, 3)
    await add(store, MEMBER, 3)
    await add(store, ELSEWHERE, 3)
    for number in range(3):
        await add(store, ALONE, number)


async def test_deleting_and_restoring_is_no_way_round_the_quota(store):
    await add_deck(store, OWNER, 1)
    await store.decks.delete(OWNER, "Deck 1")
    for number in (2, 3):
        await add_deck(store, OWNER, number)
    with pytest.raises(UserError, match="One member"):
        await store.decks.restore(MANAGER, "Deck 1")
    with pytest.raises(UserError, match="One member"):
        await add_deck(store, OWNER, 1)


async def test_one_member_is_cleared_from_one_server(store):
    for number, caller in enumerate((MEMBER, OWNER, OWNER, ELSEWHERE)):
        for add in (add_deck, add_table, add_pool):
            await add(store, caller, number)
    await store.settings.set_default_game(SERVER, "magic")
    usage = await store.privacy.usage(SERVER)
    assert [*usage.items()] == [(OWNER.user_id, Holdings(2, 2, 2)), (MEMBER.user_id, Holdings(1, 1, 1))]
    assert await store.privacy.forget_scope(SERVER, OWNER.user_id) == Holdings(2, 2, 2, 0, 0)
    assert await store.privacy.count_scope(SERVER) == Holdings(1, 1, 1, 1, 0)
    assert await store.privacy.usage(ELSEWHERE.scope) == {OWNER.user_id: Holdings(1, 1, 1)}

    await store.privacy.forget_person(MEMBER.user_id)
    assert await store.privacy.usage(SERVER) == {0: Holdings(pools=1)}
    assert (await store.privacy.forget_scope(SERVER, 0)).pools == 1
