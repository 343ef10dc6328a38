"""Choosing the reader for a text, and making a deck of what it found."""

import re
from collections.abc import Callable
from dataclasses import replace

from calc import limits
from calc.errors import DeckError
from calc.lists.bags import BAG, is_bag, read_bag, with_values
from calc.lists.deck_sites import link_advice
from calc.lists.deckodds_format import FORMAT, NO_GAME, read_export
from calc.lists.decoding import decode, mend, plain_spaces, straight_quotes, unfence
from calc.lists.game_signs import MAGIC_GAMES, game_of_deck, is_singleton
from calc.lists.goals import joined_goals
from calc.lists.hearthstone import read_hearthstone
from calc.lists.json_files import read_json
from calc.lists.merging import merge_copies
from calc.lists.parsed import MAIN, SIDEBOARD, ListedCard, ParsedList, move, size_of
from calc.lists.size_warnings import COMMANDER_DECK, size_warning
from calc.lists.spreadsheets import read_spreadsheet
from calc.lists.text_lists import read_text
from calc.lists.xml_files import read_xml
from calc.lists.yugioh import read_ydk, read_ydke
from calc.model.deck import COMMANDER, PADDING, Aside, Card, Deck, fold
from calc.model.games import get_game

# Formats with a sure sign of their own. Each returns None for a text that is not its kind.
# JSON is here for the text that a phone has given curly quotes throughout.
READERS: tuple[Callable[[str], ParsedList | None], ...] = (read_json, read_ydk, read_ydke, read_hearthstone)

_EXAMPLE = "24 lands, 4 combo"
_MOST_WARNINGS = 100
_FEWEST_AMONG_CHAT = 5
_ONE_PIECE_DECK = 50
_FACES = re.compile(r" /{1,3} ")


def read_deck(source: str | bytes, game: str | None = None) -> Deck:
    """Read a list in any format. `game` overrides the game that the list shows."""
    deck = read_list(source, game)
    return replace(deck, warnings=(*filter(None, [size_warning(deck)]), *deck.warnings))


def read_list(source: str | bytes, game: str | None = None, size: int | None = None) -> Deck:
    """`read_deck`, padded up to `size`, and with no warning about its size, for a deck that may yet change."""
    game = get_game(game).id if game else None
    text = unfence(decode(source))
    deck = read_export(text) or _finished(_parse(text, game), game)
    if not deck.cards:
        raise DeckError(_why_empty(deck, text), example=_EXAMPLE)
    if sum(aside.card.count for aside in deck.aside) > limits.DECK_SIZE:
        raise DeckError(f"That list sets aside more than {limits.DECK_SIZE:,} cards, which is the most it can.")
    deck = with_values(deck) if (game or deck.game) == BAG else deck
    deck = deck if size is None else _padded(deck, size)
    warnings = list(deck.warnings[:_MOST_WARNINGS])
    if unlisted := len(deck.warnings) - len(warnings):
        warnings.append(f"{unlisted:,} more lines were not read.")
    return replace(deck, game=game or deck.game, warnings=tuple(warnings))


def _parse(text: str, game: str | None) -> ParsedList:
    """Formats that quote their values are parsed first and cleaned after, since a name may hold curly quotes."""
    spaced = plain_spaces(text)
    if parsed := read_xml(spaced) or read_json(spaced):
        return parsed
    mended = mend(text)
    cleaned = straight_quotes(mended)
    if is_bag(cleaned, game):
        return read_bag(cleaned)
    parsed = next(filter(None, (reader(cleaned) for reader in READERS)), None)
    return parsed or read_spreadsheet(mended, game) or read_text(cleaned, game)


def _padded(deck: Deck, size: int) -> Deck:
    if size < deck.size:
        raise DeckError(f"The list has {deck.size:,} cards, which is more than size:{size}. size only adds {PADDING}.")
    deck = replace(deck, cards=merge_copies([*deck.cards, Card(PADDING, size - deck.size)]))
    if deck.game in MAGIC_GAMES and deck.format != FORMAT:
        # Magic's format was told from the size before padding.
        return replace(deck, game=game_of_deck(replace(deck, game="magic")))
    return deck


def _finished(parsed: ParsedList, game: str | None) -> Deck:
    # A stray count in a page of other text is no deck.
    if len(parsed.entries) < min(len(parsed.warnings), _FEWEST_AMONG_CHAT):
        parsed.entries.clear()
    declared = parsed.format == FORMAT
    if not declared and (game or parsed.game) in (None, *MAGIC_GAMES):
        _join_faces(parsed.entries)
        _find_commander(parsed)
    elif not declared and (game or parsed.game) == "onepiece":
        _find_leader(parsed)
    zones: dict[str, list[ListedCard]] = {}
    for entry in parsed.entries:
        zones.setdefault(entry.zone, []).append(entry)
    cards = {zone: merge_copies(entry.card for entry in entries) for zone, entries in zones.items()}
    drawn = cards.pop(MAIN, ())
    aside = tuple(Aside(zone, card) for zone in cards for card in cards[zone])
    deck = Deck(drawn, aside, parsed.game, parsed.title[:100], parsed.format, tuple(parsed.warnings))
    deck = replace(deck, goals=joined_goals(parsed.goals))
    if declared:
        return replace(deck, game=None if parsed.game == NO_GAME else parsed.game)
    return replace(deck, game=game_of_deck(deck))


def _join_faces(entries: list[ListedCard]) -> None:
    """One spelling for a two-faced card, which lists also write `A / B`, `A/B` or as its front alone."""
    spellings: dict[str, str] = {}
    for entry in entries:
        if len(faces := _FACES.split(entry.card.name)) > 1:
            spellings |= dict.fromkeys(map(fold, (faces[0], "/".join(faces), entry.card.name)), " // ".join(faces))
    for entry in entries if spellings else ():
        entry.card = replace(entry.card, name=spellings.get(fold(entry.card.name), entry.card.name))


def _find_commander(parsed: ParsedList) -> None:
    drawn, side, commanders = parsed.zone(MAIN), parsed.zone(SIDEBOARD), parsed.zone(COMMANDER)
    if commanders and size_of(drawn) == COMMANDER_DECK:
        # Named above the list, and listed again in it.
        names = {fold(entry.card.name) for entry in commanders}
        parsed.entries = [entry for entry in parsed.entries if entry.zone != MAIN or fold(entry.card.name) not in names]
    elif not commanders and 0 < size_of(side) <= 2 and size_of(drawn + side) == COMMANDER_DECK:
        # MTGO and XMage keep the commander in the sideboard.
        move(side if is_singleton([entry.card for entry in drawn + side]) else [], COMMANDER)


def _find_leader(parsed: ParsedList) -> None:
    move([entry for entry in parsed.entries if entry.card.name.upper().startswith("DON!!")], "don")
    drawn = parsed.zone(MAIN)
    if parsed.zone("leader"):
        return
    if size_of(drawn) == _ONE_PIECE_DECK + 1 and drawn[0].card.count == 1:
        move(drawn[:1], "leader")
    elif size_of(drawn) == _ONE_PIECE_DECK:
        parsed.warnings.append(
            "No leader is marked, so all 50 cards are drawn from. "
            "If one of them is the leader, begin its line with “Leader:”."
        )


def _why_empty(deck: Deck, text: str) -> str:
    if deck.aside:
        return f"Every card in that list is set aside ({deck.aside[0].zone}), so there is nothing to draw."
    if advice := link_advice(text):
        return advice
    first_problem = f" {deck.warnings[0].rstrip('.')}." if deck.warnings else ""
    return f"I found no deck list in that. Give each card a count and a name.{first_problem}"
