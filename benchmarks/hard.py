"""Questions that hurt, and how time and memory grow with the deck, the groups and the turns.

Run `python -m benchmarks.hard`. Each question runs in a new process under the bot's own budget, from its text to
its fractions. Memory is that whole process's peak. Each answer is then checked by another method.
"""

import random
import resource
import sys
import time
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from functools import partial
from itertools import product
from math import comb
from multiprocessing import get_context
from string import ascii_lowercase
from typing import NamedTuple

import calc
from calc import Situation
from calc.binding.bind import bind
from calc.budget import FULL_WORK, Budget
from calc.methods.dealer.estimates import estimate
from calc.methods.engine.counter import chances
from calc.model.problem import Problem
from calc.model.zones import Point

NAMES = [f"x{first}{second}" for first, second in product(ascii_lowercase, repeat=2)]
ROLES = ["ramp", "draw", "removal", "creature", "wincon", "tutor", "protection", "artifact", "instant"]
RUNS = 3


class Workload(NamedTuple):
    name: str
    query: str
    deck: calc.Deck | int
    seen: Sequence[int]
    # Counts the chance at the last row another way. None where no simple method can.
    recount: Callable[[], Fraction] | None = None


def times(first: Sequence[int], second: Sequence[int], length: int) -> list[int]:
    result = [0] * length
    for low, one in enumerate(first):
        for high, other in enumerate(second[: length - low]):
            result[low + high] += one * other
    return result


def row(cards: int, least: int, length: int) -> list[int]:
    return [comb(cards, drawn) * (drawn >= least) for drawn in range(length)]


def combos(name: str, pieces: Sequence[int], also: str = "") -> Workload:
    rng, copies = random.Random(name), [1, 2, 3, 1, 2] * 6
    chosen: set[tuple[int, ...]] = set()
    while len(chosen) < 60:
        chosen.add(tuple(sorted(rng.sample(range(30), rng.choice(pieces)))))
    listed = " or ".join(f"({' and '.join(NAMES[piece] for piece in combo)})" for combo in sorted(chosen))
    sizes = " ".join(f"{NAMES[piece]}={count}" for piece, count in enumerate(copies))
    recount = partial(recount_combos, sorted(chosen), copies, 57 if also else 60, 7)
    return Workload(name, f"({listed}) {also} with {sizes}", 60, [7], recount)


def recount_combos(listed: Sequence[Sequence[int]], copies: Sequence[int], allowed: int, seen: int) -> Fraction:
    """Lists every set of names that holds no combo. Only `allowed` of the 60 cards may be drawn."""
    ending = [[set(combo[:-1]) for combo in listed if combo[-1] == piece] for piece in range(len(copies))]
    shapes: Counter[tuple[int, ...]] = Counter()
    hands: list[tuple[int, ...]] = [()]
    while hands:
        hand = hands.pop()
        shapes[tuple(sorted(copies[piece] for piece in hand))] += 1
        later, held = range(max(hand, default=-1) + 1, len(copies)) if len(hand) < seen else (), set(hand)
        hands += [(*hand, piece) for piece in later if not any(rest <= held for rest in ending[piece])]
    misses = 0
    for shape, number in shapes.items():
        ways = row(allowed - sum(copies), 0, seen + 1)
        for count in shape:
            ways = times(ways, row(count, 1, seen + 1), seen + 1)
        misses += number * ways[seen]
    return Fraction(comb(allowed, seen) - misses, comb(60, seen))


def commander_deck() -> calc.Deck:
    """37 lands, a quarter of them with another role, and 62 spells with one to three roles each."""
    rng = random.Random(99)
    tags = [("land", *rng.sample(ROLES, int(rng.random() < 0.25))) for _ in range(37)]
    tags += [tuple(rng.sample(ROLES, rng.choice([1, 1, 2, 2, 3]))) for _ in range(62)]
    return calc.Deck(tuple(calc.Card(name, 1, own) for name, own in zip(NAMES, tags, strict=False)))


def recount_separate(deck: calc.Deck, slots: Sequence[str], seen: int) -> Fraction:
    """Card by card, keeps every set of slots that the cards drawn can fill."""
    ways = Counter({(frozenset([0]), 0): 1})
    for card in deck.cards:
        fits = [1 << slot for slot, role in enumerate(slots) if role in card.tags]
        for (fillable, drawn), number in list(ways.items()):
            if drawn < seen:
                ways[fillable | {filled | slot for filled in fillable for slot in fits}, drawn + 1] += number
    everything = (1 << len(slots)) - 1
    hits = sum(number for (fillable, drawn), number in ways.items() if drawn == seen and everything in fillable)
    return Fraction(hits, comb(deck.size, seen))


def recount_pool(groups: Sequence[tuple[int, int]], needed: int, size: int, seen: int) -> Fraction:
    """Multiplies plain lists, keeping apart how many groups have reached their amount."""
    by_met = [row(size - sum(cards for _, cards in groups), 0, seen + 1)]
    for least, cards in groups:
        short = [times(ways, row(cards, 0, least), seen + 1) for ways in by_met]
        met = [times(ways, row(cards, least, seen + 1), seen + 1) for ways in by_met]
        none = [0] * (seen + 1)
        by_met = [list(map(sum, zip(*pair, strict=True))) for pair in zip([*short, none], [none, *met], strict=True)]
    return Fraction(sum(ways[seen] for ways in by_met[needed:]), comb(size, seen))


