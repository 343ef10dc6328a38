from contextlib import suppress

import discord
import pytest

from bot.cogs import slash
from bot.commands.registry import COMMANDS
from bot.scope import Caller, Scope
from bot.workers.shares import BusyError
from calc.limits import LIST_BYTES
from tests.bot.cogs import samples
from tests.bot.conftest import text_of
from tests.standin.limits import command_faults


def definitions(server):
    return {command.name: command.to_dict(server.bot.tree) for command in server.bot.tree.get_commands()}


def syncs(server):
    return sum(request.method == "PUT" for request in server.env.http_requests)


@pytest.mark.parametrize("specs", [COMMANDS, samples.COMMANDS], ids=["real", "samples"])
async def test_discord_would_accept_the_definitions(server):
    assert list(command_faults(list(definitions(server).values()))) == []


async def test_the_form_follows_the_definition(server):
    commands = definitions(server)
    options = {option["name"]: option for option in commands["say"]["options"]}
    assert list(options) == ["text", "steps", "chart", "attach", "private", "tone", "game"]
    assert (options["steps"]["min_value"], options["steps"]["max_value"]) == (1, 500)
    assert (options["text"]["description"], options["text"]["autocomplete"]) == ("What to say", True)
    assert [choice["value"] for choice in options["tone"]["choices"]] == ["kind", "curt"]
    assert [option.get("max_length") for option in commands["deck"]["options"][0]["options"][:3]] == [80, 6000, None]
    assert "unlisted" not in commands
    for command in commands.values():
        assert (command["contexts"], command["integration_types"]) == ([0, 1, 2], [0, 1])


async def test_commands_sync_only_when_changed_or_forced(server):
    await server.restart()
    assert syncs(server) == 1
    await server.restart(force_sync=True)
    assert syncs(server) == 2
    await server.restart({"who": samples.COMMANDS["who"]})
    assert syncs(server) == 3


async def test_a_failed_sync_is_tried_again(server):
    server.env.inject_error("PUT", "/applications/*/commands", status=500)
    await server.restart({"who": samples.COMMANDS["who"]})
    assert "say" in server.player.available_commands(server.channel)
    await server.env.advance_time(3601)
    assert server.player.available_commands(server.channel) == ("who",)


async def test_scopes(server):
    assert text_of((await server.slash("who")).response) == f"server {server.guild.id} member"
    role = server.guild.create_role("staff", permissions=discord.Permissions(manage_guild=True))
    staff = server.guild.add_member(server.env.create_user("staff"), roles=[role])
    assert text_of((await staff.slash(server.channel, "who")).response) == f"server {server.guild.id} manager"
    alone = server.env.create_user("alone")
    assert text_of((await alone.slash("who")).response) == f"person {alone.id} manager"


async def test_an_attachment_reaches_the_command(server):
    result = await server.slash("deck save", name="burn", file=("burn.txt", b"4 Shock"))
    assert text_of(result.response) == "burn\nburn.txt: 4 Shock"


async def test_a_large_attachment_is_refused_before_it_is_downloaded(server, monkeypatch):
    monkeypatch.delattr(discord.Attachment, "read")
    result = await server.slash("deck save", name="burn", file=("burn.txt", b"x" * (LIST_BYTES + 1)))
    assert result.ephemeral
    assert "1 MB" in text_of(result.response)


async def test_suggestions_fit_and_see_the_other_options(server):
    choices = await server.player.autocomplete(server.channel, "say", "text", "bo", steps=3)
    assert [choice["value"] for choice in choices] == [f"bo 3 {number}" for number in range(25)]


async def test_too_many_choices_for_a_menu_become_suggestions(server):
    choices = await server.player.autocomplete(server.channel, "say", "game", "29")
    assert [choice["value"] for choice in choices] == ["game 29"]


@pytest.mark.parametrize("typed", ["crash", "slow"])
async def test_suggestions_that_fail_or_dawdle_are_empty(server, monkeypatch, typed):
    monkeypatch.setattr(slash, "SUGGEST_SECONDS", 0.05)
    assert await server.player.autocomplete(server.channel, "say", "text", typed) == []


async def test_a_burst_passes_and_a_flood_is_asked_to_wait(server, monkeypatch):
    monkeypatch.setattr(server.bot._command_share, "_clock", lambda: 0.0)
    caller = Caller(Scope("server", server.guild.id), server.player.id)
    for _ in range(60):
        server.bot.count_command(caller)
    assert not (await server.slash("who")).ephemeral
    with suppress(BusyError):
        for _ in range(1000):
            server.bot.count_command(caller)
    refused = await server.slash("who")
    assert refused.ephemeral
    assert "try again in 1 second" in text_of(refused.response)
    assert not (await server.other.slash(server.channel, "who")).ephemeral
