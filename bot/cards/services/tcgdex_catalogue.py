"""Gathers TCGdex's cards. It has no bulk file, and its lists give only names, but they can be filtered by kind."""

from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING
from urllib.parse import quote, urlencode

from bot.cards.services.entries import Find, Record
from bot.cards.services.errors import NotServedError
from bot.cards.services.tcgdex_codes import printing_key, set_ids, set_key, split_code
from bot.errors import UserError

if TYPE_CHECKING:
    from bot.cards.services.client import Client

_STAGES = ("Basic", "Stage1", "Stage2", "VMAX", "VSTAR", "V-UNION", "MEGA", "BREAK", "LEVEL-UP", "RESTORED", "Baby")
# Each category comes before its kinds, so a card of no listed kind is still known.
_FILTERS = (
    *({"category": category} for category in ("Pokemon", "Trainer", "Energy")),
    *({"category": "Pokemon", "stage": stage} for stage in _STAGES),
    *({"category": "Trainer", "trainerType": kind} for kind in ("Supporter", "Item", "Tool", "Stadium")),
)


async def all_cards(client: "Client") -> list[Record]:
    """Nothing if the service refuses or ignores the filters, which shows as a card on two rival lists."""
    cards: dict[str, Record] = {}
    for done, wanted in enumerate(_FILTERS):
        client.progress(done, len(_FILTERS))
        query = urlencode({field: f"eq:{value}" for field, value in wanted.items()}, safe=":")
        try:
            briefs = await _list(client, f"/cards?{query}")
        except NotServedError:
            return []
        for brief in briefs:
            card = cards.setdefault(brief["id"], brief)
            if any(card.setdefault(field, value) != value for field, value in wanted.items()):
                return []
    return list(cards.values())


async def new_sets(client: "Client", find: Find) -> AsyncIterator[Record]:
    """Only a set's own page gives the code that lists print."""
    listed = []
    with suppress(NotServedError):
        listed = [brief["id"] for brief in await _list(client, "/sets")]
    known = find(map(set_key, listed))
    new = [set_id for set_id in listed if set_key(set_id) not in known]
    for done, set_id in enumerate(new):
        client.progress(done, len(new))
        with suppress(NotServedError):
            yield await client.json(f"/sets/{quote(set_id, safe='')}")


async def printings(client: "Client", find: Find, codes: Sequence[str]) -> AsyncIterator[Record]:
    """The sets and cards behind codes such as `DAA 136` or `swsh3/136`.

    The caller caches each record before taking the next.
    """
    asked = set()
    for done, code in enumerate(codes):
        client.progress(done, len(codes))
        if "/" in code and " " not in code:
            with suppress(NotServedError):
                yield await _card(client, *code.split("/", 1))
            continue
        set_code, number = split_code(code)
        # Codes are players' text, and become part of an address.
        if not (number.isalnum() and set_code.replace("-", "").replace(":", "").isalnum()):
            continue
        key = set_key(set_code)
        if key not in asked and not set_ids(set_code, find([key])):
            asked.add(key)
            with suppress(NotServedError):
                for brief in await _list(client, f"/sets?abbreviation.official=eq:{quote(set_code.upper())}"):
                    yield {"cardCount": None, **brief, "abbreviation": {"official": set_code}}
        for set_id in set_ids(set_code, find([key])):
            cached = find([printing_key(set_id, number)]).values()
            if not any("read" in facts.details for group in cached for facts in group):
                with suppress(NotServedError):
                    yield await _card(client, set_id, number)


async def _card(client: "Client", set_id: str, number: str) -> Record:
    card: Record = await client.json(f"/sets/{quote(set_id, safe='')}/{quote(number, safe='')}")
    return card


async def _list(client: "Client", path: str) -> list[Record]:
    reply = await client.json(path)
    if not isinstance(reply, list) or not all(
        isinstance(item, dict) and isinstance(item.get("id"), str) for item in reply
    ):
        raise UserError("TCGdex sent a list that cannot be read.")
    return reply
