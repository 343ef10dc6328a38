"""Files that players attach."""

import discord

from bot.cogs.responder import REQUEST_FAILURES
from bot.errors import UserError
from bot.large import make_room
from bot.reply import File
from calc.limits import LIST_BYTES


def check_size(attachment: discord.Attachment) -> None:
    if attachment.size > LIST_BYTES:
        raise UserError(
            f"That file has {attachment.size:,} bytes; the limit is {LIST_BYTES:,} (1 MB). "
            "Attach the deck's text export."
        )


async def download(attachment: discord.Attachment) -> File:
    await make_room(attachment.size)
    try:
        return File(attachment.filename, await attachment.read())
    except REQUEST_FAILURES as error:
        raise UserError("Discord did not hand over that file. Attach it again.") from error
