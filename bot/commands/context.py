"""What a running command may use."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Protocol, TypeVar, TypeVarTuple

from bot.commands.pins import Pins
from bot.reply import Reply
from bot.scope import Caller
from calc.budget import Budget
from calc.model.deck import Deck

if TYPE_CHECKING:
    from bot.cards import CardData
    from bot.store import Store

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Workers(Protocol):
    async def run(self, caller: Caller, job: Callable[[Budget], T], *, slow: bool = False) -> T:
        """Run a picklable job that changes nothing: it may be started twice. `slow` skips the quick lane."""


class InlineWorkers:
    """Runs jobs in this process, where nobody else is waiting."""

    async def run(self, caller: Caller, job: Callable[[Budget], T], *, slow: bool = False) -> T:
        return job(Budget())


async def _ignore(*_: object) -> None:
    """For callers with nowhere to show unfinished work."""


@dataclass(frozen=True)
class Context:
    caller: Caller
    store: Store
    cards: CardData
    workers: Workers
    # Whether buttons and forms can be answered: true in Discord.
    interactive: bool = False
    # False for a program, which gets only a reply's data, and so waits for nothing that it did not ask for.
    shows_text: bool = True
    # Shows unfinished work. Call it freely: the receiver sets the pace.
    progress: Callable[[Reply, int, int], Awaitable[None]] = _ignore
    # Shows a reply while its sequel is worked out.
    preview: Callable[[Reply], Awaitable[None]] = _ignore
    privacy_url: str = ""
    pins: Pins = field(default_factory=Pins)
    # During a what-if: the cards, with their card data, that a question takes for those of its saved deck.
    stand_in: Deck | None = None

    async def compute(self, job: Callable[[Budget], T], *, slow: bool = False) -> T:
        return await self.workers.run(self.caller, job, slow=slow)

    async def offload(self, job: Callable[[*Arguments], T], *arguments: *Arguments, slow: bool = False) -> T:
        """`compute`, for a job that the size of its input bounds, and so needs no budget."""
        return await self.compute(partial(_without_budget, partial(job, *arguments)), slow=slow)


def _without_budget(job: Callable[[], T], _: Budget) -> T:
    return job()
