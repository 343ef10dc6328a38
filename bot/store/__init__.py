"""Everything that is kept, in one SQLite file. No SQL lives outside this package."""

from bot.store.records import (
    DeckSummary,
    DeckVersion,
    Holdings,
    Move,
    Pool,
    PoolSummary,
    SavedDeck,
    SavedTable,
    TableOptions,
    TableSummary,
)
from bot.store.store import Store

__all__ = [
    "DeckSummary",
    "DeckVersion",
    "Holdings",
    "Move",
    "Pool",
    "PoolSummary",
    "SavedDeck",
    "SavedTable",
    "Store",
    "TableOptions",
    "TableSummary",
]
