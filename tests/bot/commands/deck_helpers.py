"""What the tests of /deck, /settings, /forget and autocomplete share."""

import discord

from bot.cards.cache import cache_path, revising
from bot.cards.services import service_for
from bot.commands.dispatch import dispatch
from bot.commands.registry import COMMANDS
from bot.reply import Call
from bot.scope import Caller, Scope
from tests.bot.cards.samples import OGRE, SPARK, magic, yugioh
from tests.bot.conftest import text_of

BURN = "4 Lightning Bolt #removal\n4 Shock\n20 Mountain\n32 Goblin Guide\n\nSideboard\n2 Smash #hate"
HUNDRED = "\n".join(["1 Tam, the Cook", "1 Pip", *(f"1 Spell{letter * 3}" for letter in "abcdefgh"), "90 Forest"])
MAGIC_CARDS = [
    SPARK,
    OGRE,
    magic("Spark Storm", "Sorcery", "{3}{R}", 4),
    magic("Tam, the Cook", "Legendary Creature — Ogre", "{G}", 1),
    magic("Far Orchard", "Land", text="{T}: Add one mana of any color that a land an opponent controls could produce."),
    magic("Hot Spring", "Land", text="{T}: Add {U} or {R}."),
]
YUGIOH_CARDS = [yugioh(11111111, "Pale Dragon", "Normal Monster", 11111112), yugioh(22222222, "Deep Pit", "Trap Card")]
YDK = "#main\n11111111\n11111111\n11111112\n22222222\n#extra\n!side\n"


def install(folder, game, records):
    service = service_for(game)
    (folder / "cards").mkdir(exist_ok=True)
    with revising(cache_path(folder / "cards", game), folder) as draft:
        for record in records:
            draft.add(service.entry(record))


def manager_of(server):
    role = server.guild.create_role("staff", permissions=discord.Permissions(manage_guild=True))
    return server.guild.add_member(server.env.create_user("staff"), roles=[role])


def caller_in(server):
    return Caller(Scope("server", server.guild.id), server.player.id, server.channel.id, manager=False)


async def said(server, command, /, **options):
    """The text of a reply that is no error."""
    text = text_of((await server.slash(command, **options)).response)
    assert "That did not work" not in text
    return text


def refusal(result):
    assert result.ephemeral
    assert "That did not work" in text_of(result.response)
    return text_of(result.response)


async def run(server, command, /, **options):
    """The reply itself, for its data and files, and for commands that must overlap."""

    async def ignore(*_):
        pass

    return await dispatch(server.bot.context(caller_in(server), ignore), COMMANDS[command], Call(command, options))


async def stored(server, name="burn"):
    saved = await server.bot.store.decks.get(caller_in(server).scope, name)
    return saved and saved.deck


async def counts(server, name="burn"):
    return {card.name: card.count for card in (await stored(server, name)).by_name()}


async def tags(server, name="burn"):
    """With card data."""
    return {card["name"]: set(card["tags"]) for card in (await run(server, "deck show", name=name)).data["cards"]}
