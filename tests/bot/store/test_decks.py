import asyncio
from dataclasses import replace

import pytest

from bot.errors import UserError
from bot.scope import Scope
from bot.store import DeckSummary, limits
from calc.model.deck import Card, Deck
from tests.bot.store.samples import (
    ELSEWHERE,
    MANAGER,
    MEMBER,
    OWNER,
    SERVER,
    WHOLE,
    add_one,
    deck_names,
    deck_of,
    opened,
    save,
)


async def test_a_deck_comes_back_whole_after_a_restart(folder):
    async with opened(folder) as store:
        saved = await save(store, OWNER, "  Zoë's   Foxes ", WHOLE)
    async with opened(folder) as store:
        assert await store.decks.get(SERVER, "ZOES FOXES") == saved
        assert await store.decks.list(SERVER) == [DeckSummary("Zoë's Foxes", 60, "commander", 1, OWNER.user_id, False)]
    assert saved.deck == WHOLE


async def test_the_largest_deck_comes_back(store):
    deck = Deck(tuple(Card(f"Card {number}", tags=("a", "b")) for number in range(10_000)))
    await save(store, OWNER, "Big", deck)
    assert (await store.decks.get(SERVER, "big")).deck == deck


async def test_saves_of_one_name_at_once_lose_nothing_across_two_stores(store, folder):
    async with opened(folder) as second:
        results = await asyncio.gather(*(each.decks.save(OWNER, "Burn", add_one) for each in [store, second] * 15))
    assert sorted(after.version for _, after in results) == list(range(1, 31))
    assert (await store.decks.get(SERVER, "Burn")).deck.size == 30


async def test_of_two_people_who_take_a_name_at_once_one_is_refused(store):
    first, second = await asyncio.gather(
        save(store, OWNER, "Burn", deck_of(1)), save(store, MEMBER, "BURN", deck_of(2)), return_exceptions=True
    )
    assert isinstance(second, UserError)
    assert await store.decks.get(SERVER, "burn") == first


async def test_a_change_that_raises_or_changes_nothing_makes_no_version(store):
    saved = await save(store, OWNER, "Burn", WHOLE)
    with pytest.raises(ZeroDivisionError):
        await store.decks.save(OWNER, "Burn", lambda _: 1 / 0)
    assert await store.decks.save(OWNER, "burn", lambda deck: deck) == (saved, saved)
    assert await store.decks.rename(OWNER, "burn", "Burn") == saved
    assert await store.decks.restore(OWNER, "burn", 1) == (saved, saved)
    assert len(await store.decks.history(SERVER, "Burn")) == 1


@pytest.mark.parametrize("scope", [ELSEWHERE.scope, Scope("person", SERVER.id), Scope("console")])
async def test_no_scope_sees_or_changes_another(store, scope):
    saved = await save(store, OWNER, "Burn", WHOLE)
    stranger = replace(OWNER, scope=scope, manager=True)
    assert await store.decks.get(scope, "Burn") is await store.decks.get(scope, "Burn", 1) is None
    assert await store.decks.list(scope) == await store.decks.names(scope) == []
    assert await store.decks.history(scope, "Burn") == []
    for change in (store.decks.delete, store.decks.restore):
        with pytest.raises(UserError, match="no saved deck"):
            await change(stranger, "Burn")
    await save(store, stranger, "Burn", deck_of(3))
    assert await store.decks.get(SERVER, "Burn") == saved


@pytest.mark.parametrize(
    "change",
    [
        lambda decks, caller: decks.save(caller, "Burn", add_one),
        lambda decks, caller: decks.rename(caller, "Burn", "Mine"),
        lambda decks, caller: decks.delete(caller, "Burn"),
        lambda decks, caller: decks.restore(caller, "Burn"),
    ],
)
async def test_only_the_owner_or_a_manager_changes_a_deck(store, change):
    await save(store, OWNER, "Burn", deck_of(1))
    await save(store, OWNER, "Burn", deck_of(2))
    with pytest.raises(UserError, match="Manage Server"):
        await change(store.decks, MEMBER)
    await change(store.decks, MANAGER)
    (deck,) = await store.decks.list(SERVER, deleted=True)
    assert (deck.version, deck.owner_id) == (3, OWNER.user_id)


