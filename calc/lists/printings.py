"""Taking a card's name out of what deck sites write round it: sets, numbers, foils, categories and labels."""

import re
from dataclasses import dataclass, replace

from calc import limits
from calc.lists.counts import Counted
from calc.lists.hashtags import QUOTED, distinct, marked_card, unquote
from calc.lists.headings import place_of
from calc.lists.parsed import MAIN
from calc.model.deck import COMMANDER, Card

ONE_PIECE_CODE = re.compile(r"\b((?:OP|ST|EB|PRB)\d\d-\d{3}|P-\d{3})(?:[_-][a-z]?\d\d?)?\b", re.IGNORECASE)
# A card's id in the Pokémon card databases: `base1-58`, `sv3pt5-1`, `smp-SM01`.
_POKEMON_ID = re.compile(
    r" (?P<set>(?:base|gym|neo|ecard|ex|pop|dp|pl|hgss|col|bw|xy|g|sm|det|swsh|cel|sv|me)(?:\d[a-z\d.]{0,7}|[pe]))"
    r"-(?P<number>[A-Z]{0,4}\d{1,3}[a-z]?)$"
)
LOOKS_LIKE_POKEMON = re.compile(
    rf" (?:[A-Z]{{3}}|PR-[A-Z]{{2,3}}) [A-Z]{{0,4}}\d{{1,3}}(?: PH)?$|{_POKEMON_ID.pattern}"
)

_POKEMON_PRINTING = re.compile(
    r"(?: (?P<set>[A-Z]{2,6}|(?i:[a-z]{2,3}(?:alt|-[a-z]{1,4})?|[a-z]{1,4}\d\w{0,6}|(?<=energy )\w{0,4}energy)))?"
    r"(?: |(?<=\d)-)(?P<number>(?i:[a-z]{0,4}\d{1,3}[a-z]?))(?: (?i:PH))?$"
)
_POKEMON_SUFFIXES = frozenset({"EX", "GX", "VMAX", "VSTAR", "BREAK", "LEGEND"})
_SET_FIRST = re.compile(r"\[\w{0,8}(?:(?P<joint>[:#])[^\]]{1,12})?\] ?(?=\S)")
_SET_FIRST_FORMATS = {":": "XMage", "#": "Deckstats", None: "Magic Workstation"}
_FORGE_PRINTING = re.compile(r"(?<=[^\d ])\+?\|[A-Za-z0-9_]{2,8}(?:\|.*)?$")
_CATEGORIES = re.compile(r" \[([^\[\]]*)\]$")
_SET_CODE = re.compile(r"[A-Z0-9_]{2,6}")
_CARD_NUMBER = re.compile(r"[A-Za-z]{2,4}[-_ ]\d{1,3}[a-z*]?(?:/\d+)?")
_FINISH_OR_PRINTING = re.compile(r"foil|etched|[A-Za-z\d]{3,4}:(?:\*|[\w-]*\d[\w★]*)")
_FLAG = re.compile(r" \*(\w[\w:-]{0,12})\*$")
_NOISE = re.compile(
    r" (?:\^[^^]*\^|<[^<>]*>|\((?:F|(?i:foil))\)|\(\w{1,3}[-/]\d{1,3}[a-z]?\)|(?:- )?[$€£] ?\d[\d.,]*)$"
)
_PRINTING = re.compile(r" \((?P<set>\w{0,6})(?::\w{1,6})?\)(?P<number> [\w★†-]{0,8}[\d★][\w★†-]{0,4})?$")
_CHAT_MARKUP = re.compile(r"\*\*([^*]+)\*\*|\[\[([^\]]+)\]\]")
_QUOTED_NAME = re.compile(QUOTED)
_COMMANDER_MARK = re.compile(r"# ?!commander\b(?! \w)", re.IGNORECASE)
_REMARK = re.compile(r"#(?: [^#]*+|!(?i:foil)\b)")


@dataclass
class Listing:
    """One card line. `format` is the tool that the line gives away, if any."""

    card: Card
    zone: str = MAIN
    format: str = ""


