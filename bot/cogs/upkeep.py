"""Keeps the store's record of servers, and Discord's record of the commands, up to date."""

from __future__ import annotations

import logging
from typing import TYPE_CHECKING

import discord
from discord.ext import commands, tasks

from bot.cogs.callers import caller_of
from bot.cogs.sync import sync_commands
from bot.errors import UserError

if TYPE_CHECKING:
    from bot.cogs.client import DeckOdds

log = logging.getLogger(__name__)


class Upkeep(commands.Cog):
    def __init__(self, bot: DeckOdds) -> None:
        self._bot = bot

    async def cog_unload(self) -> None:
        self._catch_up.cancel()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self._catch_up.is_running():
            self._catch_up.start()

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._bot.store.privacy.mark_joined(guild.id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._bot.store.privacy.mark_left(guild.id)

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction[DeckOdds]) -> None:
        """A server can have the commands without the bot user, and then only use shows that it is still there."""
        scope = caller_of(interaction).scope
        if scope.kind == "server" and self._bot.get_guild(scope.id) is None:
            try:
                await self._bot.store.privacy.mark_used(scope)
            except UserError as error:
                log.error("Could not note that a server still uses the bot. %s", error)

    @tasks.loop(hours=1)
    async def _catch_up(self) -> None:
        """Mends what happened while the bot was offline, or failed when it was first tried."""
        try:
            await self._bot.store.privacy.reconcile([guild.id for guild in self._bot.guilds])
        except UserError as error:
            log.error("Could not note which servers have the bot; trying again in an hour. %s", error)
        if self._catch_up.current_loop:
            await sync_commands(self._bot.tree, self._bot.store)
