"""The fixed phrases of the language, in the many ways that players write them."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from calc.errors import QuestionError
from calc.language.syntax import Amount, Deadline, DeadlineKind, Pay, Word
from calc.model.costs import COST_PATTERN, read_cost
from calc.model.zones import OPPONENT, PARTNER

NUMBER_WORDS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"),
)
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_MOST_DIGITS = 12
NUMBER = rf"(\d+|(?:{'|'.join(NUMBER_WORDS)})\b)"
_THE = r"(?:(?:the|my|an?|your) )?"
_CARDS = r"(?:cards?|draws?|tiles?)"
_BY = r"(?:by|on|at|in)"
_IN = r"(?:in|within|among|by|after)"


class Token(NamedTuple):
    """Once rewritten, `kind` is a terminal of grammar.lark."""

    kind: str
    value: Any
    start: int
    end: int


NAMES = ("NAME", "SIZED")


def kind_at(tokens: list[Token], index: int) -> str:
    return tokens[index].kind if 0 <= index < len(tokens) else ""


def read_number(match: re.Match[str], group: int = 1) -> int:
    text = match[group].casefold()
    if text in NUMBER_WORDS:
        return NUMBER_WORDS.index(text)
    if text in ORDINALS:
        return ORDINALS.index(text) + 1
    if len(text) > _MOST_DIGITS or not text.lstrip("-").isdecimal():
        raise QuestionError("That number is too large.", text=match.string, span=match.span(group))
    return int(text)


def _range(match: re.Match[str]) -> Amount:
    low, high = read_number(match), read_number(match, 2)
    if low > high:
        message = f"A range goes from the smaller number to the larger: write {high}-{low}."
        raise QuestionError(message, text=match.string, span=match.span())
    return Amount(low, high, match.span())


def _either(match: re.Match[str]) -> Amount | None:
    """`2 or 3` is a range; two passcodes are not."""
    low, high = read_number(match), read_number(match, 2)
    return Amount(low, high, match.span()) if high == low + 1 < 100 else None


def _from(match: re.Match[str], beyond: int = 0) -> Amount:
    return Amount(read_number(match) + beyond, None, match.span())


def _up_to(match: re.Match[str], short: int = 0) -> Amount:
    return Amount(0, read_number(match) - short, match.span(), has_floor=False)


def _bare(match: re.Match[str]) -> Amount:
    number = read_number(match)
    return Amount(number, None, match.span(), "bare") if number else Amount(0, 0, match.span())


def _deadline(kind: DeadlineKind, number: int | None = None) -> Callable[[re.Match[str]], Deadline]:
    return lambda match: Deadline(kind, read_number(match) if number is None else number, match.span())


def _from_one(kind: DeadlineKind) -> Callable[[re.Match[str]], Deadline]:
    def deadline(match: re.Match[str]) -> Deadline:
        if not read_number(match):
            raise QuestionError("That number must be 1 or more.")
        return Deadline(kind, read_number(match), match.span())

    return deadline


def _player(match: re.Match[str]) -> tuple[str, bool]:
    """Who it is, and whether the term after it is denied."""
    return PARTNER if match[1].casefold() == PARTNER else OPPONENT, not match[2]


def _refused(pattern: str, advice: str) -> tuple[str, str, "_Build"]:
    return "REFUSED", pattern, lambda _: advice


DRAW_VERB = r"(?:draw|get|have|see|hit|open)"
_DRAWING = r"(?:drawing|getting|having|seeing|hitting|opening(?: with)?)"
_ASKING = (
    r"(?:what(?:['’]?s| is| are) )?(?:the |my )?(?:odds|chances?|probability) "
    rf"(?:of(?: {_DRAWING})?|(?:to|(?:that )?i) {DRAW_VERB}|that)"
    rf"|how (?:often (?:do|will) i|likely am i to) {DRAW_VERB}"
)
_Build = Callable[[re.Match[str]], Any] | None
# The first that fits wins. A space stands for any white space. The group `unless_named` gives way to a name.
_PHRASES: list[tuple[str, str, _Build]] = [
    ("DEADLINE", rf"(?:{_BY} {_THE}(?:turn|t)\s*|turn\s*|t(?=\d)){NUMBER}", _deadline("turn")),
    _refused(rf"(?:before|after) {_THE}(?:turn|t)\s*{NUMBER}", "Name the last turn that counts, as in by turn 3."),
    _refused(rf"{_IN} {_THE}next {NUMBER} turns?", "“next” counts cards: write in next 3, or by turn 3."),
    _refused(rf"after {NUMBER} draws?", "Say it as by turn 3, or count the opener too: in 10 cards."),
    _refused(r"(?:is |are )?(?:not|isn['’]?t|aren['’]?t) prized", "Write no A prized, or at most 1 A prized."),
    ("DEADLINE", rf"{_BY} {_THE}(\d+|{'|'.join(ORDINALS)})(?:st|nd|rd|th)? turn", _deadline("turn")),
    ("DEADLINE", rf"{_IN} {_THE}(?:first )?{NUMBER} turns?", _deadline("turn")),
    (
        "DEADLINE",
        rf"{_IN} {_THE}(?:opener|(?:opening|starting|first) (?:hand|rack)|opening(?! {NUMBER}))",
        _deadline("opener", 0),
    ),
    ("DEADLINE", rf"(?:{_IN}|on|over) {_THE}next {NUMBER}(?: {_CARDS})?", _deadline("next")),
    ("DEADLINE", rf"(?:{_IN}|on) {_THE}next {_CARDS}", _deadline("next", 1)),
    ("DEADLINE", rf"{_IN} {_THE}(?:first|top|opening) {NUMBER}(?: {_CARDS})?", _deadline("cards")),
    ("DEADLINE", rf"{_IN} {NUMBER} {_CARDS}(?: seen)?", _deadline("cards")),
    _refused(rf"in {NUMBER}(?=\s*(?:[,)]|$))", "Say cards or turns, as in “in 6 cards” or “by turn 6”."),
    ("DEADLINE", rf"(?:(?:is|are) )?prized|in {_THE}prizes|in {_THE}prize cards", _deadline("prized", 0)),
    (
        "DEADLINE",
        rf"in {_THE}(?:last |remaining )?{NUMBER} (?:remaining )?prize(?:s| cards?)?(?: left)?",
        _from_one("prized"),
    ),
    ("DEADLINE", rf"in {_THE}life(?: cards)?", _deadline("life", 0)),
    ("DEADLINE", rf"in {_THE}{NUMBER} life(?: cards?)?", _from_one("life")),
    ("DEADLINE", rf"as (?:card|tile|token|draw) {NUMBER}", _from_one("place")),
    ("DEADLINE", rf"as {_THE}(\d+|{'|'.join(ORDINALS)})(?:st|nd|rd|th)? (?:card|tile|token|draw)", _from_one("place")),
    ("OTHER", rf"{_THE}(opponent|opp|partner) (?:(has|holds|opens|draws)|does(?:n['’]?t| not) (?:have|hold))", _player),
    ("BEFORE", r"(?P<unless_named>before)", None),
    ("FIRST", r"first(?= .{1,200}?\bthen\b)", None),
    ("THEN", r"(?:,\s*)?(?:and )?(?P<unless_named>then)", None),
    ("GOING", r"on the play|going (?:first|1st)", lambda _: "first"),
    ("GOING", r"on the draw|(?:on|with) (?:the )?coin|going (?:second|2nd)", lambda _: "second"),
    ("AMOUNT", rf"between {NUMBER} and {NUMBER}", _range),
    ("AMOUNT", rf"at least {NUMBER},? (?:and |but )?(?:at most|no more than) {NUMBER}", _range),
    ("AMOUNT", rf"(?:exactly )?{NUMBER} or {NUMBER}", _either),
    ("AMOUNT", r"another", lambda m: Amount(1, None, m.span(), more=True)),
    _refused(rf"{NUMBER} of a kind", "Say what is the same, as in 3 same rank or 3 same name."),
    _refused(r"or (?:more|fewer|less)(?! than)", "The whole amount goes before the name: 2 or more lands."),
    ("AMOUNT", rf"{NUMBER}(?:\s*(?:[-–—]|\.\.)\s*| to ){NUMBER}", _range),
    ("AMOUNT", rf"(?:at\s*least |no (?:fewer|less) than |>=\s*|≥\s*){NUMBER}\+?", _from),
    ("AMOUNT", rf"{NUMBER}(?:\s?\+| or more)", _from),
    ("AMOUNT", rf"(?:at\s*most |up to |no more than |<=\s*|≤\s*){NUMBER}", _up_to),
    ("AMOUNT", rf"{NUMBER} or (?:fewer|less)", _up_to),
    ("AMOUNT", rf"(?:more than |>\s*){NUMBER}", lambda m: _from(m, 1)),
    ("AMOUNT", rf"(?:(?:fewer|less) than |<\s*){NUMBER}", lambda m: _up_to(m, 1)),
    ("AMOUNT", rf"(?:exactly|only) {NUMBER}x?", lambda m: Amount(read_number(m), read_number(m), m.span())),
    ("AMOUNT", rf"any {NUMBER}\+?", lambda m: Amount(read_number(m), None, m.span(), "any")),
    ("AMOUNT", rf"{NUMBER}(?:[x×](?=\s))?", _bare),
    ("AMOUNT", rf"all {NUMBER}", _from),
    ("AMOUNT", r"pair(?= of\b)", lambda m: Amount(2, None, m.span(), "bare")),
    ("AMOUNT", r"any", lambda m: Amount(1, None, m.span(), "any")),
    ("AMOUNT", r"all(?= \D)", lambda m: Amount(1, None, m.span(), "all")),
    ("AMOUNT", r"no|none", lambda m: Amount(0, 0, m.span())),
    ("WITHOUT", r"(?:but )?(?:without|w/o)|(?:but|with) no", None),
    ("AND", r"and|but|plus|&&?|\+", None),
    ("OR", r"or|\|\|?", None),
    ("NOT", r"not|!(?=[\w(\"\[])", None),
    ("WITH", r"with|where", None),
    ("INCLUDING", r"including", None),
    ("GIVEN", r"given(?: that)?", None),
    ("BOTH", r"both", None),
    ("NEITHER", r"neither", None),
    ("NOR", r"nor", None),
    ("IN_PLAY", r"(?P<unless_named>in(?:to)? play|on (?:the |my )?(?:battlefield|board|field))", None),
    ("IN_HAND", rf"in {_THE}hand", None),
    ("SKIP", r"either|[.?!…]+\s*$", None),
    ("SKIP", rf"^(?:{_ASKING}|drawing|open(?= an? )|i {DRAW_VERB})(?= \S)", None),
    ("SKIP", r"i (?:have|hold)(?= \S)", None),
    ("SEPARATE", r"separate(?=\s*\()", None),
    _refused(r"separate", "List the slots in brackets: separate(starter, extender)."),
    ("DIFFERENT", r"different|distinct|unique", None),
    ("SAME", r"same", None),
    ("TOTAL", r"total", None),
    ("WHOLE_TERM", r"word [\"“'‘]?(?!of\b)([^\W\d_]++)(?!\?+\w)[\"”'’]?", lambda m: Word(m[1], m.span())),
    _refused(r"word \S*\?\S*", "Write every letter of the word, as in word BOOT. Blanks are wild anyway."),
    _refused(
        rf"pay {COST_PATTERN}(?: [WUBRGC]+\b(?!\s*[=<>]))+",
        "Write a cost without spaces, as in pay 1WW. To ask for a card as well, put “and” before it.",
    ),
    ("WHOLE_TERM", rf"pay ({COST_PATTERN})", lambda m: Pay(read_cost(m[1]), m.span())),
    ("CAST", r"cast", None),
    ("OPEN", r"\(", None),
    ("CLOSE", r"\)", None),
    ("COMMA", r"[,;]", None),
]


# A phrase that ends in a letter or digit must end with its word: `2-drop` and `order` are names.
WORD_END = r"(?!(?<=\w)[-'’]?\w)"
DECLARES = re.compile(r"\s*=(?!=)")
_MORE = re.compile(rf"\s+(?P<unless_named>more)(?!\s+than){WORD_END}", re.IGNORECASE)


@cache
def _compiled() -> list[tuple[str, re.Pattern[str], _Build]]:
    return [
        (kind, re.compile(f"(?:{pattern}){WORD_END}".replace(" ", r"\s+"), re.IGNORECASE), build)
        for kind, pattern, build in _PHRASES
    ]


def phrase_at(text: str, start: int, name_at: Callable[[int], object] = lambda _: None) -> Token | None:
    """`name_at` says whether a known name begins at a place."""

    def matched(pattern: re.Pattern[str], position: int) -> re.Match[str] | None:
        match = pattern.match(text, position)
        if match and "unless_named" in pattern.groupindex:
            return None if name_at(match.start("unless_named")) or DECLARES.match(text, match.end()) else match
        return match

    for kind, pattern, build in _compiled():
        if not (match := matched(pattern, start)):
            continue
        try:
            value = build(match) if build else None
        except QuestionError as error:
            # It may yet be a name: `6-5` is no range, but it is a domino.
            return Token("REFUSED", error.message, start, match.end())
        if kind == "AMOUNT" and value and (more := matched(_MORE, match.end())):
            return Token(kind, replace(value, span=(start, more.end()), more=True), start, more.end())
        if value or not build:
            return Token(kind, value, start, match.end())
    return None
