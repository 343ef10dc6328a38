"""Magic cards from Scryfall."""

from typing import TYPE_CHECKING
from urllib.parse import urljoin, urlsplit

from bot.cards.services.entries import Entry, Find, Record, name_key, whole_numbers
from bot.cards.services.service import BulkService, Matches, Release
from bot.errors import UserError
from calc.cardtext.deck_effects import with_creature_types
from calc.cardtext.facts import Face, Facts
from calc.cardtext.land_colours import with_colours
from calc.cardtext.lands import BASIC_TYPES, read_land
from calc.cardtext.magic import read_magic
from calc.cardtext.roles import magic_roles
from calc.cardtext.targets import as_tags
from calc.model.costs import FACE_COSTS
from calc.model.deck import Deck

if TYPE_CHECKING:
    from bot.cards.services.client import Client

# Tokens and art cards reuse real cards' names; a reversible card is a reprint.
_SKIPPED_LAYOUTS = {
    *("token", "double_faced_token", "art_series", "front_card", "emblem"),
    *("planar", "scheme", "vanguard", "reversible_card"),
}
_PERMANENTS = {"land", "creature", "artifact", "enchantment", "planeswalker", "battle"}
_COLOURS = {"W": "white", "U": "blue", "B": "black", "R": "red", "G": "green"}
_OWN_DOMAINS = (".scryfall.io", ".scryfall.com")


class Scryfall(BulkService):
    game = "magic"
    game_name = "Magic"
    title = "Scryfall"
    url = "https://api.scryfall.com"
    credit = "Card data: Scryfall. Unofficial fan content, not endorsed by Scryfall or Wizards of the Coast."
    main_tag = "land"

    async def release(self, client: "Client") -> Release:
        index = await client.json("/bulk-data")
        try:
            listed = next(item for item in index["data"] if item.get("type") == "oracle_cards")
            link = urlsplit(urljoin(f"{client.base}/", listed.get("jsonl_download_uri") or listed["download_uri"]))
        except (StopIteration, LookupError, TypeError, AttributeError, ValueError) as error:
            raise UserError("Scryfall's index lists no file of cards.") from error
        # A host who has set another address means Scryfall's own servers to be left alone.
        mirrored = client.base != self.url and (link.hostname or "").endswith(_OWN_DOMAINS)
        return Release([client.base + link.path if mirrored else link.geturl()], str(listed.get("updated_at", "")))

    def read(self, record: Record) -> Entry | None:
        if record.get("layout") in _SKIPPED_LAYOUTS:
            return None
        name = record["name"]
        faces = [_face(side) for side in record.get("card_faces") or [record]]
        # The whole name tells of a face even where the record lacks it.
        aliases = [
            each for each in dict.fromkeys([*(face.name for face in faces), *name.split(" // ")]) if each != name
        ]
        legal = set((record.get("legalities") or {}).values()) != {"not_legal"}
        # A legal card before a playtest namesake; then a whole name, a front face, a back face.
        ranked = list(enumerate([name, *aliases], start=0 if legal else 10))
        keys = {name_key(known_as): rank for rank, known_as in reversed(ranked)}
        return Entry(name if legal else f"{name} {record.get('oracle_id')}", keys, _facts(record, faces, aliases))

    def match(self, deck: Deck, find: Find) -> Matches:
        return Matches(with_creature_types(with_colours(deck, super().match(deck, find).facts)))


def _face(side: Record) -> Face:
    types, _, subtypes = side["type_line"].partition("—")
    return Face(side["name"], side.get("oracle_text", ""), types.split(), subtypes.split(), side.get("mana_cost") or "")


def _facts(record: Record, faces: list[Face], aliases: list[str]) -> Facts:
    split = record.get("layout") == "split"
    typed_by = faces if split else faces[:1]
    types = as_tags(word for face in typed_by for word in face.types)
    tags = [*types, "permanent"] if _PERMANENTS.intersection(types) else [*types]
    subtypes = as_tags(word for face in typed_by for word in face.subtypes if word not in BASIC_TYPES)
    # A planeswalker's subtype is its name, by which a player means the card.
    if "planeswalker" in types:
        subtypes = []
    if "Changeling" in faces[0].text.partition(" (")[0].split():
        subtypes.append("changeling")
    details = {"identity": "".join(record.get("color_identity") or ())}
    attributes = {}
    if "land" not in types:
        front = (record.get("card_faces") or [record])[0]
        colours = [_COLOURS[letter] for letter in front.get("colors", record.get("colors")) or ()]
        tags += ["nonland", *(colours or ["colourless"]), *(["multicolour"] if len(colours) > 1 else [])]
        attributes = whole_numbers(mv=record.get("cmc"))
        # An aftermath half is cast only from the graveyard.
        from_hand = [face for face in typed_by if not face.text.startswith("Aftermath")]
        if cost := " // ".join(face.cost for face in from_hand if face.cost):
            attributes["mana_cost"] = cost
        if len(colours) == 1:
            attributes["colour"] = colours[0]
    playable = faces if record.get("layout") == "modal_dfc" else faces[:1]
    if land_faces := [face for face in playable if "Land" in face.types]:
        land_tags, land_details = read_land(land_faces, record.get("produced_mana") or ())
        tags += land_tags if "land" in types else ["mdfc", *land_tags]
        details |= land_details
    if len(faces) > 1 and not split and any(face.cost for face in faces[1:]):
        attributes[FACE_COSTS] = " // ".join(face.cost for face in faces)
    attributes |= read_magic(faces, has_land_back="mdfc" in tags)
    names = aliases and [record["name"], *aliases]
    return Facts(
        record["name"], tags, attributes, names, subtypes, magic_roles(playable if "land" in types else faces), details
    )
