"""The real bot process, started against a stand-in."""

import asyncio
import os
import signal
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import psutil

from tests.standin.server import PATIENCE, TOKEN, eventually

ROOT = Path(__file__).parents[2]


class BotProcess:
    def __init__(self, process, output):
        self.process = process
        self._output = output

    @property
    def log(self):
        """Standard output and standard error together."""
        return self._output.read_text(encoding="utf-8")

    def family(self):
        """The bot and its workers."""
        bot = psutil.Process(self.process.pid)
        return [bot, *bot.children(recursive=True)]

    async def exit_status(self):
        return await asyncio.wait_for(self.process.wait(), PATIENCE)

    async def stop(self, number=signal.SIGTERM):
        """Signals the bot alone, waits until its workers have gone too, and gives its exit status."""
        family = self.family()
        self.process.send_signal(number)
        status = await self.exit_status()
        await eventually(lambda: not any(map(_lives, family)), "the workers to exit")
        # Windows can only kill a process, so there the status says nothing.
        return 0 if sys.platform == "win32" else status


def _lives(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


@asynccontextmanager
async def started(standin, folder, *, token=TOKEN, commands=None):
    """Runs in `folder`, so that no real `.env` is read."""
    output = folder / "bot.log"
    settings = {"DISCORD_TOKEN": token, "DECKODDS_DATA": str(folder / "data"), "DECKODDS_CARD_DOWNLOADS": "off"}
    with output.open("w") as sink:
        process = await asyncio.create_subprocess_exec(
            *[sys.executable, "-m", "tests.standin.launcher", str(standin.port), *filter(None, [commands])],
            cwd=folder,
            env={**os.environ, **settings, "PYTHONPATH": str(ROOT)},
            stdout=sink,
            stderr=sink,
        )
    try:
        yield BotProcess(process, output)
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()


@asynccontextmanager
async def connected(standin, folder, **options):
    sessions = standin.gateway.sessions
    async with started(standin, folder, **options) as bot:
        await eventually(
            lambda: standin.gateway.sessions > sessions or bot.process.returncode is not None, "the bot to connect"
        )
        assert bot.process.returncode is None, bot.log
        yield bot
