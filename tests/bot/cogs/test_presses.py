import pytest

from bot.cogs.tickets import PATTERN, Ticket, issue, redeem
from bot.errors import UserError
from bot.reply import Call, Field, Form
from bot.scope import Caller, Scope
from calc.limits import LIST_BYTES
from tests.bot.cogs import samples
from tests.bot.conftest import labels_of, menus_of, pick, text_of

LONG = "a long question " * 20 + "é"


@pytest.mark.parametrize("text", ["short", LONG])
async def test_buttons_work_for_anyone_after_a_restart(server, text):
    offer = await server.slash("offer", text=text)
    await server.restart()
    result = await server.other.click(offer.response, label="new")
    assert not result.ephemeral
    assert text_of(result.response) == f"Said\n{text}"
    assert text_of(offer.response) == "Offer"


async def test_buttons_on_a_private_reply_outlast_its_quarter_of_an_hour(server):
    offer = await server.slash("offer", text="hello", private=True)
    await server.env.advance_time(1000)
    assert (await server.player.click(offer.response, label="new")).ephemeral


async def test_a_private_result(server):
    result = await server.other.click((await server.slash("offer", text="hello")).response, label="private")
    assert result.ephemeral
    assert labels_of(result.response) == ["Share"]


@pytest.mark.parametrize("steps", [{}, {"steps": 10}])
async def test_a_result_can_replace_the_message(server, impatient, steps):
    offer = await server.slash("offer", text="hello", chart=True, **steps)
    await server.player.click(offer.response, label="replace")
    assert len(server.channel.history()) == 1
    assert (text_of(offer.response), labels_of(offer.response)) == ("Said\nhello", [])
    assert [attachment.filename for attachment in offer.response.attachments] == ["chart.png"]


async def test_an_error_does_not_replace_the_message(server):
    offer = await server.slash("offer", text="refuse")
    result = await server.player.click(offer.response, label="replace")
    assert result.ephemeral
    assert text_of(offer.response) == "Offer"


async def test_an_error_after_a_slow_start_keeps_the_message_and_its_buttons(server, impatient):
    offer = await server.slash("offer", text="refuse", steps=10)
    result = await server.player.click(offer.response, label="replace")
    assert [message.ephemeral for message in result.followups] == [True]
    assert text_of(offer.response) == "Offer"
    assert "replace" in labels_of(offer.response)


async def test_only_the_asker_may_press_their_own_button(server):
    offer = await server.slash("offer", text="hello")
    refused = await server.other.click(offer.response, label="mine")
    assert refused.ephemeral
    assert "person who asked" in text_of(refused.response)
    assert text_of((await server.player.click(offer.response, label="mine")).response) == "Said\nhello"


async def test_share_posts_the_answer_with_the_askers_name(server):
    private = await server.slash("say", text="whisper")
    assert private.ephemeral
    await server.player.click(private.response, label="Share")
    (message,) = server.channel.history(viewer=server.other)
    assert text_of(message) == "Said\nwhisper\nShared by player"


async def test_share_copies_the_chart_and_files_and_runs_nothing(server):
    private = (await server.slash("say", text="hello", chart=True, attach=True, private=True)).response
    await server.restart({"who": samples.COMMANDS["who"]})
    shared = (await server.player.click(private, label="Share")).response
    assert text_of(shared) == "Said\nhello\nShared by player"
    said, chart = shared.attachments
    assert (await said.read(), await chart.read()) == (b"hello", b"a picture")
    assert chart.description == "Bar chart: Copies seen. copies 0: 60.0%; 1: 40.0%."
    assert shared.embeds[0].image.url.endswith("chart.png")


async def test_a_shared_message_keeps_its_other_buttons(server):
    private = (await server.slash("offer", text="hello", private=True)).response
    shared = (await server.player.click(private, label="Share")).response
    assert [*labels_of(shared), "Share"] == labels_of(private)
    result = await server.other.click(shared, label="new")
    assert (result.ephemeral, text_of(result.response)) == (False, "Said\nhello")


async def test_picks_become_an_option_after_a_restart(server):
    offer = (await server.slash("choose", steps=3)).response
    await server.restart()
    result = await pick(server.other, offer, "Card 2", "Card 0")
    assert text_of(result.response) == f"Said\n{samples.LONG_NAME} 0, {samples.LONG_NAME} 2"


