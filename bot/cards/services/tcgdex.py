"""Pokémon cards from TCGdex. One name can cover different cards, so printings are matched by set and number."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.cards.services.entries import Entry, Find, Record, as_tags, name_key
from bot.cards.services.service import Matches, Service, every_card
from calc.cardtext.facts import Facts, agreed
from calc.model.deck import Card, Deck
from calc.model.energy import energy_spellings

_POCKET_ID = re.compile(r"(?:[A-Z]\d+[a-z]?|P-[A-Z])(?:-|$)")
_GALLERY = re.compile(r"[:-]([TG]G)$", re.IGNORECASE)
# Lists give promos a code that TCGdex does not know.
_PROMO_SETS = {
    "pr-me": "mep",
    "pr-sv": "svp",
    "pr-sw": "swshp",
    "sp": "swshp",
    "pr-sm": "smp",
    "pr-xy": "xyp",
    "pr-blw": "bwp",
    "pr-hs": "hgssp",
    "pr-dpp": "dpp",
    "pr-np": "np",
}
# A Baby Pokémon counts as a Basic.
_BASIC_STAGES = ("Basic", "Baby")
_SETTLES_STAGE = {"basic", "stage1", "stage2", "trainer", "supporter", "item", "tool", "stadium", "energy"}
_NAMES_SHOWN = 5

Found = Mapping[str, Sequence[Facts]]


def set_key(code: str) -> str:
    """A set's id or printed code. A gallery is filed with its main set."""
    return "set:" + _GALLERY.sub("", code).lower()


def set_ids(code: str, found: Found) -> list[str]:
    """The sets that a list's code may mean."""
    if promo_set := _PROMO_SETS.get(code.lower()):
        return [promo_set]
    return [facts.name for facts in found.get(set_key(code), ())]


def printing_key(set_id: str, number: str) -> str:
    return f"{set_id}/{re.sub(r'(?<![0-9])0+(?=[0-9])', '', number)}".lower()


def split_code(code: str) -> tuple[str, str]:
    """`DAA 136` is a set's code and a number; `CRZ-GG 25` is number GG25 of CRZ."""
    set_code, _, number = " ".join(code.split()).rpartition(" ")
    if gallery := _GALLERY.search(set_code):
        return set_code[: gallery.start()], gallery[1] + number.zfill(2) if number.isdecimal() else number
    return set_code, number


class Tcgdex(Service):
    game = "pokemon"
    game_name = "Pokémon"
    title = "TCGdex"
    url = "https://api.tcgdex.net/v2/en"
    credit = "Card data: TCGdex. Unofficial; not endorsed by The Pokémon Company."
    main_tag = "basics"

    def read(self, record: Record) -> Entry | None:
        if "cardCount" in record:
            codes = (record["id"], record.get("tcgOnline"), (record.get("abbreviation") or {}).get("official"))
            keys = {set_key(code): 0 for code in codes if code}
            return Entry(f"set:{record['id']}", keys, Facts(record["id"]), is_card=False)
        if "/tcgp/" in (record.get("image") or "") or _POCKET_ID.match(record["id"]):
            return None
        set_id, number = record["id"].rpartition("-")[0], str(record["localId"])
        category = record.get("category")
        # Some Energy cards have the stage Basic too.
        kind = record.get({"Pokemon": "stage", "Trainer": "trainerType"}.get(category or "", ""))
        details = {"set": set_id, "digits": _digits(number)}
        if kind or category == "Energy":
            details["complete"] = "yes"
        facts = Facts(record["name"], as_tags([category, "basics" if kind in _BASIC_STAGES else kind]), details=details)
        return Entry(record["id"], {name_key(facts.name): 0, printing_key(set_id, number): 0}, facts)

    def match(self, deck: Deck, find: Find) -> Matches:
        cards = every_card(deck)
        found = find(key for card in cards for key in (name_key(card.name), set_key(split_code(card.code)[0])))
        found |= find(key for card in cards for key in _printing_keys(card, found))
        matched: list[Facts | None] = []
        wanted, unsure = [], []
        for card in cards:
            if energy_spellings(card.name):
                matched.append(Facts(card.name, ["energy"]))
                continue
            candidates = _printings(card, found)
            if not (candidates and all(map(_is_complete, candidates))):
                if all(split_code(card.code)):
                    wanted.append(card.code)
                # The stage of a Pokémon's other printings says nothing of one that is listed without.
                if not any("pokemon" in facts.tags for facts in candidates):
                    candidates = _namesakes(card, found)
            matched.append(agreed(candidates))
            if len(matched) <= len(deck.cards) and not _is_basic_or_not(card, candidates):
                unsure.append(card.name)
        # A player who tags Basics has answered for the cards in doubt.
        if not unsure or any("basic" in _stems(card.tags) for card in deck.cards):
            return Matches(matched, wanted=wanted)
        held_back = [facts and replace(facts, tags=[tag for tag in facts.tags if tag != "basics"]) for facts in matched]
        return Matches(held_back, _warning(list(dict.fromkeys(unsure))), wanted)


def _digits(number: str) -> str:
    return re.sub(r"\D", "", number).lstrip("0")


def _is_complete(facts: Facts) -> bool:
    return "complete" in facts.details


def _sets(card: Card, found: Found) -> list[str]:
    return set_ids(split_code(card.code)[0], found)


def _printing_keys(card: Card, found: Found) -> list[str]:
    return [printing_key(set_id, split_code(card.code)[1]) for set_id in _sets(card, found)]


def _printings(card: Card, found: Found) -> list[Facts]:
    """By name, set and digits, since lists drop the letters of `SWSH188`; a translated name goes by its code alone."""
    if namesakes := found.get(name_key(card.name)):
        sets, digits = _sets(card, found), _digits(split_code(card.code)[1])
        printings = [facts for facts in namesakes if facts.details["set"] in sets and facts.details["digits"] == digits]
    else:
        printings = [facts for key in _printing_keys(card, found) for facts in found.get(key, ())]
    return [facts for facts in printings if facts.tags]


def _namesakes(card: Card, found: Found) -> list[Facts]:
    namesakes = [facts for facts in found.get(name_key(card.name), ()) if facts.tags]
    namesakes = list(filter(_is_complete, namesakes)) or namesakes
    # Charizard ex is a Stage 2 and Charizard-EX a Basic: only the case tells them apart.
    if name_key(card.name).endswith(" ex") and all(facts.name[-2:] != card.name[-2:] for facts in namesakes):
        return []
    return namesakes


def _stems(tags: Sequence[str]) -> set[str]:
    return {tag.removesuffix("s") for tag in as_tags(tags)}


def _is_basic_or_not(card: Card, candidates: Sequence[Facts]) -> bool:
    """Whether the player or the data has settled it."""
    if _stems(card.tags) & _SETTLES_STAGE or "basic" in _stems(card.refused_tags):
        return True
    staged = all(_is_complete(facts) or "pokemon" not in facts.tags for facts in candidates)
    return staged and len({"basics" in facts.tags for facts in candidates}) == 1


def _warning(names: Sequence[str]) -> str:
    more = f" and {len(names) - _NAMES_SHOWN} more" if len(names) > _NAMES_SHOWN else ""
    return (
        f"The card data does not give the stage of {', '.join(names[:_NAMES_SHOWN])}{more}, so it has tagged no card "
        "as basics. With /deck tag, tag the Basics among them as basics; if there are none, tag each as stage1, "
        "stage2, trainer or energy."
    )
