"""Lorcana cards from LorcanaJSON."""

from contextlib import suppress
from typing import TYPE_CHECKING

from bot.cards.services.entries import Entry, Record, name_key, whole_numbers
from bot.cards.services.errors import NotServedError
from bot.cards.services.service import BulkService, Release
from calc.cardtext.facts import Face, Facts
from calc.cardtext.plain_draws import read_lorcana
from calc.cardtext.targets import as_tags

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
        subtypes = as_tags(record.get("subtypes") or ())
        face = Face(record["fullName"], " ".join(record.get("effects") or ()), as_tags([record["type"]]), subtypes)
        abilities = [_ability(each) for each in record.get("abilities") or () if each.get("type") != "keyword"]
        facts = Facts(
            record["fullName"],
            tags=as_tags([ink, record["type"], *(record.get("color") or "").split("-")]),
            attributes=whole_numbers(cost=record["cost"], lore=record.get("lore")) | read_lorcana(face, abilities),
            subtypes=subtypes,
        )
        key = name_key(facts.name)
        return Entry(key, {key: 0}, facts)


def _ability(ability: Record) -> str:
    return " — ".join(filter(None, [ability.get("costsText"), ability.get("effect")]))
