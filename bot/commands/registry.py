"""Every command, in the order that /help lists them."""

from bot.commands import deal, decks, forget, mana, pool, report, settings, storage, tune
from bot.commands.help import help_command
from bot.commands.questions import combo, mulligan, odds, simulate, solve, working
from bot.commands.spec import Command
from bot.commands.tables import compare, saved, turns
from bot.commands.what_if import with_changes

_MODULES = (
    report,
    odds,
    combo,
    turns,
    mulligan,
    solve,
    simulate,
    tune,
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
for _module in (odds, combo, turns, mulligan, solve, simulate, working):
    COMMANDS |= {command.name: with_changes(command) for command in _module.COMMANDS}
COMMANDS["help"] = help_command(COMMANDS)

GROUPS = {
    "deck": "This server's saved decks",
    "table": "This server's saved per-turn tables",
    "pool": "This channel's live bag or deck",
    "mana": "Coloured sources and casting on curve",
}
