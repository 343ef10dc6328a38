"""Pokémon cards from TCGdex. One name can cover different cards, so printings are matched by set and number."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.cards.services.entries import Entry, Find, Record, name_key, whole_numbers
from bot.cards.services.service import Matches, Service, every_card
from bot.cards.services.tcgdex_codes import Found, printing_key, set_ids, set_key, split_code
from calc.cardtext.deck_effects import withdrawn
from calc.cardtext.facts import Face, Facts, agreed
from calc.cardtext.pokemon import PLAYED_KINDS, TYPES, read_pokemon, with_known_targets
from calc.cardtext.targets import as_tags
from calc.lists.printings import with_code
from calc.model.deck import Card, Deck
from calc.model.energy import energy_spellings

_POCKET_ID = re.compile(r"(?:[A-Z]\d+[a-z]?|P-[A-Z])(?:-|$)")
_RULE_BOX = re.compile(r"^Radiant |[ -](?:ex|EX|GX|V|VMAX|VSTAR|V-UNION|BREAK|◇)$")
# Sets' ids begin with their series. The newest is last.
_SERIES = re.compile("(bw)|(xy)|(sm)|(swsh)|(sv)|(me)")
# A Baby Pokémon counts as a Basic.
_BASIC_STAGES = ("Basic", "Baby")
_SETTLES_STAGE = {"basic", "stage1", "stage2", "trainer", "supporter", "item", "tool", "stadium", "energy"}
_NAMES_SHOWN = 5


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
        details = {"set": set_id, "number": number, "digits": _digits(number)}
        if kind or category == "Energy":
            details["complete"] = "yes"
        # A list of cards gives none of these.
        is_brief = {"set", "hp", "effect"}.isdisjoint(record)
        if not is_brief:
            details["read"] = "yes"
        name, tags = record["name"], as_tags([category, "basics" if kind in _BASIC_STAGES else kind])
        abilities = [ability.get("effect") or "" for ability in record.get("abilities") or ()]
        attributes = read_pokemon(Face(name, record.get("effect") or " ".join(abilities), tags))
        subtypes = []
        if category == "Pokemon":
            attributes |= whole_numbers(hp=record.get("hp"))
            if record.get("types"):
                attributes["type"] = record["types"][0].lower()
            subtypes = as_tags(["rulebox" if _RULE_BOX.search(name) else None, "ex" if name.endswith(" ex") else None])
        facts = Facts(name, tags, attributes, subtypes=subtypes, details=details)
        keys = {name_key(name): 0, printing_key(set_id, number): 0}
        return Entry(record["id"], keys, _basic_energy(name, facts) or facts, is_brief=is_brief)

    def match(self, deck: Deck, find: Find) -> Matches:
        cards = [with_code(card, self.game) for card in every_card(deck)]
        found = find(key for card in cards for key in (name_key(card.name), set_key(split_code(card.code)[0])))
        found |= find(key for card in cards for key in _printing_keys(card, found))
        matched: list[Facts | None] = []
        wanted, unsure = [], []
        for card in cards:
            if energy := _basic_energy(card.name, Facts(card.name)):
                matched.append(energy)
                continue
            printings = _printings(card, found)
            candidates = _candidates(card, printings, found)
            wanted += _to_ask_about(card, printings, candidates)
            matched.append(_with_text_missed(agreed(candidates)))
            if len(matched) <= len(deck.cards) and not _is_basic_or_not(card, candidates):
                unsure.append(card.name)
        # A player who tags Basics has answered for the cards in doubt.
        if any("basic" in _stems(card.tags) for card in deck.cards):
            unsure = []
        if unsure:
            matched = [each and replace(each, tags=[tag for tag in each.tags if tag != "basics"]) for each in matched]
        warning = _warning(list(dict.fromkeys(unsure))) if unsure else ""
        return Matches(with_known_targets(deck.cards, matched, knows_basics=not unsure), warning, wanted)


def _basic_energy(name: str, facts: Facts) -> Facts | None:
    kind = next((kind for kind in TYPES.values() if kind in " ".join(energy_spellings(name)).lower()), None)
    return replace(facts, tags=["energy"], subtypes=["basicenergy"], attributes={"type": kind}) if kind else None


def _candidates(card: Card, printings: list[Facts], found: Found) -> list[Facts]:
    """The printings that a card may be."""
    # The stage of a Pokémon's other printings says nothing of one that is listed without.
    if printings and (all(map(_is_read, printings)) or any("pokemon" in facts.tags for facts in printings)):
        return printings
    namesakes = _namesakes(card, found)
    if all("trainer" in facts.tags for facts in namesakes):
        # By the game's rules, a Trainer plays as its newest printing.
        newest = max(map(_series, namesakes), default=0)
        current = [facts for facts in namesakes if _series(facts) == newest]
        return list(filter(_is_read, current)) or printings or current
    digits = _digits(split_code(card.code)[1])
    same_number = [facts for facts in namesakes if digits and facts.details["digits"] == digits]
    is_one_kind = len({tuple(facts.tags) for facts in namesakes}) == 1
    return printings or (same_number if is_one_kind and not _sets(card, found) else []) or namesakes


def _to_ask_about(card: Card, printings: list[Facts], candidates: list[Facts]) -> list[str]:
    """A list's code, or `SET/NUMBER` as the service spells them."""
    if not printings and all(split_code(card.code)):
        return [card.code]
    unread = [facts for facts in candidates if not _is_read(facts) and (printings or "trainer" in facts.tags)]
    return [f"{each.details['set']}/{each.details['number']}" for each in unread[:1] if "number" in each.details]


def _with_text_missed(facts: Facts | None) -> Facts | None:
    if facts and not _is_read(facts) and not PLAYED_KINDS.isdisjoint(facts.tags):
        return withdrawn(facts, "its text has not been fetched yet")
    return facts


def _series(facts: Facts) -> int:
    series = _SERIES.match(facts.details["set"])
    return (series.lastindex or 0) if series else 0


def _is_read(facts: Facts) -> bool:
    return "read" in facts.details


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
