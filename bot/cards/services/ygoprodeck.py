"""Yu-Gi-Oh cards from YGOPRODeck."""

from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from bot.cards.services.entries import Entry, Record, name_key, number_key, whole_numbers
from bot.cards.services.errors import NotServedError
from bot.cards.services.service import BulkService, Release
from calc.cardtext.facts import Face
from calc.cardtext.targets import as_tags
from calc.cardtext.yugioh import read_yugioh

if TYPE_CHECKING:
    from bot.cards.services.client import Client

_KINDS = ("monster", "spell", "trap")
_MAY_LACK_EFFECT = {"normal", "ritual", "fusion", "synchro", "xyz", "link"}


class Ygoprodeck(BulkService):
    game = "yugioh"
    game_name = "Yu-Gi-Oh"
    title = "YGOPRODeck"
    url = "https://db.ygoprodeck.com/api/v7"
    credit = "Card data: YGOPRODeck. Cards © Konami."
    main_tag = "monster"
    numbered = True

    async def release(self, client: "Client") -> Release:
        version = ""
        with suppress(NotServedError, LookupError, TypeError):
            version = str((await client.json("/checkDBVer.php"))[0]["database_version"])
        return Release([f"{client.base}/cardinfo.php?misc=yes"], version)

    def read(self, record: Record) -> Entry | None:
        words = as_tags(record["type"].split())
        kinds = [word for word in words if word in _KINDS]
        # Tokens and Skill Cards are of no kind.
        if not kinds or not isinstance(record["id"], int):
            return None
        name = record["name"]
        misc = record.get("misc_info") or ()
        early = [number_key(info["beta_id"]) for info in misc if info.get("beta_id")]
        early += [name_key(info["beta_name"]) for info in misc if info.get("beta_name")]
        current = [name_key(name), *(number_key(art["id"]) for art in (record, *(record.get("card_images") or ())))]
        subtypes = [word for word in words if word not in (*_KINDS, "card")]
        subtypes += as_tags([record.get("race"), record.get("attribute")])
        if "monster" in kinds:
            if _has_effect(record, words):
                subtypes.append("effect")
            # The service lists an Xyz monster's rank as a level, which it does not have.
            stars = {} if "link" in words else {"rank" if "xyz" in words else "level": record.get("level")}
            subtypes += as_tags(word for word in record.get("typeline") or () if word != "Normal" or "normal" in words)
            attributes = whole_numbers(**stars, atk=record.get("atk"), **{"def": record.get("def")})
        else:
            # Every other kind of spell and trap is tagged; `normal` is kept for Normal Monsters.
            subtypes = [word for word in subtypes if word != "normal"]
            attributes = {}
        keys = dict.fromkeys(early, 1) | dict.fromkeys(current, 0)
        face = Face(name, record.get("desc") or "", kinds, as_tags(subtypes))
        read = read_yugioh(face, record.get("level"))
        facts = replace(read, tags=kinds, subtypes=face.subtypes, attributes={**attributes, **read.attributes})
        return Entry(name, keys, facts)


def _has_effect(record: Record, words: list[str]) -> bool:
    """`type` leaves the word out of “Tuner Monster” and the like. Older records have no `typeline`."""
    if typeline := record.get("typeline"):
        return "Effect" in typeline
    return _MAY_LACK_EFFECT.isdisjoint(words)
