"""A quick answer, and the slower one that takes its place."""

import pytest

from bot.commands.dispatch import dispatch
from bot.reply import Call, Text
from bot.scope import CONSOLE
from tests.bot.cogs import samples
from tests.bot.conftest import labels_of, text_of


def bodies(server, method):
    return [request.json for request in server.env.http_requests if request.method == method]


@pytest.mark.parametrize("private", [False, True])
async def test_the_quick_answer_is_the_first_response_and_the_sequel_an_edit(server, private):
    result = await server.slash("improve", text="better", steps=3, private=private)
    first = bodies(server, "POST")[-1]["data"]
    assert (first["embeds"][0]["title"], first["embeds"][0]["description"]) == ("Quick", "Thinking…")
    assert [button["label"] for button in first["components"][0]["components"]] == ["Other page"]
    assert (result.ephemeral, result.followups) == (private, [])
    assert (text_of(result.response), result.response.attachments) == ("Said\nbetter", [])
    assert labels_of(result.response) == (["Share"] if private else [])


@pytest.mark.parametrize(("text", "cause"), [("refuse", "Not that."), ("crash", "Something went wrong")])
async def test_the_quick_answer_stays_when_the_sequel_fails(server, text, cause):
    result = await server.slash("improve", text=text, steps=3)
    assert not result.ephemeral
    assert text_of(result.response).startswith(f"Quick\n⚠ Thinking did not finish. {cause}")
    assert labels_of(result.response) == ["Other page"]
    assert [attachment.filename for attachment in result.response.attachments] == ["chart.png"]


async def test_progress_does_not_hide_the_quick_answer(server, impatient):
    await server.slash("improve", text="better", steps=20)
    *meanwhile, last = (body["embeds"][0] for body in bodies(server, "PATCH"))
    assert {embed["title"] for embed in meanwhile} == {"Quick"}
    assert meanwhile[-1]["footer"]["text"].endswith("% done")
    assert last["title"] == "Said"


async def test_a_sequel_does_not_write_over_what_a_press_has_put_there(server):
    async def draw(caller, chart):
        server.bot.live.claim(server.channel.last_message.id)

    server.bot.scheduler.draw = draw
    assert text_of((await server.slash("improve", text="better", steps=10)).response) == "Quick\nThinking…"


async def test_where_nothing_can_be_edited_there_is_only_the_final_answer(server):
    call = Call("improve", {"text": "better"})
    reply = await dispatch(server.bot.context(CONSOLE), samples.COMMANDS["improve"], call)
    assert (reply.blocks, reply.sequel) == ([Text("better")], None)
