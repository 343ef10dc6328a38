"""Lists saved as XML (MTGO, Cockatrice) or JSON (Star Wars Unlimited, Tabletop Simulator)."""

import json
import re
from typing import TYPE_CHECKING

from calc.errors import DeckError
from calc.lists.headings import known_heading
from calc.lists.parsed import MAIN, SIDEBOARD, ParsedList, whole_number
from calc.lists.printings import ONE_PIECE_CODE
from calc.model.deck import Card

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_XML_START = re.compile(r"<(?:\?xml|!DOCTYPE|html|deck[\s>]|cockatrice_deck)", re.IGNORECASE)
_JSON_START = re.compile(r'^[ \t]*+(\{\s*+"|\[\s*+["{])', re.MULTILINE)
_TRAILING_COMMA = re.compile(r",(?=\s*+[\]}])")
_COUNT_KEYS = ("count", "quantity", "qty", "amount")


def read_xml(text: str) -> ParsedList | None:
    if not (start := _XML_START.search(text)):
        return None
    from defusedxml import ElementTree

    try:
        root = ElementTree.fromstring(
            "\n" * text.count("\n", 0, start.start()) + _document(text[start.start() :]), forbid_dtd=True
        )
    except ElementTree.ParseError as error:
        raise DeckError(f"That XML file is damaged at line {error.position[0]}. Export the deck again.") from None
    except ValueError:
        raise DeckError("That file has a DOCTYPE, so it is a web page or other XML, and no deck list.") from None
    if _tag(root) == "cockatrice_deck":
        return _read_cockatrice(root)
    if _tag(root) == "deck":
        return _read_mtgo(root)
    raise DeckError("That XML is not an MTGO .dek or a Cockatrice .cod file. Export the deck as text.")


def _document(text: str) -> str:
    """Without text after its end, or a declaration, whose encoding no longer applies."""
    return re.sub(r"^<\?xml[^>]*+>", "", text[: text.rfind(">") + 1], flags=re.IGNORECASE)


def _tag(element: "Element") -> str:
    return element.tag.rpartition("}")[2].lower()


def _attributes(element: "Element") -> dict[str, str]:
    return {key.lower(): value for key, value in element.attrib.items()}


def _read_mtgo(root: "Element") -> ParsedList:
    parsed = ParsedList("MTGO .dek", "magic")
    for number, card in enumerate((_attributes(child) for child in root if _tag(child) == "cards"), 1):
        zone = SIDEBOARD if card.get("sideboard", "").strip().lower() in ("true", "1") else MAIN
        _add(parsed, number, card.get("name"), card.get("quantity"), zone)
    return parsed


def _read_cockatrice(root: "Element") -> ParsedList:
    parsed = ParsedList("Cockatrice", "magic", title=(root.findtext("deckname") or "").strip())
    zones = [(_zone(_attributes(zone).get("name", "")), zone) for zone in root if _tag(zone) == "zone"]
    cards = [(name, _attributes(card)) for name, zone in zones for card in zone]
    for number, (zone_name, card) in enumerate(cards, 1):
        _add(parsed, number, card.get("name"), card.get("number"), zone_name)
    return parsed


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
    parsed = ParsedList("JSON")
    if "leader" in sections and "base" in sections:
        parsed.format, parsed.game = "Star Wars Unlimited JSON", "swu"
    if isinstance(details := sections.pop("metadata", None), dict) and isinstance(details.get("name"), str):
        parsed.title = details["name"]
    if isinstance(data, list) and any(isinstance(item, str) and ONE_PIECE_CODE.fullmatch(item) for item in data):
        return _read_one_piece(data)
    number = 0
    for key, section in sections.items():
        zone = MAIN if key == "cards" else _zone(key)
        for item in section if isinstance(section, list) else [section]:
            card = _lower_keys(item) if isinstance(item, dict) else {}
            name = card.get("id") if parsed.game and "id" in card else card.get("name", card.get("id"))
            if name is not None or zone == MAIN:
                number += 1
                count = next((card[field] for field in _COUNT_KEYS if field in card), 1)
                _add(parsed, number, name, count, zone)
    return parsed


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


def _zone(label: str) -> str:
    known = known_heading(label.strip())
    return known.name if known and known.kind == "zone" else label.strip().lower()[:40] or "other"


def _add(parsed: ParsedList, number: int, name: object, count: object, zone: str) -> None:
    text = " ".join(str(name).encode(errors="replace").decode().split()) if isinstance(name, str | int) else ""
    copies = whole_number(count) if isinstance(count, str | int | float) else None
    if text and copies is not None:
        parsed.add(Card(text, copies), zone)
    else:
        parsed.skip(number, f"{text}, with no count" if text else "a card with no name", unit="Entry")
