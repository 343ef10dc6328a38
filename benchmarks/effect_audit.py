"""Draws cards' effects at random, to be compared with their text by someone who has not seen the patterns.

Run `python benchmarks/effect_audit.py SEED FILE...`, with each game's card file. It prints JSON. A game's share of the
draw goes by the square root of its number of effects, so that Magic leads and no game is left out.
"""

import json
import random
import sys
from pathlib import Path
from typing import Any

from bot.cards.card_files import read_records
from bot.cards.services import SERVICES
from calc.model.effects import APPROXIMATION, EFFECT

DRAWN = 200
LEGEND = [
    "#word is a tag: a card's type, subtype, colour or trait. A quoted name is that very card.",
    "<named X>, <mentioning X> and <trait X> become the deck's cards with X in their name, their text or a trait.",
    "<colours commander>, <colours deck> and <colours lands> become the colours of those.",
    "A land's one mana, and what a fetch land finds, are in its colour tags and not in its steps.",
    "With no cost step, a card costs what is printed. A Magic permanent stays in play without saying so.",
    "mill discards the top cards, bottom puts cards from hand under the deck, and extra land is one more land drop.",
    "only_with_leader lists Leaders, any one of which the deck must have for the card to get its effect.",
]
# The fields of a service's record that bear on what a card does.
SHOWN = (
    "type_line mana_cost oracle_text card_faces layout type race level desc category trainerType cost types effect "
    "text subtypes fullText"
)


def effects_in(file: Path) -> list[dict[str, Any]]:
    """Reprints count once."""
    found, services = {}, list(SERVICES.values())
    for record in read_records(file, lambda *_: None):
        service, entry = next(((each, entry) for each in services if (entry := each.entry(record))), (None, None))
        if service and entry and EFFECT in entry.facts.attributes:
            services, facts = [service], entry.facts
            found[facts.name, facts.attributes[EFFECT]] = {
                "game": service.game,
                "name": facts.name,
                "card": {field: record[field] for field in SHOWN.split() if record.get(field) is not None},
                "steps": facts.attributes[EFFECT],
                "approximation": facts.attributes.get(APPROXIMATION),
                "only_with_leader": facts.details.get("leader"),
            }
    return list(found.values())


def main(seed: int, files: list[Path]) -> None:
    games = sorted(filter(None, map(effects_in, files)), key=len)
    chooser = random.Random(seed)
    drawn: list[dict[str, Any]] = []
    for done, effects in enumerate(games):
        share = len(effects) ** 0.5 / sum(len(each) ** 0.5 for each in games[done:])
        drawn += chooser.sample(effects, min(len(effects), round(share * (DRAWN - len(drawn)))))
    populations = {effects[0]["game"]: len(effects) for effects in games}
    numbered = [{"n": number, **effect} for number, effect in enumerate(drawn, 1)]
    draw = {"seed": seed, "drawn_from": populations, "legend": LEGEND, "effects": numbered}
    print(json.dumps(draw, ensure_ascii=False, indent=1))


if __name__ == "__main__":
    main(int(sys.argv[1]), list(map(Path, sys.argv[2:])))
