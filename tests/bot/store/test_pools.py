import asyncio
from dataclasses import replace

import pytest

from bot.errors import UserError
from bot.store import Pool, limits
from tests.bot.store.samples import ELSEWHERE, OWNER, SERVER, WHOLE, deck_of, opened

HERE = (SERVER, OWNER.channel_id)


def counts(pool):
    return [card.count for card in pool.left.cards]


async def test_moves_and_undo_across_a_restart(folder):
    async with opened(folder) as store:
        await store.pools.start(OWNER, WHOLE, "commander", "Foxes")
        await store.pools.move(*HERE, lambda _: {1: -1, 2: -5})
        assert counts(await store.pools.move(*HERE, lambda _: {0: 0, 2: 2})) == [4, 0, 52]
    async with opened(folder) as store:
        moves = ({1: -1, 2: -5}, {2: 2})
        assert await store.pools.get(*HERE) == Pool(WHOLE, "commander", "Foxes", OWNER.user_id, moves)
        pool, undone = await store.pools.undo(*HERE)
        assert (counts(pool), undone) == ([4, 0, 50], {2: 2})
        assert (await store.pools.undo(*HERE))[0].left == WHOLE
        with pytest.raises(UserError, match="nothing to undo"):
            await store.pools.undo(*HERE)
        assert (await store.pools.end(*HERE)).label == "Foxes"
        with pytest.raises(UserError, match="no pool"):
            await store.pools.move(*HERE, lambda _: {0: -1})


async def test_draws_at_once_lose_nothing_and_never_overdraw(store, folder):
    await store.pools.start(OWNER, deck_of(15), None, "Stones")
    async with opened(folder) as second:
        draws = (each.pools.move(*HERE, lambda _: {0: -1}) for each in [store, second] * 10)
        results = await asyncio.gather(*draws, return_exceptions=True)
    assert sorted(result.left.size for result in results if not isinstance(result, UserError)) == list(range(15))
    assert counts(await store.pools.get(*HERE)) == [0]


@pytest.mark.parametrize(
    ("move", "error"),
    [
        ({0: -1, 1: -2}, UserError),
        ({0: 1}, UserError),
        ({0: 0}, UserError),
        ({3: -1}, IndexError),
        ({-1: -1}, IndexError),
    ],
)
async def test_a_refused_move_changes_nothing(store, move, error):
    started = await store.pools.start(OWNER, WHOLE, None, "Foxes")
    with pytest.raises(error):
        await store.pools.move(*HERE, lambda _: move)
    assert await store.pools.get(*HERE) == started


async def test_each_channel_and_scope_has_its_own_and_a_start_begins_afresh(store):
    await store.pools.start(OWNER, WHOLE, None, "Foxes")
    await store.pools.move(*HERE, lambda _: {0: -1})
    assert await store.pools.get(SERVER, 6) is await store.pools.get(ELSEWHERE.scope, OWNER.channel_id) is None
    await store.pools.start(OWNER, deck_of(9), None, "Stones")
    assert counts(await store.pools.get(*HERE)) == [9]


async def test_limits(store, monkeypatch):
    monkeypatch.setattr(limits, "MAX_PER_SCOPE", 1)
    monkeypatch.setattr(limits, "MAX_POOL_MOVES", 1)
    await store.pools.start(OWNER, WHOLE, None, "Foxes")
    await store.pools.move(*HERE, lambda _: {0: -1})
    with pytest.raises(UserError, match="limit"):
        await store.pools.move(*HERE, lambda _: {0: -1})
    with pytest.raises(UserError, match="limit"):
        await store.pools.start(replace(OWNER, channel_id=6), WHOLE, None, "Foxes")
