"""Measures how fast the dealer deals a two-group question on seven cards. Run `python -m benchmarks.dealer`."""

import time

from calc import Situation
from calc.binding.bind import bind
from calc.budget import Budget
from calc.limits import DEALS
from calc.methods.dealer.dealer import Dealer
from calc.methods.dealer.run import MOST_WORK, Run
from calc.methods.engine.counter import chance
from calc.model.zones import Point

QUESTION = "A=4 and 2+ lands=24"
OPENER = Point(7)


def main() -> None:
    problem = bind(Situation(QUESTION), every_point=True).problem
    start = time.perf_counter()
    tally = Run(1, DEALS).carry_on(Dealer(problem, [OPENER]), MOST_WORK, Budget(MOST_WORK)).tally
    speed = tally.deals / (time.perf_counter() - start)
    exact = chance(problem, OPENER, Budget())
    print("| Question | Deals | Deals a second | Dealt | Exact |\n|---|---:|---:|---:|---:|")
    print(f"| `{QUESTION}` | {tally.deals:,} | {speed:,.0f} | {float(tally.rate):.3%} | {float(exact):.3%} |")


if __name__ == "__main__":
    main()
