"""Public card databases: downloaded, cached, and laid over a deck when it is read."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from bot.errors import UserError
from bot.settings import Settings
from calc.deck import Deck

GAMES_WITH_DATA = ("magic", "pokemon", "yugioh", "hearthstone", "lorcana")


@dataclass(frozen=True)
class Enriched:
    deck: Deck
    unknown: tuple[str, ...] = ()
    missing: str = ""
    credit: str = ""


class CardData:
    def __init__(self, settings: Settings, *, background: bool) -> None:
        self._settings = settings
        self._background = background

    async def enrich(self, deck: Deck, game: str) -> Enriched:
        return Enriched(deck)

    async def update(
        self,
        game: str,
        *,
        file: Path | None = None,
        decks: Sequence[Deck] = (),
        progress: Callable[[int, int | None], None] | None = None,
    ) -> str:
        raise UserError("Card data cannot be updated yet.")

    async def keep_fresh(self) -> None:
        """Runs until cancelled."""

    async def close(self) -> None:
        """Stops any download."""
