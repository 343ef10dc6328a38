"""The /mana commands."""

from bot.commands.mana import curve, sources
from bot.commands.spec import Command

COMMANDS: tuple[Command, ...] = (sources.COMMAND, curve.COMMAND)
