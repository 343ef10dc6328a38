"""Times mulligans and /solve, from the question's text to the exact answer: `python -m benchmarks.mulligans`."""

import statistics
import time
from collections.abc import Callable
from pathlib import Path

import calc
from calc.queries import Query

RUNS = 5
OVERLAPPING = (Path(__file__).parent / "overlap-99.txt").read_text("utf-8")
FIVE_TAGS = "2-4 land and ramp and draw and removal and 2+ creature"


def split(situation: calc.Situation) -> calc.Solve:
    return calc.Solve(situation, slots=30)


WORKLOADS: list[tuple[str, str, str, int, Callable[[calc.Situation], Query[object]], str]] = [
    ("London to five, three groups, opener", "A=8 B=8 2+ lands=20", "magic", 0, calc.Mulligan, "100 ms"),
    ("London to five, three groups, turn 4", "A=8 B=8 3-5 lands=24", "magic", 4, calc.Mulligan, "100 ms"),
    ("London to five, five overlapping tags in 99 cards, opener", FIVE_TAGS, "commander", 0, calc.Mulligan, "2 s"),
    ("Lorcana swap, three groups, turn 3", "A=4 B=4 3+ C=20", "lorcana", 3, calc.Mulligan, ""),
    ("30 slots over four groups", "A=? and B=? and C=? and 2-4 D=?", "magic", 3, split, "1 s"),
    ("30 slots over four groups, with `or`", "(A=? and B=?) or (2+ C=? and D=?)", "magic", 3, split, "1 s"),
]


def main() -> None:
    calc.chance("A=1")
    print(f"| Workload | Question | Median of {RUNS} | Goal |\n|---|---|---:|---:|")
    for name, query, game, turn, asking, goal in WORKLOADS:
        times = []
        for _ in range(RUNS):
            deck = calc.read_deck(OVERLAPPING) if query == FIVE_TAGS else None
            start = time.perf_counter()
            calc.ask(asking(calc.Situation(query, deck, game, turn=turn)))
            times.append(time.perf_counter() - start)
        print(f"| {name} | `{query}` | {1000 * statistics.median(times):,.1f} ms | {goal} |")


if __name__ == "__main__":
    main()
