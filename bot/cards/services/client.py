"""Requests to one card service, with the headers and the pace that the services ask for."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import aiohttp

from bot.cards.services.errors import NotServedError, RateLimitedError
from bot.cards.services.service import Progress
from bot.errors import UserError

_HEADERS = {"User-Agent": "deckodds/1.0", "Accept": "application/json;q=0.9,*/*;q=0.8"}
_TIMEOUT = aiohttp.ClientTimeout(sock_connect=20, sock_read=60)
# Scryfall's ten requests a second is the strictest limit that applies.
_PAUSE = 0.1
_LARGEST_REPLY = 16 << 20
_LARGEST_FILE = 1 << 30


class Client:
    def __init__(self, title: str, base: str, progress: Progress) -> None:
        self.base = base.rstrip("/")
        self.progress = progress
        self._title = title
        self._session = aiohttp.ClientSession(headers=_HEADERS, timeout=_TIMEOUT)
        self._pause = 0.0

    async def aclose(self) -> None:
        await self._session.close()

    async def json(self, path: str) -> Any:  # noqa: ANN401
        body = bytearray()
        async with self._get(self.base + path) as response:
            await self._copy(response, body.extend, _LARGEST_REPLY)
        try:
            return json.loads(body)
        except (ValueError, RecursionError) as error:
            raise UserError(f"{self._title} sent a reply that is not JSON.") from error

    async def save(self, url: str, path: Path) -> None:
        async with self._get(url) as response:
            # The length is that of the packed body, where aiohttp unpacks it.
            total = None if "Content-Encoding" in response.headers else response.content_length
            with path.open("wb") as file:

                def write(chunk: bytes) -> None:
                    file.write(chunk)
                    self.progress(file.tell(), total)

                await self._copy(response, write, _LARGEST_FILE)

    async def _copy(self, response: aiohttp.ClientResponse, write: Callable[[bytes], None], limit: int) -> None:
        async for chunk in response.content.iter_chunked(1 << 16):
            limit -= len(chunk)
            if limit < 0:
                raise UserError(f"{self._title} sent far more data than expected.")
            write(chunk)

    @asynccontextmanager
    async def _get(self, url: str) -> AsyncIterator[aiohttp.ClientResponse]:
        await asyncio.sleep(self._pause)
        self._pause = _PAUSE
        try:
            async with self._session.get(url) as response:
                if response.status == 429:
                    wait = response.headers.get("Retry-After", "")
                    message = f"{self._title} is limiting requests (HTTP 429). Try again later."
                    raise RateLimitedError(message, int(wait) if wait.isdecimal() else 0)
                if response.status != 200:
                    failure = NotServedError if response.status in (400, 404) else UserError
                    raise failure(f"{self._title} answered with HTTP {response.status}.")
                yield response
        except TimeoutError as error:
            raise UserError(f"{self._title} took too long to answer.") from error
        except aiohttp.ClientPayloadError as error:
            raise UserError(f"The download from {self._title} was cut short.") from error
        except aiohttp.InvalidURL as error:
            raise UserError(f"“{url}” is not a web address.") from error
        except aiohttp.ClientConnectorCertificateError as error:
            raise UserError(
                f"{self._title} answered, but its security certificate could not be verified "
                f"({error.certificate_error}). Check this computer's clock and its root certificates."
            ) from error
        except aiohttp.ClientError as error:
            raise UserError(f"Cannot reach {self._title} ({error}).") from error
