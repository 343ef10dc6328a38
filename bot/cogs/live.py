"""Messages that change after they are sent: those that wait for a chart or a sequel, and each channel's pool."""

import itertools
import logging
from dataclasses import dataclass
from weakref import WeakValueDictionary

import discord

from bot.cogs.callers import caller_of
from bot.cogs.responder import REQUEST_FAILURES, Responder
from bot.scope import Scope

log = logging.getLogger(__name__)

REMEMBERED_POOLS = 2000


@dataclass(frozen=True)
class _PoolMessage:
    turn: int
    interaction: discord.Interaction[discord.Client]
    responder: Responder


class LiveMessages:
    def __init__(self) -> None:
        self._turns = itertools.count()
        self._writers: WeakValueDictionary[int | None, Responder] = WeakValueDictionary()
        self._pools: dict[tuple[Scope, int], _PoolMessage] = {}

    def next_turn(self) -> int:
        """Orders replies by when they were worked out, whichever reaches Discord first."""
        return next(self._turns)

    def claim(self, message_id: int | None, writer: Responder | None = None) -> None:
        """Call before writing over a message, so that a late chart or sequel does not bring the old answer back."""
        self._writers.pop(message_id, None)
        if writer:
            self._writers[message_id] = writer

    def is_writer(self, responder: Responder) -> bool:
        """Whether the responder's message still shows what it last wrote."""
        return responder.message_id is None or self._writers.get(responder.message_id) is responder

    async def keep_one_pool(
        self, interaction: discord.Interaction[discord.Client], responder: Responder, turn: int
    ) -> None:
        caller = caller_of(interaction)
        channel, posted = (caller.scope, caller.channel_id), _PoolMessage(turn, interaction, responder)
        previous = self._pools.pop(channel, posted)
        older, newer = sorted((previous, posted), key=lambda message: message.turn)
        self._pools[channel] = newer
        if len(self._pools) > REMEMBERED_POOLS:
            del self._pools[next(iter(self._pools))]
        if older.responder.message_id != newer.responder.message_id:
            self.claim(older.responder.message_id)
            await _remove(older)


async def _remove(message: _PoolMessage) -> None:
    """An interaction's token needs no permission, but lasts only 15 minutes."""
    interaction, message_id = message.interaction, message.responder.message_id
    try:
        if not interaction.is_expired():
            await message.responder.delete()
        elif interaction.channel_id and message_id:
            channel = interaction.client.get_partial_messageable(interaction.channel_id)
            await channel.get_partial_message(message_id).delete()
    except (*REQUEST_FAILURES, discord.RateLimited) as error:
        log.debug("An old pool message stays: %s", error)
