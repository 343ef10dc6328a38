import asyncio
import time
from types import SimpleNamespace

import pytest

from bot.cards import data
from calc.model.deck import Card, Deck
from tests.bot.cards.samples import OGRE, SPARK, lines

DECK = Deck((Card("Spark"), Card("Ogre Chef")))
DAY = 24 * 3600


async def settle():
    await asyncio.gather(*(task for task in asyncio.all_tasks() if task.get_name().startswith("card data")))


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(ahead=0)
    clock.time = lambda: time.time() + clock.ahead
    clock.monotonic = lambda: time.monotonic() + clock.ahead
    monkeypatch.setattr(data, "time", clock)
    return clock


async def test_the_console_never_fetches_by_itself(cards, services):
    result = await cards.enrich(DECK, "limited")
    await settle()
    assert "deckodds cards update magic" in result.missing
    assert "`" not in result.missing, "Replies are plain text, so Discord would show the backticks."
    assert not services.requests


@pytest.mark.usefixtures("in_thread")
async def test_the_bot_fetches_once_when_a_deck_needs_it(running, services):
    services.serve_magic(SPARK)
    results = await asyncio.gather(*(running.enrich(DECK, game) for game in ("magic", "commander", "limited")))
    assert all("being fetched" in result.missing and result.deck == DECK for result in results)
    await settle()
    assert (await running.enrich(DECK, "magic")).unknown == ("Ogre Chef",)
    await settle()
    assert services.requests == ["/bulk-data", "/all"]


@pytest.mark.usefixtures("in_thread")
async def test_an_imported_file_that_lacks_a_card_is_completed(running, services, tmp_path):
    (tmp_path / "few").write_bytes(lines(SPARK))
    await running.update("magic", file=tmp_path / "few")
    services.serve_magic(SPARK, OGRE)
    assert (await running.enrich(DECK, "magic")).unknown == ("Ogre Chef",)
    await settle()
    assert not (await running.enrich(DECK, "magic")).unknown


@pytest.mark.parametrize(("status", "too_soon", "later"), [(500, 30, 100), (429, 3000, 4000)])
async def test_a_failure_is_not_retried_at_once(running, services, clock, status, too_soon, later):
    services.routes["/bulk-data"] = status
    for clock.ahead in (0, too_soon):
        result = await running.enrich(DECK, "magic")
        await settle()
    assert "failed" in result.missing
    assert len(services.requests) == 1
    clock.ahead = later
    await running.enrich(DECK, "magic")
    await settle()
    assert len(services.requests) == 2


@pytest.mark.usefixtures("in_thread")
@pytest.mark.parametrize(
    ("days", "version", "requests"), [(6, "2", []), (8, "1", ["/bulk-data"]), (8, "2", ["/bulk-data", "/all"])]
)
async def test_cached_games_are_refreshed_weekly_if_changed(
    running, services, clock, monkeypatch, days, version, requests
):
    services.serve_magic(SPARK)
    await running.update("magic")
    services.serve_magic(OGRE, version=version)
    services.requests.clear()
    clock.ahead = days * DAY
    sleep = asyncio.sleep

    async def stop_after_one_round(seconds):
        if seconds > 60:
            raise InterruptedError
        await sleep(seconds)

    monkeypatch.setattr(asyncio, "sleep", stop_after_one_round)
    with pytest.raises(InterruptedError):
        await running.keep_fresh()
    await settle()
    assert services.requests == requests
    clock.ahead = 0
    assert (await running.enrich(DECK, "magic")).unknown == ("Spark" if "/all" in requests else "Ogre Chef",)


async def test_closing_stops_a_stalled_download_and_leaves_nothing(running, services, settings):
    asked = asyncio.Event()

    async def stall(request):
        asked.set()
        await asyncio.Event().wait()

    services.routes["/bulk-data"] = stall
    await running.enrich(DECK, "magic")
    await asyncio.wait_for(asked.wait(), 30)
    assert "being fetched" in (await running.enrich(DECK, "magic")).missing
    await running.close()
    assert not list((settings.data / "cards").iterdir())
