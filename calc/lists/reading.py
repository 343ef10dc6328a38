"""Choosing the reader for a text, and making a deck of what it found."""

import re
from collections.abc import Callable
from dataclasses import replace

from calc import limits
from calc.errors import DeckError
from calc.lists.checks import COMMANDER_DECK, size_warning
from calc.lists.decoding import clean, decode, unfence
from calc.lists.draft import MAIN, SIDEBOARD, Draft, Entry, move, size_of
from calc.lists.game_signs import MAGIC_GAMES, game_of_deck, is_singleton
from calc.lists.hearthstone import read_hearthstone
from calc.lists.own import FORMAT, NO_GAME, read_export
from calc.lists.structured import read_json, read_xml
from calc.lists.table import read_table
from calc.lists.tally import tally
from calc.lists.text import read_text
from calc.lists.yugioh import read_ydk, read_ydke
from calc.model.deck import COMMANDER, Aside, Deck, fold
from calc.model.games import get_game

# Formats with a sure sign of their own. Each returns None for a text that is not its kind.
READERS: tuple[Callable[[str], Draft | None], ...] = (read_xml, read_json, read_ydk, read_ydke, read_hearthstone)

_EXAMPLE = "24 lands, 4 combo"
_MOST_WARNINGS = 100
_FEWEST_AMONG_CHAT = 5
_ONE_PIECE_WITH_LEADER = 51
_FACES = re.compile(r" /{1,3} ")


def read_deck(source: str | bytes, game: str | None = None) -> Deck:
    """Read a list in any format. `game` overrides the game that the list shows."""
    game = get_game(game).id if game else None
    text = unfence(decode(source))
    deck = read_export(text)
    if deck is None:
        text = clean(text)
        drafts = (reader(text) for reader in READERS)
        deck = _finished(next(filter(None, drafts), None) or read_table(text, game) or read_text(text, game), game)
    if not deck.cards:
        raise DeckError(_why_empty(deck, text), example=_EXAMPLE)
    if sum(aside.card.count for aside in deck.aside) > limits.DECK_SIZE:
        raise DeckError(f"That list sets aside more than {limits.DECK_SIZE:,} cards, which is the most it can.")
    deck = replace(deck, game=game or deck.game)
    warnings = list(deck.warnings[:_MOST_WARNINGS])
    if unlisted := len(deck.warnings) - len(warnings):
        warnings.append(f"{unlisted:,} more lines were not read.")
    return replace(deck, warnings=(*filter(None, [size_warning(deck)]), *warnings))


def _finished(draft: Draft, game: str | None) -> Deck:
    # A stray count in a page of other text is no deck.
    if len(draft.entries) < min(len(draft.warnings), _FEWEST_AMONG_CHAT):
        draft.entries.clear()
    declared = draft.format == FORMAT
    if not declared and (game or draft.game) in (None, *MAGIC_GAMES):
        _join_faces(draft.entries)
        _find_commander(draft)
    elif not declared and draft.game == "onepiece":
        _find_leader(draft)
    zones: dict[str, list[Entry]] = {}
    for entry in draft.entries:
        zones.setdefault(entry.zone, []).append(entry)
    cards = {zone: tally(entry.card for entry in entries) for zone, entries in zones.items()}
    drawn = cards.pop(MAIN, ())
    aside = tuple(Aside(zone, card) for zone in cards for card in cards[zone])
    deck = Deck(drawn, aside, draft.game, draft.title[:100], draft.format, tuple(draft.warnings))
    if declared:
        return replace(deck, game=None if draft.game == NO_GAME else draft.game)
    return replace(deck, game=game_of_deck(deck))


def _join_faces(entries: list[Entry]) -> None:
    """One spelling for a two-faced card, which lists also write `A / B`, `A/B` or as its front alone."""
    spellings: dict[str, str] = {}
    for entry in entries:
        if len(faces := _FACES.split(entry.card.name)) > 1:
            spellings |= dict.fromkeys(map(fold, (faces[0], "/".join(faces), entry.card.name)), " // ".join(faces))
    for entry in entries if spellings else ():
        entry.card = replace(entry.card, name=spellings.get(fold(entry.card.name), entry.card.name))


def _find_commander(draft: Draft) -> None:
    drawn, side, commanders = draft.zone(MAIN), draft.zone(SIDEBOARD), draft.zone(COMMANDER)
    if commanders and size_of(drawn) == COMMANDER_DECK:
        # Named above the list, and listed again in it.
        names = {fold(entry.card.name) for entry in commanders}
        draft.entries = [entry for entry in draft.entries if entry.zone != MAIN or fold(entry.card.name) not in names]
    elif not commanders and 0 < size_of(side) <= 2 and size_of(drawn + side) == COMMANDER_DECK:
        # MTGO and XMage keep the commander in the sideboard.
        move(side if is_singleton([entry.card for entry in drawn + side]) else [], COMMANDER)


def _find_leader(draft: Draft) -> None:
    move([entry for entry in draft.entries if entry.card.name.upper().startswith("DON!!")], "don")
    drawn = draft.zone(MAIN)
    if size_of(drawn) == _ONE_PIECE_WITH_LEADER and drawn[0].card.count == 1 and not draft.zone("leader"):
        move(drawn[:1], "leader")


def _why_empty(deck: Deck, text: str) -> str:
    if deck.aside:
        return f"Every card in that list is set aside ({deck.aside[0].zone}), so there is nothing to draw."
    if "://" in text:
        return "I cannot open links. Use the site's Export button, then paste or attach the list."
    first_problem = f" {deck.warnings[0].rstrip('.')}." if deck.warnings else ""
    return f"I found no deck list in that. Give each card a count and a name.{first_problem}"
