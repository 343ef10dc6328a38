"""The question backwards: how many copies, how many cards seen, or which split."""

from calc.methods.solve.copies import Sizes, solve_copies, solve_split
from calc.methods.solve.scan import Solution
from calc.methods.solve.seen import solve_seen
from calc.methods.solve.trades import Trades

__all__ = ["Sizes", "Solution", "Trades", "solve_copies", "solve_seen", "solve_split"]
