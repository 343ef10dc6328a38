"""The host's tasks: running the bot, backups and card data. Each imports only what it needs."""

from __future__ import annotations

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from bot.console.terminal import say

if TYPE_CHECKING:
    from bot.settings import Settings
    from calc.model.deck import Deck

TASKS = ("run", "backup", "restore", "cards")


def parse(arguments: Sequence[str]) -> Namespace:
    parser = ArgumentParser("deckodds")
    tasks = parser.add_subparsers(dest="task", required=True)
    run = tasks.add_parser("run", description="Start the Discord bot.")
    run.add_argument("--sync", action="store_true", help="send the commands to Discord even if they have not changed")
    backup = tasks.add_parser("backup", description="Copy the database. The bot may be running.")
    backup.add_argument("path", nargs="?", help="a new file, or a folder (default: backups in the data folder)")
    restore = tasks.add_parser("restore", description="Put a backup in the database's place.")
    restore.add_argument("path", type=_path, help="the backup")
    cards = tasks.add_parser("cards").add_subparsers(dest="action", required=True)
    update = cards.add_parser("update", description="Fetch card data.")
    update.add_argument("game", nargs="?", type=str.lower, help="a game's id, such as magic")
    update.add_argument("--file", type=_path, metavar="PATH", help="read a file that is already downloaded")
    return parser.parse_args(arguments)


def perform(task: Namespace, settings: Settings) -> int:
    """The exit status."""
    if task.task == "run":
        from bot.cogs.run import run_bot

        return run_bot(settings, force_sync=task.sync)
    if task.task == "cards":
        import asyncio

        from bot.cards import cli

        return cli.run(settings, task.game, task.file, asyncio.run(_pokemon_decks(settings)))

    from bot.store import backups
    from bot.store.files import DATABASE

    if task.task == "backup":
        target = _path(task.path) if task.path else None
        # `Path` drops a closing slash, which is all that marks a folder that is still to be made.
        is_folder = bool(task.path) and task.path.endswith(("/", os.sep))
        say(f"Backup saved: {backups.backup(settings.data, target, is_folder=is_folder)}")
    else:
        replaced = backups.restore(settings.data, task.path)
        say(f"Restored from {task.path}.")
        if replaced != settings.data / DATABASE:
            say(f"The database that it replaced is kept as {replaced}")
    return 0


async def _pokemon_decks(settings: Settings) -> Sequence[Deck]:
    """Pokémon's service is asked card by card, so it needs to know which."""
    from bot.store import Store

    store = await Store.open(settings.data)
    try:
        found = await store.decks.by_game("pokemon")
        return [saved.deck for scope, summary in found if (saved := await store.decks.get(scope, summary.name))]
    finally:
        await store.close()


def _path(text: str) -> Path:
    """Unlike `Path.expanduser`, takes a name such as `~old.db`, which is nobody's home, as it stands."""
    return Path(os.path.expanduser(text))  # noqa: PTH111
