"""`deckodds cards update`."""

import asyncio
import sys
from collections.abc import Sequence
from pathlib import Path

from bot.cards import GAMES_WITH_DATA, CardData
from bot.errors import UserError
from bot.settings import Settings
from calc.errors import CalcError
from calc.model.deck import Deck
from calc.model.games import get_game


def run(settings: Settings, game: str | None, file: Path | None, decks: Sequence[Deck]) -> int:
    """Updates one game, the file's game, or else every game. Returns the exit status."""
    try:
        games: Sequence[str | None] = [get_game(game).id] if game else [None] if file else GAMES_WITH_DATA
    except CalcError:
        games = [game]
    if file is None and not settings.card_downloads:
        # One refusal says it all.
        games = games[:1]
    succeeded = [_update(settings, each, file, decks) for each in games]
    return 0 if all(succeeded) else 1


def _update(settings: Settings, game: str | None, file: Path | None, decks: Sequence[Deck]) -> bool:
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    console = Console(stderr=True)
    try:
        with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
            task = bar.add_task(escape(f"Updating {game or 'card data'}"), total=None)
            update = CardData(settings, background=False).update(
                game, file=file, decks=decks, progress=lambda done, total: bar.update(task, completed=done, total=total)
            )
            summary = asyncio.run(update)
    except UserError as error:
        print(f"{error.message} The card data is unchanged.", file=sys.stderr)
        return False
    print(summary)
    return True
