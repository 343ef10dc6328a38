import asyncio
import hashlib
from datetime import UTC, datetime
from importlib.resources import files
from pathlib import Path

import pytest

from bot.errors import StartError, UserError
from bot.store import Pool, Store, schema
from bot.store.backups import backup, restore
from bot.store.files import BACKUPS, DATABASE, connect
from tests.bot.store.samples import MANAGER, OWNER, ROWS, SERVER, WHOLE, another_program, deck_names, opened, save

# Add a line for each migration as it is released. Never change one: write another migration.
RELEASED = {
    "0001_first_format.sql": "8fcd8dbdcde13e20f29e58451672d27cad0f708b819354dff4528cfa0d4f3511",
}
CURRENT = schema.migrations()
NEXT = "CREATE TABLE extra (note TEXT DEFAULT 'a;b') STRICT; -- with; a comment\nUPDATE decks SET name = upper(name)"


@pytest.fixture
async def used(folder):
    async with opened(folder) as store:
        await save(store, OWNER, "Burn", WHOLE)
    return folder


def test_released_migrations_never_change_and_are_numbered_in_order():
    names = sorted(file.name for file in files("migrations").iterdir() if file.name.endswith(".sql"))
    assert [int(name[:4]) for name in names] == list(range(1, len(CURRENT) + 1))
    sums = {name: hashlib.sha256(sql.encode()).hexdigest() for name, sql in zip(names, CURRENT, strict=True)}
    assert sums.items() >= RELEASED.items()


async def test_a_database_of_format_1_opens_whole(tmp_path):
    with another_program(tmp_path) as connection:
        connection.executescript(CURRENT[0] + Path(__file__).with_name("format_1.sql").read_text(encoding="utf-8"))
    async with opened(tmp_path) as store:
        saved = await store.decks.get(SERVER, "Zoë's Foxes")
        assert (saved.deck, saved.version, saved.owner_id) == (WHOLE, 2, OWNER.user_id)
        assert saved.saved_at == datetime(2026, 1, 1, tzinfo=UTC)
        history = await store.decks.history(SERVER, saved.name)
        assert [(line.name, line.author_id) for line in history] == [(saved.name, MANAGER.user_id), ("Draft", None)]
        (table,) = await store.tables.for_deck(SERVER, saved.name)
        assert (table.rows, table.reading) == (ROWS, ("60 cards",))
        assert table.options == {"query": "ramp", "deck": saved.name, "to": 1}
        assert await store.pools.get(SERVER, 5) == Pool(WHOLE, "commander", "Foxes", None, ({0: -2, 2: -1}, {0: 1}))
        assert await store.settings.default_game(SERVER) == "commander"
        assert await store.buttons.get(SERVER, "k" * 20) == "/combo ramp"
        assert await store.meta.get("commands") == "abc"
        assert (await store.decks.restore(OWNER, "Gone"))[1].deck.size == 3


async def test_first_starts_at_once_all_succeed(folder):
    stores = await asyncio.gather(*(Store.open(folder) for _ in range(4)))
    for number, store in enumerate(stores):
        await save(store, OWNER, f"Deck {number}", WHOLE)
        assert len(await deck_names(store)) == number + 1
        await store.close()


async def test_an_upgrade_is_backed_up_first_and_runs_once(used, monkeypatch):
    monkeypatch.setattr(schema, "migrations", lambda: (*CURRENT, NEXT))
    for _ in range(2):
        async with opened(used) as store:
            assert await deck_names(store) == ["BURN"]
    (copy,) = (used / BACKUPS).iterdir()
    with connect(copy) as connection:
        assert connection.execute("SELECT * FROM pragma_user_version, (SELECT name FROM decks)").fetchall() == [
            (len(CURRENT), "Burn")
        ]


async def test_an_older_backup_is_upgraded_as_it_is_restored(used, monkeypatch):
    old = backup(used)
    monkeypatch.setattr(schema, "migrations", lambda: (*CURRENT, NEXT))
    async with opened(used) as store:
        restore(used, old)
        assert await deck_names(store) == ["BURN"]


async def test_a_migration_that_fails_halfway_changes_nothing(used, monkeypatch):
    with another_program(used) as connection:
        before = list(connection.iterdump())
    monkeypatch.setattr(schema, "migrations", lambda: (*CURRENT, NEXT, "DROP TABLE pools; DELETE FROM missing;"))
    for _ in range(2):
        with pytest.raises(StartError, match=r"no such table: missing\). It is unchanged"):
            await Store.open(used)
    with another_program(used) as connection:
        assert list(connection.iterdump()) == before
        assert connection.execute("PRAGMA user_version").fetchone() == (len(CURRENT),)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("PRAGMA user_version = 999", "newer release"),
        ("PRAGMA user_version = 999; PRAGMA journal_mode = DELETE", "newer release"),
        ("PRAGMA application_id = 0", "not a deckodds database"),
    ],
)
async def test_a_newer_or_foreign_database_is_refused_untouched(used, change, message):
    with another_program(used) as connection:
        connection.executescript(change)
    before = (used / DATABASE).read_bytes()
    with pytest.raises(StartError, match=message):
        await Store.open(used)
    assert (used / DATABASE).read_bytes() == before


async def test_a_running_store_stops_writing_when_a_newer_release_upgrades_the_file(store, folder):
    with another_program(folder) as connection:
        connection.execute("PRAGMA user_version = 999")
    with pytest.raises(UserError, match="restart"):
        await save(store, OWNER, "Burn", WHOLE)
