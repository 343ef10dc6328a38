from bot.commands.context import Context
from bot.reply import Block
from bot.store import SavedDeck


async def retest_tables(context: Context, saved: SavedDeck) -> list[Block]:
    return []
