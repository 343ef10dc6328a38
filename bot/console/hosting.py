"""The host's tasks: running the bot, backups and card data."""

import asyncio
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from bot.console.terminal import say
from bot.settings import Settings
from bot.store import Store, backups
from bot.store.files import DATABASE
from calc.model.deck import Deck


def perform(asked: Namespace, settings: Settings) -> int:
    """The exit status."""
    if asked.task == "run":
        from bot.cogs.run import run_bot

        return run_bot(settings, force_sync=asked.sync)
    if asked.task == "cards":
        from bot.cards import cli

        file = Path(asked.file) if asked.file else None
        return cli.run(settings, asked.game, file, asyncio.run(_pokemon_decks(settings)))
    if asked.task == "backup":
        # A closing slash, which `Path` drops, is all that marks a folder that is still to be made.
        target, is_folder = (Path(asked.path), asked.path[-1] in "/\\") if asked.path else (None, False)
        say(f"Backup saved: {backups.backup(settings.data, target, is_folder=is_folder)}")
        return 0
    replaced = backups.restore(settings.data, Path(asked.path))
    say(f"Restored from {asked.path}.")
    if replaced != settings.data / DATABASE:
        say(f"The database that it replaced is kept as {replaced}")
    return 0


async def _pokemon_decks(settings: Settings) -> Sequence[Deck]:
    """Pokémon's service is asked card by card, so it needs to know which."""
    store = await Store.open(settings.data)
    try:
        return await store.decks.of_game("pokemon")
    finally:
        await store.close()
