import asyncio
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from bot.store import Holdings
from bot.store.files import BACKUPS
from calc.model.deck import Card, Deck
from tests.bot.store.samples import (
    ALONE,
    ELSEWHERE,
    MEMBER,
    OWNER,
    ROWS,
    SERVER,
    add_one,
    another_program,
    deck_names,
    deck_of,
    save,
)

NOTHING, ONE_OF_EACH = Holdings(0, 0, 0, 0, 0), Holdings(1, 1, 1, 1, 1)


async def fill(store, caller, word="Stone"):
    deck = await save(store, caller, word, Deck(tuple(Card(f"{word} {number}") for number in range(300))))
    await store.tables.save(caller, word, {"query": word}, ROWS, [word], deck)
    await store.pools.start(caller, deck_of(9), None, "Bag")
    await store.pools.move(caller.scope, caller.channel_id, lambda _: {0: -1})
    await store.settings.set_default_game(caller.scope, "yugioh")
    await store.buttons.put(caller, [word])


def on_disk(folder):
    return b"".join(path.read_bytes() for path in folder.iterdir())


def in_days(days):
    return datetime.now(UTC) + timedelta(days=days)


async def test_a_forgotten_person_leaves_no_trace_in_the_files(store, folder):
    for caller in (OWNER, ELSEWHERE, ALONE):
        await fill(store, caller, "secretword")
    await save(store, MEMBER, "Kept", deck_of(1))
    await store.decks.save(replace(OWNER, manager=True), "Kept", add_one)
    (key,) = await store.buttons.put(MEMBER, ["shared"])
    await store.buttons.put(OWNER, ["shared"])
    traces = (b"secretword", OWNER.user_id.to_bytes(8), str(OWNER.user_id).encode())
    assert all(trace in on_disk(folder) for trace in traces)

    assert await store.privacy.count_person(OWNER.user_id) == Holdings(3, 3, 1, 1, 4)
    assert await store.privacy.forget_person(OWNER.user_id) == Holdings(3, 3, 1, 1, 4)

    assert [trace for trace in traces if trace in on_disk(folder)] == []
    assert [line.author_id for line in await store.decks.history(SERVER, "Kept")] == [None, MEMBER.user_id]
    assert await store.buttons.get(SERVER, key) == "shared"
    assert await store.privacy.count_scope(SERVER) == Holdings(1, 0, 1, 1, 1)


async def test_the_purge_after_a_forget_rebuilds_the_file(store, folder):
    await store.privacy.purge(in_days(0))
    await fill(store, OWNER)
    with another_program(folder) as connection:
        connection.executescript(
            "PRAGMA secure_delete = OFF; INSERT INTO meta VALUES ('a', 'stray bytes'), ('b', '');"
            "DELETE FROM meta WHERE key = 'a'"
        )
    await store.privacy.forget_person(OWNER.user_id)
    assert b"stray bytes" in on_disk(folder)
    await store.privacy.purge(in_days(0))
    assert b"stray bytes" not in on_disk(folder)


async def test_forgetting_a_server_empties_every_table_of_it(store, folder):
    await fill(store, OWNER)
    await store.decks.delete(OWNER, "Stone")
    assert await store.privacy.forget_scope(SERVER) == ONE_OF_EACH
    with another_program(folder) as connection:
        tables = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
        assert [name for (name,) in tables if connection.execute(f"SELECT * FROM {name}").fetchall()] == []


async def test_a_server_is_purged_thirty_days_after_it_left(store):
    for caller in (OWNER, ELSEWHERE):
        await fill(store, caller)
        await store.privacy.mark_left(caller.scope.id)
    await store.privacy.mark_joined(ELSEWHERE.scope.id)
    await store.privacy.purge(in_days(29.9))
    assert await store.privacy.count_scope(SERVER) == ONE_OF_EACH
    await store.privacy.purge(in_days(30.1))
    assert await store.privacy.count_scope(SERVER) == NOTHING
    assert await store.privacy.count_scope(ELSEWHERE.scope) == ONE_OF_EACH


async def test_reconcile_catches_up_with_what_happened_offline(store):
    for caller in (OWNER, ELSEWHERE, ALONE):
        await fill(store, caller)
    await store.privacy.reconcile([SERVER.id])
    await store.privacy.mark_left(ELSEWHERE.scope.id)
    await store.privacy.reconcile([ELSEWHERE.scope.id])
    await store.privacy.purge(in_days(31))
    held = [await store.privacy.count_scope(caller.scope) for caller in (OWNER, ELSEWHERE, ALONE)]
    assert held == [NOTHING, ONE_OF_EACH, ONE_OF_EACH]


async def test_a_server_that_never_had_the_bot_user_is_purged_after_a_year_of_disuse(store):
    await fill(store, OWNER)
    await store.privacy.reconcile([])
    await store.privacy.purge(in_days(364))
    assert await deck_names(store) == ["Stone"]
    await store.privacy.purge(in_days(366))
    assert await store.privacy.count_scope(SERVER) == NOTHING


@pytest.mark.parametrize("removal_seen", [True, False])
async def test_a_server_that_is_used_after_it_removed_the_bot_user_gets_the_year(store, removal_seen):
    await fill(store, OWNER)
    await store.privacy.mark_joined(SERVER.id)
    if removal_seen:
        await store.privacy.mark_left(SERVER.id)
    await store.privacy.mark_used(SERVER)
    await store.privacy.reconcile([])
    await store.privacy.purge(in_days(364))
    assert await deck_names(store) == ["Stone"]


async def test_button_state_is_kept_ninety_days(store):
    await store.buttons.put(OWNER, [str(number) for number in range(600)])
    await store.privacy.purge(in_days(89))
    assert (await store.privacy.count_scope(SERVER)).buttons == 600
    await store.privacy.purge(in_days(91))
    assert await store.privacy.count_scope(SERVER) == NOTHING


async def test_upkeep_outlives_a_failure_and_purges_only_after_reconcile(store, folder, monkeypatch, caplog):
    async def until(condition):
        async with asyncio.timeout(20):
            while not await condition():
                await asyncio.sleep(0.01)

    async def failed_twice():
        return caplog.text.count("daily backup failed") >= 2

    async def backed_up_and_purged():
        return list((folder / BACKUPS).glob("daily-*")) and not await deck_names(store)

    monkeypatch.setattr("bot.store.store.UPKEEP_SECONDS", 0.02)
    for caller in (OWNER, ELSEWHERE):
        await fill(store, caller)
        await store.privacy.mark_left(caller.scope.id)
    with another_program(folder) as connection:
        connection.execute("UPDATE departures SET left_at = 0")
    (folder / BACKUPS).write_text("in the way")

    upkeep = asyncio.create_task(store.upkeep())
    await until(failed_twice)
    (folder / BACKUPS).unlink()
    await store.privacy.reconcile([ELSEWHERE.scope.id])
    await until(backed_up_and_purged)
    upkeep.cancel()
    await asyncio.wait([upkeep])
    assert upkeep.cancelled()
    assert await store.privacy.count_scope(ELSEWHERE.scope) == ONE_OF_EACH
