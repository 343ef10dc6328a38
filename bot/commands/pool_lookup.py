"""Which pool a command is about: the asker's own in this channel, else the channel's."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bot.commands.context import Context
from bot.scope import Caller, Scope

if TYPE_CHECKING:
    from bot.store import Pool, PoolSummary


def scope_for(caller: Caller, *, private: bool) -> Scope:
    """A private pool is filed under its person, where nobody in the server can reach it."""
    return Scope("person", caller.user_id) if private and caller.scope.kind == "server" else caller.scope


async def locate_pool(context: Context) -> PoolSummary | None:
    """A button of the channel's pool means that one, whoever presses it. This is quick, however large the pool."""
    caller, pools = context.caller, context.store.pools
    home = scope_for(caller, private=True)
    own = await pools.summary(home, caller.channel_id) if home != caller.scope else None
    own = own if own and own.is_private else None
    if own and context.pins.held.pool in (0, own.id):
        return own
    return await pools.summary(caller.scope, caller.channel_id) or own


async def find_pool(context: Context) -> Pool | None:
    found = await locate_pool(context)
    return await context.store.pools.get(found.scope, context.caller.channel_id) if found else None
