"""One update of one game's cache, run as a process of its own so that the bot keeps answering."""

import asyncio
import multiprocessing
import shutil
import sqlite3
import tempfile
import time
from collections.abc import MutableSequence
from contextlib import suppress
from pathlib import Path

from pebble import ProcessExpired, concurrent

from bot.cards.services.service import Progress
from bot.cards.update import Job, Update
from bot.child_process import prepare
from bot.errors import UserError

_DEADLINE = 30 * 60
_NICENESS = 10
_MEMORY_LIMIT = 160 << 20
_SCRATCH_PREFIX = "update-"
_SPAWN = multiprocessing.get_context("spawn")


async def run_job(job: Job, progress: Progress | None = None) -> str:
    """The summary line. Cancelling this kills the process."""
    try:
        scratch = await asyncio.to_thread(_new_scratch, job.folder)
    except OSError as error:
        raise UserError(f"Cannot write card data in {job.folder} ({error.strerror}).") from error
    done_and_total = _SPAWN.RawArray("q", 2)
    summary: asyncio.Future[str] = asyncio.wrap_future(_run_apart(job, scratch, done_and_total))
    try:
        while not summary.done():
            await asyncio.wait([summary], timeout=0.1)
            if progress:
                progress(done_and_total[0], done_and_total[1] or None)
        return summary.result()
    except TimeoutError as error:
        raise UserError("The card update took too long, and was stopped.") from error
    except ProcessExpired as error:
        raise UserError("The card update stopped unexpectedly.") from error
    except MemoryError as error:
        raise UserError("The data needs far more memory than a list of cards would.") from error
    except (OSError, sqlite3.Error) as error:
        raise UserError(f"Cannot update the card data ({error}).") from error
    finally:
        summary.cancel()
        await asyncio.to_thread(shutil.rmtree, scratch, ignore_errors=True)


# pebble's annotations misname `context`.
@concurrent.process(timeout=_DEADLINE, context=_SPAWN)  # type: ignore[call-overload, untyped-decorator]
def _run_apart(job: Job, scratch: Path, done_and_total: MutableSequence[int]) -> str:
    def progress(done: int, total: int | None) -> None:
        done_and_total[:] = done, total or 0

    prepare(_NICENESS, _MEMORY_LIMIT)
    return Update(job, scratch, progress).run()


def _new_scratch(folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    # Left by a program that was killed.
    for old in folder.glob(f"{_SCRATCH_PREFIX}*"):
        with suppress(OSError):
            if time.time() - old.stat().st_mtime > 2 * _DEADLINE:
                shutil.rmtree(old)
    return Path(tempfile.mkdtemp(prefix=_SCRATCH_PREFIX, dir=folder))
