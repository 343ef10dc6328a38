"""How long real decks' reports take: `python -m benchmarks.report CARDS LISTS`.

CARDS is a data folder's `cards/magic.sqlite3`, and LISTS a folder or a tar file of Commander lists. Times are CPU
seconds in one process, from the deck with its card data to the figures. The exit status is 1 if a goal is missed.
"""

import argparse
import statistics
import sys
import time
from dataclasses import replace
from pathlib import Path

import calc
from benchmarks.card_coverage import lists_in
from bot.cards.lookup import look_up
from bot.cards.services import service_for
from calc.budget import Budget
from calc.model.games import get_game
from calc.queries.report import Report, ReportResult

PLAIN_GOAL, PLAYED_GOAL = 2, 10


def timed(query: Report) -> tuple[ReportResult, float]:
    began = time.process_time()
    return query.answer(Budget()), time.process_time() - began


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cards", type=Path)
    parser.add_argument("lists", type=Path)
    parser.add_argument("--every", type=int, default=1, help="play the effects of only every nth list")
    options = parser.parse_args()
    plain_times, played_times, games, cut_short = [], [], [], 0
    for number, text in enumerate(lists_in(options.lists)):
        listed = calc.read_deck(text, "commander")
        known = look_up(listed, service_for("magic"), options.cards)[0]
        query = Report(known.deck, get_game("commander"), listed, known.unknown)
        result, plain = timed(query)
        plain_times.append(plain)
        if not number % options.every:
            result, played = timed(replace(query, plays=True, known=result.known))
            played_times.append(plain + played)
            estimates = [one.figure.estimate for one in result.known.values() if one and one.probe.effects]
            games += [estimate.deals for estimate in estimates if estimate]
        cut_short += result.is_cut_short
    for name, times, goal in (("Plain", plain_times, PLAIN_GOAL), ("Played too", played_times, PLAYED_GOAL)):
        median = statistics.median(times)
        print(f"{name}, {len(times)} lists: median {median:.2f} s, slowest {max(times):.2f} s (goal {goal})")
    print(f"Games behind a played figure: median {statistics.median(games):,.0f}, fewest {min(games):,}")
    print(f"Reports cut short: {cut_short}")
    return int(max(plain_times) > PLAIN_GOAL or max(played_times) > PLAYED_GOAL or cut_short > 0)


if __name__ == "__main__":
    sys.exit(main())
