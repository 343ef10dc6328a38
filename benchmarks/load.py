"""The real bot process under load, through the stand-in for Discord: `python -m benchmarks.load`.

Times run from the gateway event to the arrival of the bot's request. The stand-in shares the machine with the bot.
With --flood, one member sends a burst of commands on the largest deck that the limits allow.
The exit status is 1 if a goal is missed.
"""

import argparse
import asyncio
import math
import os
import platform
import random
import statistics
import string
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from itertools import combinations
from pathlib import Path

import psutil

import calc.lists
from bot.scope import Caller, Scope
from bot.store import Store
from calc import limits
from tests.standin.process import BotProcess, connected
from tests.standin.server import FIRST_RESPONSE_SECONDS, Interaction, StandIn, eventually, serving

ANSWER_GOAL_MS = 250
MEMORY_GOAL_MB = 750
FLOOD_ANSWER_GOAL_MS = 1000
FLOOD_MEMORY_GOAL_MB = 600
MEMBERS = 20
HOG = 1
TAGS = ("ramp", "draw", "removal", "creature", "wincon", "tutor", "token", "wipe", "shield", "engine")
# Every server has these two as well, for the commands that play effects.
PLAYED_LISTS = {
    "pots": """// game: yugioh
        9 Scout #starter
        9 Veil #handtrap
        2 Anvil #brick
        3 Pot #effect=once, draw 2
        3 Chart #effect=look 3 take 1
        14 Filler""",
    "ramp": """// game: commander
        16 Island
        16 Swamp
        5 Fen #land #U #B #tapped
        1 Ring #ramp #effect=cost 1, tap for CC
        9 Signet #ramp #effect=cost 2, tap for U/B
        10 Study #draw #mana_cost=2U #effect=draw 2
        42 Knight #creature #mana_cost=2B
        Commander:
        1 Baron #mana_cost=2UB""",
}

Request = tuple[str, dict[str, str | int]]


def deck_list(rng: random.Random) -> str:
    spells = [f"4 Spell {letter} #{TAGS[place]} #{rng.choice(TAGS)}" for place, letter in enumerate("BCDEFGHIJ")]
    return "\n".join(["12 Island #land", "12 Mountain #land", *spells])


def wide_list(rng: random.Random) -> str:
    names = ("".join(letters).title() for letters in combinations("bcdfghjklmnpqrs", 2))
    return "\n".join(f"1 Card {next(names)} #" + " #".join(rng.sample(TAGS, 3)) for _ in range(99))


def largest_list(rng: random.Random) -> bytes:
    """As many different names as a deck may have, in as many bytes as a list may have."""
    length = limits.LIST_BYTES // limits.DECK_SIZE - len("1  #removal\n")
    names = ("".join(rng.choices(string.ascii_lowercase, k=length)).title() for _ in range(limits.DECK_SIZE))
    return "\n".join(f"1 {name} #{rng.choice(TAGS[:3])}" for name in names).encode()


async def fill(folder: Path, servers: range, decks: int, rng: random.Random) -> None:
    lists = {f"deck {number}a": deck_list(rng) for number in range(decks)} | PLAYED_LISTS
    samples = {name: calc.lists.read_deck(text) for name, text in lists.items()}
    store = await Store.open(folder)
    try:
        for server in servers:
            for number, (name, deck) in enumerate(samples.items()):
                owner = Caller(Scope("server", server), member(server, number % MEMBERS))
                await store.decks.save(owner, name, lambda _, deck=deck: deck)
    finally:
        await store.close()


def member(server: int, number: int) -> int:
    return 1000 * server + number


