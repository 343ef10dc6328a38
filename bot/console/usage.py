"""`deckodds --help`, from the commands' own definitions."""

from collections.abc import Sequence

from bot.commands.registry import COMMANDS

_USAGE = """\
deckodds gives the exact odds of any draw.

Usage:
  deckodds                       a prompt; commands are read from standard input if that is no terminal
  deckodds /odds deck:60 seen:7  one command (the slash is optional)
  deckodds --json [COMMAND]      a JSON line for each command
  deckodds COMMAND --help        a command's options
  deckodds --version

Hosting:
  deckodds run [--sync]                        start the Discord bot
  deckodds backup [PATH]                       copy the database
  deckodds restore PATH                        put a backup in its place
  deckodds cards update [GAME] [--file PATH]   fetch card data

Commands:"""


def usage(words: Sequence[str]) -> str:
    """For the command or group that `words` name, else for the whole program."""
    asked = " ".join(words).removeprefix("/").lower()
    listed = [command for command in COMMANDS.values() if not command.hidden]
    for command in listed:
        if f"{asked} ".startswith(f"{command.name} "):
            options = [(f"{option.name}:", option.description) for option in command.options if not option.hidden]
            example = [f"Example: {command.example}"] if command.example else []
            return "\n".join([f"/{command.name}: {command.description}", *_columns(options), *example])
    group = [command for command in listed if command.name.startswith(f"{asked} ")]
    rows = _columns([(f"/{command.name}", command.description) for command in group or listed])
    return "\n".join(rows if group else [_USAGE, *rows])


def _columns(rows: Sequence[tuple[str, str]]) -> list[str]:
    width = max((len(name) for name, _ in rows), default=0)
    return [f"  {name:{width}}  {description}" for name, description in rows]
