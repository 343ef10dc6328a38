import pytest

from bot.commands.registry import COMMANDS
from tests.bot.commands.deck_helpers import BURN, YDK, YUGIOH_CARDS, caller_in, install, run, said
from tests.bot.conftest import Server


async def offered(server, command, option, typed, /, **filled):
    choices = await server.player.autocomplete(server.channel, command, option, typed, **filled)
    return [choice["value"] for choice in choices]


def test_every_option_that_takes_a_known_name_suggests():
    named = {"name", "deck", "other", "game", "cards", "tag", "changes", "commander"}
    options = [(command.name, option) for command in COMMANDS.values() for option in command.options]
    visible = [(name, option) for name, option in options if not (option.hidden or COMMANDS[name].hidden)]
    assert [(name, option.name) for name, option in visible if option.name in named and not option.suggest] == []


async def test_deck_names_are_this_servers_and_beginnings_come_first(server):
    for name in ("Big Red", "Red Burn", "Blue", "Red Gone"):
        await run(server, "deck save", name=name, list="4 Opt")
    await said(server, "deck delete", name="Red Gone")
    assert await offered(server, "deck show", "name", "RED") == ["Red Burn", "Big Red"]
    assert await offered(server, "deck restore", "name", "red") == ["Red Burn", "Red Gone", "Big Red"]
    assert await offered(server, "deck show", "name", "%") == []
    assert await offered(Server.create(server.env), "deck show", "name", "") == []


async def test_a_deck_may_be_a_size_or_a_live_pool(server):
    await run(server, "deck save", name="pox", list="4 Opt")
    assert await offered(server, "odds", "deck", "4") == ["4", "40"]
    assert await offered(server, "odds", "deck", "po") == ["pox"]
    await said(server, "pool start", deck="pox")
    assert await offered(server, "odds", "deck", "po") == ["pool", "pox"]
    assert await offered(server, "pool draw", "cards", "o") == ["o", "Opt"]


async def test_table_names(server):
    await server.bot.store.tables.save(caller_in(server), "Land drops", {}, [])
    assert await offered(server, "table show", "name", "dro") == ["Land drops"]


async def test_games(server):
    assert (await offered(server, "deck save", "game", "pok"))[:2] == ["pokemon", "poker"]
    assert await offered(server, "deck save", "game", "Yu-Gi") == ["yugioh"]
    assert len(await offered(server, "deck save", "game", "")) == 25
    assert (await offered(server, "settings", "game", "no"))[0] == "none"


async def test_the_last_words_of_a_question_are_completed(server):
    await run(server, "deck save", name="burn", list=BURN)
    for typed, completed in [
        ("2+ lands and light", "2+ lands and Lightning Bolt"),
        ("lightning b", "Lightning Bolt"),
        ("Shock or gui", "Shock or Goblin Guide"),
        ("2+ la", "2+ land"),
        ("Shock and ", "Shock and removal"),
    ]:
        assert (await offered(server, "combo", "query", typed, deck="burn"))[:2] == [typed.strip(), completed]
    assert await offered(server, "combo", "hand", "2 sho", query="Shock deck:burn") == ["2 sho", "2 Shock"]


async def test_what_was_typed_is_kept_when_there_is_nothing_to_add(server):
    for filled in ({}, {"deck": "60"}, {"deck": "missing"}, {"game": "chess"}):
        assert await offered(server, "combo", "query", "A=4", **filled) == ["A=4"]
    assert await offered(server, "combo", "query", "A" * 101) == []


async def test_cards_and_tags_of_the_deck_that_is_being_changed(server, tmp_path):
    install(tmp_path, "yugioh", YUGIOH_CARDS)
    await run(server, "deck save", name="ygo", list=YDK)
    assert "+1 Opt, -2 Pale Dragon" in await offered(server, "deck edit", "changes", "+1 Opt, -2 pal", name="ygo")
    assert await offered(server, "deck tag", "cards", "dee", name="ygo") == ["dee", "Deep Pit"]
    assert await offered(server, "deck tag", "tag", "-mon", name="ygo") == ["-mon", "-monster"]
    assert await offered(server, "deck tag", "tag", "new") == ["new"]


@pytest.mark.parametrize("filled", [{}, {"deck": "burn"}, {"game": "scrabble"}])
async def test_an_empty_question_is_offered_plain_ones_that_work(server, filled):
    await run(server, "deck save", name="burn", list=BURN)
    for question in (await offered(server, "combo", "query", "", **filled))[: 2 if filled else 5]:
        assert len(question.split()) > 5
        assert not (await run(server, "combo", query=question, **filled)).failed
