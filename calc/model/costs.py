"""Mana costs, as `1WW` or `{1}{W}{W}`."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import product, zip_longest

from calc.errors import QuestionError
from calc.model.deck import Card

COLOURS = {"W": "white", "U": "blue", "B": "black", "R": "red", "G": "green", "C": "colourless"}
SNOW = "S"
GENERIC = ""
# The attribute that gives each face's cost, as `{2}{R} // {1}{R}`, where `mana_cost` is only the front's.
FACE_COSTS = "face_costs"
_SYMBOL = r"\{[^{}\s]{1,7}\}|\([\dWUBRGC]/[WUBRGP]\)|[WUBRGC2](?:/[WUBRGP])+|\d+|[WUBRGCXYS]"
COST_PATTERN = rf"(?>{_SYMBOL})+(?:\s+\{{[^{{}}\s]{{1,7}}\}})*"
_MOST_SYMBOLS = 40
_DEAREST = 1_000_000

# How many lands must make each colour. A hybrid symbol is its letters together, such as `UW`.
Payment = tuple[tuple[str, int], ...]


@dataclass(frozen=True)
class Cost:
    text: str
    # Any one of them pays it: `{2/W}` and a split card give a choice.
    payments: tuple[Payment, ...]


def lands_needed(payment: Payment) -> int:
    return sum(count for _, count in payment)


def read_cost(text: str) -> Cost:
    """X counts as 0, and a Phyrexian symbol as paid with life."""
    halves = "".join(text.upper().split()).split("//")
    payments = [payment for half in halves for payment in _payments(half, text.strip())]
    written = " // ".join(re.sub(r"\{(\w+)\}", r"\1", half) for half in halves)
    return Cost(written, tuple(dict.fromkeys(payments)))


def mana_value(card: Card) -> int | None:
    """The fewest lands that cast it, if its cost is known."""
    try:
        return min(map(lands_needed, read_cost(str(card.attributes.get("mana_cost", ""))).payments))
    except QuestionError:
        return None


def face_costs(card: Card) -> dict[str, str | None]:
    """For a card with several faces, each one's cost if that is known. A list may give only the first one's name."""
    spellings = (name.split("//") for name in (card.name, *card.aliases))
    faces = [face.strip() for face in next((faces for faces in spellings if len(faces) > 1), [])]
    costs = str(card.attributes["mana_cost"]).split("//") if "mana_cost" in card.attributes else []
    costs += str(card.attributes.get(FACE_COSTS, "")).split("//")[len(costs) :]
    return {face: cost.strip() or None for face, cost in zip_longest(faces, costs[: len(faces)], fillvalue="")}


def _payments(text: str, typed: str) -> list[Payment]:
    symbols = re.findall(_SYMBOL, text)
    if not symbols or "".join(symbols) != text or len(symbols) > _MOST_SYMBOLS:
        raise _unreadable(typed)
    ways: set[Payment] = {()}
    for symbol in symbols:
        ways = {_plus(way, choice) for way, choice in product(ways, _choices(symbol.strip("{}()")))}
        if len(ways) > 2**8:
            raise _unreadable(typed)
    return sorted(ways)


def _choices(symbol: str) -> list[tuple[str, int]]:
    halves = symbol.split("/")
    if symbol in ("X", "Y", "Z") or (len(halves) > 1 and halves[-1] == "P"):
        return [(GENERIC, 0)]
    amounts = [int(half) for half in halves if half.isdecimal() and len(half) <= len(str(_DEAREST))]
    letters = sorted({half for half in halves if half in COLOURS or half == SNOW})
    if len(amounts) + len(letters) != len(halves):
        raise _unreadable(symbol)
    return [(GENERIC, amount) for amount in amounts] + ([("".join(letters), 1)] if letters else [])


def _plus(payment: Payment, choice: tuple[str, int]) -> Payment:
    return tuple(sorted((Counter(dict(payment)) + Counter(dict([choice]))).items()))


def _unreadable(text: str) -> QuestionError:
    return QuestionError(f"“{text[:40]}” is not a mana cost. Write one as 1WW, {{2}}{{B}}{{G}} or {{W/U}}.")
