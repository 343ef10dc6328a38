"""Work on a very large deck, which must neither stall the event loop nor fill the memory.

A usual deck is decoded and shown in about a millisecond. One of 10,000 names takes a hundred times as long.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from typing import TypeVar

from calc.model.deck import Deck

T = TypeVar("T")

# Of a stored or uploaded text: about 1,000 different cards.
LARGE_BYTES = 50_000
_QUICK_ENTRIES = 300

# How the running command waits until it may hold something large. Unset at the console, where nobody else waits.
wait_for_room: ContextVar[Callable[[], Awaitable[None]]] = ContextVar("wait_for_room")


async def make_room(size: int) -> None:
    """Call before decoding or downloading so many bytes, and never inside a transaction."""
    if size >= LARGE_BYTES and (wait := wait_for_room.get(None)):
        await wait()


async def off_loop(over: Deck | int, work: Callable[[], T]) -> T:
    """Does work that goes through a deck, or through so many bytes, in a thread unless it is quick."""
    quick = over < LARGE_BYTES if isinstance(over, int) else len(over.cards) + len(over.aside) <= _QUICK_ENTRIES
    return work() if quick else await asyncio.to_thread(work)
