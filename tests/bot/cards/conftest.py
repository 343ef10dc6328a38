import asyncio

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.cards import CardData, data
from bot.cards.cache import cache_path, revising
from bot.cards.services import SERVICES, client, service_for
from bot.cards.update import Update
from bot.settings import Settings
from calc.model.deck import Card, Deck
from tests.bot.cards.samples import packed


class Services:
    """All the services on loopback. A route gives bytes, a status, JSON, or is a handler."""

    def __init__(self):
        self.routes = {}
        self.requests = []

    def serve_magic(self, *records, version="1"):
        listed = [{"type": "rulings"}, {"type": "oracle_cards", "updated_at": version, "jsonl_download_uri": "/all"}]
        self.routes |= {"/bulk-data": {"data": listed}, "/all": packed(*records)}

    async def handle(self, request):
        self.requests.append(request.path_qs)
        if not request.headers["User-Agent"].startswith("deckodds/") or "json" not in request.headers["Accept"]:
            return web.Response(status=400)
        reply = self.routes.get(request.path_qs, self.routes.get(request.path, 404))
        if callable(reply):
            return await reply(request)
        if isinstance(reply, int):
            return web.Response(status=reply)
        return web.Response(body=reply) if isinstance(reply, bytes) else web.json_response(reply)


@pytest.fixture
def services():
    return Services()


@pytest.fixture
async def settings(services, tmp_path):
    app = web.Application()
    app.router.add_get("/{path:.*}", services.handle)
    async with TestServer(app, host="127.0.0.1") as server:
        urls = {service.title.lower(): str(server.make_url("/")) for service in SERVICES.values()}
        yield Settings(tmp_path / "data", service_urls=urls)


@pytest.fixture
def cards(settings):
    return CardData(settings, background=False)


@pytest.fixture
async def running(settings):
    cards = CardData(settings, background=True)
    yield cards
    await cards.close()


@pytest.fixture
def in_thread(monkeypatch, tmp_path_factory):
    """Runs updates without the cost of a new process, or the pause between requests."""

    async def run_job(job, progress=None):
        job.folder.mkdir(parents=True, exist_ok=True)
        return await asyncio.to_thread(Update(job, tmp_path_factory.mktemp("scratch"), lambda *_: None).run)

    monkeypatch.setattr(data, "run_job", run_job)
    monkeypatch.setattr(client, "_PAUSE", 0)


@pytest.fixture
def enrich(tmp_path):
    """Lays records over a deck of cards or names."""

    async def enrich(game, records, *cards, aside=()):
        service = service_for(game)
        (tmp_path / "cards").mkdir(exist_ok=True)
        with revising(cache_path(tmp_path / "cards", service.game), tmp_path) as draft:
            for entry in filter(None, map(service.entry, records)):
                draft.add(entry)
        deck = Deck(tuple(Card(card) if isinstance(card, str) else card for card in cards), tuple(aside))
        return await CardData(Settings(tmp_path, card_downloads=False), background=False).enrich(deck, game)

    return enrich
