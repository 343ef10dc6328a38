import re

import discord
import pytest

from bot.cogs import exchange
from bot.cogs.exchange import MAY_NOT_POST
from bot.cogs.render import NO_FILES
from tests.bot.conftest import labels_of, text_of

CALLBACK = "/interactions/*/callback"
ORIGINAL = "/webhooks/*/messages/@original"


def requests(server, method):
    return [request for request in server.env.http_requests if request.method == method]


def names_of(message):
    return [attachment.filename for attachment in message.attachments]


async def test_a_quick_answer_is_the_first_response(server):
    result = await server.slash("say", text="38962/97527 is 39.95%", steps=2)
    assert not result.deferred
    assert not result.ephemeral
    assert text_of(result.response) == "Said\n38962/97527 is 39.95%"
    assert labels_of(result.response) == []
    assert requests(server, "PATCH") == []


@pytest.mark.parametrize("private", [False, True])
async def test_a_slow_answer_shows_its_progress_at_a_set_pace(server, impatient, private):
    result = await server.slash("say", text="done", steps=30, private=private)
    assert result.ephemeral == private
    assert text_of(result.response) == "Said\ndone"
    assert 2 <= len(requests(server, "PATCH")) < 15


async def test_a_slow_command_with_no_progress_defers(server, impatient):
    result = await server.slash("deck save", name="burn", steps=5)
    assert len(requests(server, "PATCH")) == 1
    box = await server.player.click(result.response, label="Open the box")
    assert text_of((await server.player.submit_modal(box, {"typed": "4 Opt"})).response) == "burn\n4 Opt"


@pytest.mark.parametrize(("text", "shown"), [("refuse", "Not that."), ("whisper", "whisper")])
async def test_what_is_private_stays_private_after_a_public_start(server, impatient, text, shown):
    result = await server.slash("say", text=text, steps=5, chart=True)
    assert result.response is None
    (message,) = result.followups
    assert message.ephemeral
    assert shown in text_of(message)
    assert server.channel.history(viewer=server.other) == []


async def test_an_unexpected_error_shows_an_id_that_is_in_the_log(server, caplog):
    result = await server.slash("say", text="crash")
    assert result.ephemeral
    assert "secret detail" not in text_of(result.response)
    assert re.search(r"\b[0-9a-f]{8}\b", text_of(result.response))[0] in caplog.text
    assert "secret detail" in caplog.text


async def test_the_chart_is_edited_in_after_the_text(server):
    result = await server.slash("say", text="hello", chart=True, attach=True, private=True)
    assert names_of(result.response) == ["said.txt", "chart.png"]
    assert result.response.embeds[0].image.url.endswith("chart.png")
    assert labels_of(result.response) == ["Share"]
    assert len(requests(server, "PATCH")) == 1


@pytest.mark.parametrize("outcome", [None, RuntimeError("no ink")])
async def test_a_chart_that_is_dropped_or_fails_leaves_the_answer(server, outcome):
    async def draw(caller, chart):
        if outcome:
            raise outcome

    server.bot.scheduler.draw = draw
    result = await server.slash("say", text="hello", chart=True)
    assert (text_of(result.response), names_of(result.response), result.followups) == ("Said\nhello", [], [])


async def test_a_late_chart_does_not_bring_back_a_replaced_answer(server):
    async def draw(caller, chart):
        server.bot.live.claim(server.channel.last_message.id)
        return b"a picture"

    server.bot.scheduler.draw = draw
    assert names_of((await server.slash("say", text="hello", chart=True)).response) == []


async def test_where_the_bot_may_not_attach_the_text_still_arrives(server):
    denied = {server.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    channel = server.guild.create_text_channel("plain", overwrites=denied)
    result = await server.player.slash(channel, "say", text="hello", chart=True, attach=True)
    assert text_of(result.response) == f"Said\nhello\n{NO_FILES}"
    assert server.bot.scheduler.charts == []


async def test_a_large_file_is_uploaded_only_after_a_deferral(server, monkeypatch):
    monkeypatch.setattr(exchange, "QUICK_UPLOAD_BYTES", 5)
    for text, callback_type in (("small", 4), ("larger", 5)):
        result = await server.slash("say", text=text, attach=True)
        assert requests(server, "POST")[-1].json["type"] == callback_type
        assert names_of(result.response) == ["said.txt"]


async def test_a_refused_upload_is_sent_again_without_its_files(server):
    server.env.inject_error("POST", CALLBACK, status=403, code=50013)
    result = await server.slash("say", text="hello", attach=True)
    assert not result.ephemeral
    assert text_of(result.response) == f"Said\nhello\n{NO_FILES}"


async def test_where_the_bot_may_not_post_the_asker_gets_the_answer(server):
    server.env.inject_error("POST", CALLBACK, status=403, code=50013)
    result = await server.slash("say", text="hello")
    assert result.ephemeral
    assert text_of(result.response) == f"Said\nhello\n{MAY_NOT_POST}"


async def test_a_message_that_discord_rejects_becomes_a_private_error(server, caplog):
    server.env.inject_error("POST", CALLBACK, status=400, code=50035)
    result = await server.slash("say", text="hello")
    assert result.ephemeral
    assert re.search(r"\b[0-9a-f]{8}\b", text_of(result.response))[0] in caplog.text


async def test_an_expired_interaction_is_logged_and_the_bot_goes_on(server, caplog):
    server.env.inject_error("POST", CALLBACK, status=404, code=10062)
    assert not (await server.slash("say", text="late")).acknowledged
    assert "expired" in caplog.text
    assert server.channel.history() == []
    assert text_of((await server.slash("say", text="next")).response) == "Said\nnext"


async def test_a_failed_progress_edit_does_not_lose_the_answer(server, impatient):
    server.env.inject_error("PATCH", ORIGINAL, status=500)
    assert text_of((await server.slash("say", text="done", steps=20)).response) == "Said\ndone"


@pytest.mark.parametrize("pause", [0, 1000])
async def test_a_channel_keeps_one_pool_message(server, pause):
    elsewhere = server.guild.create_text_channel("elsewhere")
    await server.player.slash(elsewhere, "say", text="pool elsewhere")
    await server.slash("say", text="pool 1")
    await server.slash("say", text="chat")
    await server.env.advance_time(pause)
    await server.other.slash(server.channel, "say", text="pool 2")
    await server.slash("say", text="pool peek", private=True)
    shown = [message.embeds[0].description for message in server.channel.history(viewer=server.other)]
    assert shown == ["chat", "pool 2"]
    assert len(elsewhere.history()) == 1


async def test_a_pool_message_that_is_replaced_in_place_stays(server):
    offer = await server.slash("offer", text="pool 1")
    await server.slash("say", text="pool 0")
    await server.player.click(offer.response, label="replace")
    assert [message.id for message in server.channel.history()] == [offer.response.id]
