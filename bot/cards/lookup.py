"""Looks a deck up in the cache. Recent answers are kept, since autocomplete asks again at every keystroke."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from bot.cards.cache import NoDataError, Origin, reading
from bot.cards.overlay import overlay
from bot.cards.services.service import Service
from calc.model.deck import Deck
from calc.wording.sentences import listed

_DECKS_KEPT = 128
# In characters of a deck's `repr`; a Commander deck has about 12,000.
_LARGEST_KEPT = 40_000


@dataclass(frozen=True)
class Enriched:
    deck: Deck
    # Cards of the draw deck, and commanders, that the data does not know.
    unknown: tuple[str, ...] = ()
    # Tells the player what data is lacking, and what to do about it.
    missing: str = ""
    credit: str = ""
    # Tells the player that the data gives no effects or roles until it is fetched again.
    outdated: str = ""


@dataclass(frozen=True)
class _Request:
    service: Service
    path: Path
    file_version: tuple[int, ...]
    # A deck cannot be hashed, so its text stands in for it.
    text: str
    deck: Deck = field(compare=False)


def look_up(deck: Deck, service: Service, path: Path) -> tuple[Enriched, Origin, Sequence[str]]:
    """The enriched deck, where the data came from, and the printings that are worth asking the service about."""
    try:
        stat = path.stat()
    except OSError as error:
        raise NoDataError from error
    request = _Request(service, path, (stat.st_ino, stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size), repr(deck), deck)
    return (_answer if len(request.text) <= _LARGEST_KEPT else _answer.__wrapped__)(request)


@lru_cache(maxsize=_DECKS_KEPT)
def _answer(request: _Request) -> tuple[Enriched, Origin, Sequence[str]]:
    service = request.service
    with reading(request.path) as cache:
        origin, matches = cache.origin(), service.match(request.deck, cache.find)
    deck, unknown = overlay(request.deck, matches.facts, service)
    credit = service.credit if any(matches.facts) else ""
    moved = [facts.name for facts in matches.facts[: len(request.deck.cards)] if facts and facts.details.get("zone")]
    warning = f"Never drawn, and so left out of the deck: {listed(moved)}." if moved else matches.warning
    return Enriched(deck, unknown, warning, credit), origin, matches.wanted
