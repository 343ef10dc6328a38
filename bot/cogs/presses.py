"""Answers buttons, pick-lists and boxes, whichever process sent them."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

import discord
from discord.ext import commands

from bot.cogs.exchange import Exchange
from bot.cogs.forms import entered
from bot.cogs.sharing import copy_of
from bot.cogs.tickets import PATTERN, Pick, is_share, redeem, result_of
from bot.errors import UserError
from bot.reply import Call, Form

if TYPE_CHECKING:
    from bot.cogs.client import DeckOdds


class Presses(commands.Cog):
    def __init__(self, bot: DeckOdds) -> None:
        self._bot = bot

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction[DeckOdds]) -> None:
        custom_id = interaction.custom_id or ""
        if is_share(custom_id):
            await Exchange(interaction, "share").answer(lambda: copy_of(interaction))
        elif match := PATTERN.fullmatch(custom_id):
            await _press(interaction, match)


async def _press(interaction: discord.Interaction[DeckOdds], match: re.Match[str]) -> None:
    exchange = Exchange(interaction, result_of(match))

    async def prepare() -> Call | Form:
        ticket = await redeem(interaction.client.store, exchange.caller.scope, match)
        if ticket.asker not in (0, interaction.user.id):
            raise UserError("That button is for the person who asked. Run the command yourself to get your own.")
        action = ticket.action
        if isinstance(action, Pick):
            data: Any = interaction.data
            picked = ", ".join(action.values[position] for position in sorted(map(int, data["values"])))
            return action.call.given({action.option: picked} if picked else {})
        if isinstance(action, Form) and interaction.type is discord.InteractionType.modal_submit:
            return exchange.filled(action.call, entered(interaction, action))
        return action

    await exchange.answer(prepare)
