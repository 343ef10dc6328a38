"""One update of one game's cache, run as a process of its own so that the bot keeps answering."""

import asyncio
import json
import shutil
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from bot.cards.errors import RateLimitedError
from bot.errors import UserError

if TYPE_CHECKING:
    from bot.cards.services.service import Progress

_DEADLINE = 30 * 60
_SCRATCH_PREFIX = "update-"


@dataclass(frozen=True)
class Job:
    """Imports `file`, or else downloads from `url`. With a file, an empty `game` is told from its contents."""

    folder: str
    game: str
    file: str = ""
    url: str = ""
    # Pokémon printings to ask about, and whether to ask for all cards as well.
    codes: tuple[str, ...] = ()
    everything: bool = True
    # Skip the download if the service's version has not changed.
    if_changed: bool = False


def cache_path(folder: Path, game: str) -> Path:
    return folder / f"{game}.sqlite3"


async def run_job(job: Job, progress: "Progress | None" = None) -> str:
    """The summary line. Cancelling this kills the process."""
    try:
        scratch = await asyncio.to_thread(_new_scratch, Path(job.folder))
    except OSError as error:
        raise UserError(f"Cannot write card data in {job.folder} ({error.strerror}).") from error
    try:
        async with asyncio.timeout(_DEADLINE):
            return await _supervise(job, scratch, progress)
    except TimeoutError as error:
        raise UserError("The card update took too long, and was stopped.") from error
    finally:
        await asyncio.to_thread(shutil.rmtree, scratch, ignore_errors=True)


def _new_scratch(folder: Path) -> str:
    folder.mkdir(parents=True, exist_ok=True)
    # Left by a program that was killed.
    for old in folder.glob(f"{_SCRATCH_PREFIX}*"):
        with suppress(OSError):
            if time.time() - old.stat().st_mtime > 2 * _DEADLINE:
                shutil.rmtree(old)
    return tempfile.mkdtemp(prefix=_SCRATCH_PREFIX, dir=folder)


async def _supervise(job: Job, scratch: str, progress: "Progress | None") -> str:
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot.cards.importer", scratch),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        # `-m` looks here first, so it finds this package wherever the program was started.
        cwd=Path(__file__).parents[2],
    )
    assert process.stdin and process.stdout  # noqa: S101, PT018
    try:
        process.stdin.write(json.dumps(asdict(job)).encode())
        process.stdin.close()
        outcome = {"error": "The card update stopped unexpectedly."}
        async for line in process.stdout:
            message = json.loads(line)
            if "progress" not in message:
                outcome = message
            elif progress:
                progress(*message["progress"])
        await process.wait()
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
    if "wait" in outcome:
        raise RateLimitedError(outcome["error"], int(outcome["wait"]))
    if "error" in outcome:
        raise UserError(outcome["error"])
    return outcome["summary"]
