"""Writing text that is safe for any terminal."""

import codecs
import io
import re
import sys
import unicodedata
from typing import TextIO

# Control characters but the line feed, and those that reverse the text after them.
_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_LOOKALIKES = dict(zip("“”‘’–—−×·•≈…⁄", "\"\"''---x**~~/", strict=True)) | {"≥": ">=", "≤": "<=", "→": "->", "±": "+/-"}


def prepare_streams() -> None:
    """Characters that the terminal's encoding lacks become plain ones."""
    codecs.register_error("lookalike", _lookalike)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="lookalike")


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()


def printable(text: str) -> str:
    return _CONTROLS.sub("", text.replace("\t", " "))


def say(text: str, stream: TextIO | None = None) -> None:
    print(printable(text), file=stream, flush=True)


def _lookalike(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    char = error.object[error.start]
    # A raised digit must not pass for an ordinary one: 10⁵ is not 105.
    parts = unicodedata.normalize("NFD", char)
    plain = _LOOKALIKES.get(char) or parts.encode("ascii", "ignore").decode() or "?"
    return plain, error.start + 1
