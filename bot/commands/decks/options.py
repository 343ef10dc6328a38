"""Options that the /deck commands share."""

from dataclasses import replace

from bot.commands import suggest
from bot.commands.options import GAME
from bot.commands.spec import Option

NAME = Option("name", "The saved deck's name", required=True, maximum=100, suggest=suggest.deck_names)
PAST_NAME = replace(NAME, description="The name of a saved or deleted deck", suggest=suggest.past_deck_names)
DECK_GAME = replace(GAME, description="The game that the deck is for")
VERSION = Option("version", "A version's number, from /deck history", "integer", minimum=1, maximum=10**9)
PAGE = Option("page", "Which page to show", "integer", default=1, minimum=1, maximum=10**6, hidden=True)
