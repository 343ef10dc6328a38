"""Section headings: which are zones outside the draw deck, and which are categories that become tags."""

import re
from dataclasses import dataclass
from itertools import permutations
from typing import Literal

from calc.lists.parsed import MAIN, SIDEBOARD
from calc.model.deck import COMMANDER, fold

_ZONES = {
    MAIN: "deck, main, main deck, maindeck, mainboard, main board, decklist, deck list, library, md, the 99, mazo, "
    "mazzo, baralho, hauptdeck, deck principal, колода, デッキ, メインデッキ, 덱, 套牌",
    SIDEBOARD: "sideboard, side board, side, sb, reserve, reserva, banquillo, сайдборд, サイドボード, 사이드보드, 备牌",
    "maybeboard": "maybeboard, maybe board, maybe, considering, wishlist, acquireboard, outside",
    COMMANDER: "commander, commanders, command zone, cmdr, commandant, comandante, kommandeur, oathbreaker, "
    "signature spell, командир, 統率者",
    "companion": "companion, compagnon, companero, compagno, companheiro, gefahrte, 相棒",
    "tokens": "tokens, token, tokens & extras, tokens and extras",
    "display commander": "display commander, display commanders",
    "attractions": "attractions, attraction deck",
    "stickers": "stickers, sticker sheets",
    "contraptions": "contraptions, contraption deck",
    "planes": "planes, planar deck, planechase deck",
    "schemes": "schemes, scheme deck",
    "extra deck": "extra deck, extradeck, extra, エクストラデッキ",
    "side deck": "side deck, sidedeck, サイドデッキ",
    "leader": "leader, leaders, second leader, secondleader",
    "don": "don, don deck",
    "base": "base, bases",
    "legend": "legend, legends",
    "champion": "champion, champions, chosen champion",
    "battlefields": "battlefields, battlefield",
    "runes": "runes, rune, rune pool, rune deck",
}
_TRANSLATED_TYPES = {
    "pokemon": "ポケモン",
    "trainer": "dresseur, entrenador, allenatore, treinador, トレーナーズ",
    "energy": "energies, energie, energia, energias, エネルギー",
    "sorcery": "sorceries",
}
_OTHER_TYPES = (
    "land, creature, instant, artifact, enchantment, planeswalker, battle, spell, other spell, monster, trap, "
    "supporter, item, stadium, tool, character, event, stage, action, song, location, unit, ground unit, space unit, "
    "upgrade, gear, minion, weapon"
)
_TOTALS = "total, total de cartes, total de cartas, cartas totales, carte totali, totale carte, karten insgesamt, cards"
_DETAILS = "about, metadata"

# Zones of a card or two, which end without a heading to say so.
_SINGLE_CARDS = (COMMANDER, "companion", "leader", "base", "legend", "champion")
SMALL_ZONES = frozenset({*_SINGLE_CARDS, *map(" and ".join, permutations(_SINGLE_CARDS, 2))})

# Outside brackets, only a word for cards may follow the count: `about 24 lands` is no heading.
_UNIT = r"\w+(?=[)\]])|(?i:[ck]a{1,2}r[dt]\w{0,2}|total)"
_LABEL = re.compile(
    rf"(?:\d{{1,4}} )?(?P<label>.+?)(?i: cards?)?(?: ?[:=-]? ?[(\[]?(?P<count>\d{{1,4}})(?: (?:{_UNIT}))?[)\]]?)?"
)
_DECORATION = " /#*=_~-:!"
_LONGEST = 60


@dataclass(frozen=True)
class Heading:
    """`name` is the zone or the tag. A `custom` heading is a label that we do not know."""

    kind: Literal["zone", "type", "custom", "total", "details"]
    name: str
    counted: bool = False


def _vocabulary() -> dict[str, Heading]:
    words = {word: Heading("zone", zone) for zone, names in _ZONES.items() for word in names.split(", ")}
    for tag in (*_TRANSLATED_TYPES, *_OTHER_TYPES.split(", ")):
        spellings = tag, f"{tag}s", *_TRANSLATED_TYPES.get(tag, tag).split(", ")
        words |= dict.fromkeys(spellings, Heading("type", tag))
    words |= dict.fromkeys(_TOTALS.split(", "), Heading("total", ""))
    words |= dict.fromkeys(_DETAILS.split(", "), Heading("details", ""))
    return {fold(word): heading for word, heading in words.items()}


_KNOWN = _vocabulary()
_FIRST_WORDS = frozenset(word.split()[0] for word in _KNOWN)


def read_heading(line: str) -> Heading | None:
    """Any short line taken as a heading, less its decoration and its count: `## Trainer Cards - 28`."""
    text = line.strip(_DECORATION).replace("*", "")
    if text.startswith("[") and text.endswith("]"):
        text = text[1:-1]
    if len(text) > _LONGEST or not (parts := _LABEL.fullmatch(text)):
        return None
    label = parts["label"].strip(_DECORATION)
    known = _KNOWN.get(fold(text)) or _KNOWN.get(fold(label)) or _two_zones(label) or Heading("custom", label)
    if known.kind == "details" and parts["count"]:
        return None
    return Heading(known.kind, known.name, parts["count"] is not None) if label else None


def _two_zones(label: str) -> Heading | None:
    """`Leader and Base`, `Sideboard / Maybeboard`."""
    parts = [known_heading(part) for part in re.split(r"(?i) and |[&/+]", label)]
    zones = [part.name for part in parts if part and part.kind == "zone" and part.name != MAIN]
    return Heading("zone", " and ".join(zones)) if len(zones) == len(parts) == 2 else None


def known_heading(label: str) -> Heading | None:
    return _KNOWN.get(fold(label[:_LONGEST]).replace("_", " "))


def zone_named(label: str) -> str:
    """The zone for a section of a file in which every section is one."""
    known = known_heading(label.strip())
    return known.name if known and known.kind == "zone" else label.strip().lower()[:40] or "other"


def is_never_a_card(heading: Heading, label: str) -> bool:
    """`15 Sideboard` is a heading, whereas `3 extra` or `2 tokens` may be a player's name for some cards."""
    return heading.name in (SIDEBOARD, "maybeboard", "extra deck", "side deck") and len(label) > len("extra")


def may_open_heading(word: str) -> bool:
    return fold(word[:_LONGEST].strip(_DECORATION + "[]")) in _FIRST_WORDS


def place_of(categories: list[str]) -> tuple[str, list[str]]:
    """The zone and tags for Archidekt's categories, of which only the first can take a card out of the deck."""
    zone, tags = MAIN, []
    for position, category in enumerate(categories):
        label, _, flags = (part.strip() for part in category.partition("{"))
        known = known_heading(label)
        if position == 0 and "nodeck" in flags.lower():
            zone = (known.name if known and known.kind == "zone" else "") or label.lower() or "maybeboard"
        elif known and known.kind == "zone" and known.name in (MAIN, COMMANDER, "companion", SIDEBOARD, "maybeboard"):
            zone = zone if position else known.name
        elif label:
            tags.append(known.name if known and known.kind == "type" else label)
    return zone, tags
