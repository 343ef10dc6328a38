"""The bot inside simcord, with a real database. Override `specs` to give it other commands than the real ones."""

from contextlib import AsyncExitStack
from dataclasses import dataclass

import pytest
import simcord

from bot.cards import CardData
from bot.cogs.client import DeckOdds
from bot.commands.context import InlineWorkers
from bot.commands.registry import COMMANDS
from bot.settings import Settings
from bot.store import Store


class InlineScheduler:
    """Counts in this process, and keeps the charts that were asked for instead of drawing them."""

    def __init__(self):
        self.charts = []

    def for_command(self):
        return InlineWorkers()

    async def draw(self, caller, chart):
        self.charts.append(chart)
        return b"a picture"

    async def close(self):
        pass


@dataclass
class Server:
    """A server with one channel and two ordinary members."""

    env: simcord.Env
    guild: simcord.GuildHandle
    channel: simcord.ChannelHandle
    player: simcord.MemberActor
    other: simcord.MemberActor

    @classmethod
    def create(cls, env):
        guild = env.create_guild()
        members = [guild.add_member(env.create_user(name)) for name in ("player", "other")]
        return cls(env, guild, guild.create_text_channel("table"), *members)

    @property
    def bot(self):
        return self.env.bot

    async def slash(self, command, /, **options):
        return await self.player.slash(self.channel, command, **options)

    async def restart(self, specs=None, **options):
        """A new client on the same database."""
        old = self.bot
        await self.env.restart_bot(DeckOdds(old.store, old.cards, InlineScheduler(), specs or old.specs, **options))


def text_of(message):
    """The title, description and footer of a message's one embed."""
    (embed,) = message.embeds
    return "\n".join(filter(None, [embed.title, embed.description, embed.footer.text]))


def labels_of(message):
    return [button["label"] for row in message.components for button in row["components"] if "label" in button]


def menus_of(message):
    return [menu for row in message.components for menu in row["components"] if "options" in menu]


async def pick(member, message, *labels):
    """Chooses from the pick-list that offers the first of these labels."""
    for menu in menus_of(message):
        values = {option["label"]: option["value"] for option in menu["options"]}
        if labels[0] in values:
            return await member.select(message, [values[label] for label in labels], custom_id=menu["custom_id"])
    raise LookupError(labels[0])


@pytest.fixture
def specs():
    return COMMANDS


@pytest.fixture
async def discord_env(tmp_path, specs):
    async with AsyncExitStack() as stack:
        store = await Store.open(tmp_path)
        stack.push_async_callback(store.close)
        cards = CardData(Settings(tmp_path, card_downloads=False), background=False)
        stack.push_async_callback(cards.close)
        # Not `simcord.run`, which cannot be entered and left in the two tasks of a fixture.
        env = simcord.Env(DeckOdds(store, cards, InlineScheduler(), specs), shard_count=1, settle_timeout=30)
        await env.start()
        stack.push_async_callback(env.shutdown)
        yield env
    env.raise_errors()


@pytest.fixture
async def server(discord_env):
    return Server.create(discord_env)
