"""Hearthstone cards from HearthstoneJSON."""

from typing import TYPE_CHECKING

from bot.cards.facts import Entry, Facts, Record, as_tags, name_key, number_key, whole_numbers
from bot.cards.services.service import BulkService, Release

if TYPE_CHECKING:
    from bot.cards.client import Client

# `mechanics` also holds the game's internal flags.
_KEYWORDS = {
    *("BATTLECRY", "CHARGE", "DEATHRATTLE", "DISCOVER", "DIVINE_SHIELD", "LIFESTEAL", "OUTCAST", "OVERLOAD"),
    *("POISONOUS", "QUEST", "REBORN", "RUSH", "SECRET", "STEALTH", "TAUNT", "TRADEABLE", "WINDFURY"),
}
_TRIBES = {
    race: race
    for race in (
        "BEAST",
        "DEMON",
        "DRAENEI",
        "DRAGON",
        "ELEMENTAL",
        "MURLOC",
        "NAGA",
        "PIRATE",
        "QUILBOAR",
        "TOTEM",
        "UNDEAD",
    )
} | {"MECHANICAL": "mech"}


class HearthstoneJson(BulkService):
    game = "hearthstone"
    game_name = "Hearthstone"
    title = "HearthstoneJSON"
    url = "https://api.hearthstonejson.com/v1/latest/enUS"
    credit = "Card data: HearthstoneJSON. Cards © Blizzard Entertainment."
    main_tag = "minion"
    numbered = True

    async def release(self, client: "Client") -> Release:
        return Release(f"{client.base}/cards.collectible.json")

    def read(self, record: Record) -> Entry | None:
        if record.get("set") == "HERO_SKINS":
            return None
        number = number_key(record["dbfId"])
        keywords = [word for word in record.get("mechanics") or () if word in _KEYWORDS]
        races = record.get("races") or ()
        tribes = [tribe for race, tribe in _TRIBES.items() if race in races or "ALL" in races]
        # A card built from parts, such as Zilliax Deluxe 3000, is listed at a cost that it never has.
        cost = None if record.get("hideCost") else record.get("cost")
        facts = Facts(
            record["name"],
            tags=as_tags([record["type"]]),
            attributes=whole_numbers(cost=cost, attack=record.get("attack"), health=record.get("health")),
            subtypes=as_tags([*tribes, *keywords, "legendary" if record.get("rarity") == "LEGENDARY" else None]),
        )
        # A bare name means today's card, not its Classic version or an uncollectible namesake.
        rank = record.get("set") == "VANILLA" or not record.get("collectible")
        return Entry(number, {number: 0, name_key(facts.name): rank}, facts)
