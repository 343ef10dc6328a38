"""Lists saved as JSON: Star Wars Unlimited's, One Piece's, and any with sections of names and counts."""

import json
import re

from calc.errors import DeckError
from calc.lists.decoding import clean
from calc.lists.headings import zone_named
from calc.lists.parsed import MAIN, ParsedList
from calc.lists.printings import ONE_PIECE_CODE
from calc.model.deck import Card

_JSON_START = re.compile(r'^[ \t]*+(\{\s*+"|\[\s*+["{])', re.MULTILINE)
_TRAILING_COMMA = re.compile(r",(?=\s*+[\]}])")
_COUNT_KEYS = ("count", "quantity", "qty", "amount")


def read_json(text: str) -> ParsedList | None:
    if not (start := _JSON_START.search(text)):
        return None
    try:
        data, _ = json.JSONDecoder(strict=False).raw_decode(_TRAILING_COMMA.sub(" ", text), start.start(1))
    except json.JSONDecodeError as error:
        raise DeckError(f"That JSON is damaged at line {error.lineno}. Export the deck again.") from None
    except (ValueError, RecursionError):
        raise DeckError("That JSON is not a deck list. Export the deck as text.") from None
    sections = _lower_keys(data) if isinstance(data, dict) else {"deck": data}
    _refuse_other_tools(sections)
    parsed = ParsedList("JSON")
    if "leader" in sections and "base" in sections:
        parsed.format, parsed.game = "Star Wars Unlimited JSON", "swu"
    if isinstance(details := sections.pop("metadata", None), dict) and isinstance(details.get("name"), str):
        parsed.title = clean(details["name"])
    if isinstance(data, list) and any(isinstance(item, str) and ONE_PIECE_CODE.fullmatch(item) for item in data):
        return _read_one_piece(data)
    number = 0
    for key, section in sections.items():
        zone = MAIN if key == "cards" else zone_named(key)
        for item in section if isinstance(section, list) else [section]:
            card = _lower_keys(item) if isinstance(item, dict) else {}
            name = card.get("id") if parsed.game and "id" in card else card.get("name", card.get("id"))
            if name is not None or zone == MAIN:
                number += 1
                count = next((card[field] for field in _COUNT_KEYS if field in card), 1)
                parsed.add_fields(number, name, count, zone)
    if not parsed.zone(MAIN):
        raise DeckError("That JSON has no deck of names and counts that I can read. Export the deck as text.")
    return parsed


def _refuse_other_tools(sections: dict[str, object]) -> None:
    if not sections.keys().isdisjoint({"objectstates", "containedobjects", "deckids"}):
        raise DeckError("That is a Tabletop Simulator object, which I cannot read. Export the deck as text.")
    if isinstance(inner := sections.get("data"), dict) and "mainBoard" in inner:
        raise DeckError("That is an MTGJSON file, which I cannot read. Export the deck as text.")


def _read_one_piece(items: list[object]) -> ParsedList:
    """Tabletop Simulator's list: a line of credit, the leader, then one code for each copy."""
    parsed = ParsedList("One Piece JSON", "onepiece")
    for number, item in enumerate(items, 1):
        text = item if isinstance(item, str) else "no card code"
        if found := ONE_PIECE_CODE.fullmatch(text):
            parsed.add(Card(found[1].upper(), code=found[1].upper()))
        elif number > 1:
            parsed.skip(number, text, unit="Entry")
    return parsed


def _lower_keys(data: dict[str, object]) -> dict[str, object]:
    return {key.lower(): value for key, value in data.items()}
