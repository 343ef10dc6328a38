"""What runs inside a worker process. Nothing here may import discord."""

import importlib
from collections.abc import Callable
from typing import TypeVar

from bot.charts.spec import Bars, Chart
from calc.budget import Budget

T = TypeVar("T")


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