def read_listing(line: Counted, game: str | None) -> Listing:
    marks, commanders = _COMMANDER_MARK.subn("", line.marks)
    name = chat[1] or chat[2] if (chat := _CHAT_MARKUP.fullmatch(line.text)) else line.text
    listing = Listing(marked_card(name, line.count, _REMARK.sub("", marks)))
    if commanders:
        listing.zone, listing.format = COMMANDER, "Deckstats"
    if _QUOTED_NAME.fullmatch(line.text):
        listing.card = replace(listing.card, name=unquote(line.text))
    elif len(line.text) <= 2 * limits.CARD_NAME_LENGTH:
        _undecorate(listing, game, line.times)
    return listing


def with_printing(card: Card) -> str:
    return f"{card.name} {card.code}" if card.code and card.code != card.name else card.name


def with_code(card: Card, game: str) -> Card:
    """Our own format takes a name as it is written, so a printing may still be part of it."""
    return card if card.code else _pokemon(card) if game == "pokemon" else _one_piece(card)


def _undecorate(listing: Listing, game: str | None, times: bool) -> None:
    card = listing.card
    if game == "pokemon":
        listing.card = _pokemon(card)
    elif game == "onepiece":
        listing.card = _one_piece(card)
    elif game == "swu" and "|" in card.name:
        parts = [part.strip() for part in card.name.split("|") if part.strip()]
        listing.card = replace(card, name=" | ".join(parts), aliases=(", ".join(parts),) if parts[1:] else ())
    else:
        name = _without_printing(listing, _without_suffixes(listing, card.name, times), times)
        listing.card = replace(listing.card, name=name)


def _pokemon(card: Card) -> Card:
    found = _POKEMON_ID.search(card.name) or _POKEMON_PRINTING.search(card.name)
    if not found:
        return card
    name, set_code = card.name[: found.start()], (found["set"] or "").upper()
    if set_code in _POKEMON_SUFFIXES or (set_code == "ENERGY" and not name.upper().endswith("ENERGY")):
        return replace(card, name=card.name[: found.end("set")])
    if set_code:
        return replace(card, name=name, code=f"{set_code} {found['number'].upper()}")
    return replace(card, name=name) if "nerg" in name.lower() else card


def _one_piece(card: Card) -> Card:
    found = ONE_PIECE_CODE.search(card.name)
    if not found:
        return card
    code = found[1].upper()
    name = card.name[: found.start()].rstrip(" ([-") or card.name[found.end() :].lstrip(" )]-:")
    return replace(card, name=name or code, code=code)


def _without_suffixes(listing: Listing, name: str, times: bool) -> str:
    for _ in range(8):
        if found := _FLAG.search(name):
            if found[1].upper() == "CMDR":
                listing.zone, listing.format = COMMANDER, "TappedOut"
            listing.format = listing.format or "Moxfield"
        elif found := _CATEGORIES.search(name):
            _categorise(listing, found[1], times)
        elif not (found := _NOISE.search(name)):
            break
        name = name[: found.start()]
    return name


def _categorise(listing: Listing, text: str, times: bool) -> None:
    if _CARD_NUMBER.fullmatch(text) and (text[:2].isupper() or " " not in text):
        return
    if _FINISH_OR_PRINTING.fullmatch(text) and not times:
        return
    if _SET_CODE.fullmatch(text) and not times and place_of([text]) == (MAIN, [text]):
        return
    zone, tags = place_of(text.split(","))
    listing.zone = zone or listing.zone
    listing.card = replace(listing.card, tags=distinct((*tags, *listing.card.tags)))
    if times or "{" in text:
        listing.format = "Archidekt"


def _without_printing(listing: Listing, name: str, times: bool) -> str:
    if found := _SET_FIRST.match(name):
        listing.format = _SET_FIRST_FORMATS[found["joint"]]
        return name[found.end() :]
    if found := _FORGE_PRINTING.search(name):
        listing.format = "Forge"
        return name[: found.start()].rstrip("+") or name
    found = _PRINTING.search(name)
    if found and (found["number"] or _is_set(found["set"], times)):
        listing.format = listing.format or "Arena"
        return name[: found.start()]
    return name


def _is_set(code: str, times: bool) -> bool:
    """With no collector number after it, `(ELD)` is a set and `(blue)` is part of a name."""
    if len(code) < 3 or code.isdigit():
        return not code
    return not code.isalpha() or code.isupper() or (times and len(code) == 3)


def counted(name: str, number: int) -> str:
    """The × keeps the number apart from a name such as `3 of dots`."""
    return name if number == 1 else f"{number:,} × {name}"
