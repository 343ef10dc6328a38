from collections import Counter

import pytest

from bot.scope import Caller, Scope
from calc import CalcError, Card, Deck
from calc.methods.sample_hand import play
from calc.model.games import get_game
from tests.bot.conftest import labels_of, pick, text_of


def singles(size, game=None, basics=0):
    cards = (Card(f"c{number:02}", tags=("basics",) * (number < basics)) for number in range(size))
    return Deck(tuple(cards), game=game)


def played(game, moves="", *, size=20, seed=1, going="first", basics=0):
    return play(singles(size, basics=basics), get_game(game), going, seed, moves)


async def save(server, deck):
    caller = Caller(Scope("server", server.guild.id), server.player.id)
    await server.bot.store.decks.save(caller, "mine", lambda _: deck)


async def dealt(server, deck, **options):
    await save(server, deck)
    return (await server.slash("deal", deck="mine", **{"seed": 1} | options)).response


def held(message):
    return [line.strip("*") for line in text_of(message).splitlines() if line.startswith("**")]


async def test_the_seed_decides_the_hand(server):
    first, again, other = [await dealt(server, singles(60), seed=seed) for seed in (5, 5, 6)]
    assert len(held(first)) == 7
    assert held(first) == held(again) != held(other)


async def test_a_hand_without_a_seed_shows_the_one_that_repeats_it(server):
    first = text_of((await server.slash("deal", game="bridge")).response)
    seed = int(first.rpartition("Seed ")[2].rstrip("."))
    assert text_of((await server.slash("deal", game="bridge", seed=seed)).response) == first


async def test_only_the_dealer_may_press(server):
    message = await dealt(server, singles(30, "hearthstone"))
    before = text_of(message)
    for label in labels_of(message):
        refused = await server.other.click(message, label=label)
        assert refused.ephemeral
        assert "person who asked" in text_of(refused.response)
    assert text_of(message) == before


async def test_a_london_mulligan_across_a_restart(server):
    message = await dealt(server, singles(60))
    await server.player.click(message, label="Mulligan to 6")
    seven = held(message)
    assert labels_of(message) == ["Mulligan to 5", "Deal again"]
    await server.restart()
    await pick(server.player, message, seven[0])
    await server.player.click(message, label="Undo")
    await pick(server.player, message, seven[3])
    assert held(message) == seven[:3] + seven[4:]
    await server.player.click(message, label="Draw for turn 2")
    assert set(held(message)) > set(seven) - {seven[3]}
    assert labels_of(message) == ["Draw for turn 3", "Deal again"]
    assert len(server.channel.history()) == 1


async def test_a_swap_replaces_the_chosen_cards(server):
    message = await dealt(server, singles(30, "hearthstone"), going="second")
    four = held(message)
    await pick(server.player, message, four[1], four[3])
    assert len(held(message)) == 4
    assert set(held(message)) & set(four) == {four[0], four[2]}
    assert labels_of(message) == ["Draw for turn 1", "Deal again"]


@pytest.mark.parametrize(
    ("game", "labels"),
    [
        ("commander", ["Draw for turn 1", "Free mulligan"]),
        ("yugioh", ["Draw for turn 2"]),
        ("swu", ["Draw for turn 2", "Mulligan"]),
        ("pokemon", ["Draw for turn 1", "Mulligan"]),
        ("azul", ["Draw a tile"]),
    ],
)
async def test_the_buttons_follow_the_game(server, game, labels):
    assert labels_of(await dealt(server, singles(60, game))) == [*labels, "Deal again"]


async def test_a_changed_deck_is_not_passed_off_as_the_same_hand(server):
    message = await dealt(server, singles(60))
    await save(server, singles(61))
    await server.player.click(message, label="Draw for turn 2")
    assert "version 1" in text_of(message)
    assert "52 cards left" in text_of(message)
    await server.player.click(message, label="Deal again")
    assert "54 cards left" in text_of(message)


