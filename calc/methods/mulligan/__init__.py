"""Mulligans, played exactly: London, redraws and swaps, each with the best choices."""

from calc.methods.mulligan.advice import Advice, advise, mulligan_chance
from calc.methods.mulligan.hands import Hand
from calc.methods.mulligan.rules import DEFAULT_FLOOR, find_strategy
from calc.methods.mulligan.strategy import Strategy

__all__ = ["DEFAULT_FLOOR", "Advice", "Hand", "Strategy", "advise", "find_strategy", "mulligan_chance"]