async def test_restore_undoes_a_delete_a_rename_and_a_save(store):
    await save(store, OWNER, "Burn", deck_of(1))
    await store.decks.save(MANAGER, "Burn", add_one, "+1 Stone")
    await store.decks.rename(OWNER, "Burn", "Fire")
    await store.decks.delete(OWNER, "fire")
    assert await store.decks.get(SERVER, "Fire") is None
    assert (await deck_names(store), await deck_names(store, deleted=True)) == ([], ["Fire"])
    with pytest.raises(UserError, match="was deleted"):
        await store.decks.delete(OWNER, "Fire")

    before, after = await store.decks.restore(OWNER, "Fire")
    assert (before, after.name, after.deck.size) == (None, "Fire", 2)
    _, after = await store.decks.restore(OWNER, "Fire")
    assert (after.name, after.deck.size) == ("Burn", 2)
    before, after = await store.decks.restore(OWNER, "Burn", 1)
    assert (before.deck.size, after.deck.size) == (2, 1)
    assert (await store.decks.restore(OWNER, "Burn"))[1].deck.size == 2

    history = (await store.decks.history(SERVER, "Burn"))[::-1]
    assert [line.action for line in history] == ["save", "save", "rename", "delete", *["restore"] * 4]
    assert (history[1].note, history[1].author_id, history[1].size) == ("+1 Stone", MANAGER.user_id, 2)
    assert (await store.decks.get(SERVER, "Burn", 1)).deck.size == 1


@pytest.mark.parametrize("version", [0, -1, 2, 10**30])
async def test_a_version_that_does_not_exist(store, version):
    await save(store, OWNER, "Burn", WHOLE)
    assert await store.decks.get(SERVER, "Burn", version) is None
    with pytest.raises(UserError, match="newest is 1"):
        await store.decks.restore(OWNER, "Burn", version)


async def test_a_new_deck_has_nothing_to_undo(store):
    await save(store, OWNER, "Burn", WHOLE)
    with pytest.raises(UserError, match="nothing to undo"):
        await store.decks.restore(OWNER, "Burn")


async def test_saving_onto_ones_own_deleted_deck_continues_its_history(store):
    await save(store, OWNER, "Burn", WHOLE)
    await store.decks.delete(OWNER, "Burn")
    before, after = await store.decks.save(OWNER, "burn", add_one)
    assert (before, after.deck.size, after.version) == (None, 1, 3)
    assert (await store.decks.restore(OWNER, "Burn"))[1].deck == WHOLE


async def test_a_deleted_deck_whose_name_is_taken_is_still_its_owners(store):
    await save(store, OWNER, "Burn", WHOLE)
    await store.decks.delete(OWNER, "Burn")
    taken = await save(store, MEMBER, "Burn", deck_of(5))
    assert (taken.version, taken.owner_id) == (1, MEMBER.user_id)
    with pytest.raises(UserError, match=r"now “Burn \(deleted\)”"):
        await store.decks.restore(OWNER, "Burn")

    await store.decks.delete(MEMBER, "Burn")
    await save(store, OWNER, "Other", deck_of(9))
    await store.decks.rename(OWNER, "Other", "burn")
    assert (await store.decks.restore(OWNER, "Burn (deleted)"))[1].deck == WHOLE
    assert (await store.decks.restore(MEMBER, "Burn (deleted 2)"))[1].deck.size == 5
    assert (await store.decks.get(SERVER, "Burn")).deck.size == 9


async def test_a_rename_or_its_undoing_never_replaces_a_live_deck(store):
    await save(store, OWNER, "Burn", deck_of(1))
    await store.decks.rename(OWNER, "Burn", "Fire")
    await save(store, OWNER, "Burn", deck_of(2))
    with pytest.raises(UserError, match="already a deck"):
        await store.decks.rename(OWNER, "Fire", "BURN")
    with pytest.raises(UserError, match="already a deck"):
        await store.decks.restore(OWNER, "Fire")
    await store.decks.rename(OWNER, "Fire", "FIRE")
    assert [(deck.name, deck.size) for deck in await store.decks.list(SERVER)] == [("Burn", 2), ("FIRE", 1)]


@pytest.mark.parametrize(
    "name", ["", " ", "'", "\u200b", "60", "-1", "６０", "1,000", " POOL", "a\0", "\udc80", "x" * 81]
)
async def test_names_that_are_refused(store, name):
    await save(store, OWNER, "8-Rack", WHOLE)
    with pytest.raises(UserError):
        await save(store, OWNER, name, WHOLE)
    with pytest.raises(UserError):
        await store.decks.rename(OWNER, "8-Rack", name)
    assert await deck_names(store, deleted=True) == ["8-Rack"]


