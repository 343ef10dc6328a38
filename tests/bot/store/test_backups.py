import asyncio
import os
from datetime import UTC, datetime, timedelta

import pytest

from bot.errors import StartError
from bot.store.backups import back_up_daily, backup, restore
from bot.store.files import BACKUPS, DATABASE, connect
from tests.bot.store.samples import OWNER, SERVER, WHOLE, add_one, another_program, deck_names, opened, save


@pytest.fixture
async def copy(folder):
    """A backup that holds Old, of a closed database that also holds New."""
    async with opened(folder) as store:
        await save(store, OWNER, "Old", WHOLE)
        await store.meta.set("commands", "abc")
        made = backup(folder)
        await save(store, OWNER, "New", WHOLE)
    return made


async def names_in(folder):
    async with opened(folder) as store:
        return await deck_names(store)


def spoil(path, start):
    data = path.read_bytes()
    path.write_bytes(data[:start] + b"\xff" * (len(data) - start))


def run_sql(path, sql):
    with connect(path) as connection:
        connection.execute(sql)


async def test_a_restore_under_a_running_store_can_itself_be_undone(copy, folder):
    async with opened(folder) as store:
        await save(store, OWNER, "Newest", WHOLE)
        replaced = restore(folder, copy)
        await save(store, OWNER, "After", WHOLE)
        assert await deck_names(store) == ["After", "Old"]
        assert await store.meta.get("commands") is None
        restore(folder, replaced)
        assert await deck_names(store) == ["New", "Newest", "Old"]
    with another_program(folder) as connection:
        assert connection.execute("PRAGMA journal_mode").fetchone() == ("wal",)


async def test_a_backup_made_during_saves_is_consistent(store, folder, tmp_path):
    await store.decks.save(OWNER, "Burn", add_one)
    copying = asyncio.create_task(asyncio.to_thread(backup, folder, tmp_path))
    while not copying.done():
        await store.decks.save(OWNER, "Burn", add_one)
    assert restore(tmp_path / "moved", copying.result()) == tmp_path / "moved" / DATABASE
    async with opened(tmp_path / "moved") as moved:
        saved = await moved.decks.get(SERVER, "Burn")
        assert saved.deck.size == len(await moved.decks.history(SERVER, "Burn"))


def test_a_backup_overwrites_nothing(copy, folder, tmp_path):
    for target in (copy, folder / DATABASE):
        with pytest.raises(StartError, match="already exists"):
            backup(folder, target)
    assert len({copy, backup(folder), backup(folder)}) == 3
    assert backup(folder, tmp_path / "a" / "b.db").is_file()
    with pytest.raises(StartError, match="no database"):
        backup(tmp_path / "a")


@pytest.mark.parametrize(
    ("ruin", "message"),
    [
        (lambda path: path.unlink(), "no file"),
        (lambda path: path.write_bytes(b""), "is empty"),
        (lambda path: path.write_text("4 Stone\n" * 99), "not a database"),
        (lambda path: spoil(path, 20_480), "is damaged"),
        (lambda path: run_sql(path, "PRAGMA user_version = 999"), "newer release"),
        (lambda path: run_sql(path, "PRAGMA application_id = 7"), "not a deckodds database"),
    ],
)
async def test_a_bad_source_is_refused(copy, folder, ruin, message):
    ruin(copy)
    with pytest.raises(StartError, match=message):
        restore(folder, copy)
    assert await names_in(folder) == ["New", "Old"]
    assert set((folder / BACKUPS).iterdir()) <= {copy}


def test_the_live_file_is_no_source(copy, folder):
    with pytest.raises(StartError, match="live database"):
        restore(folder, folder / DATABASE)


@pytest.mark.parametrize("start", [0, 200, 20_480])
async def test_a_corrupt_database_is_replaced_and_kept(copy, folder, start):
    spoil(folder / DATABASE, start)
    damaged = (folder / DATABASE).read_bytes()
    assert restore(folder, copy).read_bytes() == damaged
    assert await names_in(folder) == ["Old"]


async def test_a_corrupt_database_is_not_swapped_under_a_running_store(copy, folder):
    with connect(folder / DATABASE) as connection:
        (page,) = connection.execute("SELECT rootpage FROM sqlite_schema WHERE name = 'deck_versions'").fetchone()
    with (folder / DATABASE).open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    async with opened(folder):
        with pytest.raises(StartError, match="Stop the bot"):
            restore(folder, copy)


async def test_a_restore_goes_back_from_a_newer_release(copy, folder):
    run_sql(folder / DATABASE, "PRAGMA user_version = 999")
    restore(folder, copy)
    assert await names_in(folder) == ["Old"]


async def test_a_restore_gives_up_on_a_locked_file(impatient, copy, folder):
    with another_program(folder) as connection:
        connection.execute("BEGIN IMMEDIATE")
        with pytest.raises(StartError, match="locked"):
            restore(folder, copy)
    assert await names_in(folder) == ["New", "Old"]


def test_rotation_keeps_a_week_and_spares_the_hosts_own_backups(copy, folder):
    now = datetime.now(UTC)
    stale, recent = restore(folder, copy), restore(folder, copy)
    for path in (copy, stale):
        os.utime(path, (0, 0))
    days = [now + timedelta(days=day) for day in range(9)]
    for day in days:
        back_up_daily(folder, day)
        back_up_daily(folder, day)
    expected = {f"daily-{day:%Y-%m-%d}.sqlite3" for day in days[2:]} | {copy.name, recent.name}
    assert {path.name for path in (folder / BACKUPS).iterdir()} == expected


def test_a_damaged_database_never_pushes_out_a_good_backup(copy, folder):
    back_up_daily(folder, datetime.now(UTC))
    before = set((folder / BACKUPS).iterdir())
    spoil(folder / DATABASE, 20_480)
    with pytest.raises(StartError, match="damaged"):
        back_up_daily(folder, datetime.now(UTC) + timedelta(days=40))
    assert set((folder / BACKUPS).iterdir()) == before
