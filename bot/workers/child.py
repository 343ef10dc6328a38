"""What runs inside a worker process. Nothing here may import discord."""

import importlib
import multiprocessing
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from bot.charts.spec import Bars, Chart
from calc.budget import Budget

T = TypeVar("T")


def prepare(niceness: int, memory: int) -> None:
    """Runs once, when the process starts."""
    # Each further BLAS thread reserves memory that counts against the cap, and nothing here uses them.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    if sys.platform != "win32":
        import resource

        os.nice(niceness)
        with suppress(ValueError, OSError):  # The host's own limit is lower, or the system has none.
            resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))


def warm_counting() -> None:
    for module in ("bot.commands.registry", "sympy"):
        importlib.import_module(module)


def warm_drawing() -> None:
    draw(Bars("Warm", "fonts", ["0"], [1.0]))


def count(job: Callable[[Budget], T], pause_at: int | None) -> T:
    return job(Budget(pause_at=pause_at))


def draw(chart: Chart) -> bytes:
    from bot.charts.draw import render

    return render(chart)


def _exit_with_parent() -> None:
    """A bot that is killed outright cannot stop its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
