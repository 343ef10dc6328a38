"""The command line, and its help."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from os.path import expanduser
from typing import NoReturn

from bot.errors import StartError

_USAGE = """deckodds [--json] [COMMAND ...]
       deckodds COMMAND --help
       deckodds run [--sync]
       deckodds backup [PATH]
       deckodds restore PATH
       deckodds cards update [GAME] [--file PATH]"""
_ABOUT = """Gives the exact odds of any draw, as in: deckodds /odds deck:60 seen:7 (the slash is optional).
With no command it opens a prompt, or reads commands from standard input if that is no terminal."""


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise StartError(f"{self.prog}: {message[:200]}. See {self.prog} --help.")


_FLAGS = _Parser("deckodds", _USAGE, _ABOUT, add_help=False, allow_abbrev=False)
_FLAGS.add_argument("--json", action="store_true", help="answer each command with one line of JSON")
_FLAGS.add_argument("--version", action="store_true", help="show the version")
_FLAGS.add_argument("--help", action="store_true", help="show this, or a command's options")

_HOSTING = _Parser("deckodds")
_TASKS = _HOSTING.add_subparsers(dest="task")
_run = _TASKS.add_parser("run", description="Start the Discord bot.")
_run.add_argument("--sync", action="store_true", help="send the commands to Discord even if they have not changed")
_backup = _TASKS.add_parser("backup", description="Copy the database. The bot may be running.")
_backup.add_argument("path", nargs="?", type=expanduser, help="a new file, or a folder (default: the data's backups)")
_restore = _TASKS.add_parser("restore", description="Put a backup in the database's place.")
_restore.add_argument("path", type=expanduser, help="the backup")
_cards = _TASKS.add_parser("cards").add_subparsers(dest="action", required=True)
_update = _cards.add_parser("update", description="Fetch card data.")
_update.add_argument("game", nargs="?", type=str.lower, help="a game's id, such as magic")
_update.add_argument("--file", type=expanduser, metavar="PATH", help="read a file that is already downloaded")


def parse(arguments: Sequence[str]) -> Namespace:
    """`task` is a host's task, or else None, and then `command` is the console's, which may be empty."""
    # Flags may stand anywhere, and a command may hold dashes of its own, as in `changes:+1 Opt, -1 Bolt`.
    flags, words = _FLAGS.parse_known_args(arguments, Namespace(task=None))
    if words[:1] == ["-h"]:
        flags.help, words = True, words[1:]
    if words and words[0] in _TASKS.choices and not flags.version:
        return _HOSTING.parse_args(arguments)
    if words and words[0].startswith("-") and not (flags.help or flags.version):
        _FLAGS.error(f"there is no option {words[0]}")
    flags.command = " ".join(words) if words else None
    return flags


def help_text(typed: str) -> str:
    """For the command or the group that is typed, else for the whole program."""
    from bot.commands.registry import COMMANDS

    asked = f"{typed.removeprefix('/').lower()} "
    listed = [command for command in COMMANDS.values() if not command.hidden]
    for command in listed:
        if asked.startswith(f"{command.name} "):
            options = {f"{option.name}:": option.description for option in command.options if not option.hidden}
            return f"/{command.name}: {command.description}\n{_columns(options)}\nExample: {command.example}"
    group = [command for command in listed if command.name.startswith(asked)]
    rows = _columns({f"/{command.name}": command.description for command in group or listed})
    return rows if group else f"{_FLAGS.format_help()}\ncommands:\n{rows}"


def _columns(rows: dict[str, str]) -> str:
    return "\n".join(f"  {name:{max(map(len, rows))}}  {description}" for name, description in rows.items())
