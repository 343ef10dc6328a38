from fractions import Fraction

import pytest

from bot.commands import context
from bot.reply import Table
from calc.budget import Budget
from tests.bot.conftest import labels_of, text_of

WIDE = "any 3 of (A=4, B=4, C=4, D=4, E=4) seen:12"


@pytest.fixture
def no_budget(monkeypatch):
    monkeypatch.setattr(context, "Budget", lambda: Budget(10))


@pytest.mark.parametrize("query", ["A=1 B=1 seen:10", "A=1 B=1 seen: 10", "A = 1, B = 1 seen=10", "A=1 B=1 turn:4"])
async def test_options_typed_inside_the_query(server, query):
    assert "3/118" in text_of((await server.slash("combo", query=query)).response)


@pytest.mark.parametrize(
    ("query", "lines"),
    [
        ("2 lands=24", ["85.73%", "At least 2 lands, in the opener (7 cards)", "With exactly 2 lands: 26.94%"]),
        ("A=4 going:second", ["39.95%", "After the first draw (8 cards): 44.48%", "going second"]),
        ("A=4 B=8", ["1+ A", "39.95%", "1+ B", "65.36%", "A ×4, B ×8"]),
        ("A=4 game:pokemon", ["The mulligan for a Basic is left out"]),
        ("A=4 with basics=10 game:pokemon", ["25.86% of deals are a mulligan", "basics=10 including A=4"]),
        ("no basics=10 game:pokemon", ["25.86%", "the first deal"]),
        ("3+ lands=24 turn:3 hand:2 lands, 5 other gone:1 land", ["2 lands, 5 other", "Gone", "59 cards"]),
        ("A=1 B=1 C=1 D=1 E=1 F=1 G=1", ["0.00000026%", "about 1 in 386,206,920"]),
    ],
)
async def test_the_reply_says_how_the_question_was_read(server, query, lines):
    text = text_of((await server.slash("combo", query=query)).response)
    assert [line for line in lines if line not in text] == []


async def test_an_error_points_at_its_place(server):
    result = await server.slash("combo", query="A=4 and or B=4")
    assert result.ephemeral
    assert "A=4 and or B=4\n        ^^" in text_of(result.response)


async def test_names_stay_text(server):
    text = text_of((await server.slash("combo", query='"@everyone"=4 and "**x**"=2')).response)
    prose = "".join(text.split("```")[::2])
    assert "@everyone" not in prose
    assert r"\*\*x\*\*" in prose


@pytest.mark.usefixtures("no_budget")
async def test_past_the_budget_comes_a_labelled_estimate(server):
    answer = (await server.slash("combo", query=WIDE)).response
    assert all(words in text_of(answer) for words in ("an estimate", "95% interval"))
    assert "Exactly" not in text_of(answer)
    assert "Working" not in labels_of(answer)


def test_an_estimate_is_near_the_truth_and_never_a_fraction(console, request):
    truth = Fraction(console.answer(f"/combo {WIDE}").data["probability"])
    request.getfixturevalue("no_budget")
    data = console.answer(f"/combo {WIDE}").data
    low, high = data["interval"]
    assert data["exact"] is False
    assert low < data["probability"] < high < low + 0.01
    assert abs(data["probability"] - truth) < high - low


@pytest.mark.usefixtures("no_budget")
def test_an_estimated_table_is_labelled_and_stays_so_when_saved(console):
    reply = console.answer("/turns any 2 of (A=4, B=4, C=4) to:2")
    assert "estimates" in reply.title
    assert [row["exact"] for row in reply.data["rows"]] == [False] * 6
    assert all(row["interval"][0] < row["probability"] < row["interval"][1] for row in reply.data["rows"])
    console.answer("/turns any 2 of (A=4, B=4, C=4) to:2 save:wide")
    assert console.answer("/table show name:wide").data["rows"] == reply.data["rows"]


@pytest.mark.usefixtures("no_budget")
@pytest.mark.parametrize(
    "line",
    [
        "/mulligan A=4 B=4",
        "/mulligan A=4 B=4 turn:2 hand:A, 6 other",
        "/solve A=? B=? slots:9",
        "/turns A=4 floor:5 to:1",
    ],
)
def test_mulligans_and_solving_are_estimated_too(console, line, monkeypatch):
    monkeypatch.setattr("calc.queries.solve._ESTIMATE_SHARE", 100)
    reply = console.answer(line)
    assert reply.data["exact"] is False
    assert "~" in reply.title or "estimates" in reply.title
    assert reply.chart.title.startswith("Estimated")


@pytest.mark.parametrize("deck", ["deck:burn", "deck:pool", "game:mahjong"])
def test_an_errors_example_works_on_the_same_deck(console, deck):
    console.answer("/deck save name:burn list:4 Lightning Bolt, 20 Mountain size:60")
    console.answer("/pool start game:dominoes6")
    error = console.answer(f"/combo ( {deck}").data["error"]
    example = error.splitlines()[-1]
    assert deck in example
    assert not console.answer(example).failed
    assert "card data" not in error


def test_an_unknown_name_mentions_missing_card_data(console):
    console.answer("/deck save name:burn list:4 Lightning Bolt, 20 Mountain size:60")
    assert "card data" in console.answer("/combo creature deck:burn").data["error"]


async def test_a_reply_is_short_and_the_rest_is_a_tap_away(server):
    answer = (await server.slash("combo", query="3+ lands=37 and 2 ramp=12", game="commander", turn=6)).response
    assert ("Exactly" in text_of(answer), text_of(answer).count("```")) == (False, 2)
    whole = await server.other.click(answer, label="Details")
    assert whole.ephemeral
    assert ("Exactly" in text_of(whole.response), text_of(whole.response).count("```")) == (True, 4)


@pytest.mark.parametrize("question", ["no basics=10 game:pokemon", "5+ spades game:bridge"])
def test_more_draws_are_not_tabled_where_there_are_none(console, question):
    assert not any(isinstance(block, Table) for block in console.answer(f"/combo {question}").blocks)
    assert any(isinstance(block, Table) for block in console.answer(f"/combo {question} seen:14").blocks)


def test_going_second_without_a_mulligan_gives_both_hands(console):
    assert console.answer("/combo A=3 game:yugioh going:second").title == "33.76% in 5 cards · 39.43% in 6"


async def test_two_same_terms_warn_that_one_set_can_meet_both(server):
    for query, warns in (("3 same rank and 2 same rank", True), ("3 same rank and 2 same suit", False)):
        answer = await server.slash("combo", query=query, game="poker")
        assert ("can meet both" in text_of(answer.response)) == warns
