from collections import Counter
from fractions import Fraction
from math import comb

import pytest

from calc.lists import fixed_set, read_deck, write_deck
from calc.model.deck import fold
from calc.model.games import all_games, get_game

SETS = [game for game in all_games() if game.contents]
each_set = pytest.mark.parametrize("game", SETS, ids=lambda game: game.id)


def copies(game_id, name):
    cards = fixed_set(get_game(game_id)).cards
    return sum(card.count for card in cards if name in (card.name, *card.tags, *card.aliases))


def spread(game_id, attribute):
    counts = Counter()
    for card in fixed_set(get_game(game_id)).cards:
        counts[card.attributes.get(attribute)] += card.count
    return counts


def hands(game_id):
    game = get_game(game_id)
    return comb(game.size, game.opener[0])


def test_every_set_has_its_published_size():
    assert {game.id: fixed_set(game).size for game in SETS} == {
        "scrabble": 100,
        "bananagrams": 144,
        "upwords": 100,
        "letterjam": 64,
        "mahjong": 144,
        "azul": 100,
        "rummikub": 106,
        "qwirkle": 108,
        "dominoes6": 28,
        "dominoes9": 55,
        "carcassonne": 71,
        "codenames": 25,
        "sagrada": 90,
        "splendor": 40,
        "kingdomino": 48,
        "poker": 52,
        "holdem": 52,
        "riichi": 136,
        "bridge": 52,
        "blackjack": 52,
    }


@each_set
def test_a_set_agrees_with_its_game(game):
    assert fixed_set(game).size == game.size
    assert game.examples
    assert all(example.endswith(f" game:{game.id}") for example in game.examples)
    assert read_deck(write_deck(fixed_set(game))) == fixed_set(game)


@each_set
def test_a_name_means_one_thing(game):
    cards = fixed_set(game).cards
    names = [fold(name) for card in cards for name in (card.name, *card.aliases)]
    assert len(names) == len(set(names))
    for card in cards:
        tags_elsewhere = {fold(tag) for other in cards if other is not card for tag in other.tags}
        assert not tags_elsewhere & {fold(name) for name in (card.name, *card.aliases)}
        assert {value for value in card.attributes.values() if isinstance(value, str)} <= set(card.tags)


@pytest.mark.parametrize(
    ("game_id", "name", "none"),
    [
        ("scrabble", "vowel", Fraction(59943, 3191300)),
        ("scrabble", "?", 1 - Fraction(112, 825)),
        ("bananagrams", "S", Fraction(27593533, 72359508)),
        ("upwords", "vowel", Fraction(147498, 3031735)),
        ("letterjam", "vowel", 1 - Fraction(21, 64)),
        ("dominoes6", "6|6", 1 - Fraction(1, 4)),
        ("dominoes9", "8|3", 1 - Fraction(7, 55)),
        ("carcassonne", "monastery", 1 - Fraction(6, 71)),
        ("codenames", "assassin", 1 - Fraction(1, 25)),
        ("splendor", "gold", 1 - Fraction(667, 1976)),
        ("kingdomino", "crowned", 1 - Fraction(1064, 1081)),
        ("poker", "ace", 1 - Fraction(18472, 54145)),
    ],
)
def test_chance_of_none(game_id, name, none):
    game = get_game(game_id)
    assert Fraction(comb(game.size - copies(game_id, name), game.opener[0]), hands(game_id)) == none


@pytest.mark.parametrize(
    ("game_id", "chance"),
    [("azul", Fraction(323, 52283)), ("qwirkle", Fraction(34, 584113)), ("sagrada", Fraction(170, 28391))],
)
def test_chance_of_one_colour(game_id, chance):
    drawn = get_game(game_id).opener[0]
    assert Fraction(sum(comb(count, drawn) for count in spread(game_id, "colour").values()), hands(game_id)) == chance


@pytest.mark.parametrize(
    ("game_id", "attribute", "total", "chance"),
    [
        ("dominoes6", "pips", 42, Fraction(32873, 592020)),
        ("bridge", "hcp", 10, Fraction(9546636, 101504725)),
        ("blackjack", "points", 21, Fraction(32, 663)),
    ],
)
def test_chance_of_a_total(game_id, attribute, total, chance):
    ways = Counter({(0, 0): 1})
    for value, count in spread(game_id, attribute).items():
        before, ways = ways, Counter()
        for (drawn, so_far), weight in before.items():
            for taken in range(count + 1):
                ways[drawn + taken, so_far + taken * value] += weight * comb(count, taken)
    assert Fraction(ways[get_game(game_id).opener[0], total], hands(game_id)) == chance


def test_published_counts():
    assert sum(points * count for points, count in spread("scrabble", "points").items()) == 187
    assert (copies("scrabble", "vowel"), copies("scrabble", "consonant")) == (42, 56)
    assert spread("kingdomino", "crowns") == {0: 18, 1: 22, 2: 7, 3: 1}
    assert spread("mahjong", "suit") == {"dots": 36, "bamboo": 36, "characters": 36, None: 36}
    assert spread("rummikub", "number") == {**dict.fromkeys(range(1, 14), 8), None: 2}
    assert spread("splendor", "colour")[None] == 5
    assert (len(fixed_set(get_game("carcassonne")).cards), copies("carcassonne", "pennant")) == (24, 10)


def test_kingdomino_squares_of_each_terrain():
    squares = Counter()
    for card in fixed_set(get_game("kingdomino")).cards:
        for terrain in set(card.tags) - {"double", "crowned"}:
            squares[terrain] += card.count * (2 if "double" in card.tags else 1)
    assert squares == {"wheat": 26, "forest": 22, "lake": 18, "grassland": 14, "swamp": 10, "mine": 6}
