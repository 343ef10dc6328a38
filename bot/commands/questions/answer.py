"""The parts that answers share: the headline, the JSON, the side figures and the buttons."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from bot.commands.questions.asking import Ask
from bot.reply import Block, Button, Call, Text
from calc.budget import Budget
from calc.errors import TooWideError
from calc.methods.engine.counter import chances_where_possible
from calc.model.games import all_games
from calc.model.problem import Problem
from calc.model.terms import When
from calc.wording.numbers import exact, one_in, percent, short_fraction

if TYPE_CHECKING:
    from calc.methods.dealer.interval import Estimate

# Side figures share this much work, so that they never hold up the answer or push it past its own budget.
SIDE_WORK = 400_000
_COMMANDER_SIZES = range(98, 101)


def headline(chance: Fraction) -> str:
    return f"{percent(chance)} · {one_in(chance)}"


def fraction_line(chance: Fraction) -> list[Block]:
    return [Text(f"Exactly {short_fraction(chance)}")] if 0 < chance < 1 else []


def exact_data(chance: Fraction, seen: int) -> dict[str, Any]:
    return {"probability": exact(chance), "exact": True, "seen": seen}


def estimate_data(estimate: Estimate, seen: int) -> dict[str, Any]:
    """An estimate's figures are JSON numbers, where exact ones are strings."""
    interval = [float(end) for end in estimate.interval]
    return {"probability": float(estimate.rate), "exact": False, "seen": seen, "interval": interval}


def estimate_percent(rate: Fraction) -> str:
    """No number of deals shows that something is impossible or certain."""
    return f"~{float(rate):.2%}"


def side_chances(problem: Problem, points: Sequence[When], side: Budget) -> dict[When, Fraction]:
    """The chance at each point that can be asked about, or nothing once the side budget is spent."""
    points = [point for point in points if point.cards < 0 or problem.hand_size <= point.cards <= problem.most_seen()]
    try:
        return chances_where_possible(problem, points, side)
    except TooWideError:
        return {}


def follow_ups(ask: Ask, *, working: bool = True) -> list[Button]:
    buttons = [Button("Working", ask.call("working"), "private")] if working else []
    buttons.append(Button("By turn", ask.call("turns", without=("seen", "turn"))))
    if not (ask.has_mulligans and "hand" in ask.options):
        buttons.append(Button("Simulate", ask.call("simulate")))
    return buttons


def other_games(ask: Ask, command: str) -> list[Button]:
    """When nobody chose the game and the deck's size suggests another."""
    source = ask.source
    if not source.game_assumed or source.is_pool or source.size == source.game.size:
        return []
    size = 99 if source.size in _COMMANDER_SIZES else source.size
    again = ask.again(command, without=("save",))
    return [
        Button(f"As {game.name}", Call(command, {**again.options, "game": game.id}))
        for game in all_games()
        if game.size == size and not game.contents
    ]
