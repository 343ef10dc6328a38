"""`deckodds run`: opens everything that the bot needs, runs it until a signal, and closes it all again."""

import asyncio
import logging
import re
import signal
import sys
from contextlib import AsyncExitStack, suppress

import aiohttp
import discord

from bot.cards import CardData
from bot.cogs.client import DeckOdds
from bot.cogs.logs import start_logging
from bot.cogs.responder import REQUEST_FAILURES
from bot.commands.registry import COMMANDS
from bot.errors import StartError
from bot.settings import Settings
from bot.store import Store
from bot.workers.scheduler import Scheduler

log = logging.getLogger(__name__)

_REMEDY = "In https://discord.com/developers/applications choose Bot, then Reset Token, and put it in .env."
_REFUSED = f"Discord refused DISCORD_TOKEN. {_REMEDY}"
_AUTHENTICATION_FAILED = 4004


def run_bot(settings: Settings, *, force_sync: bool = False) -> int:
    """The exit status. A start that fails in a way the host can mend raises `StartError`."""
    if not settings.token:
        raise StartError(f"DISCORD_TOKEN is not set. {_REMEDY}")
    if not re.fullmatch(r"[!-~]+", settings.token):
        raise StartError(f"DISCORD_TOKEN holds a space or a character that no token has. {_REMEDY}")
    start_logging(settings.token)
    # The bot has no voice, so it need not warn that the libraries for it are missing.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    # While a thread works on a large deck, the event loop waits this long for its turn after every system call.
    sys.setswitchinterval(0.001)
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(settings, force_sync))
    return 0


async def _serve(settings: Settings, force_sync: bool) -> None:
    async with AsyncExitStack() as stack:
        store = await Store.open(settings.data)
        stack.push_async_callback(store.close)
        cards = CardData(settings, background=True)
        stack.push_async_callback(cards.close)
        bot = DeckOdds(store, cards, Scheduler(), COMMANDS, force_sync=force_sync, privacy_url=settings.privacy_url)
        await stack.enter_async_context(bot)

        session = asyncio.create_task(_session(bot, settings.token))
        for number in (signal.SIGINT, signal.SIGTERM):
            with suppress(NotImplementedError):  # On Windows, Ctrl-C cancels this task instead.
                asyncio.get_running_loop().add_signal_handler(number, session.cancel)
        with suppress(asyncio.CancelledError):
            await session
        log.info("Stopping.")


async def _session(bot: DeckOdds, token: str) -> None:
    try:
        await bot.login(token)
        print(f"Add deckodds to a server: {bot.invite_link()}")
        print(f"Add it to your own account, to use anywhere: {bot.personal_link()}", flush=True)
        await bot.scheduler.start()
        chores = [asyncio.create_task(chore) for chore in (bot.store.upkeep(), bot.cards.keep_fresh())]
        try:
            await bot.connect()
        finally:
            for chore in chores:
                chore.cancel()
    except discord.LoginFailure as error:
        raise StartError(_REFUSED) from error
    except discord.ConnectionClosed as error:
        closed = f"Discord closed the connection for good (code {error.code}). Start deckodds again."
        raise StartError(_REFUSED if error.code == _AUTHENTICATION_FAILED else closed) from error
    except aiohttp.ClientConnectorCertificateError as error:
        raise StartError(
            f"Discord's security certificate could not be verified ({error.certificate_error}). Check this computer's "
            "clock and its root certificates; with python.org's Python on a Mac, run “Install Certificates.command”."
        ) from error
    except (*REQUEST_FAILURES, discord.GatewayNotFound, discord.RateLimited) as error:
        cause = " ".join(str(error).replace(token, "[token]").split())[:120] or type(error).__name__
        raise StartError(f"Cannot reach Discord ({cause}). Check the network, then start deckodds again.") from error
