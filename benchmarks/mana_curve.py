"""Times /mana curve on a three-colour Commander deck, and prints a Markdown table row for each figure.

Run `python -m benchmarks.mana_curve`.
"""

import asyncio
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from bot.cards import CardData
from bot.commands.context import Context, InlineWorkers
from bot.commands.dispatch import dispatch
from bot.commands.registry import COMMANDS
from bot.reply import Call
from bot.scope import CONSOLE
from bot.settings import Settings
from bot.store import Store
from calc.lists import read_deck

RUNS = 15
GOAL = "2 s"
DECK = """\
// game: commander
5 Plains
5 Swamp
6 Forest
1 Command Tower #land #W #B #G
1 Indatha Triome #land #W #B #G
1 Sandsteppe Citadel #land #W #B #G
1 Exotic Orchard #land #W #B #G
1 Evolving Wilds #land #W #B #G
1 Windswept Heath #land #W #B #G
1 Godless Shrine #land #W #B
1 Isolated Chapel #land #W #B
1 Caves of Koilos #land #W #B #C
1 Overgrown Tomb #land #B #G
1 Woodland Cemetery #land #B #G
1 Llanowar Wastes #land #B #G #C
1 Temple Garden #land #W #G
1 Sunpetal Grove #land #W #G
1 Brushland #land #W #G #C
1 Bojuka Bog #land #B
1 Gavony Township #land #C
1 Reliquary Tower #land #C
1 Vault of the Archangel #land #C
1 Bala Ged Recovery #mdfc #G #mana_cost=2G
1 Malakir Rebirth #mdfc #B #mana_cost=B
1 Emeria's Call #mdfc #W #mana_cost=4WWW
{spells}

Commander:
1 Karador, Ghost Chieftain #mana_cost=5WBG
"""
# No two are alike, which is harder than a real deck.
COSTS = """
1 2 3 W B G 1W 1B 1G WW BB GG WB BG WG 2W 2B 1WW 1BB 1GG BBB GGG WBG 1WB 1BG 1WG 3W 3B 3G 2WW 2BB 2GG 1WBG 2WB 2BG
2WG WWBB BBGG 1GGG 3WW 3BB 3GG 2WBG 1WWGG 2BBB 4WW 4BB 4GG 3WBG WWBBGG 2WWBB 5GG 4WBG 5GGG XBB XGG XWBG 3C
1{W/B}{W/B} {B/G}{B/G}{B/G} W{B/G}{W/G}
"""


async def time_in_process(folder: Path) -> tuple[list[float], int]:
    """From the command to its reply. Each run reads the deck afresh, so none reuses the counts of another."""
    spells = "\n".join(f"1 Spell of {cost.replace('/', '')} #mana_cost={cost}" for cost in COSTS.split())
    deck = read_deck(DECK.replace("{spells}", spells))
    if deck.size != 99:
        raise SystemExit(f"The deck has {deck.size} cards, not 99.")
    store = await Store.open(folder)
    try:
        await store.decks.save(CONSOLE, "abzan", lambda _: deck)
        cards = CardData(Settings(folder, card_downloads=False), background=False)
        context = Context(CONSOLE, store, cards, InlineWorkers())
        times = []
        for _ in range(RUNS):
            start = time.perf_counter()
            reply = await dispatch(context, COMMANDS["mana curve"], Call("mana curve", {"deck": "abzan"}))
            times.append(time.perf_counter() - start)
    finally:
        await store.close()
    if reply.failed or reply.data["no_cost"] or reply.data["not_counted"]:
        raise SystemExit(f"Not every spell was counted: {json.dumps(dict(reply.data))[-500:]}")
    return times, len(reply.data["spells"])


def time_console(folder: Path, *flags: str) -> list[float]:
    environment = os.environ | {"DECKODDS_DATA": str(folder), "DECKODDS_CARD_DOWNLOADS": "off"}
    command = [sys.executable, "-m", "bot", *flags, "/mana", "curve", "deck:abzan"]
    times = []
    for _ in range(RUNS // 3):
        start = time.perf_counter()
        subprocess.run(command, env=environment, check=True, capture_output=True)
        times.append(time.perf_counter() - start)
    return times


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        times, spells = asyncio.run(time_in_process(folder))
        figures = {
            f"`/mana curve`, three-colour Commander deck, {spells} costs": times,
            "The same from the console with `--json`, start-up included": time_console(folder, "--json"),
            "The same from the console, start-up and chart included": time_console(folder),
        }
    print("| Measure | Median | Slowest | Goal |\n|---|---|---|---|")
    for label, taken in figures.items():
        print(f"| {label} | {statistics.median(taken) * 1000:,.0f} ms | {max(taken) * 1000:,.0f} ms | {GOAL} |")


if __name__ == "__main__":
    main()
