"""Every command, in the order that /help lists them."""

from bot.commands import deal, decks, forget, mana, pool, report, settings, storage
from bot.commands.help import help_command
from bot.commands.questions import combo, mulligan, odds, simulate, solve, working
from bot.commands.spec import Command
from bot.commands.tables import compare, saved, turns

_MODULES = (
    report,
    odds,
    combo,
    turns,
    mulligan,
    solve,
    simulate,
    deal,
    decks,
    compare,
    saved,
    pool,
    mana,
    settings,
    storage,
    forget,
    working,
)

COMMANDS: dict[str, Command] = {command.name: command for module in _MODULES for command in module.COMMANDS}
COMMANDS["help"] = help_command(COMMANDS)

GROUPS = {
    "deck": "This server's saved decks",
    "table": "This server's saved per-turn tables",
    "pool": "This channel's live bag or deck",
    "mana": "Coloured sources and casting on curve",
}
