"""Small pieces of wording that many replies use."""

from collections.abc import Sequence


def sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}"


def listed(items: Sequence[str], most: int = 20) -> str:
    separator = "; " if any(", " in item for item in items[:most]) else ", "
    return separator.join(items[:most]) + (f" and {len(items) - most:,} more" if len(items) > most else "")
