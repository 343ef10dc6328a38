import asyncio
import itertools
import re
from collections import Counter
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from math import comb
from random import Random

import pytest

from bot.cogs import exchange
from bot.commands.context import InlineWorkers
from bot.commands.dispatch import wants_privacy
from bot.commands.registry import COMMANDS
from bot.reply import Call
from bot.scope import CONSOLE
from bot.store import pools
from calc import Card, Deck, read_deck
from calc.lists import fixed_set
from calc.model.games import all_games
from tests.bot.commands.deck_helpers import caller_in
from tests.bot.conftest import labels_of, text_of

SCRABBLE = Counter("A" * 9 + "E" * 12 + "I" * 9 + "O" * 8 + "NRT" * 6 + "DLSU" * 4 + "GGG" + "BCFHMPVWY?" * 2 + "JKQXZ")
BURN = """
4 Lightning Bolt #burn
4 Lightning Helix #burn
2 Fire and Ice
1 Nibiru, the Primal Being #threat
4 Sacred Foundry #land #mountain
10 Mountain
"""


def start(console, deck):
    console.loop.run_until_complete(console.context.store.decks.save(CONSOLE, "mine", lambda _: deck))
    return console.answer("/pool start mine")


def left(reply):
    return Counter({card["name"]: card["count"] for card in reply.data["cards"]})


def drawn_by(console, cards):
    before = left(console.answer("/pool show"))
    reply = console.answer(f"/pool draw {cards}")
    assert not reply.failed, reply.data
    return before - left(reply)


def shown(chance):
    if chance in (0, 1):
        return f"{chance * 100}%"
    return f"{(Decimal(chance.numerator * 100) / chance.denominator).quantize(Decimal('0.01'), ROUND_HALF_UP)}%"


def rows_of(message):
    rows = re.findall(r"(\w+) +(\d+) +([\d.]+%)", text_of(message))
    return {name: (int(count), chance) for name, count, chance in rows}


def pool_messages(server):
    return [
        message
        for message in server.channel.history(viewer=server.other)
        if re.search(r"\d+ of \d+ ", text_of(message))
    ]


async def whole_list(member, message):
    return rows_of((await member.click(message, label="Whole list")).response)


async def fill_box(member, message, label, cards):
    return await member.submit_modal(await member.click(message, label=label), {"typed": cards})


async def test_a_scrabble_bag_is_played_down_across_a_restart(server):
    async def check(chance, query, **options):
        reply = text_of((await server.slash("combo", query=query, deck="pool", **options)).response)
        assert reply.startswith(shown(chance))
        assert chance in (0, 1) or f"Exactly {chance}\n" in reply

    bag = list(SCRABBLE.elements())
    Random(6).shuffle(bag)
    await server.slash("pool start", game="scrabble")
    for step in range(14):
        if step == 6:
            await server.restart()
        rack, bag = bag[:7], bag[7:]
        member = (server.player, server.other)[step % 2]
        message = (await member.slash(server.channel, "pool draw", cards="".join(rack))).response
        size, counts = len(bag), Counter(bag)
        vowels = sum(counts[tile] for tile in "AEIOU")
        expected = {"blank" if tile == "?" else tile: counts[tile] for tile in SCRABBLE}
        expected |= {"vowel": vowels, "consonant": size - vowels - counts["?"], "10": counts["Q"] + counts["Z"]}
        rows = await whole_list(member, message)
        assert len(text_of(message).splitlines()) <= 6
        assert f"vowel ×{vowels} ({shown(Fraction(vowels, size))})" in text_of(message)
        assert f"{size} of 100 tiles unseen" in text_of(message)
        assert {name: rows[name] for name in expected} == {
            name: (count, shown(Fraction(count, size))) for name, count in expected.items()
        }
        await check(1 - Fraction(comb(size - vowels, 2), comb(size, 2)), "vowel", seen=2)
        # Three tiles of the rack are kept, and two more are drawn.
        needed = 2 - sum(tile in "AEIOU" for tile in rack[:3])
        ways = sum(comb(vowels, got) * comb(size - vowels, 2 - got) for got in range(3) if got >= needed)
        await check(Fraction(ways, comb(size, 2)), "2+ vowels", hand=", ".join(rack[:3]), seen=5)

    empty = (await server.slash("pool draw", cards=", ".join(bag))).response
    assert "The bag is empty." in text_of(empty)
    assert labels_of(empty) == ["Return…", "Undo"]
    assert "the bag has none left" in text_of((await server.slash("pool draw", cards="E")).response)
    assert "nothing to deal" in text_of((await server.slash("deal", deck="pool")).response)
    assert "2 of 100" in text_of((await server.other.click(empty, label="Undo")).response)


