"""The budget stops what is too wide, lets the hard questions through, and always counts the same."""

import os
import subprocess
import sys
import tracemalloc

import pytest

from benchmarks import hard
from calc.budget import FULL_WORK, Budget, PausedError
from calc.errors import TooWideError
from calc.methods.engine import cost, decisions, machine
from tests.calc.engine.samples import NAMES, TAGS, combo_list, count, tagged_deck

COMBOS, SIZES = combo_list(100, 60, 4)
DECK = tagged_deck(99, 40, 0.15)
WIDE = {
    "a list of combos": (COMBOS + SIZES, 200, [20]),
    "a wide or in a wider question": (f"{COMBOS} and brick=3{SIZES}", 200, [20]),
    "many deadlines": (" and ".join(f"{name}=3 in {5 + n} cards" for n, name in enumerate(NAMES[:20])), 99, [30]),
    "long stretches": ("300+ A=3000 in 1000 cards and 900+ B=3000", 10_000, [3_000]),
    "a huge total": ("total mv>=5000000", DECK, [10]),
    "thousands seen": ("1000+ A=3000 and 1000+ B=3000", 10_000, [5_000]),
    "thousands seen, any of": ("any 2 of (900+ A=2000, 900+ B=2000, 900+ C=2000)", 10_000, [4_500]),
    "200 long rows": ("2500+ A=5000", 10_000, range(4_900, 5_100)),
    "40 slots": (f"separate({', '.join(TAGS)})", DECK, [50]),
    "40 tags": (" and ".join(f"2+ {tag}" for tag in TAGS), DECK, [30]),
}


def test_a_budget_pauses_before_it_runs_out():
    budget = Budget(100, pause_at=10)
    budget.spend(10)
    with pytest.raises(PausedError):
        budget.spend(1)
    with pytest.raises(TooWideError):
        Budget(100, pause_at=1_000).spend(101)


@pytest.mark.parametrize("name", WIDE)
def test_a_wide_question_is_stopped(name):
    with pytest.raises(TooWideError):
        count(*WIDE[name], Budget(FULL_WORK // 20))


@pytest.mark.parametrize("name", ["a list of combos", "a wide or in a wider question", "a huge total", "40 tags"])
def test_memory_stops_a_question_that_has_work_to_spare(name, monkeypatch):
    monkeypatch.setattr(cost, "MOST_BYTES", 1_000_000)
    monkeypatch.setattr(machine, "_BYTES_BETWEEN_CHECKS", 50_000)
    budget = Budget()
    tracemalloc.start()
    try:
        with pytest.raises(TooWideError):
            count(*WIDE[name], budget)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert budget.spent < FULL_WORK
    assert peak < 2_000_000


def test_forgetting_decisions_costs_work_but_keeps_the_answer(monkeypatch):
    question = f"separate({', '.join(TAGS[:5])}) or (2+ {TAGS[5]} and no {TAGS[0]})", DECK, [9]
    roomy, cramped = Budget(), Budget()
    expected = count(*question, roomy)
    monkeypatch.setattr(decisions, "_MOST_CACHE_BYTES", 2_000)
    assert count(*question, cramped) == expected
    assert cramped.spent > roomy.spent


@pytest.mark.parametrize("workload", hard.hard_workloads() + hard.growth_workloads(), ids=lambda one: one.name)
def test_hard_questions_fit_in_half_the_budget(workload):
    assert 0 < count(workload.query, workload.deck, workload.seen, Budget(FULL_WORK // 2))[-1] < 1


def work_of_samples():
    listed, sizes = combo_list(30, 20, 3)
    questions = [
        (listed + sizes, 60, [7]),
        (f"{listed} and no brick=3{sizes}", 60, [7]),
        (f"separate({', '.join(TAGS[:6])})", DECK, [10]),
        (" and ".join(f"2+ {tag} in {7 + n % 2} cards" for n, tag in enumerate(TAGS[:6])), DECK, [8]),
    ]
    budgets = [Budget() for _ in questions]
    for question, budget in zip(questions, budgets, strict=True):
        count(*question, budget)
    return [budget.spent for budget in budgets]


def test_work_is_the_same_in_another_process():
    script = f"from {__name__} import work_of_samples; print(work_of_samples())"
    environment = os.environ | {"PYTHONHASHSEED": "7", "PYTHONPATH": os.pathsep.join(sys.path)}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert printed.strip() == str(work_of_samples())
