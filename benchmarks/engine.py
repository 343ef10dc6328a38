"""Times the nine workloads beside icepool and urn, and checks that all three give the same rationals.

Run `python -m benchmarks.engine`. Times are processor time from the parsed question to the sympy rationals, the best
of several runs, with sympy's cache emptied before each. icepool keeps its table of binomial coefficients.
"""

import json
import signal
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import inf
from multiprocessing import get_context
from pathlib import Path
from statistics import geometric_mean
from typing import Any, NamedTuple, TypeVar

from sympy import Rational
from sympy.core.cache import clear_cache

import calc
from benchmarks import peers
from calc import Situation
from calc.binding.bind import bind

T = TypeVar("T")
HERE = Path(__file__).parent
PEERS = {"icepool": peers.with_icepool, "urn": peers.with_urn}
STOP_SECONDS = 25
# Runs are repeated for this long, and at least three times unless they are slow.
REPEAT_SECONDS = 0.7
SLOW_SECONDS = 4


class Timing(NamedTuple):
    seconds: float
    # None if it was stopped.
    answers: list[Rational] | None


def in_child(job: Callable[[], T]) -> T:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(job).result()


def _stop(*_: object) -> None:
    raise TimeoutError


def measure(tool: str, workload: dict[str, Any]) -> Timing | None:
    """None if the tool cannot express the question."""
    deck = workload.get("deck") or calc.read_deck((HERE / workload["deck_file"]).read_text())
    question, seen = calc.parse(workload["query"]), workload["seen"]
    problem = bind(Situation(question, deck), every_point=True).problem
    run = PEERS[tool](problem, seen) if tool in PEERS else partial(calc.curve, question, deck, seen)
    if run is None:
        return None
    signal.signal(signal.SIGPROF, _stop)
    best, runs, began = inf, 0, time.process_time()
    while time.process_time() - began < (SLOW_SECONDS if runs < 3 else REPEAT_SECONDS):
        clear_cache()
        signal.setitimer(signal.ITIMER_PROF, STOP_SECONDS)
        # The thread's clock, since the process's becomes coarse while a timer is set.
        start = time.thread_time()
        try:
            answers = run()
        except TimeoutError:
            return Timing(STOP_SECONDS, None)
        best, runs = min(best, time.thread_time() - start), runs + 1
    signal.setitimer(signal.ITIMER_PROF, 0)
    return Timing(best, answers)


def cell(timing: Timing | None) -> str:
    if timing is None:
        return "cannot express it"
    if timing.answers is None:
        return f"over {STOP_SECONDS * 1000:,}"
    return figure(timing.seconds * 1000)


def figure(number: float) -> str:
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"


def main() -> None:
    print("| Workload | deckodds (ms) | icepool (ms) | urn (ms) | Speed-up |\n|---|--:|--:|--:|--:|")
    speed_ups = []
    for workload in json.loads((HERE / "workloads.json").read_text()):
        ours, *others = (in_child(partial(measure, tool, workload)) for tool in ("deckodds", *PEERS))
        timed = [other for other in others if other]
        if str(ours.answers[-1]) != workload["probability_at_last"] or any(
            other.answers not in (None, ours.answers) for other in timed
        ):
            raise SystemExit(f"The answers differ on “{workload['name']}”.")
        speed_ups.append(min(other.seconds for other in timed) / ours.seconds)
        cells = [workload["name"], *map(cell, [ours, *others]), f"{figure(speed_ups[-1])}×"]
        print(f"| {' | '.join(cells)} |", flush=True)
    print(f"\nGeometric mean of the speed-up over the faster peer: {figure(geometric_mean(speed_ups))}×.")
    print(f"The least is {figure(min(speed_ups))}×. Every peer that finished gave the same answers.")


if __name__ == "__main__":
    main()
