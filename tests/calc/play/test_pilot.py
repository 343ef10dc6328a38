"""The pilot, and the seeded games that it and the solver play."""

from dataclasses import replace
from math import sqrt
from random import Random

import pytest

import calc
from calc.budget import Budget
from calc.methods.play.estimates import (
    estimate_advice,
    estimate_chance,
    estimate_mulligans,
    pilot_outcomes,
    variant_outcomes,
)
from calc.methods.play.exact import exact_advice, exact_chance, exact_mulligans
from calc.methods.play.pilot.choosing import Pilot
from calc.methods.play.rules.playfield import Playfield
from calc.methods.play.rules.shuffles import Shoe
from calc.methods.play.stories import best_outcomes, sample_games, uses
from calc.model.played import as_played
from calc.queries.reading import read
from tests.calc.play.generate import Generator

ENDLESS = 10**12
RAMP = """// game: magic
11 Forest
7 Island
3 Coast #land #G #U #effect=tapped unless at most 1 land
2 Gate #land #G #U #tapped
4 Elf #effect=cost G, tap for G, tapped
3 Growth #effect=cost 1G, search basic to play tapped
30 Filler"""
CANTRIPS = """// game: magic
20 Island
4 Alder
4 Opt #effect=cost U, scry 1, draw 1
3 Mystical #effect=cost U, search Alder to top
29 Filler"""
POTS = """// game: yugioh
4 Alder
5 Birch
2 brick
3 Charity #effect=once, draw 3, discard 2
3 Scout #effect=once, stay, search Alder or Birch
23 Filler"""
BALLS = """// game: pokemon
10 Pup #basics
3 Wolf
4 Ultra #effect=discard 2, search Wolf
4 Research #supporter #effect=discard hand, draw 7
39 Filler"""


def played_problem(text, question, **options):
    reading = read(calc.Situation(question, calc.read_deck(text), effects="on", **options))
    return as_played(reading.problem, reading.point)


def noise(chance, games):
    """Four standard errors."""
    return 4 * sqrt(chance * (1 - chance) / games)


def rate(outcomes):
    return sum(outcomes) / len(outcomes)


class WatchedShoe(Shoe):
    """Keeps a record of all that the pilot does to the deck, and of what it is shown."""

    def __init__(self, *args):
        super().__init__(*args)
        self.record = []

    def deal(self, *args, **end):
        cards = super().deal(*args, **end)
        self.record += [("asks", args, end), ("sees", cards)]
        return cards

    def change(self, change):
        self.record.append(("changes", change))
        super().change(change)


def test_the_pilots_choices_do_not_change_when_unseen_cards_are_reordered():
    parted = 0
    for seed in range(100):
        played, rng, records = Generator(seed).case().played(), Random(seed), []
        field = Playfield(played, played.point)
        cards = [
            kind.one for kind, count in zip(field.entries, played.problem.counts, strict=True) for _ in range(count)
        ]
        rng.shuffle(cards)
        hand, cards, fixed = sum(cards[: field.opener]), cards[field.opener :], rng.randint(0, 2)
        for _ in range(2):
            order = [*rng.sample(range(fixed, len(cards)), len(cards) - fixed), *range(fixed)]
            shoe = WatchedShoe(field, cards, order, sum(cards), seed)
            won = Pilot(field).wins(field.start(hand), shoe)
            records.append([*shoe.record, ("wins", won)])
        if difference := next(((one, two) for one, two in zip(*records, strict=False) if one != two), None):
            assert [event[0] for event in difference] == ["sees", "sees"], seed
            parted += 1
    assert parted > 25


def test_on_random_decks_the_best_choices_win_as_often_as_the_solver_says_and_the_pilot_no_more():
    games, losses = 250, []
    for seed in range(40):
        played = Generator(seed).case().played()
        has_mulligans = seed % 2 and played.problem.game.mulligan.kind in ("london", "swap", "redraw")
        floor = played.problem.opener - 1 if has_mulligans else None
        if floor:
            best = exact_mulligans(played, played.point, floor, Budget()).figure.value
        else:
            best = exact_chance(played, played.point, Budget())
        followed = rate(best_outcomes(played, played.point, floor, seed, games, Budget()))
        assert abs(followed - best) <= noise(best, games), seed
        losses.append(best - rate(pilot_outcomes(played, played.point, floor, games, work=10**6, seed=seed)))
        assert -losses[-1] <= noise(best, games), seed
    assert sum(losses) / len(losses) < 0.08


