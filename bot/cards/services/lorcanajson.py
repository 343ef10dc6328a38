"""Lorcana cards from LorcanaJSON."""

from contextlib import suppress
from typing import TYPE_CHECKING

from bot.cards.services.entries import Entry, Record, as_tags, name_key, whole_numbers
from bot.cards.services.errors import NotServedError
from bot.cards.services.service import BulkService, Release
from calc.cardtext.facts import Facts

if TYPE_CHECKING:
    from bot.cards.services.client import Client


class LorcanaJson(BulkService):
    game = "lorcana"
    game_name = "Lorcana"
    title = "LorcanaJSON"
    url = "https://lorcanajson.org/files/current/en"
    credit = "Card data: LorcanaJSON. Unofficial; not endorsed by Disney or Ravensburger."
    main_tag = "inkable"

    async def release(self, client: "Client") -> Release:
        version = ""
        with suppress(NotServedError, LookupError, TypeError):
            version = str((await client.json("/metadata.json"))["generatedOn"])
        return Release([f"{client.base}/allCards.json"], version)

    def read(self, record: Record) -> Entry | None:
        ink = {True: "inkable", False: "uninkable"}[record["inkwell"]]
        facts = Facts(
            record["fullName"],
            tags=as_tags([ink, record["type"], *(record.get("color") or "").split("-")]),
            attributes=whole_numbers(cost=record["cost"], lore=record.get("lore")),
            subtypes=as_tags(record.get("subtypes") or ()),
        )
        key = name_key(facts.name)
        return Entry(key, {key: 0}, facts)
