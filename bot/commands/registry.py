"""Every command, in the order that /help lists them."""

from bot.commands.spec import Command

COMMANDS: dict[str, Command] = {}

GROUPS = {
    "deck": "This server's saved decks",
    "table": "This server's saved per-turn tables",
    "pool": "This channel's live bag or deck",
    "mana": "Coloured sources and casting on curve",
}
