"""Star Wars Unlimited cards from SWU-DB."""

import re
from contextlib import suppress
from typing import TYPE_CHECKING
from urllib.parse import quote

from bot.cards.services.entries import Entry, Record, name_key, whole_numbers
from bot.cards.services.errors import NotServedError
from bot.cards.services.service import BulkService, Release
from calc.cardtext.facts import Facts
from calc.cardtext.targets import as_tags
from calc.model.deck import Card

if TYPE_CHECKING:
    from bot.cards.services.client import Client

# For a mirror that does not list its sets.
_MAIN_SETS = ("SOR", "SHD", "TWI", "JTL", "LOF", "IBH", "SEC", "LAW")
_CODE = re.compile(r"([A-Za-z][A-Za-z0-9]{1,5})[_ -]0*(\d{1,4})")


class Swudb(BulkService):
    game = "swu"
    game_name = "Star Wars Unlimited"
    title = "SWUDB"
    url = "https://api.swu-db.com"
    credit = "Card data: SWU-DB. Unofficial; cards © Fantasy Flight Games and Lucasfilm."
    main_tag = "unit"
    numbered = True

    async def release(self, client: "Client") -> Release:
        sets = list(_MAIN_SETS)
        with suppress(NotServedError, LookupError, TypeError):
            sets = [str(each["setId"]) for each in await client.json("/sets")] or sets
        return Release([f"{client.base}/cards/{quote(each.lower(), safe='')}" for each in sets])

    def read(self, record: Record) -> Entry | None:
        kind = record["Type"].lower()
        if "token" in kind:
            return None
        name = " | ".join(filter(None, [record["Name"], record.get("Subtitle")]))
        facts = Facts(
            name,
            tags=as_tags([kind, *(record.get("Arenas") or ()), *(record.get("Aspects") or ())]),
            attributes=whole_numbers(cost=record.get("Cost"), power=record.get("Power"), hp=record.get("HP")),
            subtypes=as_tags([*(record.get("Traits") or ()), *(record.get("Keywords") or ())]),
            details={"zone": kind if kind in ("leader", "base") else ""},
        )
        keys = {name_key(record["Name"]): 1, name_key(name): 0, _code_key(f"{record['Set']}_{record['Number']}"): 0}
        return Entry(name, keys, facts)

    def keys(self, card: Card) -> list[str]:
        return [*(_code_key(code) for code in (card.code, card.name) if code), name_key(card.name)]


def _code_key(text: str) -> str:
    """`SOR_014` and `SOR_14` are one card."""
    code = _CODE.fullmatch(text)
    return f"#{code[1]} {code[2]}".lower() if code else f"#{text}"
