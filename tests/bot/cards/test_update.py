import gzip
import io
import json
import ssl
import zipfile
from dataclasses import replace
from types import SimpleNamespace
from unittest.mock import AsyncMock

import pytest
from aiohttp import ClientConnectorCertificateError, ClientSession, web

from bot.cards import CardData, cli
from bot.cards.services.scryfall import Scryfall
from bot.errors import UserError
from bot.settings import Settings
from calc.model.deck import Card, Deck
from tests.bot.cards.samples import OGRE, SPARK, hearthstone, lines, lorcana, magic, packed, pokemon_set, yugioh


async def known(cards, game="magic", names=("Spark", "Ogre Chef")):
    result = await cards.enrich(Deck(tuple(map(Card, names))), game)
    return [card.name for card in result.deck.cards if card.tags]


def zipped(body):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("notes.txt", "hi")
        archive.writestr("cards.json", body)
    return buffer.getvalue()


def written(tmp_path, body):
    (tmp_path / "file").write_bytes(body)
    return tmp_path / "file"


async def test_a_download_runs_in_its_own_process_and_reports_progress(cards, services, settings):
    services.serve_magic(SPARK, OGRE)
    steps = []
    summary = await cards.update("commander", progress=lambda done, total: steps.append((done, total)))
    assert summary == "Magic: 2 cards known (downloaded from Scryfall)."
    assert await known(cards) == ["Spark", "Ogre Chef"]
    assert steps[-1] == (len(services.routes["/all"]),) * 2
    assert [path.name for path in (settings.data / "cards").iterdir()] == ["magic.sqlite3"]


