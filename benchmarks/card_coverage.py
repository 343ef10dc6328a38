"""How many of real decks' mana cards and tapped lands are modelled.

Run `python benchmarks/card_coverage.py CARDS LISTS`. CARDS is a file of Scryfall's shape, and LISTS a folder or a tar
file of deck lists. What counts as a mana card or a tapped land is decided here, by plain searches of the rules text
that share nothing with the reader.
"""

import re
import sys
import tarfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import calc
from bot.cards.card_files import read_records
from bot.cards.services.scryfall import Scryfall
from calc.model.deck import fold

TAPS_FOR_MANA = re.compile(r"(?m)^[^:\n]*\{T\}[^:\n]*: Add |is tapped for mana, its controller adds")
FETCHES = r"[Ss]earch your library for [^.]*\b(?:land|Plains|Island|Swamp|Mountain|Forest)\b"
FETCHES_ON_ENTERING = re.compile(
    rf"When [^,\n]*(?:this \w+|~) enters[^\n]*{FETCHES}|(?:^|\n|, )Sacrifice this \w+: {FETCHES}"
)
MAY_BE_TAPPED = re.compile(r"enters? (?:the battlefield )?tapped|^\{T\}, Sacrifice[^\n]*battlefield tapped")
PAYS_LIFE = re.compile(r"pay \d life\. If you don't, it enters tapped")
MISSES_SHOWN = 12


def lists_in(path: Path) -> Iterator[str]:
    if path.is_dir():
        yield from (file.read_text(encoding="utf-8") for file in path.rglob("*.txt"))
        return
    with tarfile.open(path) as archive:
        yield from (file.read().decode() for member in archive if (file := archive.extractfile(member)))


def judged(record: dict[str, Any], effect: str) -> tuple[str, bool] | None:
    """The card's kind, if it is of one, and whether its effect does what that kind does."""
    front = (record.get("card_faces") or [record])[0]
    text = re.sub(r'\([^)]*\)|"[^"]*"', "", front.get("oracle_text", "")).replace(front["name"], "~")
    if "Land" in front["type_line"]:
        is_modelled = effect.startswith("tapped") or bool(PAYS_LIFE.search(text) and not effect)
        return ("Lands that can enter tapped", is_modelled) if MAY_BE_TAPPED.search(text) else None
    is_spell = re.search("Instant|Sorcery", front["type_line"])
    fetches = re.search(FETCHES, text) if is_spell else FETCHES_ON_ENTERING.search(text)
    if fetches or TAPS_FOR_MANA.search(text):
        return "Nonlands that tap for mana or fetch lands", bool(re.search("tap for|add |search", effect))
    return None


def main(cards: Path, lists: Path) -> None:
    decks = [calc.read_deck(text) for text in lists_in(lists)]
    places = Counter(
        fold(card.name.partition(" // ")[0])
        for deck in decks
        for card in (*deck.cards, *(aside.card for aside in deck.aside if aside.zone == "commander"))
    )
    kinds: dict[str, dict[str, tuple[int, bool]]] = {}
    approximate = Counter[str]()
    for record in read_records(cards, lambda *_: None):
        number = places.pop(fold(record["name"].partition(" // ")[0]), 0)
        entry = Scryfall().entry(record) if number else None
        if entry and (verdict := judged(record, str(entry.facts.attributes.get("effect", "")))):
            kinds.setdefault(verdict[0], {})[record["name"]] = number, verdict[1]
            approximate[verdict[0]] += number if verdict[1] and "approximation" in entry.facts.attributes else 0
    print(f"{len(decks)} lists; {places.total()} of their entries are not in the card file.")
    for kind, found in kinds.items():
        missed = Counter({name: number for name, (number, is_modelled) in found.items() if not is_modelled})
        total = sum(number for number, _ in found.values())
        print(f"{kind}: {share(missed.total(), total)} entries; {share(len(missed), len(found))} different cards.")
        print(f"  Modelled but marked approximate: {approximate[kind]:,} entries.")
        print("  Missed most:", ", ".join(f"{name} ({number})" for name, number in missed.most_common(MISSES_SHOWN)))


def share(missed: int, total: int) -> str:
    return f"{total - missed:,} of {total:,} ({1 - missed / total:.2%})"


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
