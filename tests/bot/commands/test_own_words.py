"""Plain questions through the commands: what is shown back, and where the buttons lead."""

import pytest

from bot.commands.call_text import write_call
from bot.console.output import reply_text
from tests.bot.commands.test_old_buttons import pressed
from tests.bot.conftest import labels_of, text_of

ELVES = "22 Forest #land, 4 Elf #creature, 4 Druid of the Glade #creature, 30 Giant"


def after(console, reply, label):
    (button,) = [button for button in reply.buttons if button.label == label]
    return console.answer(write_call(button.action))


async def test_the_short_form_is_shown_back_and_buttons_keep_the_meaning(server):
    answer = (await server.slash("combo", query="draft, 17 lands: will I have at least 3 by turn 3 otd?")).response
    assert "90.36%" in text_of(answer)
    assert "/combo 3+ lands by turn 3 with lands=17 game:limited going:second" in text_of(answer)
    assert "90.36%" in await pressed(server, answer, "Simulate")


async def test_a_missing_size_is_one_press_away(server):
    refusal = await server.slash("combo", query="at least 3 lands in my opener")
    assert refusal.ephemeral
    assert labels_of(refusal.response) == ["20 lands", "22 lands", "24 lands", "26 lands"]
    assert "58.79%" in await pressed(server, refusal.response, "24 lands")


def test_the_other_reading_has_its_figure_and_a_button(console):
    reply = console.answer("/combo 4 Bolts and 4 Shocks, chance of at least two of them by turn 3")
    assert reply.title.startswith("34.39%")
    assert "Counting each name once: 22.39%" in reply_text(reply)
    assert after(console, reply, "Counting each name once").title.startswith("22.39%")


@pytest.mark.parametrize(
    ("plain", "short"),
    [
        ("/turns I run 4 Bolts, odds of seeing one", "/turns Bolts=4"),
        ("/solve how many lands for 3 by turn 3, 90% of the time", "/solve 3+ lands=? by turn 3 target:90"),
        ("/mulligan 24 lands, will I have 3 by turn 3?", "/mulligan 3+ lands=24 by turn 3"),
        ("/simulate a 4-of in my opener seed:1 deals:50", "/simulate A=4 seed:1 deals:50"),
        ("/working a 4-of by turn 2", "/working A=4 turn:2"),
        ("/deck compare name:elves query:do I open an elf?", "/deck compare name:elves query:Elf"),
        ("/combo 40 card deck: 17 lands, 2-4 in my opener", "/combo 2-4 lands=17 deck:40"),
        ("/combo opening hand: 3 lands, with 24 lands", "/combo 3+ lands=24"),
    ],
)
def test_every_command_takes_them(console, plain, short):
    console.answer(f"/deck save name:elves list:{ELVES}")
    console.answer("/deck edit name:elves changes:-1 Elf, +1 Giant")
    reply, expected = console.answer(plain), console.answer(short)
    assert not expected.failed
    assert {key: value for key, value in reply.data.items() if key != "short_form"} == expected.data


@pytest.mark.parametrize(
    ("question", "label", "short"),
    [
        (
            "how many lands do I need to hit 4 by turn 4 90% of the time",
            "Find how many",
            "/solve 4+ lands=? turn:4 target:90",
        ),
        (
            "should I keep a 1 lander with 24 lands",
            "Judge it by my third land by turn 3",
            "/mulligan 3+ lands=24 turn:3 hand:1 lands, 6 other",
        ),
        ("by what turn will I see a 4-of 75% of the time", "Show each turn", "/turns A=4 target:75"),
        ("is my mana right? deck:elves", "Show the report", "/report deck:elves"),
        ("what should I cut? deck:elves", "Find swaps", "/tune deck:elves"),
        ("how many lands on average in my opener with 24 lands", "Show the average", "/odds copies:24"),
        (
            "should I keep a 1 land hand with 2 giants? deck:elves",
            "Keep or mulligan",
            "/mulligan deck:elves hand:1 land, 2 Giant, 4 other",
        ),
    ],
)
def test_a_question_for_another_command_has_a_button_that_runs_it(console, question, label, short):
    console.answer(f"/deck save name:elves game:magic list:{ELVES}")
    refusal, expected = console.answer(f"/combo {question}"), console.answer(short)
    assert refusal.failed
    assert not expected.failed
    assert after(console, refusal, label).data == expected.data


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("/combo a 4-of in a 40 card deck deck:60", "the option says 60"),
        ("/combo a 4-of by turn 2 on the draw going:first", "the option says first"),
        ("/combo yugioh, a 3-of game:magic", "about Yu-Gi-Oh"),
        ("/combo A=4 or A=3", "given two sizes"),
        ("/combo one of A=4 or B=4", "list in brackets"),
    ],
)
def test_clashes_and_slips_in_the_short_form_are_not_smoothed_over(console, line, said):
    assert said in console.answer(line).data["error"]


async def test_the_last_deck_is_the_askers_own(server):
    await server.slash("deck save", name="elves", list=ELVES, game="magic")
    answer = text_of((await server.slash("combo", query="will I open an elf?")).response)
    assert "39.95%" in answer
    assert "elves, the deck that you used last" in answer
    assert "did not work" in text_of((await server.other.slash(server.channel, "combo", query="an elf")).response)


@pytest.mark.parametrize("question", ["an elf game:yugioh", "in commander, an elf", "an elf in a 40 card deck"])
def test_the_last_deck_is_not_used_for_another_game_or_size(console, question):
    console.answer(f"/deck save name:elves game:magic list:{ELVES}")
    assert "how many of “elf”" in console.answer(f"/combo {question}").data["error"]


async def test_forgetting_a_person_forgets_their_last_deck(server):
    await server.other.slash(server.channel, "deck save", name="elves", list=ELVES)
    await server.slash("combo", query="Elf", deck="elves")
    assert "39.95%" in text_of((await server.slash("combo", query="Elf")).response)
    await server.bot.store.privacy.forget_person(server.player.id)
    assert "did not work" in text_of((await server.slash("combo", query="Elf")).response)


@pytest.mark.parametrize(
    ("question", "label", "meaning"),
    [
        ("Druid", "Only the card Druid", "[[Druid]]"),
        ("a druid by turn 2, please", "Only the tag Druid", "Squire by turn 2"),
        (
            "starter and extender and no Druid",
            "With a card of its own for each",
            "separate(starter, extender) no Druid",
        ),
        ("no starter or extender", "As no (starter or extender)", "no starter and no extender"),
    ],
)
def test_the_short_form_has_other_readings_too(console, question, label, meaning):
    console.answer("/deck save name:k size:40 list:3 Ranger #starter #extender, 3 Squire #extender #druid, 2 Druid")
    reply, expected = (console.answer(f"/combo {text} deck:k") for text in (question, meaning))
    assert reply.title != expected.title == after(console, reply, label).title
    assert f"{label}: {expected.title.split()[0]}" in reply_text(reply)
