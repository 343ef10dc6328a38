"""Builds the next version of one game's cache, from a file or from its service."""

import asyncio
import time
from collections.abc import Iterable
from contextlib import aclosing
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from bot.cards.cache import CacheWriter, Origin, cache_path, revising
from bot.cards.card_files import read_records
from bot.cards.services import SERVICES, tcgdex_catalogue
from bot.cards.services.entries import Record
from bot.cards.services.errors import NotServedError
from bot.cards.services.service import BulkService, Progress, Service
from bot.errors import UserError
from calc.model.deck import Deck

if TYPE_CHECKING:
    from bot.cards.services.client import Client

_RECORDS_TO_RECOGNISE = 1000
# Below this size, a cache is a sample and may shrink freely.
_FULL_SIZE = 1000
_NEARLY_ALL = 0.9


@dataclass(frozen=True)
class Job:
    """Imports `file`, or else downloads from `url`. With a file, an empty `game` is told from its contents."""

    folder: Path
    game: str
    file: Path | None = None
    url: str = ""
    # Pokémon printings to ask about, decks whose printings are wanted, and whether to ask for all cards as well.
    codes: tuple[str, ...] = ()
    decks: tuple[Deck, ...] = ()
    everything: bool = True
    # Skip the download if the service's version has not changed.
    if_changed: bool = False


@dataclass(frozen=True)
class Update:
    job: Job
    scratch: Path
    progress: Progress

    def run(self) -> str:
        file = self.job.file
        service = self._service_of(file) if file else SERVICES[self.job.game]
        with revising(cache_path(self.job.folder, service.game), self.scratch) as cache:
            if file:
                outcome = f"read {self._add_file(service, cache, file):,} from {file.name}"
            else:
                outcome = asyncio.run(self._download(service, cache))
            count = cache.count()
        return f"{service.game_name}: {count:,} card{'' if count == 1 else 's'} known ({outcome})."

    def _service_of(self, file: Path) -> Service:
        if not file.is_file():
            raise UserError(f"There is no file at {file}.")
        for record in islice(read_records(file, lambda *_: None), _RECORDS_TO_RECOGNISE):
            for service in SERVICES.values():
                if service.entry(record):
                    if self.job.game not in ("", service.game):
                        asked = SERVICES[self.job.game].game_name
                        raise UserError(f"{file.name} holds {service.game_name} cards, not {asked} cards.")
                    return service
        if not self.job.game:
            raise UserError(f"{file.name} holds no cards of a game that has card data.")
        return SERVICES[self.job.game]

    def _add_file(self, service: Service, cache: CacheWriter, file: Path) -> int:
        count = _add(service, cache, read_records(file, self.progress))
        if not count:
            raise _no_cards(service)
        if count >= _NEARLY_ALL * cache.count():
            cache.mark_current()
        return count

    async def _download(self, service: Service, cache: CacheWriter) -> str:
        # aiohttp is slow to import, and the console seldom needs it.
        from bot.cards.services.client import Client

        async with aclosing(Client(service.title, self.job.url, self.progress)) as client:
            if isinstance(service, BulkService):
                return await self._download_file(service, cache, client)
            return await self._gather(service, cache, client)

    async def _download_file(self, service: BulkService, cache: CacheWriter, client: "Client") -> str:
        release = await service.release(client)
        origin = cache.origin()
        unchanged = (
            self.job.if_changed and release.version and release.version == origin.version and not origin.is_outdated
        )
        cache.set_origin(Origin(time.time(), downloaded=True, version=release.version))
        if unchanged:
            return f"unchanged at {service.title}"
        file = self.scratch / "download"
        before = cache.count()
        cache.clear()
        cache.mark_current()
        failure = _no_cards(service)
        for url in release.urls:
            try:
                await client.save(url, file)
                _add(service, cache, read_records(file, self.progress))
            except NotServedError as error:
                failure = error
        if not cache.count():
            raise failure
        # JSON Lines cut at the end of a line is still well formed.
        if before >= _FULL_SIZE and cache.count() < _NEARLY_ALL * before:
            raise UserError(f"{service.title} sent only {cache.count():,} cards, where {before:,} are known.")
        return f"downloaded from {service.title}"

    async def _gather(self, service: Service, cache: CacheWriter, client: "Client") -> str:
        listed = 0
        if self.job.everything:
            records = await tcgdex_catalogue.all_cards(client)
            if records and cache.origin().is_outdated:
                # Texts are otherwise never fetched twice, and so would keep their old reading.
                cache.clear()
            listed = _add(service, cache, records)
            async for record in tcgdex_catalogue.new_sets(client, cache.find):
                _add(service, cache, [record])
            cache.set_origin(Origin(time.time(), downloaded=True))
            cache.mark_current()
        wanted = (code for deck in self.job.decks for code in service.match(deck, cache.find).wanted)
        codes = list(dict.fromkeys([*self.job.codes, *wanted]))
        asked = 0
        async for record in tcgdex_catalogue.printings(client, cache.find, codes):
            asked += _add(service, cache, [record])
        if self.job.everything and not (listed or asked or ((codes or self.job.decks) and cache.count())):
            raise UserError(f"{service.title} gave no usable card.")
        return (
            f"downloaded from {service.title}" if listed else f"{asked:,} looked up at {service.title} for saved decks"
        )


def _no_cards(service: Service) -> UserError:
    return UserError(f"The file holds no usable {service.game_name} card.")


def _add(service: Service, cache: CacheWriter, records: Iterable[Record]) -> int:
    count = 0
    for entry in filter(None, map(service.entry, records)):
        cache.add(entry)
        count += entry.is_card
    return count
