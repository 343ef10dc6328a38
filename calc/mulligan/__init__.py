"""Mulligans, played exactly: London, redraws and swaps, each with the best choices."""

from calc.mulligan.advice import Advice, advise, mulligan_chance
from calc.mulligan.hands import Hand
from calc.mulligan.rules import DEFAULT_FLOOR, find_strategy
from calc.mulligan.strategy import Strategy

__all__ = ["DEFAULT_FLOOR", "Advice", "Hand", "Strategy", "advise", "find_strategy", "mulligan_chance"]
