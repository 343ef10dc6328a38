"""The /deck commands. docs/decks.md describes them."""

from bot.commands.decks.browse import LIST, SHOW
from bot.commands.decks.edit import EDIT
from bot.commands.decks.effect import EFFECT
from bot.commands.decks.export import EXPORT
from bot.commands.decks.goal import GOAL
from bot.commands.decks.save import SAVE
from bot.commands.decks.tag import TAG
from bot.commands.decks.versions import DELETE, HISTORY, RENAME, RESTORE
from bot.commands.spec import Command

COMMANDS: tuple[Command, ...] = (SAVE, LIST, SHOW, TAG, EFFECT, GOAL, EDIT, EXPORT, RENAME, DELETE, HISTORY, RESTORE)
