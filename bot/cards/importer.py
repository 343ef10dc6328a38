"""The update process: takes a job on standard input, and reports in JSON lines on standard output."""

import asyncio
import json
import os
import signal
import sqlite3
import sys
import time
from collections.abc import Iterable
from contextlib import aclosing, suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from bot.cards.cache import Draft, Origin, revising
from bot.cards.errors import RateLimitedError
from bot.cards.facts import Record
from bot.cards.job import Job, cache_path
from bot.cards.records import read_records
from bot.cards.services import SERVICES
from bot.cards.services.service import BulkService, Service
from bot.errors import UserError

if TYPE_CHECKING:
    from bot.cards.client import Client

_MEMORY_LIMIT = 160 << 20
_RECORDS_TO_RECOGNISE = 1000
# Below this size, a cache is a sample and may shrink freely.
_FULL_SIZE = 1000


class Update:
    def __init__(self, job: Job, scratch: Path) -> None:
        self._job = job
        self._scratch = scratch
        self._reported = 0.0

    def run(self) -> str:
        file = Path(self._job.file)
        service = self._service_of(file) if self._job.file else SERVICES[self._job.game]
        with revising(cache_path(Path(self._job.folder), service.game), self._scratch) as draft:
            if self._job.file:
                outcome = f"read {self._import(service, draft, file):,} from {file.name}"
            else:
                outcome = asyncio.run(self._download(service, draft))
            count = draft.count()
        return f"{service.game_name}: {count:,} card{'' if count == 1 else 's'} known ({outcome})."

    def _service_of(self, file: Path) -> Service:
        if not file.is_file():
            raise UserError(f"There is no file at {file}.")
        for record in islice(read_records(file, lambda *_: None), _RECORDS_TO_RECOGNISE):
            for service in SERVICES.values():
                if service.entry(record):
                    if self._job.game not in ("", service.game):
                        asked = SERVICES[self._job.game].game_name
                        raise UserError(f"{file.name} holds {service.game_name} cards, not {asked} cards.")
                    return service
        if not self._job.game:
            raise UserError(f"{file.name} holds no cards of a game that has card data.")
        return SERVICES[self._job.game]

    def _import(self, service: Service, draft: Draft, file: Path) -> int:
        if count := _add(service, draft, read_records(file, self._progress)):
            return count
        raise UserError(f"The file holds no usable {service.game_name} card.")

    async def _download(self, service: Service, draft: Draft) -> str:
        from bot.cards.client import Client

        async with aclosing(Client(service.title, self._job.url, self._progress)) as client:
            if isinstance(service, BulkService):
                return await self._download_file(service, draft, client)
            return await self._gather(service, draft, client)

    async def _download_file(self, service: BulkService, draft: Draft, client: "Client") -> str:
        release = await service.release(client)
        unchanged = self._job.if_changed and release.version and release.version == draft.origin().version
        draft.set_origin(Origin(time.time(), downloaded=True, version=release.version))
        if unchanged:
            return f"unchanged at {service.title}"
        file = self._scratch / "download"
        await client.save(release.url, file)
        before = draft.count()
        draft.clear()
        self._import(service, draft, file)
        # JSON Lines cut at the end of a line is still well formed.
        if before >= _FULL_SIZE and draft.count() < 0.9 * before:
            raise UserError(f"{service.title} sent only {draft.count():,} cards, where {before:,} are known.")
        return f"downloaded from {service.title}"

    async def _gather(self, service: Service, draft: Draft, client: "Client") -> str:
        from bot.cards import catalogue

        listed = 0
        if self._job.everything:
            listed = _add(service, draft, await catalogue.all_cards(client))
            async for record in catalogue.new_sets(client, draft):
                _add(service, draft, [record])
            draft.set_origin(Origin(time.time(), downloaded=True))
        asked = 0
        async for record in catalogue.printings(client, draft, self._job.codes):
            asked += _add(service, draft, [record])
        if self._job.everything and not (listed or asked or (self._job.codes and draft.count())):
            raise UserError(f"{service.title} gave no usable card.")
        return (
            f"downloaded from {service.title}" if listed else f"{asked:,} looked up at {service.title} for saved decks"
        )

    def _progress(self, done: int, total: int | None) -> None:
        if done == total or time.monotonic() - self._reported > 0.1:
            self._reported = time.monotonic()
            _report(progress=[done, total])


def _add(service: Service, draft: Draft, records: Iterable[Record]) -> int:
    count = 0
    for entry in filter(None, map(service.entry, records)):
        draft.add(entry)
        count += entry.is_card
    return count


def _report(**message: object) -> None:
    print(json.dumps(message), flush=True)


def _keep_modest() -> None:
    if sys.platform != "win32":
        import resource

        with suppress(OSError, ValueError):
            os.nice(10)
            resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY_LIMIT, _MEMORY_LIMIT))


def main() -> None:
    # Ctrl-C reaches the parent too, which ends this process.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _keep_modest()
    try:
        _report(summary=Update(Job(**json.load(sys.stdin)), Path(sys.argv[1])).run())
    except RateLimitedError as error:
        _report(error=error.message, wait=error.seconds)
    except UserError as error:
        _report(error=error.message)
    except MemoryError:
        _report(error="The data needs far more memory than a list of cards would.")
    except (OSError, sqlite3.Error) as error:
        _report(error=f"Cannot update the card data ({error}).")


if __name__ == "__main__":
    main()
