"""What a Magic land makes, read from its rules text.

A database's list of produced mana is all that a card could ever make, which is too generous for "can I pay this".
"""

import re
from collections.abc import Sequence

from calc.cardtext.facts import Face
from calc.model.effects import ANY_COLOUR

LETTERS = "WUBRGC"
BASIC_TYPES = {"Plains": "W", "Island": "U", "Swamp": "B", "Mountain": "R", "Forest": "G"}

_SYMBOL = re.compile(r"\{([^}]+)\}")
_ADDS = re.compile(r"\badd (\{[^.]*|[^.]*\bmana\b[^.]*)", re.IGNORECASE)
_ANY = re.compile(r"any (?:one |combination of )?colors?\b")
_RUN_OF_MANA = re.compile(r"(?:\{[WUBRGC]\})+")
_FETCHES = re.compile(r"sacrifice.*search your library for (.*?) cards?\b[^.]*onto the battlefield", re.IGNORECASE)
_TAPPED = re.compile(r"enters(?: the battlefield)? tapped")
_CONDITION = re.compile(r"\b(?:if|unless|as long as)\b", re.IGNORECASE)
_MAY_FAIL = re.compile(r"Activate only|\bIf\b|[Ss]acrifice|Remove|Pay \{E|Tap an|for each|equal to|\bamong\b")
_EACH_LAND = re.compile(rf"(?m)^Each land is an? ({'|'.join(BASIC_TYPES)}) in addition")
_GRANTED = re.compile(r'\b(?:have|has|with) "[^"]*"')


def read_land(faces: Sequence[Face], produced: Sequence[str]) -> tuple[list[str], dict[str, str]]:
    """The tags and details of a card that can be played as any of these lands."""
    text = "\n".join(face.text for face in faces)
    types = [word for word in faces[0].subtypes if word in BASIC_TYPES]
    makes = {BASIC_TYPES[word] for word in (*types, *_EACH_LAND.findall(text))}
    details = {"types": " ".join(types)}
    conditional = False
    # What a land says of its tokens or of other cards is not its own mana.
    for line in _GRANTED.sub("", text).splitlines():
        cost, colon, effect = line.partition(":")
        paid = sum(_amount(symbol) for symbol in _SYMBOL.findall(cost)) if colon else 0
        if not paid and (fetch := _FETCHES.search(line)):
            details["finds"] = fetch[1]
        added = " ".join(_ADDS.findall(effect.partition("instead add")[0]))
        if not added:
            continue
        made = max((run.count("{") for run in _RUN_OF_MANA.findall(added)), default=1)
        if made <= paid or "Spend this mana only" in line:
            conditional = True
            continue
        conditional |= bool(paid or _MAY_FAIL.search(line))
        makes.update(symbol for symbol in _SYMBOL.findall(added) if symbol in LETTERS)
        if "commander's color identity" in added:
            details["shares"] = "commander"
        elif "you control could produce" in added:
            details["shares"], conditional = "lands", True
        elif "could produce" in added or "chosen color" in added:
            details["shares"], conditional = "deck", True
        elif _ANY.search(added):
            makes.update(ANY_COLOUR)
        elif "{" not in added:
            conditional = True
    if not _ADDS.search(text):
        makes.update(produced)
    details["makes"] = "".join(letter for letter in LETTERS if letter in makes)
    tags = {
        "fetch": "finds" in details,
        "tapped": all(map(_always_tapped, faces)),
        "conditional": conditional,
        "manaless": not (makes or produced or "finds" in details or _ADDS.search(text)),
    }
    return [tag for tag, applies in tags.items() if applies], details


def _amount(symbol: str) -> int:
    return int(symbol) if symbol.isdecimal() else symbol not in ("T", "Q", "E")


def _always_tapped(face: Face) -> bool:
    sentences = re.split(r"[.\n]", face.text)
    return any(_TAPPED.search(sentence) and not _CONDITION.search(sentence) for sentence in sentences)
