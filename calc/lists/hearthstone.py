"""Hearthstone deck codes, and the clipboard export that names their cards in comments."""

import base64
import re
from collections.abc import Iterator
from urllib.parse import unquote

from calc.errors import DeckError
from calc.lists.parsed import MAIN, SIDEBOARD, ParsedList, size_of
from calc.model.deck import Card

_CODE = re.compile(r"(?<![A-Za-z0-9+])AAE[A-Za-z0-9+/]{7,}+={0,2}")
# A name runs to the next comment or card, as the line breaks may be gone.
_NAMED = re.compile(
    r"(?:#(?P<indent> *+))?(?<!\d)(?P<count>\d{1,3}) ?[x×][ \t]++\((?P<cost>\d{1,3})\)[ \t]++"
    r"(?P<name>(?:(?!\d{1,3}x \()[^#\n])++)",
    re.IGNORECASE,
)
_TITLE = re.compile(r"### *+([^#\n]+)")
_CLASS = re.compile(r"Class: *+([^#\n]{1,30})", re.IGNORECASE)
_DAMAGED = "That Hearthstone deck code is cut short or damaged. Copy it again from the game."
_LONGEST_VARINT = 5


def read_hearthstone(text: str) -> ParsedList | None:
    if "://" in text:
        text = unquote(text)
    codes = [code for code in _CODE.finditer(text) if not code[0].isalpha() or len(code[0]) > 20]
    comments = text[: codes[0].start()] if codes else text
    named = _read_comments(comments)
    if not codes and 2 * len(named.entries) < max(3, len(re.findall(r"^\W{0,4}\d", text, re.MULTILINE))):
        return None
    parsed = _reconciled(named, codes[0][0]) if codes else named
    if len({code[0] for code in codes}) > 1:
        parsed.warnings.append("That text holds several deck codes. Only the first was read.")
    if title := _TITLE.search(comments):
        parsed.title = title[1].strip()
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if line and not line.startswith("#") and not _CODE.search(line) and not _NAMED.search(line):
            if number == 1 and not parsed.title:
                parsed.title = line
            else:
                parsed.skip(number, line)
    return parsed


def _read_comments(text: str) -> ParsedList:
    parsed = ParsedList("Hearthstone export", "hearthstone")
    lines = list(_NAMED.finditer(text))
    margin = len(lines[0]["indent"] or " ") if lines else 0
    for line in lines:
        card = Card(" ".join(line["name"].split()), int(line["count"]), attributes={"cost": int(line["cost"])})
        parsed.add(card, SIDEBOARD if len(line["indent"] or "") > margin else MAIN)
    if lines and (hero := _CLASS.search(text)) and hero[1].strip():
        parsed.add(Card(hero[1].strip()), "hero")
    return parsed


def _reconciled(named: ParsedList, code: str) -> ParsedList:
    """The names, if they agree with the code. They cannot be paired with its ids, whose order differs."""
    try:
        coded = _read_code(code)
    except DeckError:
        if not named.entries:
            raise
        named.warnings.append("The deck code is damaged, so only the names above it were read.")
        return named
    if size_of(named.zone(MAIN)) == size_of(coded.zone(MAIN)):
        return named
    if named.entries:
        coded.warnings.append("The named cards do not add up to the deck code, so the code was read instead.")
    return coded


def _read_code(code: str) -> ParsedList:
    parsed = ParsedList("Hearthstone deck code", "hearthstone")
    numbers = _varints(code)
    try:
        for _ in ("reserved", "version", "format"):
            next(numbers)
        for _ in range(next(numbers)):
            parsed.add(Card(str(next(numbers))), "hero")
        _read_cards(numbers, parsed, MAIN)
        if next(numbers, 0) == 1:
            _read_cards(numbers, parsed, SIDEBOARD)
    except StopIteration:
        raise DeckError(_DAMAGED) from None
    return parsed


def _read_cards(numbers: Iterator[int], parsed: ParsedList, zone: str) -> None:
    """Three lists: single copies, pairs, and cards with a count. A sideboard card also names its owner."""
    for copies in (1, 2, None):
        for _ in range(next(numbers)):
            parsed.add(Card(str(next(numbers)), copies or next(numbers)), zone)
            if zone == SIDEBOARD:
                next(numbers)


def _varints(code: str) -> Iterator[int]:
    try:
        data = base64.b64decode(code.rstrip("=") + "==")
    except ValueError:
        raise DeckError(_DAMAGED) from None
    value = length = 0
    for byte in data:
        value |= (byte & 0x7F) << (7 * length)
        length += 1
        if length > _LONGEST_VARINT:
            raise DeckError(_DAMAGED)
        if byte < 0x80:
            yield value
            value = length = 0
