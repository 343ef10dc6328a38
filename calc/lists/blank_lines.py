"""What a blank line means where no heading says: the start of the sideboard, or decoration."""

from itertools import groupby

from calc.lists.game_signs import MAGIC_GAMES, is_basic_land
from calc.lists.parsed import MAIN, SIDEBOARD, ListedCard, ParsedList, move, size_of
from calc.model.deck import COMMANDER

WHOLE_DECKS = frozenset({40, 60, 80, 98, 99, 100})

_SIDEBOARD_SIZE = 15
_LIMITED_LANDS = 10
# A deck with a few cards too many is likelier than a sideboard of so few.
_JUST_OVER = range(61, 66)
_KEPT_IN = "The cards after the last blank line are in the deck. A “Sideboard” line takes them out."
_TAKEN_OUT = "The cards after a blank line were read as a sideboard. Remove the line to draw them too."


def split_off_sideboard(parsed: ParsedList) -> None:
    """For a list with no categories."""
    blocks = _blocks(parsed.zone(MAIN))
    if parsed.game == "yugioh":
        _split_yugioh(parsed, blocks)
    elif parsed.game in (None, *MAGIC_GAMES):
        if side := _blocks(parsed.zone(SIDEBOARD)):
            # Moxfield puts the commander after the sideboard, with only a blank line before it.
            if side[1:] and size_of(side[-1]) <= 2 and size_of(parsed.zone(MAIN) + side[-1]) == 100:
                move(side[-1], COMMANDER)
        elif len(blocks) == 2:
            _split_in_two(parsed, *blocks)
        elif 2 < len(blocks) < 0.8 * len(parsed.zone(MAIN)):
            _split_groups(parsed, blocks)


def _blocks(entries: list[ListedCard]) -> list[list[ListedCard]]:
    return [list(block) for _, block in groupby(entries, key=lambda entry: entry.block)]


def _basics(entries: list[ListedCard]) -> int:
    return size_of([entry for entry in entries if is_basic_land(entry.card.name)])


def _split_in_two(parsed: ParsedList, first: list[ListedCard], second: list[ListedCard]) -> None:
    deck, side = size_of(first), size_of(second)
    if deck in WHOLE_DECKS and deck + side not in (60, 99, 100):
        certain = True
    elif deck + side in WHOLE_DECKS:
        certain = deck >= 98 or (deck + side == 80 and side <= _SIDEBOARD_SIZE)
        if not certain and not (deck == 40 and _basics(first) >= _LIMITED_LANDS and not _basics(second)):
            return
    elif any(entry.card.tags for entry in first):
        return
    elif deck < 60 and deck + side in _JUST_OVER and _basics(first + second):
        parsed.warnings.append(_KEPT_IN)
        return
    elif (side <= _SIDEBOARD_SIZE and side < deck) or (deck > 40 and _basics(first) > _basics(second)):
        certain = deck > 60 and side <= _SIDEBOARD_SIZE
    else:
        if deck >= 40:
            parsed.warnings.append(_KEPT_IN)
        return
    move(second, SIDEBOARD)
    if not certain:
        parsed.warnings.append(_TAKEN_OUT)
    elif parsed.game is None and side <= _SIDEBOARD_SIZE and deck >= 60:
        parsed.game = "magic"


def _split_groups(parsed: ParsedList, blocks: list[list[ListedCard]]) -> None:
    """Blank lines between groups of cards say little, so only a whole deck or a full sideboard is sure."""
    sizes = [*map(size_of, blocks)]
    first, last, total = sizes[0], sizes[-1], sum(sizes)
    if (total in WHOLE_DECKS and first < 60) or last > _SIDEBOARD_SIZE:
        return
    opens_with_deck = (first in WHOLE_DECKS or 40 < first < 64) and total - last != 60
    if first < 60 and total in _JUST_OVER and last < _SIDEBOARD_SIZE:
        parsed.warnings.append(_KEPT_IN)
    elif len(blocks) == 3 and opens_with_deck and sizes[1] <= _SIDEBOARD_SIZE:
        move(blocks[1], SIDEBOARD)
        move(blocks[2], COMMANDER if first + last == 100 and last <= 2 else SIDEBOARD)
        if first < 60:
            parsed.warnings.append(_TAKEN_OUT)
    elif total - last in (60, 61, 80, 81, 100):
        move(blocks[-1], SIDEBOARD)
        if last < _SIDEBOARD_SIZE:
            parsed.warnings.append(_TAKEN_OUT)


def _split_yugioh(parsed: ParsedList, blocks: list[list[ListedCard]]) -> None:
    headed = any(entry.zone != MAIN for entry in parsed.entries)
    if not headed and len(blocks) in (2, 3) and size_of(blocks[0]) >= 40:
        for block, zone in zip(blocks[1:], ("extra deck", "side deck"), strict=False):
            move(block, zone)