async def test_autocomplete_puts_beginnings_first_and_has_no_wildcards(store):
    for name in ("Auburn", "Burn", "Burnt", "100% Élves"):
        await save(store, OWNER, name, WHOLE)
    await store.decks.delete(OWNER, "Burnt")
    assert await store.decks.names(SERVER, "BU") == ["Burn", "Auburn"]
    assert await store.decks.names(SERVER, "bu", 2, deleted=True) == ["Burn", "Burnt"]
    assert await store.decks.names(SERVER, "%") == await store.decks.names(SERVER, "elv") == ["100% Élves"]
    assert await store.decks.names(SERVER, "") == ["100% Élves", "Auburn", "Burn"]


async def test_of_game_crosses_scopes(store):
    await save(store, OWNER, "A", deck_of(1))
    await save(store, ELSEWHERE, "B", deck_of(2))
    await save(store, OWNER, "C", WHOLE)
    await save(store, OWNER, "D", deck_of(3))
    await store.decks.delete(OWNER, "D")
    assert await store.decks.of_game("magic") == [deck_of(1), deck_of(2)]


async def test_a_full_scope_refuses_only_more_decks(store, monkeypatch):
    monkeypatch.setattr(limits, "MAX_PER_SCOPE", 1)
    await save(store, OWNER, "A", deck_of(1))
    with pytest.raises(UserError, match="limit"):
        await save(store, OWNER, "B", WHOLE)
    await save(store, OWNER, "A", deck_of(2))
    await save(store, ELSEWHERE, "B", WHOLE)
    await store.decks.delete(OWNER, "A")
    await save(store, OWNER, "B", WHOLE)
    with pytest.raises(UserError, match="limit"):
        await store.decks.restore(OWNER, "A")


async def test_a_full_history_stops_only_its_owner(store, monkeypatch):
    monkeypatch.setattr(limits, "MAX_HISTORY_BYTES", 500)
    await save(store, OWNER, "A", WHOLE)
    with pytest.raises(UserError, match="history"):
        await save(store, OWNER, "B", WHOLE)
    await save(store, MEMBER, "C", WHOLE)
    await store.decks.delete(OWNER, "A")
    assert await deck_names(store, deleted=True) == ["A", "C"]


async def test_an_oversized_deck_is_refused_and_a_long_note_is_cut(store):
    with pytest.raises(UserError, match="too large"):
        await save(store, OWNER, "A", deck_of(1, "x" * limits.MAX_DECK_BYTES))
    await store.decks.save(OWNER, "A", add_one, "y" * 5000)
    (line,) = await store.decks.history(SERVER, "A")
    assert len(line.note) == limits.MAX_NOTE_LENGTH


async def test_a_full_history_still_gives_a_deleted_deck_back(store, monkeypatch):
    await save(store, OWNER, "A", WHOLE)
    await store.decks.delete(OWNER, "A")
    monkeypatch.setattr(limits, "MAX_HISTORY_BYTES", 0)
    monkeypatch.setattr(limits, "MAX_DELETED_DECKS", 0)
    assert (await store.decks.restore(OWNER, "A"))[1].deck == WHOLE

    await store.decks.delete(OWNER, "A")
    monkeypatch.setattr(limits, "MAX_HISTORY_BYTES_TO_RESTORE", 0)
    with pytest.raises(UserError, match="still kept") as refusal:
        await store.decks.restore(OWNER, "A")
    assert refusal.value.example == "/deck export name:A version:3"
    assert (await store.decks.get(SERVER, "A", 3)).deck == WHOLE


@pytest.mark.parametrize("hidden", "\u200b\u200d\u00ad\u2060\ufeff\ufe0f\u202e\u3164\u2800\U000e0041")
async def test_an_invisible_character_makes_no_new_name(store, hidden):
    saved = await save(store, OWNER, f"Mono {hidden} Red", WHOLE)
    assert await store.decks.get(SERVER, "mono red") == await store.decks.get(SERVER, f"Mono Re{hidden}d") == saved
    with pytest.raises(UserError, match="someone else's"):
        await save(store, MEMBER, f"{hidden}Mono Red", WHOLE)
    for name in (hidden, f"6{hidden}0", f"pool{hidden}"):
        with pytest.raises(UserError):
            await save(store, OWNER, name, WHOLE)
    await store.tables.save(OWNER, "Lands", {}, ())
    assert (await store.tables.save(OWNER, f"Lands{hidden}", {}, ())).name == "Lands"


async def test_flags_that_are_spelt_with_invisible_characters_are_different_names(store):
    for country in ("gbwls", "gbsct"):
        await save(store, OWNER, "🏴" + "".join(chr(0xE0000 + ord(letter)) for letter in f"{country}\x7f"), WHOLE)
    assert len(await deck_names(store)) == 2
