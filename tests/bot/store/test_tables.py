from fractions import Fraction

import pytest

from bot.errors import UserError
from bot.store import limits
from calc.model.figures import Figure, TurnRow
from tests.bot.store.samples import ELSEWHERE, MANAGER, MEMBER, OWNER, ROWS, SERVER, WHOLE, deck_of, opened, save

OPTIONS = {"query": "2+ lands=24", "deck": "60", "to": 10}


async def test_a_table_comes_back_exactly_after_a_restart(folder):
    rows = (
        *ROWS,
        TurnRow(2, "first", 9, Figure(Fraction(3**13000, 10**6500))),
        TurnRow(3, "first", 9, Figure(Fraction(0))),
    )
    async with opened(folder) as store:
        assert await store.tables.save(OWNER, "Lands", OPTIONS, rows, ["60 cards", "24 lands"]) is None
    async with opened(folder) as store:
        table = await store.tables.get(SERVER, "LANDS")
        assert (table.name, table.options, table.reading) == ("Lands", OPTIONS, ("60 cards", "24 lands"))
        assert table.rows == rows
        assert (table.deck_name, table.deck_deleted) == (None, False)
        assert [each.name for each in await store.tables.list(SERVER)] == await store.tables.names(SERVER, "and")


async def test_only_the_owner_or_a_manager_replaces_or_deletes(store):
    await store.tables.save(OWNER, "Lands", OPTIONS, ROWS)
    with pytest.raises(UserError, match="Manage Server"):
        await store.tables.save(MEMBER, "lands", {}, ())
    with pytest.raises(UserError, match="Manage Server"):
        await store.tables.delete(MEMBER, "lands")
    assert (await store.tables.save(MANAGER, "lands", OPTIONS, ROWS[:1])).rows == ROWS
    assert (await store.tables.delete(OWNER, "Lands")).rows == ROWS[:1]
    assert await store.tables.list(SERVER) == []


async def test_no_scope_sees_or_changes_another(store):
    deck = await save(store, OWNER, "Burn", WHOLE)
    await store.tables.save(OWNER, "Lands", OPTIONS, ROWS, deck=deck)
    table, other = await store.tables.get(SERVER, "Lands"), ELSEWHERE.scope
    assert await store.tables.get(other, "Lands") is None
    assert await store.tables.list(other) == await store.tables.names(other) == []
    assert not await store.tables.update_rows(other, table, deck, (), ())
    with pytest.raises(UserError, match="no saved table"):
        await store.tables.delete(ELSEWHERE, "Lands")
    await store.tables.save(ELSEWHERE, "Lands", OPTIONS, (), deck=deck)
    assert await store.tables.for_deck(other, "Burn") == []
    assert await store.tables.for_deck(SERVER, "Burn") == [table]


async def test_a_table_follows_its_deck_and_never_a_namesake(store):
    deck = await save(store, OWNER, "Burn", WHOLE)
    await store.tables.save(MEMBER, "Lands", {"deck": "burn"}, ROWS, deck=deck)
    await store.decks.rename(OWNER, "Burn", "Fire")
    (table,) = await store.tables.for_deck(SERVER, "fire")
    assert (table.options, table.deck_version, table.deck_deleted) == ({"deck": "Fire"}, 1, False)

    await store.decks.delete(OWNER, "Fire")
    await save(store, MEMBER, "Fire", deck_of(1))
    assert await store.tables.for_deck(SERVER, "Fire") == []
    table = await store.tables.get(SERVER, "Lands")
    assert (table.deck_name, table.deck_deleted, table.rows) == ("Fire (deleted)", True, ROWS)

    await store.privacy.forget_person(OWNER.user_id)
    table = await store.tables.get(SERVER, "Lands")
    assert (table.deck_name, table.deck_deleted, table.rows) == (None, True, ROWS)


async def test_late_rows_overwrite_neither_newer_rows_nor_another_question(store):
    first, second, third = [await save(store, OWNER, "Burn", deck_of(size)) for size in (1, 2, 3)]
    await store.tables.save(OWNER, "Lands", OPTIONS, (), deck=first)
    table = await store.tables.get(SERVER, "Lands")
    assert await store.tables.update_rows(SERVER, table, third, ROWS, ["3 cards"])
    assert not await store.tables.update_rows(SERVER, table, second, (), ["2 cards"])
    table = await store.tables.get(SERVER, "Lands")
    assert (table.rows, table.reading, table.deck_version) == (ROWS, ("3 cards",), 3)

    await store.tables.save(OWNER, "Lands", {"query": "Stone"}, (), deck=third)
    assert not await store.tables.update_rows(SERVER, table, third, ROWS, ())


async def test_limits(store, monkeypatch):
    monkeypatch.setattr(limits, "MAX_PER_SCOPE", 1)
    await store.tables.save(OWNER, "1", OPTIONS, ())
    await store.tables.save(OWNER, "1", OPTIONS, ROWS)
    with pytest.raises(UserError, match="limit"):
        await store.tables.save(OWNER, "2", OPTIONS, ROWS)
    with pytest.raises(UserError, match="too large"):
        await store.tables.save(OWNER, "1", OPTIONS, (), ["x" * limits.MAX_TABLE_BYTES])
    with pytest.raises(UserError, match="needs a name"):
        await store.tables.save(OWNER, " ", OPTIONS, ROWS)
    assert (await store.tables.get(SERVER, "1")).rows == ROWS