@pytest.mark.usefixtures("in_thread")
class TestInThread:
    @pytest.mark.parametrize(
        ("game", "path", "reply"),
        [
            ("yugioh", "/cardinfo.php?misc=yes", {"data": [yugioh(1, "Spark", "Trap Card")]}),
            ("hearthstone", "/cards.collectible.json", [hearthstone(1, "Spark", 1)]),
            ("lorcana", "/allCards.json", {"sets": {"1": {"cards": []}}, "cards": [lorcana("Spark", 1, True)]}),
        ],
    )
    async def test_each_service_is_downloaded_through_a_redirect(self, cards, services, game, path, reply):
        async def redirect(request):
            raise web.HTTPFound("/build")

        services.routes = {path: redirect, "/build": reply}
        await cards.update(game)
        assert await known(cards, game) == ["Spark"]

    async def test_a_fabled_cards_companions_come_from_the_larger_file(self, cards, services):
        fabled = hearthstone(1, "Queen", 5, id="AGE_7")
        others = [("Her Well", "AGE_7t1"), ("Her Well, Filled", "AGE_7t1t"), ("Boss", "RAID_BOSS_1h")]
        uncollectible = [
            hearthstone(n, name, 1, id=code, collectible=False) for n, (name, code) in enumerate(others, 2)
        ]
        services.routes = {"/cards.collectible.json": [fabled], "/cards.json": [fabled, *uncollectible]}
        await cards.update("hearthstone")
        assert await known(cards, "hearthstone", "1234") == ["Queen", "Her Well"]

    async def test_a_certificate_failure_is_not_called_a_network_fault(self, cards, monkeypatch):
        failure = ClientConnectorCertificateError(None, ssl.SSLCertVerificationError(1, "certificate has expired"))
        monkeypatch.setattr(ClientSession, "_request", AsyncMock(side_effect=failure))
        with pytest.raises(UserError, match=r"could not be verified .*has expired.*clock"):
            await cards.update("magic")

    async def test_the_older_index_still_works(self, cards, services):
        index = {"data": [{"type": "oracle_cards", "download_uri": "/old.json"}]}
        services.routes = {"/bulk-data": index, "/old.json": [SPARK]}
        await cards.update("magic")
        assert await known(cards) == ["Spark"]

    async def cut_off(self, request):
        response = web.StreamResponse(headers={"Content-Length": "100000"})
        await response.prepare(request)
        await response.write(lines(OGRE))
        request.transport.close()
        return response

    @pytest.mark.parametrize(
        ("path", "reply", "cause"),
        [
            ("/bulk-data", 429, "limiting"),
            ("/bulk-data", b"<html>", "not JSON"),
            ("/bulk-data", {"data": []}, "lists no file"),
            ("/all", 503, "HTTP 503"),
            ("/all", "cut off", "cut short"),
            ("/all", packed(OGRE, SPARK)[:-6], "cut short"),
            ("/all", lines(OGRE, SPARK)[:-20], "cut short"),
            ("/all", b"", "cut short"),
            ("/all", {"object": "error", "status": 500}, "no usable"),
            ("/all", [{"name": 5, "type_line": None}, None], "no usable"),
        ],
        ids=lambda value: value if isinstance(value, str) else "",
    )
    async def test_a_bad_download_leaves_the_old_data(self, cards, services, path, reply, cause):
        services.serve_magic(SPARK)
        await cards.update("magic")
        services.routes[path] = self.cut_off if reply == "cut off" else reply
        with pytest.raises(UserError, match=cause):
            await cards.update("magic")
        assert await known(cards) == ["Spark"]

    async def test_a_download_that_lacks_most_cards_is_refused(self, cards, services):
        services.serve_magic(SPARK, *(magic(f"Card {number}", "Instant") for number in range(1000)))
        await cards.update("magic")
        services.serve_magic(OGRE)
        with pytest.raises(UserError, match="sent only 1 card"):
            await cards.update("magic")
        assert await known(cards) == ["Spark"]

    @pytest.mark.parametrize(
        "body",
        [
            lines(OGRE),
            packed(OGRE),
            zipped(json.dumps([OGRE])),
            gzip.compress(b"\xef\xbb\xbf" + json.dumps(OGRE, indent=2).encode()),
            json.dumps({"object": "list", "data": [OGRE]}).encode("utf-8-sig"),
            json.dumps([OGRE], ensure_ascii=False).encode("utf-16"),
        ],
        ids=["lines", "gzip", "zip", "record", "list", "utf-16"],
    )
    async def test_a_file_in_any_wrapping_adds_to_the_cache(self, cards, tmp_path, body):
        await cards.update("magic", file=written(tmp_path, lines(SPARK, magic("Ogre Chef", "Land"))))
        await cards.update(None, file=written(tmp_path, body))
        assert await known(cards) == ["Spark", "Ogre Chef"]
        assert "creature" in (await cards.enrich(Deck((Card("Ogre Chef"),)), "magic")).deck.cards[0].tags

    async def test_a_pokemon_set_file_gives_its_code_and_spoils_no_full_record(self, cards, tmp_path):
        brief = {"id": "one-1", "localId": "1", "name": "Mole"}
        await cards.update(None, file=written(tmp_path, lines(brief | {"category": "Pokemon", "stage": "Basic"})))
        await cards.update(None, file=written(tmp_path, lines({"cards": [brief]} | pokemon_set("one", "ONE"))))
        result = await cards.enrich(Deck((Card("Taupe", code="ONE 1"),)), "pokemon")
        assert result.deck.cards[0].tags == ("pokemon", "basics")

    @pytest.mark.parametrize(
        ("body", "cause"),
        [
            (lines(hearthstone(1, "Ogre Chef", 1)), "holds Hearthstone cards, not Magic"),
            (b"[]", "no usable Magic card"),
            (b"4 Ogre Chef", "not JSON"),
            (zipped(b"[]")[:-9], "damaged"),
            (gzip.compress(b'["' + b"x" * 6_000_000), "not a list of cards"),
        ],
        ids=["game", "empty", "text", "zip", "huge"],
    )
    async def test_a_bad_file_leaves_the_old_data(self, cards, tmp_path, body, cause):
        await cards.update("magic", file=written(tmp_path, lines(SPARK)))
        with pytest.raises(UserError, match=cause):
            await cards.update("magic", file=written(tmp_path, body))
        assert await known(cards) == ["Spark"]

    @pytest.mark.parametrize("kept", [0, 100, 5000])
    async def test_a_corrupt_cache_is_no_data_until_it_is_replaced(self, cards, settings, tmp_path, kept):
        await cards.update("magic", file=written(tmp_path, lines(SPARK)))
        cache = settings.data / "cards" / "magic.sqlite3"
        cache.write_bytes(cache.read_bytes()[:kept] + b"\xff" * 9000)
        assert "deckodds cards update magic" in (await cards.enrich(Deck((Card("Spark"),)), "magic")).missing
        await cards.update("magic", file=written(tmp_path, lines(OGRE)))
        assert await known(cards) == ["Ogre Chef"]


@pytest.mark.parametrize("base", [Scryfall.url, "http://127.0.0.1:1/mirror"])
async def test_a_mirror_stands_in_for_scryfalls_file_server_too(base):
    link = "https://data.scryfall.io/all.gz"
    index = AsyncMock(return_value={"data": [{"type": "oracle_cards", "jsonl_download_uri": link}]})
    release = await Scryfall().release(SimpleNamespace(base=base, json=index))
    assert release.urls == [link if base == Scryfall.url else f"{base}/all.gz"]


async def test_with_downloads_off_nothing_is_asked_for(settings, services):
    cards = CardData(replace(settings, card_downloads=False), background=True)
    with pytest.raises(UserError, match="downloads are off"):
        await cards.update("magic")
    missing = (await cards.enrich(Deck((Card("Spark"),)), "magic")).missing
    assert "downloads are off" in missing
    assert "#land" in missing
    assert not services.requests
    assert not settings.data.exists()


def test_the_command_tells_the_game_from_the_file(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    settings = Settings(tmp_path / "data", card_downloads=False)
    file = written(tmp_path, lines(lorcana("Spark", 1, True))).relative_to(tmp_path)
    assert cli.run(settings, None, file, []) == 0
    assert capsys.readouterr().out == "Lorcana: 1 card known (read 1 from file).\n"
    for game, path, cause in [("Yu-Gi-Oh", tmp_path / "gone", "no file at"), ("chess", file, "no card data for")]:
        assert cli.run(settings, game, path, []) == 1
        assert cause in capsys.readouterr().err
