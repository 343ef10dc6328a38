"""Whole games through Discord: a secret Scrabble rack, a hold'em hand and a bag that busts."""

from fractions import Fraction
from math import comb

from bot.cogs import exchange
from bot.commands.context import InlineWorkers
from bot.scope import Scope
from calc.model.games import get_game
from calc.wording.numbers import percent
from tests.bot.commands.deck_helpers import refusal, run
from tests.bot.conftest import labels_of, text_of

QUACKS = "4 white 1 #white=1, 2 white 2 #white=2, white 3 #white=3, orange, green"


def some(copies, size, seen):
    return percent(1 - Fraction(comb(size - copies, seen), comb(size, seen)))


async def secretly(server, command, **options):
    result = await server.slash(command, **options)
    assert result.ephemeral
    return result.response


async def test_a_private_scrabble_game_is_played_to_the_last_tiles(server):
    started = await secretly(server, "pool start", game="scrabble", private=True)
    assert "100 of 100 tiles unseen" in text_of(started)
    assert "93 can be drawn, with 7 out of reach" in text_of(started)
    move = await secretly(server, "pool draw", cards="QUEEN?S")
    assert labels_of(move) == ["Draw…", "Return…", "Undo", "Whole list"]
    await server.restart()
    answer = await secretly(server, "combo", query="chance my opponent has a blank", deck="pool")
    assert text_of(answer).startswith(some(1, 93, 7))

    left = (await server.bot.store.pools.get(Scope("person", server.player.id), server.channel.id)).left
    tiles = "".join("?" if card.name == "blank" else card.name * card.count for card in left.cards)
    assert "2 can be drawn" in text_of(await secretly(server, "pool draw", cards=tiles[:-9]))
    assert text_of(await secretly(server, "combo", query="blank", deck="pool")).startswith(some(1, 9, 2))
    assert "only 2 to draw" in refusal(await server.slash("combo", query="blank", deck="pool", seen=3))
    assert len((await run(server, "deal", deck="pool")).data["hand"]) == 2
    last = await secretly(server, "pool draw", cards=tiles[-9:-4])
    assert "The bag is empty. The unseen ones are out of reach." in text_of(last)
    assert text_of(await secretly(server, "combo", query="opponent has blank", deck="pool")).startswith("100%")
    assert server.channel.history(viewer=server.other) == []


async def test_a_private_pool_is_nobody_elses_and_leaves_the_channels_alone(server):
    public = (await server.other.slash(server.channel, "pool start", game="azul")).response
    await secretly(server, "pool start", game="scrabble", private=True)
    await secretly(server, "pool draw", cards="Q")
    assert "Azul: 100 of 100" in text_of((await server.other.slash(server.channel, "pool show", private=True)).response)
    # The channel's own buttons still reach it.
    drawn = await server.player.submit_modal(await server.player.click(public, label="Draw…"), {"typed": "red"})
    assert not drawn.ephemeral
    assert "Azul: 99 of 100" in text_of(drawn.response)
    await server.player.click(await secretly(server, "pool end"), label="End it")
    assert "Azul: 99 of 100" in text_of((await server.slash("pool show")).response)


async def test_a_slow_move_on_a_private_pool_is_deferred_in_private(server, monkeypatch):
    await secretly(server, "pool start", game="scrabble", private=True)
    deferrals, defer, work = [], exchange.Responder.defer, InlineWorkers.run

    async def noting(responder, place):
        deferrals.append(place.private)
        await defer(responder, place)

    async def slow(*arguments, **options):
        await server.env.external_wait(exchange.asyncio.sleep(0.1), reason="a slow worker")
        return await work(*arguments, **options)

    monkeypatch.setattr(exchange, "DEFER_AFTER", 0.05)
    monkeypatch.setattr(exchange.Responder, "defer", noting)
    monkeypatch.setattr(InlineWorkers, "run", slow)
    await server.slash("pool draw", cards="Q")
    await server.env.advance_time(1)
    assert deferrals == [True]


async def test_forgetting_a_person_deletes_their_private_pool(server):
    await secretly(server, "pool start", game="scrabble", private=True)
    await run(server, "forget", confirm="true")
    assert "no pool" in refusal(await server.slash("pool show"))


async def test_ending_a_pool_in_use_asks_first_and_again_if_play_went_on(server):
    await server.slash("pool start", game="scrabble")
    await server.slash("pool draw", cards="Q")
    question = (await server.slash("pool end")).response
    await server.slash("pool draw", cards="Z")
    await server.player.click(question, label="End it")
    assert text_of(question).startswith("End the pool?")
    await server.player.click(question, label="End it")
    assert "no pool" in refusal(await server.slash("pool show"))


