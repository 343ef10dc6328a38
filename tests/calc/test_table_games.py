"""Poker and bridge against the known counts and a plain evaluator, and what the table's terms refuse."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import comb

import pytest

import calc
from calc import Situation

# The well-known frequencies, of five cards and of seven.
HANDS = {
    "high card": (1_302_540, 23_294_460),
    "a pair": (1_098_240, 58_627_800),
    "two pair": (123_552, 31_433_400),
    "three of a kind": (54_912, 6_461_620),
    "straight": (10_200, 6_180_020),
    "flush": (5_108, 4_047_644),
    "full house": (3_744, 3_473_184),
    "four of a kind": (624, 224_848),
    "straight flush": (40, 41_584),
}
RANKS = "23456789TJQKA"
PACK = [rank + suit for rank in RANKS for suit in "shdc"]


def chance(question, deck=None, **options):
    figure = calc.ask(calc.Chance(Situation(question, deck, **options))).figure
    assert not figure.estimate
    return figure.value


def level_of_five(cards):
    ranks = sorted(RANKS.index(rank) for rank, _ in cards)
    sets = sorted(Counter(ranks).values(), reverse=True)
    is_flush = len({suit for _, suit in cards}) == 1
    is_straight = sets[0] == 1 and (ranks[4] - ranks[0] == 4 or ranks == [0, 1, 2, 3, 12])
    tests = [True, sets[0] == 2, sets[:2] == [2, 2], sets[0] == 3, is_straight, is_flush, sets == [3, 2], sets[0] == 4]
    return max(level for level, holds in enumerate([*tests, is_straight and is_flush]) if holds)


def level(cards):
    return max(map(level_of_five, combinations(cards, 5)))


def small_pack(rng, size):
    """Few ranks and suits, so that every hand turns up."""
    ranks = rng.choice(["A23456", "9TJQKA"])
    cards = [rank + "h" for rank in ranks[:5]] + [ranks[1] + suit for suit in "sdc"]
    cards += rng.sample([rank + suit for rank in ranks for suit in "shd" if rank + suit not in cards], size - 8)
    rng.shuffle(cards)
    return cards, " ".join(card for card in PACK if card not in cards)


@pytest.mark.parametrize("name", HANDS)
def test_the_known_counts_of_poker_hands(name):
    five, seven = HANDS[name]
    assert calc.chance(name, game="poker") == Fraction(five, comb(52, 5))
    assert calc.chance(name, game="holdem") == Fraction(seven, comb(52, 7))


def test_or_better_adds_up_the_known_counts():
    for first in (4, 6, 7):
        better = sum(seven for _, seven in list(HANDS.values())[first:])
        assert calc.chance(f"{list(HANDS)[first]} or better", game="holdem") == Fraction(better, comb(52, 7))


def test_a_royal_flush_and_or_better():
    assert calc.chance("royal flush", game="holdem") == Fraction(4_324, comb(52, 7))
    result = calc.ask(calc.Chance(Situation("straight", game="poker")))
    (wider,) = result.beside.alternatives
    assert wider.chance == Fraction(sum(five for five, _ in list(HANDS.values())[4:]), comb(52, 5))


@pytest.mark.parametrize(("seed", "seen"), [(1, 6), (4, 7), (2, 8)])
def test_hands_of_other_sizes_agree_with_an_evaluator(seed, seen):
    cards, gone = small_pack(random.Random(seed), 10)
    levels = [level(hand) for hand in combinations(cards, seen)]
    for wanted, name in enumerate(HANDS):
        options = {"game": "poker", "gone": gone, "seen": seen}
        assert calc.chance(name, **options) == Fraction(levels.count(wanted), len(levels)), name
        better = Fraction(sum(found >= wanted for found in levels), len(levels))
        assert calc.chance(f"{name} or better", **options) == better, name


@pytest.mark.parametrize("seed", range(4))
def test_an_opponent_shares_the_board_and_not_the_hole_cards(seed):
    cards, gone = small_pack(random.Random(seed), 12)
    hole, flop, rest = cards[:2], cards[2:5], cards[5:]
    games = [
        (level([*hole, *flop, *board]), level([*theirs, *flop, *board]), level([*theirs, *flop]))
        for theirs in combinations(rest, 2)
        for board in combinations([card for card in rest if card not in theirs], 2)
    ]
    names = list(HANDS)
    for mine, theirs, early in list(dict.fromkeys(games))[:4]:
        question = f"{names[mine]} by the river and opponent has ({names[theirs]} and {names[early]} on the flop)"
        situation = Situation(question, game="holdem", hand=" ".join(cards[:5]), gone=gone)
        progress = calc.ask(calc.Simulate(situation, deals=2_000)).progress
        assert progress.chance == Fraction(games.count((mine, theirs, early)), len(games))
        assert abs(progress.run.tally.hits / 2_000 - progress.chance) < 0.05


def test_a_holdem_hand_is_in_the_order_dealt():
    for hand, expected in (("Ah Ad 7c 2s 9h", 1), ("Ah 7c Ad 2s 9h", 0), ("2 aces, 3 clubs", 1)):
        assert calc.chance("pocket pair", game="holdem", hand=hand) == expected
    assert calc.chance("ace on the river", game="holdem", hand="Ah Ad 7c 2s 9h") == Fraction(2, 47)
    assert calc.chance("ace on the flop", game="holdem", hand="Ah Kd") == 1 - Fraction(comb(47, 3), comb(50, 3))


def shapes(fits):
    lengths = [(s, h, d, 13 - s - h - d) for s in range(14) for h in range(14 - s) for d in range(14 - s - h)]
    ways = sum(
        comb(13, s) * comb(13, h) * comb(13, d) * comb(13, c) for s, h, d, c in lengths if fits(sorted([s, h, d, c]))
    )
    return Fraction(ways, comb(52, 13))


@pytest.mark.parametrize(
    ("question", "fits", "published"),
    [
        ("4-4-3-2", lambda shape: shape == [2, 3, 4, 4], 21.55),
        ("1345", lambda shape: shape == [1, 3, 4, 5], 12.93),
        ("4-3-3-3 shape", lambda shape: shape == [3, 3, 3, 4], 10.54),
        ("balanced", lambda shape: shape in ([3, 3, 3, 4], [2, 3, 4, 4], [2, 3, 3, 5]), 47.60),
        ("a void", lambda shape: 0 in shape, 5.11),
        ("a singleton or a void", lambda shape: shape[0] < 2, 35.66),
        ("exactly 1 singleton and no void", lambda shape: shape[0] == 1 < shape[1], 29.33),
    ],
)
def test_bridge_shapes(question, fits, published):
    assert chance(question, game="bridge") == shapes(fits)
    assert abs(100 * shapes(fits) - Fraction(str(published))) < 0.01


@pytest.mark.parametrize(
    ("long", "short", "published"), [(1, 1, 52), (2, 1, 78), (2, 2, 40.7), (3, 2, 67.8), (4, 2, 48.4)]
)
def test_a_split_is_that_of_a_whole_deal(long, short, published):
    split = chance(f"{long}-{short} split", game="bridge")
    ours = f"exactly {13 - long - short - 3} spades and partner has exactly 3 spades"
    assert split == chance(
        f"opponent has (exactly {long} spades or exactly {short} spades) given {ours}", game="bridge"
    )
    assert round(100 * float(split), 1) == published


@pytest.mark.parametrize(
    ("question", "same", "options"),
    [
        ("15-17 hcp", "total hcp 15-17", {"game": "bridge"}),
        ("at least two pair", "2 pairs or better", {"game": "poker"}),
        ("no pair", "high card", {"game": "poker"}),
        ("a pair of aces", "2+ aces", {"game": "poker"}),
        ("3m 7p 2s", "3 of characters and 7 of dots and 2 of bamboo", {"game": "mahjong", "gone": "1123m5z"}),
        ("opponent has Q or Z", "opponent has (Q or Z)", {"game": "scrabble"}),
        ("opponent has Q or I have Z", "Z or opponent has Q", {"game": "scrabble"}),
        ("opponent has Q and U", "U and opponent has Q", {"game": "scrabble"}),
        ("my opponent doesn't have Q", "not opponent has Q", {"game": "scrabble"}),
        ("A=4 or B=3 before C=2 or D=5", "(A=4 or B=3) before (C=2 or D=5)", {}),
        ("A=4 before B=3 before C=2", "A=4 before B=3 and B before C=2", {}),
        ("A=4 or B=3 in life", "(A=4 or B=3) in 5 life", {"game": "onepiece"}),
        ("A=4 as the 2nd card and B=3", "A=4 as card 2 and B=3 in opener", {}),
        ("A=4 and opponent has B=3 by turn 3", "A=4 in opener and opponent has B=3 in 10 cards", {}),
        ("no A=4 before B=3", "B=3 before A=4", {}),
        ("exactly 1 (A or C) before B with A=4 B=3 C=2", "A=6 before B=3 and not 2 A before B", {}),
        ("opponent has E E S", "opponent has (2 E and S)", {"game": "scrabble"}),
        ("Calm Before the Storm=4", "A=4", {}),
    ],
)
def test_two_ways_to_ask(question, same, options):
    assert chance(question, **options) == chance(same, **options)


def test_the_wall_of_136():
    expected = 1 - Fraction(comb(132, 13), comb(136, 13))
    assert chance("3m", game="riichi") == chance("3m", 136, game="mahjong") == expected


def test_each_deck_holds_the_groups_that_are_asked_of_it():
    def some(copies, size, seen):
        return 1 - Fraction(comb(size - copies, seen), comb(size, seen))

    question = "A and opponent has (A and no B) with A=3 B=38"
    assert chance(question, 10, game="yugioh", opponent=43) == some(3, 10, 5) * Fraction(1, comb(43, 5))
    theirs = calc.read_deck("3 Ash Blossom & Joyous Spring #handtrap\n57 Rock")
    assert chance("starter=9 and opponent has ash", game="yugioh", opponent=theirs) == some(9, 40, 5) * some(3, 60, 5)
    assert chance("opponent has A=2", game="hearthstone", going="second") == some(2, 30, 3)
    # They too deal again until they have a Basic.
    with_rule = chance("opponent has (A=4 and 0-7 basics=10)", game="pokemon")
    assert with_rule == chance("A=4 with basics=10", game="pokemon") < some(4, 60, 7)


def test_solving_and_mulligans_with_the_new_terms():
    def solved(question, target, **options):
        return calc.ask(calc.Solve(Situation(question, **options), Fraction(target))).best

    assert solved("A=? before B=6", "1/2") == (6,)
    assert solved("six=1", "99/100", deck=6, replace=True) == (26,)
    assert solved("A=? and opponent has B=1", "1/8", game="yugioh") == (36,)
    # A redraw that looks only at the opener leaves the life cards as likely as ever to hold the other card.
    plan = calc.ask(calc.Mulligan(Situation("A=1 in 1 life", game="onepiece", floor=5)))
    assert plan.figure.value == Fraction(45, 50) / 45 + Fraction(5, 50) / 50


def test_a_total_below_zero_with_mulligans_is_the_same_as_its_counts():
    deck = calc.read_deck("5 Up #mod=2\n6 Down #mod=-1\n9 Flat")
    counts = " or ".join(f"(exactly {up} Up and at most {2 * up - 3} Down)" for up in range(2, 6))
    total, spelled = (
        calc.ask(calc.Mulligan(Situation(one, deck, turn=3, floor=5))) for one in ("total mod>=3", counts)
    )
    assert total.figure == spelled.figure != total.without


@pytest.mark.parametrize(
    ("question", "options", "cause"),
    [
        ("A=4 before B=6", {"floor": 5}, "Mulligans cannot go with “before”"),
        ("A=4", {"floor": 5, "replace": True}, "Mulligans cannot go with replace"),
        ("A=4 and opponent has B=4", {"floor": 5}, "opponent's own deck"),
        ("A=4", {"keep": "opponent has A"}, "your own opener"),
        ("A=4 before B=6", {"effects": "B: draw 1"}, "Effects cannot go with “before”"),
        ("A=4 as card 1 with B=6", {"effects": "B: draw 1"}, "a place in that order"),
        ("A=4 in life with B=6", {"effects": "B: draw 1", "game": "onepiece"}, "your own hand"),
        ("A=4 before B=6", {"replace": True}, "never run out"),
        ("A=4 prized", {"replace": True, "game": "pokemon"}, "With replace"),
        ("A=4 before (B=6 by turn 2)", {}, "neither takes a deadline"),
        ("A=4 in life", {}, "no life cards"),
        ("A=4 in 7 prizes", {"game": "pokemon"}, "only 6 prizes"),
        ("A=4 in 60 life", {"game": "onepiece"}, "has only 50"),
        ("partner has A=4", {}, "opponent has"),
        ("opponent has A", {}, "In the opponent's deck"),
        ("opponent has blank", {"game": "scrabble", "opponent": 60}, "one bag"),
        ("opponent has blank", {"game": "scrabble", "seen": 94}, "only 93"),
        ("4-4-3-3", {"game": "bridge"}, "add up to 13"),
        ("3-2 split and 5 spades", {"game": "bridge"}, "no other term"),
        ("3-2 split or 2-2 split", {"game": "bridge"}, "same missing cards"),
        ("singleton king", {"game": "bridge"}, "singleton king"),
        ("2 flushes", {"game": "poker"}, "no amount"),
        ("flush", {"game": "holdem", "seen": 8}, "only 7 cards"),
        ("A=4 as card 0", {}, "1 or more"),
        ("red=3", {"game": "bag"}, "how many tokens"),
    ],
)
def test_what_cannot_be_answered_says_why(question, options, cause):
    with pytest.raises(calc.QuestionError, match=cause):
        chance(question, **options)


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("+1, 0, 0, −1, skull", {"+1": (1, 1), "0": (2, 0), "-1": (1, -1), "skull": (1, None)}),
        ("+1 0 -1 -1 skull", {"+1": (1, 1), "0": (1, 0), "-1": (2, -1), "skull": (1, None)}),
        ("1, 2, 2\n3 -1; 0 x6", {"1": (1, 1), "2": (2, 2), "-1": (3, -1), "0": (6, 0)}),
        ("x2, 1 x0, 2x elder sign #value=1", {"x2": (1, None), "x0": (1, None), "elder sign": (2, 1)}),
        ("4 white 1 #value=1, 2 -1 #value=5", {"white 1": (4, 1), "-1": (2, 5)}),
    ],
)
def test_a_bag_is_a_bare_list(text, tokens):
    deck = calc.read_deck(text, "bag")
    assert {card.name: (card.count, card.attributes.get("value")) for card in deck.cards} == tokens
    assert calc.read_deck(calc.write_deck(deck)) == deck


@pytest.mark.parametrize("text", ["2 +1 3 -1", "3 red 5 blue", "skull -1"])
def test_a_bag_whose_counts_are_unclear_is_refused(text):
    with pytest.raises(calc.DeckError, match="commas"):
        calc.read_deck(text, "bag")
