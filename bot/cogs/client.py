"""The Discord client: its intents, its cogs, and what they share."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from dataclasses import replace
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.cards import CardData
from bot.cogs.exchange import Exchange
from bot.cogs.live import LiveMessages
from bot.cogs.presses import Presses
from bot.cogs.save_menu import SaveMenu
from bot.cogs.slash import SlashCommands
from bot.cogs.sync import sync_commands
from bot.cogs.upkeep import Upkeep
from bot.commands.context import Context
from bot.commands.spec import Command
from bot.errors import UserError
from bot.reply import Reply
from bot.scope import Caller
from bot.store import Store
from bot.workers.admission import Admission
from bot.workers.scheduler import Scheduler
from bot.workers.shares import PERSON_COMMANDS, SERVER_COMMANDS, Share

log = logging.getLogger(__name__)

# docs/hosting.md gives the reason for each.
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)
# At shutdown, answers under way get this long to finish, and then as long again to say that they did not.
GRACE_SECONDS = 2
# A longer wait, such as the daily limit on syncing, is an error and holds nothing up.
_LONGEST_RATE_LIMIT = 30


class DeckOdds(commands.AutoShardedBot):
    def __init__(
        self,
        store: Store,
        cards: CardData,
        scheduler: Scheduler,
        specs: Mapping[str, Command],
        *,
        force_sync: bool = False,
        privacy_url: str = "",
    ) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True),
            tree_cls=_Tree,
            max_messages=None,
            max_ratelimit_timeout=_LONGEST_RATE_LIMIT,
        )
        self.store = store
        self.cards = cards
        self.scheduler = scheduler
        self.specs = specs
        self.live = LiveMessages()
        self._force_sync = force_sync
        self._privacy_url = privacy_url
        self._command_share = Share("commands", PERSON_COMMANDS, SERVER_COMMANDS)
        self._admission = Admission()
        self._answering: set[asyncio.Future[None]] = set()

    async def setup_hook(self) -> None:
        for cog in (SlashCommands, Presses, SaveMenu, Upkeep):
            await self.add_cog(cog(self))
        await sync_commands(self.tree, self.store, force=self._force_sync)

    async def on_ready(self) -> None:
        log.info("Ready as %s in %d servers.", self.user, len(self.guilds))

    async def close(self) -> None:
        await self._let_answers_finish()
        self._admission.close()
        await self.scheduler.close()
        await self._let_answers_finish()
        await super().close()

    def invite_link(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)

    def personal_link(self) -> str:
        """Adds the commands to a person's own account, to use anywhere."""
        link = discord.utils.oauth_url(self.application_id or 0, scopes=["applications.commands"])
        return f"{link}&integration_type=1"

    def count_command(self, caller: Caller) -> None:
        """Counts a command, or refuses it when the caller or their server has sent too many."""
        self._command_share.check(caller)
        self._command_share.charge(caller, 1)

    def context(self, caller: Caller, progress: Callable[[Reply, int, int], Awaitable[None]] | None = None) -> Context:
        context = Context(
            caller,
            self.store,
            self.cards,
            self.scheduler.for_command(),
            interactive=True,
            privacy_url=self._privacy_url,
        )
        return replace(context, progress=progress) if progress else context

    @asynccontextmanager
    async def in_turn(self, context: Context) -> AsyncIterator[Context]:
        """Waits behind the caller's earlier commands, so that a flood of theirs holds up nobody else."""
        async with self._admission.admit(context.caller, context.workers) as workers:
            yield replace(context, workers=workers)

    @contextmanager
    def answering(self) -> Iterator[None]:
        """Marks an answer that shutdown should wait for."""
        done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._answering.add(done)
        try:
            yield
        finally:
            self._answering.remove(done)
            done.set_result(None)

    async def _let_answers_finish(self) -> None:
        if self._answering:
            await asyncio.wait(self._answering, timeout=GRACE_SECONDS)


class _Tree(app_commands.CommandTree[Any]):
    async def on_error(self, interaction: discord.Interaction[Any], error: app_commands.AppCommandError, /) -> None:
        """Commands answer their own failures. What arrives here never reached one."""
        if interaction.type is discord.InteractionType.autocomplete:
            return
        outdated = isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch)
        cause = UserError("That command has changed. Reload Discord and try again.") if outdated else error
        await Exchange(interaction).refuse(cause)
