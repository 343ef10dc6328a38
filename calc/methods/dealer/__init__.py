"""Shuffles real cards and judges the bound question on them. Importing this does not load numpy."""

from calc.methods.dealer.fallback import estimate
from calc.methods.dealer.interval import Estimate

__all__ = ["Estimate", "estimate"]
