"""A bag's bare list of tokens, such as `+1, 0, 0, -1, 2 skull`, where a number on its own is a name."""

import re
from dataclasses import replace

from calc.errors import DeckError
from calc.lists.deckodds_format import DIRECTIVE, FORMAT
from calc.lists.goals import read_goal
from calc.lists.hashtags import QUOTED, marked_card, unquote
from calc.lists.parsed import ParsedList, excerpt
from calc.model.deck import Card, Deck

BAG = "bag"
VALUE = "value"

_NUMBER = re.compile(r"[-+]?[0-9]{1,9}")
_SIGNED_OR_ZERO = re.compile(r"(?<!\S)(?:[-+][0-9]|0(?!\S))")
_MINUS = re.compile(r"[−–](?=[0-9])")
_ITEM = re.compile(rf"(?:{QUOTED}|[^,;])++")
_TOKEN = re.compile(
    rf"(?:(?P<count>[1-9][0-9]{{0,8}})[xX×]? +(?:[xX×] +)?(?=[^#\s]))?(?P<name>{QUOTED}|[^#]{{1,300}}?)"
    r"(?: +[xX×](?P<times>[0-9]{1,9}))? *(?P<marks>#.*)?"
)


def is_bag(text: str, game: str | None) -> bool:
    stated = DIRECTIVE.fullmatch(text.lstrip().partition("\n")[0].strip())
    return (game or (stated and stated["value"])) == BAG


def read_bag(text: str) -> ParsedList:
    parsed = ParsedList(FORMAT, BAG)
    for number, line in enumerate(map(str.strip, _MINUS.sub("-", text).splitlines()), 1):
        if goal := read_goal(line):
            parsed.goals.append(goal)
        elif not line.startswith("//"):
            for item in _items(line):
                if token := _TOKEN.fullmatch(item):
                    parsed.add(_card(token))
                else:
                    parsed.skip(number, item)
    return parsed


def with_values(deck: Deck) -> Deck:
    """A token that is a number has that value."""

    def valued(card: Card) -> Card:
        is_number = _NUMBER.fullmatch(card.name) and VALUE not in card.attributes
        return replace(card, attributes={**card.attributes, VALUE: int(card.name)}) if is_number else card

    return replace(deck, cards=tuple(map(valued, deck.cards)))


def _items(line: str) -> list[str]:
    """Spaces divide a line such as `+1 0 -1 skull`, which cannot begin with a count."""
    items = [item for found in _ITEM.findall(line) if (item := found.strip())]
    is_spaced = len(items) == 1 and _SIGNED_OR_ZERO.match(line) and not re.search(r"#| [xX×][0-9]", line)
    return line.split() if is_spaced else items


def _card(token: re.Match[str]) -> Card:
    name, count, times = token["name"], token["count"], token["times"]
    if count and times:
        name, times = f"{name} x{times}", None
    *others, last = name.split()
    if not name.startswith('"') and (any(map(_NUMBER.fullmatch, others)) or (others and _SIGNED_OR_ZERO.match(last))):
        raise DeckError(f"I cannot tell the tokens from their counts in {excerpt(token[0])}. Put commas between them.")
    return marked_card(unquote(name), int(count or times or 1), token["marks"] or "")
