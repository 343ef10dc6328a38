"""`deckodds cards update`."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

from bot.cards import CardData
from bot.settings import Settings
from calc.deck import Deck


def run(settings: Settings, game: str | None, file: Path | None, decks: Sequence[Deck]) -> int:
    print(asyncio.run(CardData(settings, background=False).update(game or "magic", file=file, decks=decks)))
    return 0
