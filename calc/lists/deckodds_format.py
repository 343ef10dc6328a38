"""Our own format, `4 Name #tag #tag`, read with no guessing."""

import re
from itertools import groupby

from calc.errors import DeckError
from calc.lists.goals import goal_line, joined_goals, read_goal
from calc.lists.hashtags import QUOTED, marked_card, quote, unquote, write_marks
from calc.lists.merging import merge_copies
from calc.model.deck import Aside, Card, Deck, Goal
from calc.model.games import game_ids

FORMAT = "deckodds"
NO_GAME = "none"
# Zones with a heading that other deck tools know too. Any other is written `// aside: zone`.
PLAIN_ZONES = (
    *("sideboard", "maybeboard", "commander", "companion", "tokens", "extra deck", "side deck"),
    *("leader", "base", "legend", "champion", "battlefields", "runes"),
)
DIRECTIVE = re.compile(r"// ?(?P<key>game|aside): ?(?P<value>.+)", re.IGNORECASE)

_HEADINGS = {f"{zone.capitalize()}:": zone for zone in PLAIN_ZONES}
_CARD = re.compile(rf"(?P<count>[0-9]{{1,9}}) (?P<name>{QUOTED}|[^#]++)(?: *+(?P<marks>#.*))?")
# What would mean something else in the lists that other tools write.
_NEEDS_QUOTES = re.compile(r"""[#\[\]()*^;`\\]|^["\s/:=,-]|[\s,]$|\s\s|, \d|\D\||^[xX×] | [xX×] ?\d+$| / """)


def read_set(text: str, game_id: str | None) -> Deck:
    """Read a list that is known to be in our format. A `// game:` line counts only when `game_id` is None."""
    return _read(text, game_id, as_exported=False)


def read_export(text: str) -> Deck | None:
    """The deck, if the text names its game and holds nothing that `write_list` would have put differently."""
    first_line = text.lstrip().partition("\n")[0].rstrip()
    if first_line not in (f"// game: {game}" for game in (*game_ids(), NO_GAME)):
        return None
    try:
        return _read(text, None, as_exported=True)
    except _ForeignLineError:
        return None


def write_list(deck: Deck) -> str:
    """The list without its `// game:` line."""
    lines = [*map(goal_line, deck.goals), *map(_line, deck.cards)]
    for zone, entries in groupby(deck.aside, key=lambda aside: aside.zone):
        heading = f"{zone.capitalize()}:" if zone in PLAIN_ZONES else f"// aside: {_name(zone)}"
        lines += ["", heading, *(_line(aside.card) for aside in entries)]
    return "".join(f"{line}\n" for line in lines)


class _ForeignLineError(DeckError):
    """A line that is not in our format."""


def _read(text: str, game: str | None, *, as_exported: bool) -> Deck:
    runs: list[tuple[str | None, list[Card]]] = [(None, [])]
    goals: list[Goal] = []
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if (entry := _CARD.fullmatch(line)) and not (as_exported and _is_foreign(entry["name"])):
            runs[-1][1].append(marked_card(unquote(entry["name"]), int(entry["count"]), entry["marks"] or ""))
        elif line in _HEADINGS:
            runs.append((_HEADINGS[line], []))
        elif (directive := DIRECTIVE.fullmatch(line)) and directive["key"] == "aside":
            runs.append((unquote(directive["value"]), []))
        elif directive and directive["value"] in (*game_ids(), NO_GAME):
            game = game or directive["value"]
        elif goal := read_goal(line):
            goals.append(goal)
        elif line:
            raise _ForeignLineError(f"Line {number} is not a count, a name and tags.", example="4 Opt #draw")
    aside = tuple(Aside(zone, card) for zone, cards in runs if zone is not None for card in merge_copies(cards))
    game = None if game == NO_GAME else game
    return Deck(merge_copies(runs[0][1]), aside, game, format=FORMAT, goals=joined_goals(goals))


def _is_foreign(written: str) -> bool:
    return not re.fullmatch(QUOTED, written) and _name(written.strip()) != written.strip()


def _name(name: str) -> str:
    return name if name and name.isprintable() and not _NEEDS_QUOTES.search(name) else quote(name)


def _line(card: Card) -> str:
    return " ".join((str(card.count), _name(card.name), *write_marks(card)))
