"""The `#marks` after a card's name, and the quoting that lets any text be a name or a mark."""

import json
import re
from collections.abc import Iterable, Iterator

from calc import limits
from calc.model.deck import Attribute, Card, fold

QUOTED = r'"(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*+"'

_TEXT = rf"{QUOTED}|[^#]*+"
_MARK = re.compile(
    rf'#(?:(?P<kind>-|!|aka:|code:)|(?P<key>{QUOTED}|[^#="\s][^#="]*+)=(?!=))?\s*+(?P<text>{_TEXT})\s*+(?=#|$)'
)
_PLAIN = re.compile(r"\w[\w'’&/.+|♠♥♦♣-]*(?: [^\W\d][\w'’&/.+|-]*)*")
_PLAIN_CODE = re.compile(r"[\w-]+(?: [\w-]+)?")
_WHOLE_NUMBER = re.compile(r"[-+]?[0-9]{1,30}")
_IS_QUOTED = re.compile(QUOTED)


def quote(text: str) -> str:
    """A JSON string in which nothing is invisible, ends the line or closes a code fence."""
    literal = json.dumps(text, ensure_ascii=False)
    return "".join(c if c.isprintable() and c != "`" else _escape(c) for c in literal)


def unquote(text: str) -> str:
    return str(json.loads(text)) if _IS_QUOTED.fullmatch(text) else text.strip()


def distinct(tags: Iterable[str]) -> tuple[str, ...]:
    """The first spelling of each tag."""
    spellings: dict[str, str] = {}
    for tag in tags:
        # A longer tag is refused later, and folding a huge one would take minutes.
        spellings.setdefault(fold(tag[: limits.CARD_NAME_LENGTH + 1]), tag)
    return tuple(spellings.values())


def marked_card(name: str, count: int, marks: str) -> Card:
    tags: list[str] = []
    refused: list[str] = []
    aliases: list[str] = []
    codes = [""]
    attributes: dict[str, Attribute] = {}
    # Moxfield writes `#!tag` for a tag that all of a player's decks share.
    kinds = {None: tags, "!": tags, "-": refused, "aka:": aliases, "code:": codes}
    for mark in _MARK.finditer(marks):
        text = mark["text"].strip().rstrip(",;")
        if not text:
            continue
        if mark["key"]:
            attributes[unquote(mark["key"])] = int(text) if _WHOLE_NUMBER.fullmatch(text) else unquote(text)
        else:
            kinds[mark["kind"]].append(unquote(text))
    return Card(name, count, distinct(tags), attributes, codes[-1], tuple(aliases), distinct(refused))


def write_marks(card: Card) -> Iterator[str]:
    yield from (f"#{_text(tag)}" for tag in card.tags)
    yield from (f"#-{_text(tag)}" for tag in card.refused_tags)
    yield from (f"#{_text(key)}={_value(value)}" for key, value in card.attributes.items())
    yield from (f"#aka:{_text(alias)}" for alias in card.aliases)
    if card.code:
        yield f"#code:{card.code if _PLAIN_CODE.fullmatch(card.code) else quote(card.code)}"


def _text(text: str) -> str:
    return text if _PLAIN.fullmatch(text) else quote(text)


def _value(value: Attribute) -> str:
    if isinstance(value, int):
        return str(value)
    return quote(value) if _WHOLE_NUMBER.fullmatch(value) else _text(value)


def _escape(char: str) -> str:
    return f"\\u{ord(char):04x}" if char.isascii() else json.dumps(char)[1:-1]