@pytest.mark.parametrize(
    ("deck", "question", "options"),
    [
        (RAMP, "pay 3G by turn 3", {}),
        (CANTRIPS, "Alder by turn 3", {}),
        (POTS, "Alder and Birch and no brick", {}),
        (BALLS, "Wolf and 2+ Pup in play", {"going": "second"}),
    ],
    ids=["ramp", "cantrips", "pots", "balls"],
)
def test_the_pilot_comes_close_to_best_play(deck, question, options):
    played = played_problem(deck, question, **options)
    estimate = estimate_chance(played, played.point)
    low, high = estimate.interval
    assert max(estimate.rate - low, high - estimate.rate) <= 0.01
    assert abs(estimate.rate - exact_chance(played, played.point, Budget())) < 0.015


def test_the_pilot_learns_which_hands_to_keep():
    played = played_problem(CANTRIPS, "Alder and pay 2 by turn 2")
    best = exact_mulligans(played, played.point, 5, Budget()).figure.value
    assert best > exact_chance(played, played.point, Budget()) + 0.2
    assert abs(estimate_mulligans(played, played.point, 5).figure.value - best) < 0.015


def test_little_work_gives_a_wide_interval_and_no_refusal():
    played = played_problem(RAMP, "pay 8 by turn 7")
    low, high = estimate_chance(played, played.point, work=1).interval
    assert high - low > 0.1


@pytest.mark.parametrize(("deck", "question"), [(RAMP, "pay 2U by turn 2"), (BALLS, "Wolf and 2+ Pup")])
def test_variants_share_their_shuffles_and_each_gets_its_own_chance(deck, question):
    played, games = played_problem(deck, question), 2_000
    counts = played.problem.counts
    more, fewer = [counts[0] + 2, *counts[1:-1], counts[-1] - 2], [counts[0], counts[1] - 2, *counts[2:]]
    variants = [counts, counts, more, fewer, [*counts[:-2], counts[-2] + 3, counts[-1]]]
    today, same, *others = variant_outcomes(played, played.point, variants, None, ENDLESS, games)
    assert same == today
    for variant, outcomes in zip(variants[2:], others, strict=True):
        changed = replace(played, problem=replace(played.problem, counts=variant, size=sum(variant)))
        best = exact_chance(changed, played.point, Budget())
        assert abs(rate(outcomes) - best) < noise(best, games)
        assert 0 < sum(one != two for one, two in zip(today, outcomes, strict=True)) < games / 4


@pytest.mark.parametrize("budget", [Budget(), None])
def test_a_sample_game_accounts_for_every_card(budget):
    played = played_problem(POTS, "Alder and Birch")
    stories = sample_games(played, played.point, None, 0, 60, budget)
    for story in stories:
        hand = list(story.opener)
        for event in (event for turn in story.turns for event in turn):
            if event.verb in ("draw", "find"):
                hand += event.cards
            elif event.verb in ("play", "put"):
                for card in event.cards:
                    hand.remove(card)
        assert sorted(hand) == list(story.hand)
        assert story.won == ({"Alder", "Birch"} <= {*story.hand, *story.in_play})
    scout = next(use for use in uses(stories, ["Scout", "Charity"]) if use.card == "Scout")
    assert (scout.turn, scout.takes in ("Alder", "Birch"), 0 < scout.share < 1) == (1, True, True)


@pytest.mark.parametrize(
    ("game", "hand"), [("magic", "2 Island, Opt, 4 Filler"), ("lorcana", "Opt, 2 Island, 4 Filler")]
)
def test_the_pilots_advice_on_a_hand_is_close_to_the_solvers(game, hand):
    played = played_problem(CANTRIPS.replace("magic", game), "Alder by turn 1", hand=hand)
    taken = int(game == "magic")
    best = exact_advice(played, played.point, 5, taken, Budget())
    found = estimate_advice(played, played.point, 5, taken, work=4_000_000)
    assert abs(found.keeping.value - best.keeping.value) < 0.025
    assert abs(found.best.value - best.best.value) < 0.025


def test_both_say_which_hands_they_keep():
    played = played_problem(CANTRIPS, "Alder and pay 1 by turn 1")
    island, alder, filler = ([card.name for card in played.cards].index(name) for name in ("Island", "Alder", "Filler"))
    hands = [[island, alder, *[filler] * 5], [filler] * 7]
    best = exact_mulligans(played, played.point, 5, Budget())
    piloted = estimate_mulligans(played, played.point, 5, work=1_000_000)
    assert best.keeps(hands) == piloted.keeps(hands) == [[True, False]] * 2


def test_a_land_that_makes_no_mana_never_takes_a_better_lands_drop():
    def wins(spare):
        lands = "12 Island\n12 Swamp\n2 Coast #land #U #effect=tapped unless 2+ land"
        deck = calc.read_deck(f"// game: magic\n{lands}\n10 {spare}\n24 Filler")
        reading = read(calc.Situation("pay 2UB by turn 4", deck, effects="on"))
        return sum(pilot_outcomes(as_played(reading.problem, reading.point), reading.point, None, 500, ENDLESS))

    assert wins("Maze #land #manaless") > 0.9 * wins("Blank")
