"""Which pool a command is about: the asker's own in this channel, else the channel's."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bot.commands.context import Context
from bot.scope import Caller, Scope

if TYPE_CHECKING:
    from bot.store import Pool


def scope_for(caller: Caller, *, private: bool) -> Scope:
    """A private pool is filed under its person, where nobody in the server can reach it."""
    return Scope("person", caller.user_id) if private and caller.scope.kind == "server" else caller.scope


async def find_pool(context: Context) -> Pool | None:
    """A button of the channel's pool means that one, whoever presses it."""
    caller, pools = context.caller, context.store.pools
    own = None
    if (home := scope_for(caller, private=True)) != caller.scope:
        own = await pools.get(home, caller.channel_id)
    if own and own.is_private and context.pins.held.pool in (0, own.id):
        return own
    return await pools.get(caller.scope, caller.channel_id) or (own if own and own.is_private else None)