@pytest.fixture
def held_up(server, monkeypatch):
    """simcord sends one command at a time: the first `count` wait, having read the pool, until the event is set."""

    def hold(count):
        go, run, turns = asyncio.Event(), InlineWorkers.run, itertools.count(1)

        async def waiting(*arguments, **options):
            if next(turns) <= count:
                await server.env.external_wait(go.wait(), reason="the other members")
            go.set()
            return await run(*arguments, **options)

        monkeypatch.setattr(exchange, "DEFER_AFTER", None)
        monkeypatch.setattr(InlineWorkers, "run", waiting)
        return go

    return hold


async def test_a_draw_meant_for_the_old_pool_misses_the_new_one(server, held_up):
    await server.slash("pool start", game="scrabble")
    go = held_up(1)
    late = await server.other.slash(server.channel, "pool draw", cards="A")
    await server.slash("pool start", game="azul")
    go.set()
    await server.env.settle()
    assert "started a new pool" in text_of(late.response)
    assert "100 of 100" in text_of((await server.slash("pool show")).response)


async def test_draws_at_once_are_all_kept_and_one_message_shows_them(server, held_up):
    await server.slash("pool start", game="scrabble")
    held_up(4)
    draws = zip(itertools.cycle([server.player, server.other]), ["QEE", "QAA", "ZZ", "S", "S"])
    results = [await member.slash(server.channel, "pool draw", cards=cards) for member, cards in draws]
    assert sorted(result.ephemeral for result in results[:2]) == [False, True]
    (message,) = pool_messages(server)
    counts = {name: count for name, (count, _) in (await whole_list(server.player, message)).items()}
    assert "95 of 100" in text_of(message)
    assert (counts["Q"], counts["Z"], counts["S"]) == (0, 1, 2)
    assert (counts["E"], counts["A"]) == ((12, 7) if results[0].ephemeral else (10, 9))


async def test_the_boxes_and_undo_work_for_any_member(server):
    await server.slash("pool start", game="azul")
    await fill_box(server.other, *pool_messages(server), "Draw…", "3 red, blue")
    await fill_box(server.player, *pool_messages(server), "Return…", "red")
    (message,) = pool_messages(server)
    assert "red ×18 (18.56%)" in text_of(message)
    await server.other.click(message, label="Undo")
    (message,) = pool_messages(server)
    assert "Undone: Returned red." in text_of(message)
    assert "red ×17 (17.71%)" in text_of(message)


async def test_undo_on_an_outdated_message_takes_back_nothing(server):
    await server.slash("pool start", game="scrabble")
    old = (await server.slash("pool draw", cards="Q")).response
    await server.restart()
    await server.slash("pool undo")
    await server.slash("pool draw", cards="Z")
    assert "has changed since" in text_of((await server.player.click(old, label="Undo")).response)
    assert "Last move: Drew Z." in text_of((await server.slash("pool show")).response)


async def test_starting_over_asks_first_and_again_if_play_went_on(server):
    await server.slash("pool start", game="poker")
    await server.slash("pool start", game="scrabble")
    await server.slash("pool draw", cards="Q")
    question = (await server.slash("pool start", game="azul")).response
    assert "the Scrabble bag (99 left after 1 move)" in text_of(question)
    assert (await server.other.click(question, label="Start over")).ephemeral
    await server.slash("pool draw", cards="Z")
    await server.player.click(question, label="Start over")
    assert text_of(question).startswith("Start over?")
    assert "98 left after 2 moves" in text_of(question)
    await server.player.click(question, label="Start over")
    (message,) = pool_messages(server)
    assert text_of(message).startswith("Azul: 100 of 100")


async def test_declining_to_start_over_keeps_the_pool(server):
    await server.slash("pool start", game="scrabble")
    await server.slash("pool draw", cards="Q")
    await server.player.click((await server.slash("pool start", game="azul")).response, label="Keep it")
    (message,) = pool_messages(server)
    assert text_of(message).startswith("Scrabble: 99 of 100")


async def test_a_private_look_leaves_the_message_and_the_end_removes_it(server):
    started = (await server.slash("pool start", game="sagrada")).response
    assert "90 of 90 dice" in text_of(started)
    assert labels_of((await server.slash("pool show", private=True)).response) == ["Share"]
    assert [message.id for message in pool_messages(server)] == [started.id]
    await server.slash("pool end")
    assert pool_messages(server) == []
    assert "no pool" in text_of((await server.slash("pool show")).response)


def test_the_console_starts_over_and_says_so(console):
    console.answer("/pool start scrabble")
    console.answer("/pool draw QZ")
    reply = console.answer("/pool start game:codenames")
    assert "replaces the Scrabble bag (98 left after 1 move)" in reply.blocks[0].text
    data = console.answer("/pool draw assassin, 7 bystanders, 8 second team").data
    assert (data["size"], data["game"]) == (9, "codenames")
    assert data["cards"] == [{"name": "first team agent", "count": 9, "tags": ["agent", "first team"]}]


