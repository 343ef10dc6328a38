"""Tells Discord about the commands, but only when they have changed: it limits how often that may happen."""

import hashlib
import json
import logging
from typing import Any

import discord
from discord import app_commands

from bot.cogs.responder import REQUEST_FAILURES
from bot.errors import UserError
from bot.store import Store

log = logging.getLogger(__name__)

_KEY = "synced_commands"


async def sync_commands(tree: app_commands.CommandTree[Any], store: Store, *, force: bool = False) -> None:
    definitions = [tree.client.application_id, "global", [command.to_dict(tree) for command in tree.get_commands()]]
    digest = hashlib.sha256(json.dumps(definitions, sort_keys=True).encode()).hexdigest()
    try:
        if force or await store.meta.get(_KEY) != digest:
            await tree.sync()
            log.info("Told Discord about %d commands.", len(tree.get_commands()))
            await store.meta.set(_KEY, digest)
    except (*REQUEST_FAILURES, discord.RateLimited, UserError) as error:
        log.error("Could not sync the commands; trying again in an hour. %s", error)
