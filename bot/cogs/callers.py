"""Who an interaction comes from, and whose data it may see."""

import discord

from bot.scope import Caller, Scope


def caller_of(interaction: discord.Interaction[discord.Client]) -> Caller:
    user, channel = interaction.user.id, interaction.channel_id or 0
    if interaction.guild_id is not None and _is_member(interaction, interaction.guild_id):
        permissions = interaction.permissions
        manager = permissions.manage_guild or permissions.administrator
        return Caller(Scope("server", interaction.guild_id), user, channel, manager)
    return Caller(Scope("person", user), user, channel)


def _is_member(interaction: discord.Interaction[discord.Client], guild_id: int) -> bool:
    """A personal install also reaches servers that never added the bot."""
    return interaction.is_guild_integration() or interaction.client.get_guild(guild_id) is not None
