"""Every command, in the order that /help lists them."""

from bot.commands import combo, deal, decks, housekeeping, mana, odds, pool, simulate, working
from bot.commands.spec import Command

_MODULES = (odds, combo, decks, simulate, deal, pool, mana, housekeeping, working)

COMMANDS: dict[str, Command] = {command.name: command for module in _MODULES for command in module.COMMANDS}

GROUPS = {
    "deck": "This server's saved decks",
    "table": "This server's saved per-turn tables",
    "pool": "This channel's live bag or deck",
    "mana": "Coloured sources and casting on curve",
}