async def test_a_long_pick_list_is_split_and_leaves_room_for_share(server):
    offer = (await server.slash("choose", steps=90, private=True)).response
    assert [len(menu["options"]) for menu in menus_of(offer)] == [25, 25, 25, 15]
    assert menus_of(offer)[3]["placeholder"] == "Which? (Card 75 to Card 89)"
    assert labels_of(offer) == ["0", "1", "2", "3", "Share"]
    assert text_of((await pick(server.player, offer, "Card 89")).response).endswith(" 89")


async def test_a_button_of_a_retired_command_is_explained(server):
    result = await server.player.click((await server.slash("offer", text="hello")).response, label="gone")
    assert "no longer has" in text_of(result.response)


async def test_a_full_disk_costs_the_long_buttons_but_not_the_answer(server, monkeypatch):
    async def put(*_):
        raise UserError("The disk is full.")

    monkeypatch.setattr(server.bot.store.buttons, "put", put)
    assert labels_of((await server.slash("offer", text=LONG)).response) == ["box", "gone"]


@pytest.mark.parametrize("name", ["burn", "n" * 80])
async def test_a_paste_box_works_after_a_restart(server, name):
    box = await server.slash("deck save", name=name)
    await server.restart()
    result = await server.player.submit_modal(box, {"typed": "4 Opt\n4 Shock"})
    assert not result.ephemeral
    assert text_of(result.response) == f"{name}\n4 Opt\n4 Shock"


async def test_a_buttons_box_keeps_the_buttons_result(server):
    offer = await server.slash("offer", text="hello")
    box = await server.player.click(offer.response, label="box")
    assert box.modal["title"] == "Say it"
    await server.player.submit_modal(box, {"typed": "typed in"})
    assert text_of(offer.response) == "Said\ntyped in"


async def test_a_stored_action_is_of_no_use_in_another_server(server):
    store, call = server.bot.store, Call("say", {"text": LONG, "steps": 1, "chart": True})
    (custom_id,) = await issue(store, Caller(Scope("server", 1), 5), [Ticket(call, "new")])
    match = PATTERN.fullmatch(custom_id)
    assert (await redeem(store, Scope("server", 1), match)).action == call
    with pytest.raises(UserError, match="expired"):
        await redeem(store, Scope("server", 2), match)


async def test_the_released_format_of_ids_stays_readable():
    ticket = await redeem(None, None, PATTERN.fullmatch('1:3:r:ff:["pool draw",{"n":2},"cards","Draw","Tiles",0,"QU"]'))
    assert (ticket.result, ticket.asker) == ("replace", 255)
    assert ticket.action == Form("Draw", Call("pool draw", {"n": 2}), [Field("cards", "Tiles", "QU")])


async def save_as_deck(server, content="", attachments=()):
    message = await server.other.send(server.channel, content, attachments=attachments)
    return await server.player.context_menu(server.channel, "Save as deck", message)


@pytest.mark.parametrize(
    ("attachments", "saved"),
    [([], "4 Opt"), ([("cat.png", b"")], "4 Opt"), ([("cat.png", b""), ("list.txt", b"4 Shock")], "list.txt: 4 Shock")],
)
async def test_save_as_deck(server, attachments, saved):
    box = await save_as_deck(server, "4 Opt", attachments)
    assert text_of((await server.player.submit_modal(box, {"typed": "burn"})).response) == f"burn\n{saved}"


@pytest.mark.parametrize(
    ("attachment", "cause"),
    [(("cat.png", b""), "no text"), (("list.txt", b"x" * (LIST_BYTES + 1)), "1 MB")],
    ids=["none", "large"],
)
async def test_save_as_deck_refuses_before_asking_for_a_name(server, attachment, cause):
    result = await save_as_deck(server, attachments=[attachment])
    assert result.ephemeral
    assert cause in text_of(result.response)


async def test_save_as_deck_across_a_restart_says_what_to_do(server):
    box = await save_as_deck(server, "4 Opt")
    await server.restart()
    assert "again" in text_of((await server.player.submit_modal(box, {"typed": "burn"})).response)
