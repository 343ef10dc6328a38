"""The "Save as deck" entry in a message's menu."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.attachments import check_size
from bot.cogs.exchange import Exchange
from bot.cogs.forms import build_modal, entered
from bot.commands.decks.save import GAME_FIELD, NAME_FIELD
from bot.errors import UserError
from bot.reply import Call, Form

if TYPE_CHECKING:
    from bot.cogs.client import DeckOdds

OPEN_BOXES = 500
_PREFIX = "save:"
_FORM = Form("Save as deck", Call("deck save"), [NAME_FIELD, GAME_FIELD])
_MEDIA = ("image/", "video/", "audio/")


class SaveMenu(commands.Cog):
    def __init__(self, bot: DeckOdds) -> None:
        self._bot = bot
        # Lists that wait for a name. They are someone's messages, so they stay off the disk until they are saved.
        self._lists: dict[str, discord.Attachment | str] = {}

    async def cog_load(self) -> None:
        async def callback(interaction: discord.Interaction, message: discord.Message) -> None:
            await self._ask_name(cast("discord.Interaction[DeckOdds]", interaction), message)

        self._bot.tree.add_command(app_commands.ContextMenu(name=_FORM.title, callback=callback))

    async def _ask_name(self, interaction: discord.Interaction[DeckOdds], message: discord.Message) -> None:
        custom_id = f"{_PREFIX}{interaction.id}"
        try:
            self._lists[custom_id] = _list_in(message)
        except UserError as error:
            await Exchange(interaction).refuse(error)
            return
        if len(self._lists) > OPEN_BOXES:
            del self._lists[next(iter(self._lists))]
        await interaction.response.send_modal(build_modal(_FORM, custom_id))

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction[DeckOdds]) -> None:
        custom_id = interaction.custom_id or ""
        if not custom_id.startswith(_PREFIX):
            return

        exchange = Exchange(interaction)

        async def prepare() -> Call:
            found = self._lists.pop(custom_id, None)
            if found is None:
                raise UserError("That box has expired. Choose “Save as deck” on the message again.")
            option = "list" if isinstance(found, str) else "file"
            return exchange.filled(_FORM.call, {**entered(interaction, _FORM), option: found})

        await exchange.answer(prepare)


def _list_in(message: discord.Message) -> discord.Attachment | str:
    """The first file that is no picture or recording, else the text. A forwarded message counts as its original."""
    source = message.message_snapshots[0] if message.message_snapshots else message
    for attachment in source.attachments:
        if not (attachment.content_type or "").startswith(_MEDIA):
            check_size(attachment)
            return attachment
    if not source.content.strip():
        raise UserError("That message has no text and no deck file. Choose one that holds a deck list.")
    return source.content
