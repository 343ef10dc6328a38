"""Everything that is kept, in one SQLite file. No SQL lives outside this package."""

from bot.store.records import (
    DeckSummary,
    DeckVersion,
    Holdings,
    Move,
    Options,
    Pool,
    SavedDeck,
    SavedTable,
    TableRow,
    TableSummary,
    Usage,
)
from bot.store.store import Store

__all__ = [
    "DeckSummary",
    "DeckVersion",
    "Holdings",
    "Move",
    "Options",
    "Pool",
    "SavedDeck",
    "SavedTable",
    "Store",
    "TableRow",
    "TableSummary",
    "Usage",
]
