"""How long /tune takes on real decks: `python -m benchmarks.tuning CARDS LISTS`.

CARDS is a data folder's `cards/magic.sqlite3`, and LISTS a folder or a tar file of Commander lists. Each is tuned for
the game's goal. Times are CPU seconds in one process. The exit status is 1 if a goal is missed.
"""

import argparse
import statistics
import sys
import time
from pathlib import Path

import calc
from benchmarks.card_coverage import lists_in
from bot.cards.lookup import look_up
from bot.cards.services import service_for
from calc.budget import Budget
from calc.model.games import get_game
from calc.queries.goals import goals_of
from calc.queries.tune import NextStep, Tune
from calc.queries.tune.advice import Tuning

GOALS = {"off": 2, "on": 15}


def timed(state: Tune | Tuning) -> tuple[Tuning, list[float]]:
    """With the time of each step. Progress is shown between them."""
    steps = []
    while isinstance(state, Tune):
        began = time.process_time()
        state = NextStep(state).answer(Budget())
        steps.append(time.process_time() - began)
    return state, steps


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cards", type=Path)
    parser.add_argument("lists", type=Path)
    parser.add_argument("--every", type=int, default=1, help="play the effects of only every nth list")
    options = parser.parse_args()
    listed = (calc.read_deck(text, "commander") for text in lists_in(options.lists))
    decks = [look_up(deck, service_for("magic"), options.cards)[0].deck for deck in listed]
    is_missed = False
    for effects, goal in GOALS.items():
        runs = [
            timed(Tune(calc.Situation(goals_of(deck, get_game("commander"))[0].name, deck, effects=effects)))
            for deck in decks[:: options.every if effects == "on" else 1]
        ]
        times, longest = [sum(steps) for _, steps in runs], max(max(steps) for _, steps in runs)
        margins = [100 * tuning.margin for tuning, _ in runs]
        print(
            f"Effects {effects}, {len(runs)} lists: median {statistics.median(times):.2f} s, "
            f"slowest {max(times):.2f} s (goal {goal}), longest step {longest:.2f} s. "
            f"Exact: {margins.count(0)}. Median margin: {statistics.median(margins):.2f} points. "
            f"With a swap to advise: {sum(bool(tuning.swaps) for tuning, _ in runs)}."
        )
        is_missed |= max(times) > goal
    return int(is_missed)


if __name__ == "__main__":
    sys.exit(main())
