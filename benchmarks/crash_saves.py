"""Kills a process with SIGKILL while it saves decks, again and again, and looks for every save that it confirmed.

Run: python benchmarks/crash_saves.py [--kills 100]
"""

import argparse
import asyncio
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from bot.scope import CONSOLE
from bot.store import Store
from bot.store.files import DATABASE, connect
from calc.model.deck import Card, Deck

DECKS = 4
# A deck's name, its version, and the mark that the cards of that version carry.
Save = tuple[str, int, str]


@dataclass(frozen=True)
class Outcome:
    confirmed: int
    lost: int
    unsound: int


def marked_deck(mark: str) -> Deck:
    return Deck(tuple(Card(f"Card {number} of {mark}", tags=("spell",)) for number in range(100)))


async def save_until_killed(folder: Path) -> None:
    async def keep_saving(name: str) -> None:
        while True:
            mark = random.randbytes(8).hex()
            _, saved = await store.decks.save(CONSOLE, name, lambda _, mark=mark: marked_deck(mark))
            print(name, saved.version, mark, flush=True)

    store = await Store.open(folder)
    try:
        await asyncio.gather(*(keep_saving(f"deck-{number}") for number in range(DECKS)))
    finally:
        await store.close()


def confirmed_before_kill(folder: Path, seconds: float) -> list[Save]:
    with subprocess.Popen([sys.executable, __file__, "--save-in", folder], stdout=subprocess.PIPE, text=True) as saver:
        first = saver.stdout.readline()
        time.sleep(seconds)
        if not first or saver.poll() is not None:
            raise RuntimeError("The saver stopped before it was killed.")
        saver.kill()
        *lines, _unfinished = (first + saver.stdout.read()).split("\n")
    return [(name, int(version), mark) for name, version, mark in map(str.split, lines)]


async def missing(folder: Path, saves: Iterable[Save]) -> set[Save]:
    store = await Store.open(folder)
    try:
        return {
            (name, version, mark)
            for name, version, mark in saves
            if not (saved := await store.decks.get(CONSOLE.scope, name, version)) or saved.deck != marked_deck(mark)
        }
    finally:
        await store.close()


def is_sound(folder: Path) -> bool:
    with connect(folder / DATABASE) as connection:
        # A save writes to two tables: half of one would show here.
        half_saved = connection.execute(
            "SELECT 1 FROM decks WHERE version != (SELECT count(*) FROM deck_versions WHERE deck_id = id)"
        ).fetchall()
        return not half_saved and connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def crash_repeatedly(folder: Path, kills: int) -> Outcome:
    chance = random.Random(0)
    confirmed: list[Save] = []
    lost: set[Save] = set()
    unsound = 0
    for _ in range(kills):
        saves = confirmed_before_kill(folder, chance.uniform(0, 0.2))
        confirmed += saves
        lost |= asyncio.run(missing(folder, saves))
        unsound += not is_sound(folder)
    lost |= asyncio.run(missing(folder, confirmed))
    return Outcome(len(confirmed), len(lost), unsound)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--save-in", type=Path, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.save_in:
        asyncio.run(save_until_killed(arguments.save_in))
    with tempfile.TemporaryDirectory() as folder:
        outcome = crash_repeatedly(Path(folder), arguments.kills)
    print(
        f"{arguments.kills} kills, {outcome.confirmed:,} confirmed saves, {outcome.lost} lost, "
        f"{outcome.unsound} failed integrity checks"
    )
    return 1 if outcome.lost or outcome.unsound else 0


if __name__ == "__main__":
    sys.exit(main())
