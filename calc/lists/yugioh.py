"""Yu-Gi-Oh lists of passcodes: .ydk files and ydke:// links."""

import base64
import re
import struct
from collections import Counter
from urllib.parse import unquote

from calc.errors import DeckError
from calc.lists.parsed import MAIN, ParsedList
from calc.model.deck import Card

_ZONES = {"main": MAIN, "extra": "extra deck", "side": "side deck"}
_SECTION = re.compile(r"[#!] ?(main|extra|side)(?: deck)?(?![a-z])", re.IGNORECASE | re.ASCII)
_OPENS_WITH_PASSCODE = re.compile(r"#main\s*+(?:\d{5}|\d{3,4}\s++\d{3}|[#!](?:extra|side))", re.IGNORECASE)
_PASSCODE = re.compile(r"(\d{1,10})(?:\s*+(?:#|--|//).*)?")
_ONLY_PASSCODES = re.compile(r"(?:\s*+\d{5,9}\b,?){10,}+\s*+")
_LINK = re.compile(r"ydke://([\w+/=!%\n-]*+)", re.IGNORECASE)


def read_ydk(text: str) -> ParsedList | None:
    opening = _OPENS_WITH_PASSCODE.search(text)
    if not opening and not _ONLY_PASSCODES.fullmatch(text):
        return None
    parsed = ParsedList(".ydk", "yugioh")
    zone: str | None = None if opening else MAIN
    copies: Counter[tuple[str, str]] = Counter()
    for number, line in enumerate(text.split("\n"), 1):
        for position, part in enumerate(map(str.strip, _SECTION.split(line))):
            if position % 2:
                zone = _ZONES[part.lower()]
            elif zone is not None and not part.startswith("#"):
                words = part.replace(",", " ").split()
                for word in words if all(map(str.isdigit, words[:2])) else [part]:
                    if passcode := _PASSCODE.fullmatch(word):
                        copies[zone, str(int(passcode[1]))] += 1
                    else:
                        parsed.skip(number, word)
    for (place, name), count in copies.items():
        parsed.add(Card(name, count), place)
    return parsed


def read_ydke(text: str) -> ParsedList | None:
    links = _LINK.findall(text)
    if not links:
        return None
    parsed = ParsedList("ydke link", "yugioh")
    parts = unquote(links[0]).replace("\n", "").split("!")
    try:
        if len(parts) < len(_ZONES):
            raise ValueError
        for part, zone in zip(parts, _ZONES.values(), strict=False):
            data = base64.b64decode(part, validate=True)
            for (passcode,), count in Counter(struct.iter_unpack("<I", data)).items():
                parsed.add(Card(str(passcode), count), zone)
    except (ValueError, struct.error):
        raise DeckError("That ydke:// link is cut short or damaged. Copy it again, up to its last “!”.") from None
    if len(set(links)) > 1:
        parsed.warnings.append("That text holds several ydke:// links. Only the first was read.")
    return parsed
