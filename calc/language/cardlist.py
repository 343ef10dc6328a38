"""Short lists of cards, as `hand`, `gone`, `cards` and `changes` take them."""

import re
from typing import NamedTuple

from calc.errors import QuestionError
from calc.language.lexicon import Lexicon
from calc.language.names import NameReader, check_length, skip_space
from calc.language.phrases import NUMBER, read_number
from calc.language.syntax import Name

OTHER = "other"
_SEPARATOR = re.compile(r"[,;+&]|and\b|\.\s*$", re.IGNORECASE)
_COUNT = re.compile(rf"{NUMBER}(?:[x×]?\s+|(?<=\d)(?=[^\W\d]\b))(?:cop(?:y|ies)\s+of\s+)?", re.IGNORECASE)
_NONE = re.compile(r"no\s+", re.IGNORECASE)
_COUNT_AFTER = re.compile(r"\s*(?:[x×]|=\s*)(\d+)\b", re.IGNORECASE)
_TRAILING_COUNT = re.compile(r"(?<!\s)\s+[x×]\d+\b", re.IGNORECASE)
_OTHER = re.compile(r"other(?:s|\s+(?:card|tile)s?)?\b(?!-)", re.IGNORECASE)
_DIGIT_RUN = re.compile(r"(\d+)([a-z])(?![a-z])", re.IGNORECASE)
_SPACED_LETTERS = re.compile(r"a(?:\s+[a-z?](?!\w)){2}")


class Item(NamedTuple):
    number: int
    name: Name


def read_items(text: str, lexicon: Lexicon, letters: bool = False) -> list[Item]:
    """`2 lands, Opt, 5 other`. Unknown names are passed on, for the caller to refuse."""
    check_length(text, "list of cards")
    # Blanked so that `x3` is not taken for a word of the name before it.
    masked = _TRAILING_COUNT.sub(lambda match: "\0" * len(match[0]), text)
    reader = NameReader(masked, lexicon, letters)
    # A rack may happen to spell a keyword.
    if text.strip() in ("AND", "OTHER", "OTHERS") and letters:
        return [Item(1, name) for name in reader.spelled_letters(skip_space(text, 0), None, any_case=False)]
    items: list[Item] = []
    position = 0
    while (position := skip_space(text, position)) < len(text):
        if not lexicon.longest(text, position) and (separator := _SEPARATOR.match(text, position)):
            position = separator.end()
            continue
        if run := _digit_run(text, position, lexicon):
            items += run
            position = run[-1].name.span[1]
            continue
        number, position = _read_count(reader, position)
        names = _read_names(reader, position, counted=number is not None)
        is_number = bool(names) and names[0].key.isdigit() and names[0].key not in lexicon.entries
        if not names or is_number or (len(names) > 1 and number is not None):
            message = "Write cards with commas between them, each after its number: 2 lands, 5 other."
            raise QuestionError(message, text=text, span=(position, position + 1))
        position = names[-1].span[1]
        if number is None and (after := _COUNT_AFTER.match(text, position)):
            number, position = read_number(after), after.end()
        items += [Item(1 if number is None else number, name) for name in names]
    if not items:
        raise QuestionError("The list of cards is empty.", text=text, span=(0, len(text)))
    return items


def _digit_run(text: str, start: int, lexicon: Lexicon) -> list[Item]:
    """`123m` is 1m, 2m and 3m, where those are names."""
    run = _DIGIT_RUN.match(text, start)
    keys = [f"{digit}{run[2].lower()}" for digit in run[1]] if run else []
    if not run or not lexicon.game or not lexicon.game.digit_runs or not all(key in lexicon.entries for key in keys):
        return []
    return [Item(1, Name(key, key, run.span())) for key in keys]


def _read_count(reader: NameReader, start: int) -> tuple[int | None, int]:
    count = _COUNT.match(reader.text, start)
    found = reader.lexicon.longest(reader.text, start)
    if count:
        is_passcode = count[1].isdigit() and len(count[1]) > 2
        if not found or (found.end < count.end() and not is_passcode and reader.operand_follows(count.end())):
            return read_number(count), count.end()
    if not found and not reader.letters and (none := _NONE.match(reader.text, start)):
        return 0, none.end()
    if not (reader.letters and _SPACED_LETTERS.match(reader.text, start)):
        start = skip_space(reader.text, reader.article_end(start, found) or start)
    return None, start


def _read_names(reader: NameReader, start: int, counted: bool) -> list[Name]:
    found = reader.lexicon.longest(reader.text, start)
    other = _OTHER.match(reader.text, start)
    if other and not (found and found.end >= other.end()):
        return [Name(OTHER, other[0], other.span())]
    if not counted and (spelled := reader.spelled_letters(start, found, any_case=True)):
        return spelled
    name = reader.name_at(start, found)
    return [name] if name else []