def ordinary(rng: random.Random, decks: int) -> Request:
    """Numbers and decks vary, so that no cache could answer."""
    deck, copies, turn = f"deck {rng.randrange(decks)}a", rng.randint(1, 12), rng.randint(1, 8)
    weighted: list[tuple[float, Request]] = [
        (25, ("odds", {"deck": str(rng.choice([40, 60, 99])), "copies": copies, "seen": 6 + turn})),
        (10, ("odds", {"deck": deck, "card": "land", "turn": turn})),
        (15, ("combo", {"query": f"A={copies} and 2-4 lands=24 seen:{6 + turn}"})),
        (15, ("combo", {"query": f"2+ land and (ramp or draw) by turn {turn}", "deck": deck})),
        (8, ("turns", {"query": "3+ land and removal", "deck": deck})),
        (2, ("turns", {"query": "4+ land", "deck": deck, "save": f"table {rng.getrandbits(32):x}z"})),
        (3, ("deck save", {"name": f"new {rng.getrandbits(32):x}z", "list": deck_list(rng)})),
        (7, ("deck show", {"name": deck})),
        (4, ("deck list", {})),
        (3, ("mulligan", {"query": f"A={copies}"})),
        (3, ("solve", {"query": "A=?", "target": rng.randint(30, 95)})),
        (3, ("deal", {"deck": deck})),
        (2, ("simulate", {"query": f"A={copies}"})),
        (2, ("report", {"deck": deck})),
        (2, ("combo", {"query": rng.choice(["starter", "handtrap"]), "deck": "pots", "effects": "on"})),
        (1, ("combo", {"query": f"A={copies} with Pot=3", "game": "yugioh", "effects": "Pot: once, draw 2"})),
        # These need the slow lane, where they wait their turn.
        (0.2, ("combo", {"query": "starter and 2+ handtrap", "deck": "pots", "effects": "on"})),
        (0.1, ("report", {"deck": rng.choice(list(PLAYED_LISTS))})),
    ]
    weights, requests = zip(*weighted, strict=True)
    return rng.choices(requests, weights)[0]


def expensive(rng: random.Random) -> Request:
    terms = [f"{rng.randint(2, 6)}+ {tag} by turn {rng.choice([3, 9, 15, 21])}" for tag in TAGS]
    wide = " or ".join(f"({' and '.join(rng.sample(terms, 4))})" for _ in range(25))
    requests: list[Request] = [
        ("combo", {"query": wide, "deck": "wide"}),
        ("turns", {"query": wide, "deck": "wide", "to": 40}),
        ("mulligan", {"query": " and ".join(TAGS), "deck": "wide", "floor": 4}),
        ("simulate", {"query": wide, "deck": "wide", "deals": 10_000_000}),
        ("report", {"deck": "ramp"}),
        ("mulligan", {"query": "cast Baron by turn 4", "deck": "ramp", "effects": "on"}),
    ]
    return rng.choice(requests)


async def flood(standin: StandIn) -> list[Interaction]:
    requests: list[Request] = [("pool show", {})] * 10
    requests += [("combo", {"query": f"{count}+ ramp", "deck": "largest", "seen": 99}) for count in range(1, 61)]
    return [await standin.slash(*request, person=HOG) for request in requests]


async def send(
    standin: StandIn, rate: float, seconds: float, choose: Callable[[], tuple[Request, int, int]]
) -> list[Interaction]:
    """At a fixed pace, however slowly the answers come."""
    began, sent = time.monotonic(), []
    for number in range(int(rate * seconds)):
        await asyncio.sleep(began + number / rate - time.monotonic())
        request, server, person = choose()
        sent.append(await standin.slash(*request, server=server, person=person))
    return sent


async def watch_memory(bot: BotProcess, seconds: float) -> list[float]:
    """Resident megabytes of all processes, twice a second. Pages that they share count once for each."""
    samples = []
    for _ in range(int(2 * seconds)):
        with suppress(psutil.NoSuchProcess):
            samples.append(sum(process.memory_info().rss for process in bot.family()) / 1e6)
        await asyncio.sleep(0.5)
    return samples


def milliseconds(times: list[float | None], fraction: float) -> float:
    """What never came counts as infinitely late."""
    ordered = sorted(math.inf if taken is None else taken for taken in times)
    return 1000 * ordered[math.ceil(fraction * len(ordered)) - 1]


def outcome(interaction: Interaction) -> str:
    if interaction.answered_after is None:
        return "no answer yet"
    if not interaction.messages:
        # A newer pool message has replaced it.
        return "answered"
    if "try again in" in interaction.text:
        return "asked to wait"
    return f"failed: {interaction.text.splitlines()[1][:70]}" if interaction.private else "answered"


