"""Answers buttons and paste boxes, whichever process sent them."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

import discord
from discord.ext import commands

from bot.cogs.components import typed_text
from bot.cogs.exchange import Exchange
from bot.cogs.tickets import PATTERN, Ticket
from bot.errors import UserError
from bot.reply import Call, Form

if TYPE_CHECKING:
    from bot.cogs.client import DeckOdds


class Presses(commands.Cog):
    def __init__(self, bot: DeckOdds) -> None:
        self._bot = bot

    async def cog_load(self) -> None:
        self._bot.add_dynamic_items(TicketButton)

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction[DeckOdds]) -> None:
        """discord.py has no dynamic item for boxes."""
        submitted = interaction.type is discord.InteractionType.modal_submit
        if submitted and (match := PATTERN.fullmatch(interaction.custom_id or "")):
            await _redeem(interaction, Ticket.read(match))


class TicketButton(discord.ui.DynamicItem[discord.ui.Button[Any]], template=PATTERN):
    def __init__(self, match: re.Match[str]) -> None:
        super().__init__(discord.ui.Button(custom_id=match[0]))
        self._ticket = Ticket.read(match)

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction[Any], item: discord.ui.Item[Any], match: re.Match[str], /
    ) -> TicketButton:
        return cls(match)

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        await _redeem(interaction, self._ticket)


async def _redeem(interaction: discord.Interaction[DeckOdds], ticket: Ticket) -> None:
    exchange = Exchange(interaction, ticket.result)

    async def prepare() -> Call | Form:
        if ticket.asker not in (0, interaction.user.id):
            raise UserError("That button is for the person who asked. Run the command yourself to get your own.")
        action = await ticket.redeem(interaction.client.store, exchange.caller.scope)
        if isinstance(action, Form) and interaction.type is discord.InteractionType.modal_submit:
            return Call(action.call.command, {**action.call.options, action.option: typed_text(interaction)})
        return action

    await exchange.answer(prepare)
