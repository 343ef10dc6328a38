"""Streams the records out of a service's file, however it is packed."""

import codecs
import gzip
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

import ijson

from bot.cards.services.entries import Record
from bot.cards.services.service import Progress
from bot.errors import UserError

_ENVELOPES = ("data", "cards")
_LARGEST_RECORD = 4 << 20
_LARGEST_SET = 1 << 20
_DAMAGE = (
    ijson.JSONError,
    EOFError,
    UnicodeError,
    NotImplementedError,
    gzip.BadGzipFile,
    zipfile.BadZipFile,
    zlib.error,
)


def read_records(path: Path, progress: Progress) -> Iterator[Record]:
    """From an array, JSON Lines, single records, or an object that lists them under `data` or `cards`."""
    try:
        with _opened(path, progress) as stream:
            prefix = _prefix(stream)
        with _opened(path, progress) as stream:
            yield from _items(stream, prefix)
        # A Pokémon set is a record of its own, around its cards.
        if prefix == "cards.item" and stream.total < _LARGEST_SET:
            with _opened(path, progress) as stream:
                yield from _items(stream, "")
    except _DAMAGE as error:
        raise UserError("The file is cut short, damaged or not JSON.") from error


class _Stream:
    """Refuses a record too large to be a card, before it fills the memory."""

    def __init__(self, source: IO[bytes], on_read: Callable[[], None]) -> None:
        self._source = source
        self._on_read = on_read
        self.total = 0
        self.record_start = 0

    def read(self, size: int) -> bytes:
        if self.total - self.record_start > _LARGEST_RECORD:
            raise UserError("The file is not a list of cards.")
        chunk = self._source.read(size) if size else b""
        self.total += len(chunk)
        self._on_read()
        return chunk


def _items(stream: _Stream, prefix: str) -> Iterator[Record]:
    for item in ijson.items(stream, prefix, multiple_values=True, use_float=True):
        stream.record_start = stream.total
        if isinstance(item, dict):
            yield item


def _prefix(stream: _Stream) -> str:
    """Where the records are, as ijson names places."""
    for place, event, _ in ijson.parse(stream, multiple_values=True):
        if event == "start_array" and (not place or place in _ENVELOPES):
            return f"{place}.item".lstrip(".")
        if event == "end_map" and not place:
            break
    return ""


@contextmanager
def _opened(path: Path, progress: Progress) -> Iterator[_Stream]:
    size = path.stat().st_size
    with ExitStack() as stack:
        raw = stack.enter_context(path.open("rb"))
        source: Any = raw
        if _starts(source, b"PK"):
            archive = stack.enter_context(zipfile.ZipFile(source))
            largest = max(archive.infolist(), key=lambda member: member.file_size, default=None)
            if largest is None or largest.flag_bits & 1:
                raise UserError("The zip file is empty or needs a password.")
            source = stack.enter_context(archive.open(largest))
        if _starts(source, b"\x1f\x8b"):
            source = stack.enter_context(gzip.GzipFile(fileobj=source))
        if _starts(source, codecs.BOM_UTF8):
            source.read(len(codecs.BOM_UTF8))
        elif _starts(source, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
            source = codecs.EncodedFile(source, "utf-8", "utf-16")
        yield _Stream(source, lambda: progress(raw.tell(), size))


def _starts(source: IO[bytes], *marks: bytes) -> bool:
    head = source.read(4)
    source.seek(0)
    return head.startswith(marks)
