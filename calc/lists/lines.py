"""Sorting the lines of a text list into cards, headings, comments and the rest."""

import re
from dataclasses import dataclass
from itertools import pairwise

from calc.errors import DeckError
from calc.lists.counts import Counted, CountStyle, settle, split_marks, without_bullets
from calc.lists.deckodds_format import DIRECTIVE
from calc.lists.decoding import MOST_LINES
from calc.lists.hashtags import unquote
from calc.lists.headings import SMALL_ZONES, Heading, is_never_a_card, known_heading, read_heading
from calc.lists.one_line import split_at_separators
from calc.lists.prose import is_name, is_sentence

DETAIL = re.compile(
    r"(?://|#)? ?(?:(?P<title>(?:deck ?)?name|title|deck)|author|creator|player|format|date|description|source)"
    r" ?[:=] ?(?P<value>\D.*)",
    re.IGNORECASE,
)
_FURNITURE = re.compile(r"[-=_*~#/ ]++$|\*{4,}|LAYOUT (?:MAIN|SIDEBOARD)|sep=.$", re.IGNORECASE)
_PREFIX = re.compile(r"(?P<label>[^:\d]{2,20}?) ?: ?(?=\S)(?!\(?\d+(?: cards)?\)?$)", re.IGNORECASE)
_DECORATED = re.compile(r":$|\(\d+(?: cards)?\)$|[:-] ?\d+$|^\[.*\]$|^\*\*.*\*\*$|^[=-]{2}")
_NUMBERED_TITLE = re.compile(r"(?:19|20)\d\d |\d[ -]?(?:colou?r|c )", re.IGNORECASE)
_FEWEST_UNCOUNTED = 20
_FEWEST_GROUPED = 8


@dataclass
class Line:
    number: int
    text: str
    card: Counted | None = None
    heading: Heading | None = None
    # `SB: 2 Negate`: the heading is for this line alone.
    prefixed: bool = False

    @property
    def is_comment(self) -> bool:
        return self.text.startswith(("#", "//"))


def sort_lines(numbered: list[tuple[int, str]]) -> list[Line]:
    texts = without_bullets([" ".join(text.split()) for _, text in numbered])
    lines: list[Line] = []
    for (number, _), text in zip(numbered, texts, strict=True):
        lines += [] if _FURNITURE.match(text) else _split_line(Line(number, text))
        if len(lines) > MOST_LINES:
            raise DeckError(f"That list has more than {MOST_LINES:,} entries, which is the most I can read.")
    open_lines = [line for line in lines if line.text and not line.is_comment and (line.prefixed or not line.heading)]
    style = settle([line.text for line in open_lines])
    for line in open_lines:
        _sort(line, style)
    _drop_sentences([line for line in lines if line.card])
    _find_counted_headings([line for line in lines if line.text])
    _find_custom_headings(lines)
    _accept_uncounted([line for line in open_lines if not line.heading])
    return lines


def _split_line(line: Line) -> list[Line]:
    if line.is_comment:
        directive, heading = DIRECTIVE.fullmatch(line.text), read_heading(line.text)
        if directive and directive["key"].lower() == "aside":
            line.heading = Heading("zone", unquote(directive["value"]))
        elif heading and heading.kind != "custom":
            line.heading = heading
        return [line]
    prefix = _PREFIX.match(line.text)
    heading = known_heading(prefix["label"]) if prefix else None
    if not prefix or not heading or heading.kind not in ("zone", "type") or DETAIL.fullmatch(line.text):
        return [Line(line.number, piece) for piece in split_at_separators(line.text)] or [line]
    pieces = split_at_separators(line.text[prefix.end() :])
    if prefix["label"].upper() == "SB" or heading.name in SMALL_ZONES or heading.kind == "type":
        return [Line(line.number, piece, heading=heading, prefixed=True) for piece in pieces]
    return [Line(line.number, prefix[0], heading=heading), *(Line(line.number, piece) for piece in pieces)]


def _sort(line: Line, style: CountStyle) -> None:
    if not line.prefixed and DETAIL.fullmatch(line.text) and not style.read(line.text):
        return
    line.card = style.read(line.text)
    heading = None if line.prefixed else read_heading(line.text)
    if not heading or heading.kind == "custom":
        return
    if line.card is None:
        line.heading = heading
    elif style.bare:
        if heading.kind != "type" or line.text.endswith(")"):
            line.card, line.heading = None, heading
    elif is_never_a_card(heading, line.card.text):
        line.card, line.heading = None, heading


