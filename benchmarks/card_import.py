"""Downloads a made-up file of Scryfall's size and shape from loopback, and reports time, memory and responsiveness.

Run `python benchmarks/card_import.py [CARDS]`.
"""

import asyncio
import gzip
import json
import random
import statistics
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.cards import CardData
from bot.settings import Settings
from calc.model.deck import Card, Deck

CARDS = 38_000
TICK = 0.01


def record(number: int, rng: random.Random) -> dict[str, Any]:
    """About 5 KB, most of it the links, prices and legalities that a real record carries."""
    uid = rng.randbytes(16).hex()
    colour = rng.choice("WUBRG")
    land = number % 3 == 0
    return {
        "object": "card",
        "oracle_id": uid,
        "name": f"Card Number {number}",
        "layout": "normal",
        "type_line": "Land" if land else "Legendary Creature — Elf Druid",
        "mana_cost": "" if land else f"{{2}}{{{colour}}}",
        "cmc": 0.0 if land else 3.0,
        "colors": [] if land else [colour],
        "color_identity": [colour],
        "oracle_text": f"This permanent enters tapped.\n{{T}}: Add {{{colour}}}.",
        "flavor_text": rng.randbytes(400).hex(),
        "legalities": {f"format{index}": rng.choice(("legal", "not_legal")) for index in range(22)},
        "prices": {f"shop{index}": f"{rng.random():.2f}" for index in range(6)},
        **{f"link{index}": f"https://example.invalid/cards/{index}/{uid}?source=api&kind=link" for index in range(32)},
    }


def generate(path: Path, count: int) -> int:
    rng = random.Random(0)
    with gzip.open(path, "wb", compresslevel=3) as file:
        return sum(file.write(json.dumps(record(number, rng)).encode() + b"\n") for number in range(count))


async def measure(folder: Path, file: Path) -> None:
    async def reply(request: web.Request) -> web.StreamResponse:
        if request.path == "/bulk-data":
            return web.json_response({"data": [{"type": "oracle_cards", "jsonl_download_uri": "/file"}]})
        return web.FileResponse(file)

    app = web.Application()
    app.router.add_get("/{path}", reply)
    async with TestServer(app, host="127.0.0.1") as server:
        cards = CardData(Settings(folder, service_urls={"scryfall": str(server.make_url("/"))}), background=False)
        start = time.perf_counter()
        update = asyncio.create_task(cards.update("magic"))
        peak, stall = 0, 0.0
        while not update.done():
            before = time.perf_counter()
            await asyncio.sleep(TICK)
            stall = max(stall, time.perf_counter() - before - TICK)
            with suppress(psutil.Error):
                peak = max([peak, *(child.memory_info().rss for child in psutil.Process().children())])
        print(update.result())
    print(f"Update: {time.perf_counter() - start:.1f} s, peak memory of its process {peak / 1e6:.0f} MB")
    print(f"Longest stall of the event loop: {stall * 1000:.0f} ms")
    print(f"Cache: {(folder / 'cards' / 'magic.sqlite3').stat().st_size / 1e6:.0f} MB")
    times: dict[str, list[float]] = {"first time": [], "again": []}
    for first in range(200):
        deck = Deck(tuple(Card(f"Card Number {first + 200 * index}") for index in range(100)))
        for taken in times.values():
            start = time.perf_counter()
            await cards.enrich(deck, "magic")
            taken.append(time.perf_counter() - start)
    for when, taken in times.items():
        print(f"Tagging a deck of 100 different cards, {when}: median {statistics.median(taken) * 1000:.1f} ms")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "oracle-cards"
        unpacked = generate(file, int(sys.argv[1]) if len(sys.argv) > 1 else CARDS)
        print(f"File: {file.stat().st_size / 1e6:.0f} MB, {unpacked / 1e6:.0f} MB unpacked")
        asyncio.run(measure(Path(folder), file))


if __name__ == "__main__":
    main()
