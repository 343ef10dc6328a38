"""Lists saved as XML: MTGO's and Cockatrice's."""

import re
from typing import TYPE_CHECKING

from calc.errors import DeckError
from calc.lists.decoding import clean
from calc.lists.headings import zone_named
from calc.lists.parsed import MAIN, SIDEBOARD, ParsedList

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_XML_START = re.compile(r"<(?:\?xml|!DOCTYPE|html|deck[\s>]|cockatrice_deck)", re.IGNORECASE)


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
    children = set(map(_tag, root))
    if _tag(root) == "deck" and "section" in children:
        raise DeckError("That is an OCTGN deck, which I cannot read. Export the deck as text.")
    if _tag(root) == "deck" and "cards" in children:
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
        parsed.add_fields(number, card.get("name"), card.get("quantity"), zone)
    return parsed


def _read_cockatrice(root: "Element") -> ParsedList:
    parsed = ParsedList("Cockatrice", "magic", title=clean(root.findtext("deckname") or "").strip())
    zones = [(zone_named(_attributes(zone).get("name", "")), zone) for zone in root if _tag(zone) == "zone"]
    cards = [(name, _attributes(card)) for name, zone in zones for card in zone]
    for number, (zone_name, card) in enumerate(cards, 1):
        parsed.add_fields(number, card.get("name"), card.get("number"), zone_name)
    return parsed
