"""Hearthstone cards from HearthstoneJSON."""

import re
from typing import TYPE_CHECKING

from bot.cards.services.entries import Entry, Record, name_key, number_key, whole_numbers
from bot.cards.services.service import BulkService, Release
from calc.cardtext.facts import Face, Facts
from calc.cardtext.plain_draws import read_hearthstone
from calc.cardtext.targets import as_tags

if TYPE_CHECKING:
    from bot.cards.services.client import Client

# `mechanics` also holds the game's internal flags.
_KEYWORDS = {
    *("BATTLECRY", "CHARGE", "DEATHRATTLE", "DISCOVER", "DIVINE_SHIELD", "LIFESTEAL", "OUTCAST", "OVERLOAD"),
    *("POISONOUS", "REBORN", "RUSH", "SECRET", "STEALTH", "TAUNT", "TRADEABLE", "WINDFURY"),
}
_RACES = "BEAST DEMON DRAENEI DRAGON ELEMENTAL MURLOC NAGA PIRATE QUILBOAR TOTEM UNDEAD"
_TRIBES = {race: race for race in _RACES.split()} | {"MECHANICAL": "mech"}
# A card that another brings with it, as a Fabled legendary does, has that card's id with `t` and a number added.
_COMPANION_ID = re.compile(r"[A-Z]+_\d+t\d*")
_MARKUP = re.compile(r"</?[bi]>|\[x\]|[$#](?=\d)")
_QUEST = re.compile(r"(?:Repeatable )?Quest(?:line)?:")


class HearthstoneJson(BulkService):
    game = "hearthstone"
    game_name = "Hearthstone"
    title = "HearthstoneJSON"
    url = "https://api.hearthstonejson.com/v1/latest/enUS"
    credit = "Card data: HearthstoneJSON. Cards © Blizzard Entertainment."
    main_tag = "minion"
    numbered = True

    async def release(self, client: "Client") -> Release:
        return Release([f"{client.base}/cards.collectible.json", f"{client.base}/cards.json"])

    def read(self, record: Record) -> Entry | None:
        if record.get("set") == "HERO_SKINS" or not (
            record.get("collectible") or _COMPANION_ID.fullmatch(record["id"])
        ):
            return None
        text = " ".join(_MARKUP.sub("", record.get("text") or "").split())
        number = number_key(record["dbfId"])
        keywords = [word for word in record.get("mechanics") or () if word in _KEYWORDS]
        races = record.get("races") or ()
        tribes = [tribe for race, tribe in _TRIBES.items() if race in races or "ALL" in races]
        # A card built from parts, such as Zilliax Deluxe 3000, is listed at a cost that it never has.
        cost = None if record.get("hideCost") else record.get("cost")
        numbers = whole_numbers(cost=cost, attack=record.get("attack"), health=record.get("health"))
        effect = read_hearthstone(Face(record["name"], text, as_tags([record["type"]]))) if "cost" in numbers else {}
        facts = Facts(
            record["name"],
            tags=as_tags([record["type"], "quest" if _starts_in_hand(record, text) else None]),
            attributes=numbers | effect,
            subtypes=as_tags([*tribes, *keywords, "legendary" if record.get("rarity") == "LEGENDARY" else None]),
        )
        # A bare name means today's card, not its Classic version or an uncollectible namesake.
        rank = int(record.get("set") == "VANILLA") if record.get("collectible") else 2
        return Entry(number, {number: 0, name_key(facts.name): rank}, facts)


def _starts_in_hand(record: Record, text: str) -> bool:
    """Quests and Questlines do; Sidequests, and the later parts of a Questline, do not."""
    is_quest = _QUEST.match(text) if text else "QUEST" in (record.get("mechanics") or ())
    return bool(is_quest and record.get("collectible"))
