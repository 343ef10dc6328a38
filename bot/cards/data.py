"""The card data as the rest of the program sees it, and when it is fetched."""

import asyncio
import logging
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from bot.cards.cache import NoDataError, Origin, cache_path, reading
from bot.cards.job import run_job
from bot.cards.lookup import Enriched, look_up
from bot.cards.services import GAMES_WITH_DATA, SERVICES, service_for
from bot.cards.services.errors import RateLimitedError
from bot.cards.services.service import Progress, Service, every_card
from bot.cards.update import Job
from bot.errors import UserError
from bot.settings import Settings
from calc.model.deck import Deck

log = logging.getLogger(__name__)

_HOUR = 3600
_WEEK = 7 * 24 * _HOUR
_FIRST_RETRY = 60
_LONGEST_RETRY = 24 * _HOUR
# Printings asked about in one background fetch, and between two weekly refreshes.
_CODES_AT_ONCE = 60
_CODES_A_WEEK = 5000


@dataclass
class _Fetcher:
    """The state of one game's background fetches."""

    task: "asyncio.Task[None] | None" = None
    failures: int = 0
    not_before: float = 0
    asked: set[str] = field(default_factory=set)


class CardData:
    """With `background`, data is fetched when a deck first needs it; without, only by `update`."""

    def __init__(self, settings: Settings, *, background: bool) -> None:
        self._settings = settings
        self._automatic = background and settings.card_downloads
        self._fetchers = {game: _Fetcher() for game in GAMES_WITH_DATA}
        self._one_at_a_time = asyncio.Lock()

    async def enrich(self, deck: Deck, game: str) -> Enriched:
        """The deck with what the cache knows of its cards. Never waits for a download."""
        service = service_for(game)
        if service is None:
            return Enriched(deck)
        path = cache_path(self._folder, service.game)
        try:
            enriched, origin, wanted = await asyncio.to_thread(look_up, deck, service, path)
        except NoDataError:
            self._fetch(service, [card.code for card in every_card(deck) if " " in card.code], everything=True)
            return Enriched(deck, missing=self._no_data(service))
        # An imported file may have held only a few cards.
        incomplete = not origin.downloaded and bool(enriched.unknown or enriched.missing)
        self._fetch(service, wanted, everything=incomplete or _is_stale(origin))
        if origin.is_outdated:
            outdated = f"The {service.game_name} card data is too old to give effects: {self._remedy(service)}."
            return replace(enriched, outdated=outdated)
        return enriched

    async def update(
        self,
        game: str | None,
        *,
        file: Path | None = None,
        decks: Sequence[Deck] = (),
        progress: Progress | None = None,
    ) -> str:
        """Downloads a game's cards, or adds those of a file (whose game may be left out). Returns a summary."""
        service = service_for(game or "")
        if service is None and (game or file is None):
            raise UserError(
                f"There is no card data for “{game}”. The games with data are {', '.join(GAMES_WITH_DATA)}."
            )
        if file is not None:
            job = Job(self._folder, service.game if service else "", file=file)
        elif service and self._settings.card_downloads:
            job = replace(
                self._download(service, ()), decks=tuple(deck for deck in decks if deck.game in (service.game, None))
            )
        else:
            raise UserError(
                "Card downloads are off (DECKODDS_CARD_DOWNLOADS). Turn them on, or import a file with --file."
            )
        async with self._one_at_a_time:
            return await run_job(job, progress)

    async def keep_fresh(self) -> None:
        """Refreshes each cached game once it is a week old. Runs until cancelled."""
        while True:
            for service in SERVICES.values():
                with suppress(NoDataError):
                    self._fetch(service, (), everything=_is_stale(await asyncio.to_thread(self._origin, service)))
            await asyncio.sleep(_HOUR)

    async def close(self) -> None:
        self._automatic = False
        tasks = [fetcher.task for fetcher in self._fetchers.values() if fetcher.task]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    @property
    def _folder(self) -> Path:
        return self._settings.data.absolute() / "cards"

    def _origin(self, service: Service) -> Origin:
        with reading(cache_path(self._folder, service.game)) as cache:
            return cache.origin()

    def _no_data(self, service: Service) -> str:
        remedy = self._remedy(service)
        return (
            f"There is no {service.game_name} card data yet: {remedy}. /deck tag adds tags such as #{service.main_tag}."
        )

    def _remedy(self, service: Service) -> str:
        if not self._settings.card_downloads:
            return "downloads are off, so the host must import it from a file"
        if not self._automatic:
            return f"run “deckodds cards update {service.game}”"
        if self._fetchers[service.game].failures:
            return f"the download from {service.title} failed, and will be tried again"
        return "it is being fetched, so ask again in a minute"

    def _download(self, service: Service, codes: Sequence[str]) -> Job:
        url = self._settings.service_urls.get(service.title.lower(), service.url)
        return Job(self._folder, service.game, url=url, codes=tuple(codes))

    def _fetch(self, service: Service, codes: Sequence[str], *, everything: bool) -> None:
        fetcher = self._fetchers[service.game]
        if not self._automatic or fetcher.task or time.monotonic() < fetcher.not_before:
            return
        if everything:
            fetcher.asked.clear()
        room = max(0, min(_CODES_AT_ONCE, _CODES_A_WEEK - len(fetcher.asked)))
        codes = [code for code in dict.fromkeys(codes) if code not in fetcher.asked][:room]
        if everything or codes:
            job = replace(self._download(service, codes), everything=everything, if_changed=True)
            fetcher.task = asyncio.create_task(self._run_in_background(job, fetcher), name=f"card data: {job.game}")

    async def _run_in_background(self, job: Job, fetcher: _Fetcher) -> None:
        try:
            async with self._one_at_a_time:
                log.info("%s", await run_job(job))
        except Exception as error:
            wait = _FIRST_RETRY * 4**fetcher.failures
            if isinstance(error, RateLimitedError):
                # YGOPRODeck blocks for an hour, and Scryfall bans a client that presses on.
                wait = max(wait, error.seconds, _HOUR)
            wait = min(wait, _LONGEST_RETRY)
            fetcher.failures += 1
            fetcher.not_before = time.monotonic() + wait
            unexpected = not isinstance(error, UserError)
            log.warning("Card data for %s: %s Next try after %d s.", job.game, error, wait, exc_info=unexpected)
        else:
            fetcher.failures = 0
            fetcher.asked.update(job.codes)
        finally:
            fetcher.task = None


def _is_stale(origin: Origin) -> bool:
    return origin.is_outdated or time.time() - origin.checked > _WEEK
