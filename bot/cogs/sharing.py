"""Share copies a private message as it stands. Nothing is worked out again, so it posts what the asker saw."""

from contextlib import suppress
from typing import Any

import discord

from bot.cogs.components import untracked
from bot.cogs.render import CHART, Rendered
from bot.cogs.responder import REQUEST_FAILURES
from bot.cogs.tickets import is_share
from bot.errors import UserError
from bot.reply import File

LOST_FILES = "Discord no longer has a picture or file that came with this."


async def copy_of(interaction: discord.Interaction[Any]) -> Rendered:
    message = interaction.message
    if message is None or not message.embeds:
        raise UserError("That message has nothing left to share. Run the command again.")
    embed = message.embeds[0]
    # Discord may leave a picture that the embed shows out of the attachments.
    urls = {CHART: embed.image.url} if embed.image.url else {}
    urls |= {attachment.filename: attachment.url for attachment in message.attachments}
    files = {}
    for name, url in urls.items():
        with suppress(*REQUEST_FAILURES):
            files[name] = await interaction.client.http.get_from_cdn(url)
    notes = [*(embed.footer.text or "").splitlines(), *([LOST_FILES] if len(files) < len(urls) else [])]
    alt_texts = [attachment.description for attachment in message.attachments] + [vars(embed.image).get("description")]
    return Rendered(
        embed.title or "",
        embed.description or "",
        files=tuple(File(name, content) for name, content in files.items() if name != CHART),
        notes=(*notes, f"Shared by {interaction.user.display_name}"),
        view=_controls(message),
        chart=files.get(CHART, b""),
        alt_text=next(filter(None, alt_texts), f"Chart: {embed.title}"),
    )


def _controls(message: discord.Message) -> discord.ui.View:
    view = discord.ui.View.from_message(message, timeout=None)
    for item in view.children:
        if isinstance(item, discord.ui.Button) and is_share(item.custom_id or ""):
            view.remove_item(item)
    return untracked(view)