def report(
    usual: list[Interaction], costly: list[Interaction], memory: list[float], violations: list[str], flooded: bool
) -> bool:
    # The share of ordinary answers that must come within the goal.
    share, goal_ms, goal_mb = (
        (1, FLOOD_ANSWER_GOAL_MS, FLOOD_MEMORY_GOAL_MB) if flooded else (0.99, ANSWER_GOAL_MS, MEMORY_GOAL_MB)
    )
    slowest = milliseconds([interaction.responded_after for interaction in usual + costly], 1)
    answers = [interaction.answered_after for interaction in usual]
    outcomes = Counter(map(outcome, usual))
    quarters = [memory[len(memory) * part // 4 : len(memory) * (part + 1) // 4] for part in range(4)]
    medians = [statistics.median(quarter) for quarter in quarters]
    print(f"Slowest first response: {slowest:.0f} ms (goal {1000 * FIRST_RESPONSE_SECONDS})")
    print(
        f"Ordinary answers: median {milliseconds(answers, 0.5):.0f} ms, 99th percentile "
        f"{milliseconds(answers, 0.99):.0f} ms, slowest {milliseconds(answers, 1):.0f} ms "
        f"(goal: {share:.0%} within {goal_ms})"
    )
    print(f"Ordinary commands: {dict(outcomes)}; {sum('chart.png' in each.files for each in usual)} got a chart")
    print(f"Expensive commands: {dict(Counter(map(outcome, costly)))}")
    print(f"Memory of all processes: peak {max(memory):.0f} MB (goal {goal_mb})")
    print(f"Median by quarter of the run: {', '.join(f'{median:.0f}' for median in medians)} MB")
    print(f"Growth from the second quarter to the last: {medians[3] - medians[1]:+.0f} MB")
    print(f"Discord's limits broken: {dict(Counter(violations)) or 'none'}")
    return (
        slowest <= 1000 * FIRST_RESPONSE_SECONDS
        and milliseconds(answers, share) <= goal_ms
        and max(memory) < goal_mb
        and set(outcomes) == {"answered"}
        and not violations
    )


async def measure(options: argparse.Namespace, folder: Path) -> bool:
    rng, servers = random.Random(options.seed), range(1, options.servers + 1)
    print(f"Saving {options.decks} decks in each of {options.servers:,} servers…", file=sys.stderr)
    await fill(folder / "data", servers, options.decks, rng)

    def anyone() -> tuple[Request, int, int]:
        server = rng.choice(servers)
        return ordinary(rng, options.decks), server, member(server, rng.randrange(MEMBERS))

    async with serving(servers) as standin, connected(standin, folder) as bot:
        await eventually(lambda: "Ready as" in bot.log, "the bot to load its servers")
        if options.flood:
            await standin.ask("deck save", {"name": "largest", "file": largest_list(rng)}, person=HOG)
            await standin.ask("pool start", {"deck": "largest"}, person=HOG)
            hog = flood(standin)
        else:
            await standin.ask("deck save", {"name": "wide", "list": wide_list(rng), "game": "commander"}, person=HOG)
            hog = send(standin, options.expensive_rate, options.seconds, lambda: (expensive(rng), 1, HOG))
        usual, costly, memory = await asyncio.gather(
            send(standin, options.rate, options.seconds, anyone),
            hog,
            watch_memory(bot, options.seconds),
        )
        await asyncio.sleep(FIRST_RESPONSE_SECONDS)
        print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}; {vars(options)}")
        met = report(usual, costly, memory, standin.violations, options.flood)
        await bot.stop()
        if "Traceback" in bot.log:
            print(bot.log[-4000:], file=sys.stderr)
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=60, help="at least 2; a longer run shows growth in memory")
    parser.add_argument("--servers", type=int, default=1000)
    parser.add_argument("--decks", type=int, default=50, help="in each server")
    parser.add_argument("--rate", type=float, default=50, help="ordinary commands a second")
    parser.add_argument("--expensive-rate", type=float, default=2, help="one member's costly commands a second")
    parser.add_argument("--flood", action="store_true", help="60 /combo and ten /pool show on 10,000 names, at once")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        return 0 if asyncio.run(measure(options, Path(folder))) else 1


if __name__ == "__main__":
    sys.exit(main())