def _drop_sentences(lines: list[Line]) -> None:
    """In a list typed all in lower case, a few names look like sentences; they stay."""
    texts = [line.card.text for line in lines if line.card and line.card.text]
    sentences = [line for line in lines if line.card and not line.card.marks and is_sentence(line.card.text)]
    if 2 * len(sentences) > len(lines):
        sentences = lines if len(lines) < _FEWEST_GROUPED else sentences
    elif 2 * sum(text[0].islower() for text in texts) > len(texts):
        return
    for line in sentences:
        line.card = None


def _find_counted_headings(lines: list[Line]) -> None:
    """Lines that start with a number and are no card: `24 Lands` above 24 lands, `60 cards`, `5 Colour Control`."""
    cards = [(line, line.card) for line in lines if line.card]
    total = sum(card.count for _, card in cards)
    is_long = len(cards) >= _FEWEST_GROUPED
    for line, card in cards:
        label = card.text.lower()
        if label in ("total", "cards total", "total cards") or (
            label == "cards" and is_long and 3 * card.count > total
        ):
            line.card, line.heading = None, Heading("total", "")
    if not is_long:
        return
    first, second = lines[:2]
    if first.card and (
        _NUMBERED_TITLE.match(first.text) or (first.card.count > 2 and second.heading == Heading("zone", ""))
    ):
        first.card = None if total - first.card.count < 1_000 else first.card
    groups: list[tuple[Line, Heading, list[int]]] = []
    for line in lines:
        if line.heading and groups:
            break
        if line.card and (heading := _type_named(line.card.text)):
            groups.append((line, heading, [-line.card.count]))
        elif line.card and groups:
            groups[-1][2].append(line.card.count)
    if len(groups) > 1 and not any(sum(counts) for _, _, counts in groups):
        for line, heading, _ in groups:
            line.card, line.heading = None, heading


def _type_named(text: str) -> Heading | None:
    if re.match(r"instants? (?:and|&) sorc", text, re.IGNORECASE):
        return Heading("type", "spell")
    heading = known_heading(text)
    return heading if heading and heading.kind == "type" else None


def _find_custom_headings(lines: list[Line]) -> None:
    """A short label over cards is a category if it is dressed as a heading, or the list has others like it."""
    plain: list[tuple[Line, Heading]] = []
    after_blank = {id(line) for before, line in pairwise([Line(0, ""), *lines]) if not before.text}
    filled = [line for line in lines if line.text]
    for line, following in pairwise(filled):
        if line.card or line.heading or DETAIL.fullmatch(line.text) or DIRECTIVE.fullmatch(line.text):
            continue
        heading = read_heading(line.text)
        if not heading or not following.card or len(heading.name.split()) > 4 or is_sentence(heading.name):
            continue
        if line.is_comment and CountStyle().read(line.text.lstrip("#/ ")) and id(line) not in after_blank:
            continue
        if not line.is_comment and not line.text[0].isdigit() and _DECORATED.search(line.text):
            # `Shock: 4` in the midst of cards is a card whose count is misplaced.
            if id(line) in after_blank or not line.text[-1].isdigit():
                line.heading = heading
        elif line.is_comment or (id(line) in after_blank and line.text[0].isalpha() and not heading.counted):
            plain.append((line, heading))
    # The first line is the title, unless it sits on its cards as the other labels do.
    is_first = plain and plain[0][0] is filled[0] and not re.match(r"//\w", filled[0].text)
    if is_first and (len(plain) == 1 or id(filled[1]) in after_blank):
        del plain[0]
    categories = [line for line in filled if line.heading and line.heading.kind in ("type", "custom")]
    deckstats = any(re.match(r"//\w", line.text) and line.heading for line in filled)
    if len(plain) + len(categories) > 1 or deckstats:
        for line, heading in plain:
            line.heading = heading
    elif categories and categories[0] is filled[0] and filled[0].heading and filled[0].heading.kind == "custom":
        filled[0].heading = None


def _accept_uncounted(lines: list[Line]) -> None:
    """Singleton lists often leave out the 1s, as does Wagic's `Shock (M10) *4`."""
    names = [line for line in lines if not line.card and is_name(line.text) and not DETAIL.fullmatch(line.text)]
    is_singleton = len(names) >= _FEWEST_UNCOUNTED and len(names) > 0.7 * len(lines)
    is_wagic = any(re.search(r"\) ?\* ?\d+$", line.text) for line in lines)
    for line in names:
        if is_wagic and line.text.endswith(")"):
            line.card = CountStyle(last=True).read(f"{line.text} *1")
        elif is_singleton:
            line.card = single(line.text)


def single(text: str) -> Counted:
    return Counted(1, *split_marks(text))
