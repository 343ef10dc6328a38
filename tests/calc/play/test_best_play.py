"""The solver, against a brute force that shares nothing with it."""

import os
from contextlib import suppress
from itertools import count

import pytest

import calc
from calc.binding.bind import bind
from calc.binding.effects import bind_effects
from calc.budget import Budget
from calc.methods.play.bearing import cards_that_bear
from calc.methods.play.exact import exact_advice, exact_chance, exact_mulligans
from tests.calc.play.brute import MAGIC, PERMANENTS, Brute, TooSlowError
from tests.calc.play.generate import Generator

# PLAY_CASES=2000 makes a long run, which also takes on larger games.
CASES = int(os.environ.get("PLAY_CASES", "36"))
MOST_STATES = 8_000 if "PLAY_CASES" in os.environ else 1_500
DULL = (0, 1, None, (0, 0), (1, 1))


def solved(case, stated=""):
    """None where the condition is refused as impossible."""
    try:
        played = case.played(stated)
        return exact_chance(played, played.point, Budget())
    except calc.QuestionError as error:
        if "impossible" in error.message:
            return None
        raise


def check_chance(seed):
    case = Generator(seed).case()
    brute = Brute(case.setup, MOST_STATES)
    return case, solved(case), lambda: brute.over_openers(brute.keeping)


def check_known_opener(seed):
    maker = Generator(seed)
    case = maker.case()
    brute = Brute(case.setup, MOST_STATES)
    if maker.rng.random() < 0.5:
        text, condition = maker.about_opener()
        case.text += f" given ({text}) in opener"
    else:
        hand = maker.rng.choice(sorted(brute.openers()))
        case.options["hand"], condition = ", ".join(hand), hand.__eq__
    return case, solved(case), lambda: brute.over_openers(brute.keeping, condition)


def mulligan_case(seed):
    maker = Generator(seed, [*MAGIC, "hearthstone", "onepiece", "lorcana", "swu", "riftbound"][seed % 8])
    case, keep = maker.case(), None
    if maker.rng.random() < 0.4:
        case.options["keep"], keep = maker.about_opener()
    game, brute = case.setup.game, Brute(case.setup, MOST_STATES)
    if game in ("hearthstone", "lorcana", "riftbound"):
        most = 2 if game == "riftbound" else maker.opener
        return maker, case, brute, keep, lambda hand: brute.swapping(hand, most, shuffled_back=game != "riftbound")
    return maker, case, brute, keep, [0, 0, 1] if game == "commander" else [0, 1] if game in MAGIC else [0, 0]


def check_mulligans(seed):
    maker, case, brute, keep, rule = mulligan_case(seed)
    played = case.played()

    def expected():
        if callable(rule):
            return brute.over_openers(lambda hand: max(brute.keeping(hand), 0 if keep and keep(hand) else rule(hand)))
        return brute.london(rule, keep)

    return case, exact_mulligans(played, played.point, maker.opener - 1, Budget()).figure.value, expected


def check_advice(seed):
    maker, case, brute, keep, rule = mulligan_case(seed)
    hand = maker.rng.choice(sorted(brute.openers()))
    case.options["hand"] = ", ".join(hand)
    taken, played = 0 if callable(rule) else maker.rng.randrange(len(rule) - 1), case.played()
    advice = exact_advice(played, played.point, maker.opener - 1, taken, Budget())

    def expected():
        kept = brute.keeping(hand)
        return kept, max(kept, rule(hand)) if callable(rule) else brute.london(rule[taken + 1 :], keep)

    return case, (advice.keeping.value, (advice.best if callable(rule) else advice.mulligan).value), expected


@pytest.mark.parametrize(
    ("check", "cases"),
    [
        (check_chance, CASES),
        (check_known_opener, CASES // 2),
        (check_mulligans, CASES // 6),
        (check_advice, CASES // 6),
    ],
)
def test_best_play_agrees_with_brute_force(check, cases):
    for seed in count():
        case, found, expected = check(seed)
        # Half of the random questions are certain or impossible, which shows little.
        if found not in DULL or not seed % 5:
            with suppress(TooSlowError):
                assert found == expected(), f"seed {seed}\n{case}"
                if not (cases := cases - 1):
                    break


def test_with_no_effects_it_gives_the_engines_answer():
    compared = 0
    for seed in range(2 * CASES):
        case = Generator(seed).case(with_effects=False)
        # Putting a card down changes what is in play, and a spell that is cast leaves the hand.
        if "in play" not in case.text and "cast" not in case.text:
            plain = calc.ask(calc.Chance(case.situation())).figure.value
            assert solved(case) == plain, f"seed {seed}\n{case}"
            compared += plain not in DULL
    assert compared > CASES // 3


def test_an_effect_never_lowers_a_chance():
    """Unless it is a land's, as that may tap it, or a permanent's, as that may give it a price."""
    raised = 0
    for seed in range(2 * CASES):
        case = Generator(seed).case()
        optional = [
            card
            for card in case.deck.cards
            if "effect" in card.attributes and PERMANENTS.isdisjoint(card.tags) and "land" not in card.tags
        ]
        if optional and not any(word in case.text for word in (f"cast {optional[0].name}", "pay", "in play")):
            with_it = solved(case)
            without = solved(case, f"{optional[0].name}: none")
            assert with_it >= without, f"seed {seed}\n{case}"
            raised += with_it > without
    assert raised > CASES // 10


@pytest.mark.parametrize("steps", ["shuffle hand, draw 5", "draw 2", "search 2 Wheel, scry 1"])
def test_cards_that_draw_each_other_come_to_an_end(steps):
    deck = calc.read_deck(f"// game: yugioh\n40 Wheel #effect={steps}\n1 Alder\n1 Filler")
    query = calc.Chance(calc.Situation("2+ Alder", deck, effects="on"))
    assert query.answer(Budget()).figure.value == 0


def test_a_search_that_will_not_fit_the_budget_is_given_up_early():
    balls = "4 Great #effect=look 7 take 1 basics or Birch, rest shuffled\n4 Nest #effect=search basics to play"
    deck = calc.read_deck(f"// game: pokemon\n4 Alder #basics\n6 Owl #basics\n4 Birch\n3 Cedar\n{balls}\n35 Filler")
    played = bind_effects(bind(calc.Situation("2+ Alder and Birch and Cedar", deck, turn=3))).played
    with pytest.raises(calc.TooWideError):
        exact_chance(played, played.point, budget := Budget(10_000_000))
    assert budget.spent < 5_000_000
    budget.spend(4_000_000)


@pytest.mark.parametrize(("going", "names"), [("first", ["Ball"]), ("second", ["Ball", "Iono"])])
def test_only_effects_that_can_be_used_in_time_bear_on_a_question(going, names):
    cards = "4 Ball #effect=search Pup\n4 Iono #supporter #effect=bottom hand, draw 6\n8 Pup #basics\n44 Filler"
    played = bind_effects(bind(calc.Situation("2+ Pup", calc.read_deck(cards), "pokemon", going))).played
    assert cards_that_bear(played, played.point) == names


def test_a_card_that_waits_in_play_counts_towards_the_last_turns_mana():
    deck = calc.read_deck("2 Forest\n1 Lotus #effect=cost 1, later, add G\n57 Alder")
    played = bind_effects(bind(calc.Situation("pay 3 by turn 2", deck, hand="2 Forest, Lotus, 4 Alder"))).played
    assert exact_chance(played, played.point, Budget()) == 1
