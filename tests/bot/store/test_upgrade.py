"""What 1.0.0 wrote opens whole. A change to the format adds its check here, with the `upgraded` store."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from fractions import Fraction

import pytest

import calc
from bot.commands.registry import COMMANDS
from bot.console.session import open_session
from bot.errors import UserError
from bot.scope import Caller, Scope
from bot.settings import Settings
from bot.store import limits
from calc.model.deck import Goal
from tests.bot.store.samples import ROWS, add_one, another_program, deck_names, opened, write_released_database

SERVER, REMOVED, COMMANDS_ONLY = (Scope("server", number) for number in (1, 2, 7))
OWNER = Caller(SERVER, user_id=1, channel_id=1_000_000_001, manager=False)
# The only columns whose values an upgrade may change.
REWRITTEN = {"departures": {"left_at"}, "decks": {"key"}, "turn_tables": {"key"}}


@pytest.fixture
async def upgraded(folder):
    write_released_database(folder)
    async with opened(folder) as store:
        yield store


def counts(deck):
    return {card.name: card.count for card in deck.cards}


async def test_every_stored_value_is_still_there(upgraded, folder, tmp_path):
    write_released_database(tmp_path / "old")
    with another_program(tmp_path / "old") as old, another_program(folder) as new:
        for (table,) in old.execute(
            "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'sqlite_sequence'"
        ):
            columns = {name for (name,) in old.execute("SELECT name FROM pragma_table_info(?)", [table])}
            select = f"SELECT {', '.join(columns - REWRITTEN.get(table, set()))} FROM {table}"
            assert set(new.execute(select)) == set(old.execute(select)) != set(), table
        assert new.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert new.execute("PRAGMA foreign_key_check").fetchall() == []


async def test_decks_open_with_their_versions_and_deleted_ones_come_back(upgraded):
    history = await upgraded.decks.history(SERVER, "Zoë's Burn")
    assert [line.name for line in history] == ["Zoë's Burn", "Draft", "Draft", "Draft"]
    first, newest = [(await upgraded.decks.get(SERVER, "zoes burn", version)).deck for version in (1, None)]
    assert counts(newest) == counts(first) | {"Goblin Guide": 26, "Shock": 2}
    assert "removal" in newest.cards[0].tags
    assert counts((await upgraded.decks.restore(OWNER, "Gone (deleted)"))[1].deck) == {"Stone": 3, "Pebble": 37}
    assert await deck_names(upgraded, Scope("person", 2)) == ["Mine"]


async def test_tables_the_pool_and_settings_open(upgraded):
    table = await upgraded.tables.get(SERVER, "bolts")
    assert table.deck_name == "Zoë's Burn"
    assert {row.figure.value for row in table.rows if row.seen == 7} == {Fraction(38962, 97527)}
    pool = await upgraded.pools.get(SERVER, OWNER.channel_id)
    assert counts(pool.left) == counts(pool.start) | {"Mountain": 23, "Shock": 1}
    assert (await upgraded.pools.undo(SERVER, OWNER.channel_id))[0].left.size == 57
    assert await upgraded.settings.default_game(SERVER) == "magic"


def test_a_released_pool_goes_on_as_it_was(tmp_path):
    write_released_database(tmp_path)
    with open_session(Settings(tmp_path, card_downloads=False), COMMANDS) as session:
        console = replace(session, context=replace(session.context, caller=OWNER))
        shown = console.answer("/pool show")
        assert (shown.title, shown.private) == ("Zoë's Burn: 58 of 60 cards left", False)
        # Nothing is out of reach, so every card can be drawn.
        assert console.answer("/combo Shock deck:pool seen:57").data["probability"] == "57/58"
        assert console.answer("/combo Shock deck:pool seen:58").data["probability"] == "1"
        assert console.answer("/pool draw Shock").data["size"] == 57
        assert [console.answer("/pool undo").data["size"] for _ in range(3)] == [58, 57, 60]


async def test_stored_buttons_are_found(upgraded, folder):
    with another_program(folder) as connection:
        ((key,),) = connection.execute("""SELECT key FROM buttons WHERE payload LIKE '["working"%Skewer%'""")
    assert "no Skewer the Critics" in await upgraded.buttons.get(SERVER, key)


async def test_old_departure_marks_get_a_whole_year_from_the_upgrade(folder):
    write_released_database(folder)
    with another_program(folder) as connection:
        connection.execute("UPDATE departures SET left_at = 0")
    async with opened(folder) as store:
        await store.privacy.reconcile([SERVER.id])
        for days, kept in ((364, [["Left"], ["Daily"]]), (366, [[], []])):
            await store.privacy.purge(datetime.now(UTC) + timedelta(days=days))
            assert [await deck_names(store, scope) for scope in (REMOVED, COMMANDS_ONLY)] == kept


async def test_names_that_differ_by_an_invisible_character_stay_apart_and_can_be_changed(upgraded):
    decks, tables = upgraded.decks, upgraded.tables
    assert [(await decks.get(SERVER, name)).deck.size for name in ("Twin", "Tw\u200bin", "Lone")] == [40, 41, 42]
    await decks.save(OWNER, "Tw\u200bin", add_one)
    await decks.delete(OWNER, "Tw\u200bin")
    with pytest.raises(UserError, match="already a deck called “Twin”"):
        await decks.save(Caller(SERVER, user_id=2), "Tw\u200bin", add_one)
    await decks.restore(OWNER, "Tw\u200bin")
    assert (await decks.rename(OWNER, "Tw\u200bin", "Other")).deck.size == 42
    assert (await decks.get(SERVER, "Tw\u200bin")).deck.size == 40

    await tables.save(OWNER, "Sa\u2060me", {"query": "A=9"}, ROWS)
    assert [(await tables.get(SERVER, name)).options["query"] for name in ("Same", "Sa\u2060me")] == ["A=4", "A=9"]


async def test_a_member_who_is_over_the_new_quota_keeps_changes_and_restores_what_they_had(upgraded, monkeypatch):
    monkeypatch.setattr(limits, "MAX_PER_MEMBER", 1)
    before = await deck_names(upgraded)
    await upgraded.decks.save(OWNER, "Twin", add_one)
    await upgraded.decks.delete(OWNER, "Twin")
    await upgraded.decks.restore(OWNER, "Twin")
    await upgraded.tables.save(OWNER, "Bolts", {"query": "A=4"}, ROWS)
    with pytest.raises(UserError, match="One member"):
        await upgraded.decks.save(OWNER, "New", add_one)
    assert await deck_names(upgraded) == before


async def test_a_released_deck_takes_goals_and_its_old_versions_have_none(folder):
    write_released_database(folder)
    goals = (Goal("burn", "removal by turn 2"), Goal("mana", "2+ Mountain"))
    async with opened(folder) as store:
        before, _ = await store.decks.save(OWNER, "Zoë's Burn", lambda deck: replace(deck, goals=goals))
        await store.decks.delete(OWNER, "Zoë's Burn")
    async with opened(folder) as store:
        _, restored = await store.decks.restore(OWNER, "Zoë's Burn")
        assert restored.deck == replace(before.deck, goals=goals)
        assert calc.chance("burn", deck=restored.deck) == calc.chance("A=4", deck=60, seen=8)
        assert [(await store.decks.get(SERVER, "Zoë's Burn", old)).deck.goals for old in (1, 2, 3, 4)] == [()] * 4
        assert (await store.tables.get(SERVER, "bolts")).deck_name == "Zoë's Burn"
        assert (await store.pools.get(SERVER, OWNER.channel_id)).start.goals == ()
