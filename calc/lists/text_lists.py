"""The reader for every list that is lines of counts and names under optional headings."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

from calc.lists.blank_lines import WHOLE_DECKS, split_off_sideboard
from calc.lists.counts import Counted
from calc.lists.deckodds_format import DIRECTIVE, FORMAT, NO_GAME
from calc.lists.game_signs import MAGIC_GAMES, game_of_text
from calc.lists.goals import read_goal
from calc.lists.hashtags import distinct
from calc.lists.headings import SMALL_ZONES, Heading, zone_named
from calc.lists.lines import DETAIL, Line, single, sort_lines
from calc.lists.one_line import unwrap
from calc.lists.parsed import MAIN, SIDEBOARD, ParsedList, excerpt, move, size_of
from calc.lists.printings import LOOKS_LIKE_POKEMON, read_listing
from calc.lists.prose import is_name
from calc.model.games import game_ids

PLAIN_TEXT = "plain text"

# Most telling first: Archidekt and Moxfield lines hold an Arena printing too.
_MAGIC_FORMATS = ("Forge", "XMage", "Deckstats", "Archidekt", "TappedOut", "Moxfield", "Magic Workstation", "Arena")
_GAME_FORMATS = {
    "pokemon": "Pokémon text",
    "yugioh": "Yu-Gi-Oh text",
    "onepiece": "One Piece text",
    "swu": "Star Wars Unlimited text",
    "riftbound": "Riftbound text",
}
# In a Magic list these are the player's own categories.
_OTHER_GAMES_ZONES = frozenset({"leader", "base", "legend", "champion", "battlefields", "runes", "don"})
_TRAINERS = frozenset({"supporter", "item", "stadium", "tool"})
_FEWEST_IN_A_LONG_LIST = 5


def read_text(text: str, game: str | None) -> ParsedList:
    parsed = ParsedList(PLAIN_TEXT)
    numbered = list(enumerate(text.split("\n"), 1))
    filled = [(number, line) for number, line in numbered if line.strip()]
    if len(filled) == 1:
        numbered = [(filled[0][0], line) for line in unwrap(filled[0][1], parsed)]
    elif len(filled) > _FEWEST_IN_A_LONG_LIST and all(b - a > 1 for (a, _), (b, _) in pairwise(filled)):
        spacers = {number + 1 for number, _ in filled}
        numbered = [(number, line) for number, line in numbered if number not in spacers]
    lines = sort_lines(numbered)
    _warn_of_shared_lines(parsed, lines)
    declared = _declared_game(lines)
    shown = game_of_text(
        [line.heading for line in lines if line.heading],
        [line.card.text for line in lines if line.card],
        piped=any(re.match(r"\d+ ?\|", line.text) for line in lines),
    )
    parsed.game = shown if declared in (None, NO_GAME) else declared
    if game and (shown is None or shown == "magic"):
        parsed.game = "magic" if game in MAGIC_GAMES else game
    walk = _Walk(parsed)
    for line in lines:
        walk.read(line)
    walk.finish(guess=declared is None)
    if declared:
        parsed.format, parsed.game = FORMAT, declared
    return parsed


def _warn_of_shared_lines(parsed: ParsedList, lines: list[Line]) -> None:
    """Where a list has one card a line, a line that divides may be one odd name."""
    cards_on = Counter(line.number for line in lines if line.card)
    shared = {number: cards for number, cards in cards_on.items() if cards > 1}
    if 2 * len(shared) < len(cards_on):
        parsed.warnings += [f"Line {number} was read as {cards} entries." for number, cards in shared.items()]


def _declared_game(lines: list[Line]) -> str | None:
    for line in lines:
        directive = DIRECTIVE.fullmatch(line.text)
        if directive and directive["key"].lower() == "game" and directive["value"].lower() in (*game_ids(), NO_GAME):
            return directive["value"].lower()
    return None


class _Walk:
    """Goes down the list, keeping track of the zone and the category that each card is under."""

    def __init__(self, parsed: ParsedList) -> None:
        self.parsed = parsed
        self.zone = MAIN
        self.tags: tuple[str, ...] = ()
        self.block = 0
        self.drawn = 0
        self.in_details = False
        self.cards_in_zone = 0
        # The zone has categories of its own: `Sideboard`, then at once `Creatures`.
        self.nested = False
        self.categorised = False
        self.formats: set[str] = set()

    def read(self, line: Line) -> None:
        if not line.text:
            self.block += 1
            if self.zone in SMALL_ZONES and self.cards_in_zone:
                self._enter(MAIN)
        elif goal := read_goal(line.text):
            self.parsed.goals.append(goal)
        elif "Forge" in self.formats and (section := re.fullmatch(r"\[(\w+)\]", line.text)):
            self.in_details = section[1].lower() == "metadata"
            self._enter(zone_named(section[1]))
        elif line.prefixed and line.heading:
            self._prefixed(line, line.heading)
        elif line.heading and not (self.in_details and line.heading.kind == "custom" and "[" not in line.text):
            self._heading(line, line.heading)
        elif line.card and not (self.in_details and "Forge" in self.formats):
            self._card(line, line.card, self.zone, self.tags)
        elif self.zone in SMALL_ZONES and not self.cards_in_zone and is_name(line.text):
            self._card(line, single(line.text), self.zone, ())
        else:
            self._other(line)

    def finish(self, *, guess: bool) -> None:
        parsed = self.parsed
        self._trim_small_zones()
        if guess and not self.categorised:
            split_off_sideboard(parsed)
        if parsed.game in _GAME_FORMATS:
            parsed.format = _GAME_FORMATS[parsed.game]
        elif tool := next((name for name in _MAGIC_FORMATS if name in self.formats), None):
            parsed.format, parsed.game = tool, parsed.game or "magic"
        elif parsed.game in MAGIC_GAMES and parsed.zone(SIDEBOARD):
            parsed.format = "MTGO text"

    def _trim_small_zones(self) -> None:
        """With nothing to end `Commander`, the whole deck would land under it."""
        for zone in SMALL_ZONES:
            entries = self.parsed.zone(zone)
            if size_of(entries) > max(4, self.drawn):
                move(entries[1:] if entries[0].card.count == 1 else entries, MAIN)
                self.parsed.warnings.append(
                    f"Nothing shows where the {zone} section ends, so check what was set aside."
                )

    def _enter(self, zone: str) -> None:
        self.zone, self.tags, self.cards_in_zone, self.nested = zone, (), 0, False

    def _heading(self, line: Line, heading: Heading) -> None:
        self.in_details = heading.kind == "details"
        if self.in_details:
            self.formats.add("Forge" if line.text.startswith("[") else "Arena")
        elif heading.kind == "zone" and not (
            self.parsed.game in MAGIC_GAMES and _OTHER_GAMES_ZONES.issuperset(heading.name.split(" and "))
        ):
            yugioh_side = heading.name == SIDEBOARD and self.parsed.game == "yugioh"
            self._enter("side deck" if yugioh_side else heading.name)
            if line.text.lower() == "//main":
                self.formats.add("Deckstats")
            elif line.text.lower() == "companion" or (line.text == "Sideboard" and "Deck" in self.formats):
                self.formats.add("Arena")
            elif line.text == "Deck":
                self.formats.add("Deck")
        elif heading.name.lower().endswith(" deck") and self.drawn in WHOLE_DECKS:
            # Under any name, a second deck is not shuffled into a whole one.
            self._enter(heading.name.lower())
        elif heading.kind != "total":
            self._category(line, heading)

    def _category(self, line: Line, heading: Heading) -> None:
        is_custom = heading.kind == "custom"
        self.nested = self.nested or not self.cards_in_zone
        is_note = is_custom and (self.drawn in WHOLE_DECKS or line.text.startswith(("// ", "# ")))
        if self.zone in SMALL_ZONES or not (self.nested or is_note):
            self._enter(MAIN)
        self.categorised = self.categorised or self.zone == MAIN
        is_trainer = self.parsed.game == "pokemon" and heading.name in _TRAINERS
        self.tags = (heading.name, "trainer") if is_trainer else (heading.name,)
        if is_custom and line.text == heading.name:
            self.parsed.warnings.append(
                f"Line {line.number} has no count, and was read as a heading: {excerpt(line.text)}"
            )

    def _prefixed(self, line: Line, heading: Heading) -> None:
        if not line.card and not (heading.name in SMALL_ZONES and is_name(line.text)):
            self.parsed.skip(line.number, line.text)
        elif heading.kind == "zone":
            self._card(line, line.card or single(line.text), heading.name, ())
        elif line.card:
            self._card(line, line.card, self.zone, (heading.name,))

    def _card(self, line: Line, counted: Counted, zone: str, tags: tuple[str, ...]) -> None:
        if self.parsed.game == "magic" and not counted.text.startswith('"'):
            counted = replace(counted, text=LOOKS_LIKE_POKEMON.sub("", counted.text))
        listing = read_listing(counted, self.parsed.game)
        if not listing.card.name.strip(" .,:;-=*/|"):
            self.parsed.skip(line.number, line.text)
            return
        card = replace(listing.card, tags=distinct(tags + listing.card.tags)) if tags else listing.card
        self.parsed.add(card, listing.zone or zone, self.block)
        self.formats.add(listing.format)
        self.in_details = False
        self.cards_in_zone += 1
        if (listing.zone or zone) == MAIN:
            self.drawn += card.count

    def _other(self, line: Line) -> None:
        parsed = self.parsed
        detail = DETAIL.fullmatch(line.text)
        if named := re.match(r"(?:# ?name |name[ =])(.+)" if self.in_details else r"# ?name (.+)", line.text, re.I):
            parsed.title = named[1]
        elif detail:
            parsed.title = detail["value"] if detail["title"] else parsed.title
        elif "deck file for magic workstation" in line.text.lower():
            self.formats.add("Magic Workstation")
        elif self.in_details or DIRECTIVE.fullmatch(line.text):
            return
        elif not parsed.title and not parsed.entries and not re.match(r"[-+]?[\d.,]+x?(?: |$)", line.text):
            parsed.title = line.text.strip("#/*_=: ")
        elif not line.is_comment:
            parsed.skip(line.number, line.text)