def hard_workloads() -> list[Workload]:
    deck = commander_deck()
    plan = (
        "(2+ land and ramp) by turn 2 and (4+ land and draw and 2+ creature and removal) by turn 5"
        " and (5+ land and wincon and tutor and protection and artifact and instant) by turn 8"
    )
    greedy_plan = (
        "(2+ land and ramp and creature) by turn 3"
        " and (4+ land and 2+ ramp and draw and 2+ creature and removal) by turn 7"
        " and (6+ land and 2+ draw and 2+ removal and 3+ creature and wincon and tutor and protection"
        " and 2+ artifact and 2+ instant) by turn 11"
    )
    slots = ROLES[:6]
    groups = [(4 + group, 500 + 100 * group) for group in range(8)]
    terms = ", ".join(f"{least}+ {name}={cards}" for name, (least, cards) in zip(NAMES, groups, strict=False))
    return [
        combos("60 combos of 2 or 3 over 30 names", [2, 2, 3]),
        combos("60 combos of 3 or 4, and no brick", [3, 4], "and no brick=3"),
        Workload("ten tags, three deadlines, 12 terms", plan, deck, [14]),
        Workload("ten tags, three deadlines, 17 terms", greedy_plan, deck, [17]),
        Workload(
            "separate, six slots",
            f"separate({', '.join(slots)})",
            deck,
            [10],
            partial(recount_separate, deck, slots, 10),
        ),
        Workload("separate, six slots of two", f"separate({', '.join(f'2 {slot}' for slot in slots)})", deck, [25]),
        Workload("all 8 groups, 100 of 10,000", terms, 10_000, [100], partial(recount_pool, groups, 8, 10_000, 100)),
        Workload(
            "any 5 of 8 groups, 100 of 10,000",
            f"any 5 of ({terms})",
            10_000,
            [100],
            partial(recount_pool, groups, 5, 10_000, 100),
        ),
    ]


def growth(name: str, size: int, groups: int, turns: int) -> Workload:
    """A per-turn table: two lands in the opener, and cards from several of the groups, which are half the deck."""
    lands, copies, needed = 2 * size // 5, size // 2 // groups, 2 + groups // 4
    listed = ", ".join(f"{group}={copies}" for group in NAMES[:groups])
    query = f"2+ lands={lands} in opener and any {needed} of ({listed})"
    recount = partial(recount_growth, size, lands, groups, copies, needed, 7 + turns)
    return Workload(f"{name}: {size} cards, {groups} groups, {turns} turns", query, size, range(7, 8 + turns), recount)


def recount_growth(size: int, lands: int, groups: int, copies: int, needed: int, seen: int) -> Fraction:
    """Inclusion and exclusion over the groups that are missing."""
    total = Fraction(0)
    for barred in range(groups + 1):
        rest = size - barred * copies
        opener = Fraction(sum(comb(lands, held) * comb(rest - lands, 7 - held) for held in range(2, 8)), comb(rest, 7))
        sign = sum(
            (-1) ** (barred - missing) * comb(barred, missing) for missing in range(min(barred, groups - needed) + 1)
        )
        total += sign * comb(groups, barred) * Fraction(comb(rest, seen), comb(size, seen)) * opener
    return total


def growth_workloads() -> list[Workload]:
    return [
        growth("usual", 60, 3, 10),
        growth("deck ×10", 600, 3, 10),
        growth("groups ×10", 60, 30, 10),
        growth("deck and turns ×10", 600, 3, 100),
        growth("all ×10", 600, 30, 100),
    ]


def problem_of(query: str, deck: calc.Deck | int) -> Problem:
    return bind(Situation(query, deck), every_point=True).problem


def measure(workload: Workload) -> tuple[Fraction, float, float, int]:
    """The last row's chance, the best seconds, the peak megabytes and the work."""
    seconds = []
    for _ in range(RUNS):
        budget, start = Budget(), time.process_time()
        answers = list(
            chances(
                problem_of(workload.query, workload.deck), [Point(cards) for cards in workload.seen], budget
            ).values()
        )
        seconds.append(time.process_time() - start)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return answers[-1], min(seconds), peak, budget.spent


def check(workload: Workload, answer: Fraction) -> str:
    if workload.recount:
        agrees, method = workload.recount() == answer, "equal to a plain recount"
    else:
        # The opposite question takes other states, and the dealer shares no code with the engine.
        last = Point(workload.seen[-1])
        opposite = chances(problem_of(f"not ({workload.query})", workload.deck), [last], Budget(20 * FULL_WORK))[last]
        low, high = estimate(problem_of(workload.query, workload.deck), [last])[0].interval
        agrees = answer + opposite == 1 and abs(answer - (low + high) / 2) < high - low
        method = "adds up to 1 with its opposite; agrees with shuffles"
    if not agrees:
        raise SystemExit(f"The check failed on “{workload.name}”.")
    return method


def main() -> None:
    # A forked process's peak starts from its parent's, so the checks run in children too.
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for workloads in (hard_workloads(), growth_workloads()):
            print("| Workload | Chance | Time (ms) | Peak (MB) | Budget used | Check |\n|---|--:|--:|--:|--:|---|")
            for workload in workloads:
                answer, seconds, peak, work = pool.submit(measure, workload).result()
                method = pool.submit(check, workload, answer).result()
                figures = f"{float(answer):.4%} | {seconds * 1000:,.1f} | {peak:.0f} | {work / FULL_WORK:.2%}"
                print(f"| {workload.name} | {figures} | {method} |", flush=True)
            print()


if __name__ == "__main__":
    main()
