import re

import pytest

from bot.errors import UserError
from bot.store import limits
from tests.bot.store.samples import ELSEWHERE, OWNER, SERVER


async def test_the_default_game_belongs_to_one_scope(store):
    for game in ("yugioh", None, "pokemon"):
        await store.settings.set_default_game(SERVER, game)
        assert await store.settings.default_game(SERVER) == game
    assert await store.settings.default_game(ELSEWHERE.scope) is None


async def test_meta(store):
    assert await store.meta.get("commands") is None
    await store.meta.set("commands", "a")
    await store.meta.set("commands", "b")
    assert await store.meta.get("commands") == "b"


async def test_button_state_has_short_keys_and_no_repeats(store):
    payloads = ["é" * 4000, "second", "second"]
    keys = await store.buttons.put(OWNER, payloads)
    assert all(re.fullmatch(r"[\w-]{20}", key) for key in keys)
    assert await store.buttons.put(OWNER, payloads) == keys
    assert [await store.buttons.get(SERVER, key) for key in keys] == payloads
    assert (await store.privacy.count_scope(SERVER)).buttons == 2
    assert await store.buttons.get(ELSEWHERE.scope, keys[0]) is None
    with pytest.raises(UserError, match="too long"):
        await store.buttons.put(OWNER, ["x" * (limits.MAX_BUTTON_BYTES + 1)])