@pytest.mark.parametrize(
    ("game", "cards", "names"),
    [
        ("scrabble", "Q, U, 3 E", "QUEEE"),
        ("scrabble", "queee", "QUEEE"),
        ("scrabble", "a?", ["A", "blank"]),
        ("scrabble", "BLANK", ["blank"]),
        ("scrabble", "E, 2 E", "EEE"),
        *[("scrabble", word, word) for word in ("AND", "OTHER", "POINTS", "AS", "THE", "TEN")],
        ("upwords", "QUIT", ["Qu", "I", "T"]),
        ("dominoes6", "6|6, 5-3", ["6|6", "3|5"]),
        ("mahjong", "3 of dots, 2 3 of dots", ["3 of dots"] * 3),
        ("poker", "3 aces, A♠", [f"Ace of {suit}" for suit in ("Spades", "Hearts", "Diamonds", "Clubs")]),
    ],
)
def test_names_in_a_set(console, game, cards, names):
    console.answer(f"/pool start {game}")
    assert drawn_by(console, cards) == Counter(names)


def test_names_in_a_saved_deck(console):
    start(console, read_deck(BURN))
    assert drawn_by(console, "fire and ice, Nibiru, the Primal Being") == {
        "Fire and Ice": 1,
        "Nibiru, the Primal Being": 1,
    }
    assert drawn_by(console, "2 mountains") == {"Mountain": 2}
    assert "Lightning Bolt or Lightning Helix" in console.answer("/pool draw burn").data["error"]
    assert drawn_by(console, "4 bolts") == {"Lightning Bolt": 4}
    assert left(console.answer("/pool return burn"))["Lightning Bolt"] == 1
    assert drawn_by(console, "bolt, burn") == {"Lightning Bolt": 1, "Lightning Helix": 1}


def test_printings_are_told_apart_only_when_they_differ(console):
    balls = [Card("Ultra Ball", 1, code=code) for code in ("DEX 102", "CRZ 146", "ROS 93")]
    foxes = [Card("Eevee", 2, attributes={"hp": hp}, code=code) for hp, code in ((50, "SIT 1"), (70, "TWM 2"))]
    start(console, Deck((*balls, *foxes), game="pokemon"))
    assert drawn_by(console, "2 ultra ball") == {"Ultra Ball": 2}
    assert "SIT 1 or TWM 2" in console.answer("/pool draw eevee").data["error"]
    assert console.answer("/pool draw TWM 2").blocks[0].text == "Drew Eevee (TWM 2)."


def test_tags_that_lack_card_data_carry_a_warning(console):
    start(console, read_deck(BURN))
    *_, tags, note = console.answer("/pool draw Mountain").blocks
    assert "land ×13 (54.17%)" in tags.text
    assert "may be incomplete" in note.text


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("draw A, Q", "Cannot draw Q: the bag has none left"),
        ("draw KK", "Cannot draw 2 × K: the bag has only 1 left"),
        ("draw A, vowel", "Which vowel?"),
        ("draw A, 2 wombats", "wombats"),
        ("draw 0 A", "change nothing"),
        ("return Q, Z", "Cannot return Z: none had left the bag"),
        ("return QQ", "only 1 had left"),
        ("start deck:60", "A size does not say"),
        ("start game:magic", "no fixed set"),
        ("start deck:pool", "not from the pool"),
        ("start deck:absent", "No deck called"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(console, command, cause):
    console.answer("/pool start scrabble")
    before = console.answer("/pool draw Q").data
    error = console.answer(f"/pool {command}").data["error"]
    assert cause in error
    assert console.answer("/pool show").data == before
    assert not console.answer(error.splitlines()[-1]).failed


@pytest.mark.parametrize("game", [game for game in all_games() if game.contents], ids=lambda game: game.id)
def test_every_piece_of_a_set_can_be_drawn_by_its_name(console, game):
    console.answer(f"/pool start {game.id}")
    names = [card.name for card in fixed_set(game).cards]
    assert drawn_by(console, ", ".join(names)) == Counter(names)


def test_a_pokemon_pool_is_past_its_opener(console):
    start(console, Deck((Card("basics", 10), Card("supporter", 8), Card("Filler", 42)), game="pokemon"))
    drawn_by(console, "3 basics, 10 filler")
    assert console.answer("/combo supporter deck:pool seen:1").data["probability"] == "8/47"


def test_a_hand_must_have_left_the_pool(console):
    console.answer("/pool start scrabble")
    drawn_by(console, "QU")
    assert "but 0 have been drawn" in console.answer("/combo word QUIT deck:pool hand:Q, T").data["error"]
    assert not console.answer("/combo word QUIT deck:pool hand:Q, U").failed


async def test_a_pool_is_not_decoded_to_learn_whether_the_reply_is_private(server, monkeypatch):
    """That comes before a command waits its turn, so a flood on a large pool would hold up everyone."""
    await server.slash("pool start", game="scrabble", private=True)
    monkeypatch.delattr(pools, "decode_deck")
    context = server.bot.context(caller_in(server), None)
    assert await wants_privacy(context, COMMANDS["pool show"], Call("pool show"))
