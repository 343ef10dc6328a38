"""A progress bar on standard error."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

from bot.console.terminal import is_terminal, printable
from bot.reply import Reply

if TYPE_CHECKING:
    from rich.progress import Progress


class ProgressBar:
    """Appears at the first report, and only on a terminal."""

    def __init__(self) -> None:
        self._bar: Progress | None = None

    async def report(self, reply: Reply, done: int, total: int) -> None:
        if not is_terminal(sys.stderr):
            return
        if self._bar is None:
            from rich.console import Console
            from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

            title = TextColumn("{task.description}", markup=False)
            columns = title, BarColumn(), TaskProgressColumn(), TimeRemainingColumn()
            self._bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
            self._bar.add_task("")
            self._bar.start()
        self._bar.update(self._bar.task_ids[0], description=printable(reply.title), completed=done, total=total)

    async def preview(self, reply: Reply) -> None:
        """A quick answer's figure is in its title."""
        await self.report(reply, 0, 1)

    def clear(self) -> None:
        if self._bar is not None:
            self._bar.stop()
            self._bar = None
