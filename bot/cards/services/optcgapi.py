"""One Piece cards from OPTCG API. Many cards share a name, so a card is its code."""

import html
import re
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from bot.cards.services.entries import Entry, Record, name_key, whole_numbers
from bot.cards.services.service import BulkService, Release
from calc.cardtext.facts import Face
from calc.cardtext.onepiece import read_onepiece
from calc.cardtext.targets import as_tags
from calc.lists.printings import with_code
from calc.model.deck import Card

if TYPE_CHECKING:
    from bot.cards.services.client import Client

_KINDS = ("Leader", "Character", "Event", "Stage")
# Such as `Nami (016) (Parallel)`.
_PRINTING_NOTES = re.compile(r"(?: \([^()]*\)| - [A-Z]+\d*-\d{3})+$")
_TRIGGER = re.compile(r"(?<!with a )(?<!and a )(?<!or )\[Trigger\]")


class Optcgapi(BulkService):
    game = "onepiece"
    game_name = "One Piece"
    title = "OPTCGAPI"
    url = "https://optcgapi.com/api"
    credit = "Card data: OPTCG API. Unofficial; cards © Bandai and Eiichiro Oda."
    main_tag = "character"
    numbered = True

    async def release(self, client: "Client") -> Release:
        return Release([f"{client.base}/{cards}/" for cards in ("allPromos", "allSTCards", "allSetCards")])

    def read(self, record: Record) -> Entry | None:
        card = _from_service(record) if "card_set_id" in record else record
        if card["category"] not in _KINDS:
            return None
        kind, text, traits = card["category"].lower(), html.unescape(card["effect"] or ""), card["types"]
        read = read_onepiece(Face(html.unescape(card["name"]), text, [kind]))
        # A Leader's life is listed as its cost, and no counter as 0.
        cost = None if kind == "leader" else card["cost"] or 0
        numbers = whole_numbers(cost=cost, power=card["power"], counter=card["counter"] or None)
        marks = {
            "counter": bool(numbers.get("counter")) or (kind == "event" and "[Counter]" in text),
            "trigger": bool(card["trigger"] or _TRIGGER.search(text)),
            "blocker": bool(re.search(r"(?:^|<br>|\n|\.\)? )\[Blocker\]", text)),
        }
        facts = replace(
            read,
            tags=[kind, *as_tags(card["colors"]), *(mark for mark, applies in marks.items() if applies)],
            attributes={**numbers, **read.attributes},
            subtypes=as_tags(trait for trait in traits if any(map(str.isalnum, trait))),
            details={**read.details, "traits": "\n".join(traits), "zone": kind if kind == "leader" else ""},
        )
        code = card["id"].partition("_")[0]
        return Entry(code, {name_key(code): 0, name_key(facts.name): 0}, facts)

    def keys(self, card: Card) -> list[str]:
        """A code that the data lacks is a new card, and none of its namesakes."""
        return [name_key(self.kept_code(card) or card.name)]

    def kept_code(self, card: Card) -> str:
        return with_code(card, self.game).code


def _from_service(record: Record) -> Record:
    """In the fields of Bandai's own card list, which files made from it use."""
    return {
        "id": record["card_set_id"],
        "name": _PRINTING_NOTES.sub("", record["card_name"]),
        "category": record["card_type"].title(),
        "colors": re.findall(r"\w+", record.get("card_color") or ""),
        "cost": record.get("card_cost"),
        "power": record.get("card_power"),
        "counter": record.get("counter_amount"),
        "effect": record.get("card_text"),
        "trigger": record.get("trigger"),
        "types": [trait.strip() for trait in _traits().split(record.get("sub_types") or "") if trait and trait.strip()],
    }


@cache
def _traits() -> re.Pattern[str]:
    """The service joins a card's traits with spaces, so only a list of them can tell where one ends."""
    known = Path(__file__).with_name("onepiece_traits.txt").read_text(encoding="utf-8").splitlines()
    return re.compile(rf"(?<![^ /])({'|'.join(map(re.escape, sorted(known, key=len, reverse=True)))})(?![^ /])|/")
