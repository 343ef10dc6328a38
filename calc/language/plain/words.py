"""Cuts a plain question into words, numbers and marks."""

import re
from typing import NamedTuple

from calc.errors import Span
from calc.language.phrases import NUMBER_WORDS, ORDINALS
from calc.model.deck import fold

FIRST_PERSON = frozenset(("i", "im", "ive", "id", "ill", "we"))
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety", "hundred")
_NUMBERS = {word: 20 + 10 * index for index, word in enumerate(_TENS)} | {w: n for n, w in enumerate(NUMBER_WORDS)}
_SIGNS = {"≥": ">=", "=>": ">=", "≤": "<=", "=<": "<="}
_WORD = re.compile(
    r'"(?P<quoted>[^"]+)"|“(?P<curly>[^”]+)”|\[\[(?P<linked>[^]]+)\]\]'
    r"|(?P<ordinal>[0-9]{1,3})(?:st|nd|rd|th)\b"
    r"|\d+\.\d+"
    r"|(?P<number>[0-9]{1,2},[0-9]00(?!\d)|[0-9]{1,9}(?!\d))"
    rf"|(?P<tens>{'|'.join(_TENS)})[- ](?P<units>{'|'.join(NUMBER_WORDS[1:10])})\b(?![- ](?:drop|cost|mana))"
    r"|(?P<of>(?<=\w)-ofs?\b(?!-)|(?<=\d)ofs?\b)"
    r"|(?P<hyphen>(?<=[^\W\d])-(?=\w)|(?<=[\d+])-(?=[^\W\d]))"
    r"|#?[^\W\d_]+(?:['’][^\W\d_]+)*['’]?|\d+|[<>=]=|=[<>]|->|\S",
    re.IGNORECASE,
)


class Word(NamedTuple):
    # Folded, as the vocabulary spells it.
    text: str
    typed: str
    span: Span
    number: int | None = None
    ordinal: int | None = None
    quoted: bool = False


def split_words(text: str) -> list[Word]:
    return [_word(match) for match in _WORD.finditer(text) if not match["hyphen"]]


def _word(match: re.Match[str]) -> Word:
    typed, span, text = match[0], match.span(), fold(match[0])
    if name := match["quoted"] or match["curly"] or match["linked"]:
        return Word(fold(name), name.strip(), span, quoted=True)
    if match["ordinal"] or text in ORDINALS:
        place = int(match["ordinal"] or ORDINALS.index(text) + 1)
        return Word(ORDINALS[place - 1] if 0 < place <= len(ORDINALS) else text, typed, span, ordinal=place)
    if match["number"]:
        return Word(text, typed, span, int(text.replace(",", "")))
    if match["tens"]:
        return Word(text, typed, span, _NUMBERS[fold(match["tens"])] + _NUMBERS[fold(match["units"])])
    if match["of"]:
        return Word(f"-{text.lstrip('-')}", typed, span)
    return Word(_SIGNS.get(typed, "…" if typed == "…" else text), typed, span, _NUMBERS.get(text))
