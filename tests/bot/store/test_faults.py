import asyncio

import pytest

from benchmarks.crash_saves import crash_repeatedly
from bot.errors import StartError, UserError
from bot.store import Store, limits
from bot.store.files import DATABASE
from tests.bot.store.samples import OWNER, SERVER, WHOLE, add_one, another_program, deck_names, deck_of, opened, save


async def test_cancelling_at_any_point_leaves_a_save_whole_or_absent(store):
    cancelled = 0
    for steps in range(60):
        task = asyncio.create_task(store.decks.save(OWNER, "Burn", add_one))
        for _ in range(steps // 2):
            await store.meta.get("a turn of the database's thread")
        while not task.done():
            task.cancel()
            await asyncio.sleep(0)
        cancelled += task.cancelled()
        _, saved = await store.decks.save(OWNER, "Burn", add_one)
        assert saved.version == saved.deck.size == len(await store.decks.history(SERVER, "Burn"))
    assert cancelled


async def test_a_save_cancelled_inside_its_transaction_is_rolled_back(store):
    def cancel(_):
        asyncio.current_task().cancel()
        return WHOLE

    await save(store, OWNER, "Burn", deck_of(1))
    await asyncio.wait([asyncio.create_task(store.decks.save(OWNER, "Burn", cancel))])
    await save(store, OWNER, "Other", WHOLE)
    assert [line.size for line in await store.decks.history(SERVER, "Burn")] == [1]


async def test_a_full_disk_refuses_a_save_and_then_recovers(store):
    async def allow_pages(pages):
        async with store._database.write() as transaction:
            await transaction.run(f"PRAGMA max_page_count = {pages}")

    large = deck_of(1, "x" * 100_000)
    await save(store, OWNER, "Burn", WHOLE)
    await allow_pages(1)
    with pytest.raises(UserError, match="disk is full"):
        await save(store, OWNER, "Large", large)
    assert await deck_names(store, deleted=True) == ["Burn"]
    await allow_pages(10_000)
    assert (await save(store, OWNER, "Large", large)).version == 1


async def test_a_locked_file_refuses_saves_but_still_answers(impatient, store, folder):
    saved = await save(store, OWNER, "Burn", WHOLE)
    with another_program(folder) as connection:
        connection.execute("BEGIN IMMEDIATE")
        with pytest.raises(UserError, match="locked by another program"):
            await store.decks.delete(OWNER, "Burn")
        async with opened(folder) as second:
            assert await second.decks.get(SERVER, "Burn") == saved
    assert await store.decks.delete(OWNER, "Burn") == saved


async def test_a_stuck_write_holds_up_no_read_and_no_write_for_ever(store, monkeypatch):
    monkeypatch.setattr(limits, "QUEUE_SECONDS", 0.02)
    async with store._database.write():
        assert await deck_names(store) == []
        with pytest.raises(UserError, match="very busy"):
            await save(store, OWNER, "Burn", WHOLE)
    assert (await save(store, OWNER, "Burn", WHOLE)).version == 1


async def test_a_queue_behind_another_program_is_told_so(impatient, store, folder, monkeypatch):
    with another_program(folder) as connection:
        connection.execute("BEGIN IMMEDIATE")
        with pytest.raises(UserError, match="another program"):
            await save(store, OWNER, "Burn", WHOLE)
        monkeypatch.setattr(limits, "QUEUE_SECONDS", 0.001)
        refusals = await asyncio.gather(*(save(store, OWNER, name, WHOLE) for name in "AB"), return_exceptions=True)
    assert ["another program" in refusal.message for refusal in refusals] == [True, True]


async def test_a_file_locked_at_start_up(impatient, folder):
    await (await Store.open(folder)).close()
    with another_program(folder) as connection:
        connection.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
        with pytest.raises(StartError, match="close that program"):
            await Store.open(folder)


@pytest.mark.parametrize("damage", [lambda data: b"junk" * 2000, lambda data: data[:5000]], ids=["junk", "cut short"])
async def test_a_corrupt_file_at_start_up_is_left_alone(folder, damage):
    await (await Store.open(folder)).close()
    damaged = damage((folder / DATABASE).read_bytes())
    (folder / DATABASE).write_bytes(damaged)
    with pytest.raises(StartError, match=r"^[^\n]*deckodds restore[^\n]*$"):
        await Store.open(folder)
    assert (folder / DATABASE).read_bytes() == damaged


async def test_damage_found_later_fails_only_what_touches_it(folder):
    async with opened(folder) as store:
        await save(store, OWNER, "Burn", WHOLE)
    with another_program(folder) as connection:
        ((page,),) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'deck_versions'")
    with (folder / DATABASE).open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    async with opened(folder) as store:
        with pytest.raises(UserError, match="damaged"):
            await store.decks.get(SERVER, "Burn")
        await store.settings.set_default_game(SERVER, "swu")
        assert await store.settings.default_game(SERVER) == "swu"


async def test_a_data_folder_that_is_a_file(tmp_path):
    (tmp_path / "data").touch()
    with pytest.raises(StartError, match="check the path"):
        await Store.open(tmp_path / "data")


def test_every_confirmed_save_outlives_a_kill(folder):
    outcome = crash_repeatedly(folder, kills=3)
    assert outcome.confirmed >= 3
    assert (outcome.lost, outcome.unsound) == (0, 0)