async def test_a_quacks_bag_keeps_its_total_until_it_busts(server):
    await server.slash("deck save", name="quacks", game="bag", list=QUACKS)
    await server.slash("pool start", deck="quacks", total="white>7")
    move = (await server.slash("pool draw", cards="white 3, white 2, white 1, green")).response
    assert "Total white so far: 6. The next draw busts 20.00% of the time." in text_of(move)
    counted_on = text_of((await server.slash("combo", query="total white>7", deck="pool", seen=2)).response)
    # Of the ten pairs left, only the orange with a white 1 is safe.
    assert counted_on.startswith("70.00%")
    assert "counts the 6 white already out" in counted_on
    assert "The average total is 8.00" in counted_on
    assert "Bust!" in text_of((await server.slash("pool draw", cards="white 2")).response)
    await server.slash("pool set", total="none")
    fresh = text_of((await server.slash("combo", query="total white>=1", deck="pool")).response)
    assert fresh.startswith("75.00%")
    assert "leaves out the 8 white already out" in fresh
    assert "These can: white" in refusal(await server.slash("pool set", total="steps>3"))


def test_the_prizes_of_a_pool_are_those_out_of_reach(console):
    console.answer("/deck save name:mine game:pokemon list:2 Boss, 58 Energy")
    console.answer("/pool start mine private:true")
    console.answer("/pool draw 27 Energy")
    assert console.answer("/pool set hidden:3").data["hidden"] == 3
    assert console.answer("/combo Boss prized deck:pool").data["probability"] == "31/176"
    assert "only 30 to draw" in console.answer("/combo Boss deck:pool seen:31").data["error"]


async def test_a_holdem_hand_street_by_street(server):
    async def ask(query, **options):
        return (await server.slash("combo", query=query, **options)).response

    flop = await ask("I have Ah Kh and the flop is 7h 2h 9c, odds of a flush by the river?")
    assert text_of(flop).startswith("34.97%")
    assert "A flush or better by the river" in text_of(flop)
    assert "34.97% exact" in text_of((await server.player.click(flop, label="Simulate")).response)
    assert text_of(await ask("flush", game="holdem", hand="Ah Kh 7h 2h 9c 3s")).startswith(some(9, 46, 1))
    assert "who wins" in refusal(await server.slash("combo", query="will I win with Ah Kh", game="holdem"))


async def test_buttons_and_saved_tables_keep_the_opponent_and_replacement(server):
    await server.slash("deck save", name="theirs", list="3 Ash, 57 Rock")
    answer = (await server.slash("combo", query="opponent has Ash", game="yugioh", opponent="theirs")).response
    assert "Working" not in labels_of(answer)
    assert f"{some(3, 60, 5)} exact" in text_of((await server.player.click(answer, label="Simulate")).response)
    await server.slash("turns", query="red=1", deck="2", game="bag", replace=True, save="coin")
    assert "87.50%" in text_of((await server.slash("table show", name="coin")).response)


def test_a_token_that_is_added_later_has_its_value(console):
    console.answer("/deck save name:chaos game:bag list:+1, 0, skull")
    console.answer('/deck edit name:chaos changes:+1 "-3"')
    answer = console.answer("/combo total value<0 deck:chaos seen:2").data
    assert (answer["probability"], answer["mean"]) == ("1/2", "-1")


def test_a_mahjong_pool_takes_a_hand_in_its_notation(console):
    console.answer("/pool start game:riichi")
    assert console.answer("/pool draw 123m 55p 7z").data["size"] == 130
    assert console.answer("/combo 5p deck:pool seen:1").data["probability"] == "1/65"


def test_the_commands_of_the_bag_page_work(console):
    commands = [line for line in get_game("bag").guide if line.startswith("/")]
    page = console.answer("/help topic:bag").data["help"]
    assert all(word in page for word in ("Quacks", "Arkham Horror", "Gloomhaven", *commands))
    assert [line for line in commands if console.answer(line).failed] == []


async def test_a_private_pool_is_not_saved_as_a_table_of_the_server(server):
    await secretly(server, "pool start", game="scrabble", private=True)
    assert "Save" not in labels_of(await secretly(server, "turns", query="Q", deck="pool"))
    assert "private pool" in refusal(await server.slash("turns", query="Q", deck="pool", save="mine"))
    assert await server.bot.store.tables.list(Scope("server", server.guild.id)) == []