async def test_a_private_hand_is_shared_as_it_stands(server):
    message = await dealt(server, singles(60), private=True)
    await server.player.click(message, label="Draw for turn 2")
    assert server.channel.history(viewer=server.other) == []
    await server.player.click(message, label="Share")
    (shared,) = server.channel.history(viewer=server.other)
    assert len(held(shared)) == 8
    assert held(shared) == held(message)


async def test_the_pool_deals_what_it_has_left_and_keeps_it(server):
    await server.slash("pool start", game="azul")
    await server.slash("pool draw", cards="20 blue, 20 yellow, 20 black, 19 white, 18 red")
    message = (await server.slash("deal", deck="pool")).response
    assert (held(message), labels_of(message)) == (["2 × red", "white"], ["Deal again"])
    assert "3 of 100" in text_of((await server.slash("pool show")).response)


@pytest.mark.parametrize("options", [{}, {"deck": "60"}, {"game": "yugioh"}])
async def test_a_deck_with_no_cards_to_show_is_explained(server, options):
    result = await server.slash("deal", **options)
    assert result.ephemeral
    assert "/deck save" in text_of(result.response)


@pytest.mark.parametrize(
    ("game", "going", "moves", "turn", "cards"),
    [
        ("magic", "first", "ddd", 4, 10),
        ("magic", "second", "ddd", 3, 10),
        ("magic", "first", "mm11d", 2, 6),
        ("commander", "first", "md", 1, 8),
        ("commander", "first", "mm1d", 1, 7),
        ("swu", "second", "mdd", 3, 10),
        ("lorcana", "first", "1111111md", 2, 8),
    ],
)
def test_cards_held_by_a_turn(game, going, moves, turn, cards):
    hand = played(game, moves, going=going)
    assert (max(hand.draws), len({*hand.opener, *hand.drawn})) == (turn, cards)


@pytest.mark.parametrize(
    ("game", "moves"),
    [
        *[("magic", moves) for moves in ("1", "md", "m11", "mm1m", "dm", "m8", "m0", "m" * 7, "d" * 14, "x")],
        ("commander", "m1"),
        ("yugioh", "m"),
        ("onepiece", "mm"),
        *[("hearthstone", moves) for moves in ("m", "1d", "1m1", "d1")],
        ("riftbound", "111"),
    ],
)
def test_a_move_against_the_rules_is_refused(game, moves):
    played(game, moves[:-1])
    with pytest.raises(CalcError, match=f"Move {len(moves)} "):
        played(game, moves)


@pytest.mark.parametrize(
    ("game", "moves", "comes_back"), [("magic", "m1", False), ("riftbound", "11m", False), ("lorcana", "11m", True)]
)
def test_where_the_cards_put_back_go(game, moves, comes_back):
    hands = [played(game, moves, size=10, seed=seed) for seed in range(30)]
    for hand in hands:
        assert set(hand.put_back).isdisjoint(hand.opener)
        assert sorted(hand.opener + hand.library + ([] if comes_back else hand.put_back)) == list(range(10))
    assert (
        any(hand.library[0] in hand.put_back and hand.library[-1] not in hand.put_back for hand in hands) == comes_back
    )


def test_a_redraw_can_bring_the_same_cards_again():
    assert len(played("onepiece", "m", size=6).opener) == 5


def test_pokemon_mulligans_until_a_basic_and_then_sets_prizes_aside():
    taken = Counter()
    for seed in range(40):
        moves = ""
        while min((hand := played("pokemon", moves, size=60, seed=seed, basics=6)).opener) >= 6:
            assert (hand.may_draw(), hand.prizes) == (False, [])
            moves += "m"
        taken[len(moves)] += 1
        assert (hand.may_draw(), hand.may_mulligan(), len(hand.prizes)) == (True, False, 6)
        assert sorted(hand.opener + hand.prizes + hand.library) == list(range(60))
    assert {0, 1, 2} <= set(taken)


def test_every_card_is_as_likely_to_be_dealt():
    times = Counter(card for seed in range(2000) for card in played("yugioh", seed=seed).opener)
    # 500 each on average, with a standard deviation of 19.
    assert all(420 < times[card] < 580 for card in range(20))
