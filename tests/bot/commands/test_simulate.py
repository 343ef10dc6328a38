import pickle
import re
from dataclasses import replace
from fractions import Fraction

import pytest

from bot.commands.dispatch import dispatch
from bot.commands.questions import simulate
from bot.reply import Call
from bot.scope import CONSOLE
from calc.budget import Budget
from tests.bot.conftest import labels_of, text_of

ONE_OF_FOUR = Fraction(38962, 97527)


class PicklingWorkers:
    """Passes jobs and their results as a worker process would get and give them."""

    def __init__(self, limit=None):
        self.limit = limit

    async def run(self, caller, job, *, slow=False):
        # A limit applies to the first job alone, which counts the exact value.
        budget, self.limit = Budget(self.limit) if self.limit else Budget(), None
        return pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(job))(budget)))


async def run(server, *, limit=None, **options):
    """The reply, and the progress that came before it."""
    reports = []

    async def report(reply, done, total):
        reports.append((reply, done, total))

    context = replace(server.bot.context(CONSOLE, report), workers=PicklingWorkers(limit))
    return await dispatch(context, simulate.COMMANDS[0], Call("simulate", options)), reports


def hits_of(message):
    return int(re.search(r"([\d,]+) hits? in", text_of(message))[1].replace(",", ""))


async def test_the_rate_is_shown_beside_the_exact_chance(server):
    message = (await server.slash("simulate", query="A=4", seed=1)).response
    text, hits = text_of(message), hits_of(message)
    assert text.startswith(f"\\~{hits / 100:.2f}% dealt · 39.95% exact")
    assert "in 10,000 deals" in text
    assert "The exact chance, 39.95%, is inside it." in text
    hands = re.findall(r"(Hit|Miss): (.*)", text)
    assert len(hands) == 4
    assert all((verdict == "Hit") == ("A" in cards) for verdict, cards in hands)
    (chart,) = server.bot.scheduler.charts
    assert (chart.deals[-1], chart.rates[-1], chart.exact) == (10_000, hits / 10_000, float(ONE_OF_FOUR))


async def test_an_unlucky_run_says_that_it_missed(server):
    outside = 0
    for seed in range(60):
        reply, _ = await run(server, query="A=4", deals=200, seed=seed)
        low, high = reply.data["interval"]
        says_outside = any("is outside it" in block.text for block in reply.blocks)
        assert says_outside == (not low <= ONE_OF_FOUR <= high)
        outside += says_outside
    assert 0 < outside < 10


async def test_the_seed_that_is_shown_repeats_the_run_and_so_does_share(server):
    private = (await server.slash("simulate", query="A=4 B=4", private=True)).response
    seed = int(re.search(r"seed:(\d+)", text_of(private))[1])
    assert text_of((await server.slash("simulate", query="A=4 B=4", seed=seed)).response) == text_of(private)
    shared = await server.player.click(private, label="Share")
    assert text_of(shared.response) == f"{text_of(private)}\nShared by player"


async def test_an_answer_can_be_simulated_and_then_dealt_further(server):
    answer = await server.slash("combo", query="3+ lands=24", turn=3, going="second", hand="1 lands, 2 other")
    dealt = (await server.other.click(answer.response, label="Simulate")).response
    assert f"{answer.response.embeds[0].title.split()[0]} exact" in text_of(dealt)
    assert labels_of(dealt) == ["Deal again", "10× the deals"]
    assert "in 100,000 deals" in text_of((await server.other.click(dealt, label="10× the deals")).response)


async def test_a_saved_deck_deals_its_cards_by_name(server):
    await server.slash("deck save", name="burn", list="1 Opt\n6 Shock")
    text = text_of((await server.slash("simulate", query="Opt", deck="burn", deals=1)).response)
    assert "Hit: Opt, 6 × Shock" in text


async def test_mulligans_are_played_out(server):
    reply, _ = await run(server, query="A=4", floor=5, seed=1)
    assert Fraction(reply.data["probability"]) == 1 - (1 - ONE_OF_FOUR) ** 3
    assert abs(reply.data["hits"] - 7_835) < 190
    text = text_of((await server.slash("simulate", query="A=4", keep="7 A", seed=1)).response)
    assert text.count("after 2 mulligans") == 4
    assert "down to 5, putting back the best cards. You keep a hand with at least 7 A." in text


async def test_a_long_run_reports_progress_and_ends_as_it_would_in_one_piece(server, monkeypatch):
    whole, _ = await run(server, query="A=4", deals=300_000, seed=7)
    monkeypatch.setattr("calc.queries.simulate._PIECE_WORK", 100_000)
    pieces, reports = await run(server, query="A=4", deals=300_000, seed=7)
    assert pieces == whole
    done = [done for _, done, _ in reports]
    assert len(done) > 3
    assert done == sorted(set(done))
    assert reports[-1][0].title == f"Dealing: {done[-1]:,} of 300,000"
    assert {key: whole.data[key] for key in ("probability", "exact", "seen", "deals", "seed")} == {
        "probability": "38962/97527",
        "exact": True,
        "seen": 7,
        "deals": 300_000,
        "seed": 7,
    }


async def test_a_question_too_wide_to_count_gets_the_estimate_alone(server):
    query = "(A=4 and B=4) or (B and C=4)"
    reply, _ = await run(server, query=query, limit=1)
    assert reply.title.endswith("an estimate")
    assert (reply.data["exact"], reply.data["probability"]) == (False, reply.data["hits"] / 10_000)
    assert reply.chart.exact is None
    played, _ = await run(server, query=query, floor=5, limit=1)
    assert played.data["exact"] is False
    assert played.data["probability"] > 2 * reply.data["probability"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"query": "A=4", "hand": "7 other", "floor": 5}, "/mulligan"),
        ({"query": "A=4 given B=4", "floor": 5}, "no single meaning"),
        ({"query": "A=4", "floor": 5, "game": "yugioh"}, "no mulligan"),
        ({"query": "A=4 given 5 A"}, "impossible"),
        ({"query": "A=4 deals:10000001"}, "from 1 to 10,000,000"),
        ({"query": "A=4", "deck": "10000", "seen": 5_000, "deals": 10_000_000}, "or fewer"),
    ],
)
async def test_refusals_name_their_cause(server, options, cause):
    result = await server.slash("simulate", **options)
    assert result.ephemeral
    assert cause in text_of(result.response)
