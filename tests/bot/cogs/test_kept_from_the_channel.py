"""A server can force a reply to be private, or have AutoMod refuse it."""

import discord
import pytest

from bot.cogs.exchange import BLOCKED, BLOCKED_IN_PUBLIC
from bot.cogs.responder import FORCED_PRIVATE
from tests.bot.cogs.test_exchange import CALLBACK, ORIGINAL, names_of
from tests.bot.conftest import text_of

AUTOMOD = {"status": 400, "code": 200000}


def force_privacy(monkeypatch):
    """simcord has no such setting, so the flag is set on the way to it."""
    for name in ("send_message", "defer"):
        real = getattr(discord.InteractionResponse, name)
        monkeypatch.setattr(
            discord.InteractionResponse, name, lambda self, real=real, **sent: real(self, **sent | {"ephemeral": True})
        )


@pytest.mark.parametrize("steps", [1, 20])
async def test_a_reply_that_is_forced_private_says_why(server, impatient, monkeypatch, steps):
    force_privacy(monkeypatch)
    result = await server.slash("say", text="hello", steps=steps, chart=True)
    assert text_of(result.response) == f"Said\nhello\n{FORCED_PRIVATE}"
    assert (names_of(result.response), result.followups) == (["chart.png"], [])


async def test_a_share_that_is_forced_private_says_why(server, monkeypatch):
    force_privacy(monkeypatch)
    asked = await server.slash("say", text="hello", private=True)
    assert FORCED_PRIVATE not in text_of(asked.response)
    assert FORCED_PRIVATE in text_of((await server.player.click(asked.response, label="Share")).response)


async def test_a_pool_that_only_one_person_sees_leaves_the_channels(server, monkeypatch):
    await server.slash("say", text="pool 1")
    force_privacy(monkeypatch)
    await server.slash("say", text="pool 2")
    assert [message.embeds[0].description for message in server.channel.history(viewer=server.other)] == ["pool 1"]


@pytest.mark.parametrize("code", [200000, 200001, 240000])
async def test_a_blocked_reply_goes_to_the_asker(server, caplog, code):
    server.env.inject_error("POST", CALLBACK, status=400, code=code)
    result = await server.slash("say", text="hello", chart=True)
    assert result.ephemeral
    assert text_of(result.response) == f"Said\nhello\n{BLOCKED_IN_PUBLIC}"
    assert "Unexpected error" not in caplog.text


async def test_a_blocked_edit_leaves_nothing_in_the_channel(server, impatient):
    server.env.inject_error("PATCH", ORIGINAL, times=99, **AUTOMOD)
    (message,) = (await server.slash("say", text="hello", steps=10)).followups
    assert text_of(message) == f"Said\nhello\n{BLOCKED_IN_PUBLIC}"
    assert server.channel.history(viewer=server.other) == []


async def test_blocked_progress_still_defers(server, impatient):
    server.env.inject_error("POST", CALLBACK, **AUTOMOD)
    result = await server.slash("say", text="hello", steps=20)
    assert text_of(result.response) == "Said\nhello"
    assert [request.json["type"] for request in server.env.http_requests if "callback" in request.path] == [4, 5]


async def test_a_reply_that_is_blocked_in_private_too_names_the_cause(server):
    server.env.inject_error("POST", CALLBACK, times=2, **AUTOMOD)
    assert BLOCKED in text_of((await server.slash("say", text="hello")).response)
