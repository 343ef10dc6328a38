"""Faults that only the real process and a real connection can show."""

import signal
import socket
import ssl
from types import SimpleNamespace

import aiohttp
import discord
import pytest

from bot.cogs.run import run_bot
from bot.errors import StartError
from bot.settings import Settings
from tests.platforms import linux_only, unix_only
from tests.standin.process import connected, started
from tests.standin.server import TOKEN, eventually, serving

SAMPLES = "tests.bot.cogs.samples"
CALLBACK = "*/interactions/*/callback"


@pytest.mark.parametrize(("token", "cause"), [("", "not set"), ("two words", "holds a space")])
def test_a_missing_or_mangled_token(tmp_path, token, cause):
    with pytest.raises(StartError, match=cause):
        run_bot(Settings(tmp_path, token, card_downloads=False))


async def test_a_refused_token_gets_one_line(tmp_path):
    async with serving() as standin, started(standin, tmp_path, token="wrong.token") as bot:
        assert await bot.exit_status() == 2
        (line,) = bot.log.splitlines()
    assert "refused DISCORD_TOKEN" in line
    assert "wrong.token" not in line


async def test_no_connection_gets_one_line(tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        async with started(SimpleNamespace(port=deaf.getsockname()[1]), tmp_path) as bot:
            assert await bot.exit_status() == 2
            (line,) = bot.log.splitlines()
    assert "Cannot reach Discord" in line


def test_a_certificate_failure_is_not_called_a_network_fault(tmp_path, monkeypatch):
    async def refuse(*_, **__):
        raise aiohttp.ClientConnectorCertificateError(None, ssl.SSLCertVerificationError(1, "certificate has expired"))

    monkeypatch.setattr(aiohttp.TCPConnector, "connect", refuse)
    monkeypatch.setattr(discord.http.Route, "BASE", "https://127.0.0.1")
    monkeypatch.setattr("bot.cogs.run.start_logging", lambda token: None)
    with pytest.raises(StartError, match=r"certificate has expired.*clock") as refusal:
        run_bot(Settings(tmp_path, TOKEN, card_downloads=False))
    assert "network" not in str(refusal.value)


@linux_only
async def test_the_bot_goes_on_through_faults_and_stops_on_ctrl_c(tmp_path):
    async with serving() as standin, connected(standin, tmp_path, commands=SAMPLES) as bot:
        assert standin.gateway.intents == discord.Intents(guilds=True).value

        for status in (429, 502):
            standin.fail("POST", CALLBACK, status)
            assert "again" in (await standin.ask("say", {"text": "again"})).text
            assert standin.faults_left == 0

        await standin.gateway.disconnect(4000)
        await eventually(lambda: standin.gateway.resumes, "the session to resume")

        for job, cause in (("die", "stopped unexpectedly"), ("hoard", "more memory")):
            lost = await standin.ask("work", {"job": job})
            assert cause in lost.text
            assert lost.private
        assert "Worked" in (await standin.ask("work", {"job": "process_id"})).text

        standin.commands.append({"name": "retired", "id": "1", "options": []})
        assert "has changed" in (await standin.ask("retired")).text

        assert "person 7 manager" in (await standin.ask("who", server=99, person=7, installed=False)).text
        offer = await standin.ask("offer", {"text": "mine"}, server=99, person=7, installed=False)
        pressed = await standin.press(offer.message, "new", server=99, person=8, installed=False)
        assert "person who asked" in (await pressed.answered()).text

        await standin.ask("leak", {"text": f"{TOKEN} at /webhooks/1/{offer.payload['token']}/messages"})
        assert "[token] at /webhooks/1/[token]/messages" in bot.log

        unfinished = await standin.slash("work", {"gate": str(tmp_path / "never")})
        await eventually(lambda: unfinished.deferred, "the deferral")
        assert await bot.stop(signal.SIGINT) == 0
        assert "restarting" in unfinished.text
    assert TOKEN not in bot.log
    assert "interaction-secret" not in bot.log
    assert standin.violations == []


@unix_only
async def test_no_worker_outlives_a_killed_bot(tmp_path):
    async with serving() as standin, connected(standin, tmp_path, commands=SAMPLES) as bot:
        await standin.slash("work", {"gate": str(tmp_path / "never")})
        await eventually((tmp_path / "never.begun").exists, "the job to begin")
        assert len(bot.family()) > 1
        assert await bot.stop(signal.SIGKILL) == -signal.SIGKILL


async def test_a_token_that_is_reset_while_running_ends_in_one_line(tmp_path):
    async with serving() as standin, connected(standin, tmp_path) as bot:
        await standin.gateway.disconnect(4004)
        assert await bot.exit_status() == 2
    assert "refused DISCORD_TOKEN" in bot.log.splitlines()[-1]
    assert "Traceback" not in bot.log
