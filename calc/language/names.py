"""Reading one name from text, by the rules that questions and card lists share."""

import re
from functools import partial

from calc import limits
from calc.errors import QuestionError, Span, UnknownError
from calc.language.game_phrases import game_phrase_at
from calc.language.lexicon import ARTICLES, WORD, Entry, Found, Lexicon, key_of
from calc.language.phrases import Token, phrase_at
from calc.language.syntax import Name
from calc.language.unknown_names import unknown_message

_FORCED = re.compile(
    rf'"([^"]+)"|[“”„]([^”“]+)[”“]|\[\[(.{{1,200}}?)\]\]|#({WORD}(?:-{WORD})*)' + r"|['‘](\w.{0,200}?)['’](?!\w)"
)
_PLAIN_WORD = re.compile(rf"\s*({WORD}(?:[-./]{WORD})*\.?)")
_LAST_WORD = re.compile(r"\s+\w+(?=\s*=(?!=))")
_LETTER_RUN = re.compile(r"(?:[^\W\d_]|\?){2,}(?![\w'’])")
_SPACE = re.compile(r"\s*")
_OPENS_NAME = re.compile(rf"{WORD}|[(\"“”„'‘\[#?]")
_BETWEEN_TERMS = {
    "AND",
    "OR",
    "NOR",
    "WITH",
    "WITHOUT",
    "INCLUDING",
    "GIVEN",
    "DEADLINE",
    "GOING",
    "SKIP",
    "IN_HAND",
    "IN_PLAY",
    "BEFORE",
    "THEN",
}
_LONGEST_NAME_WORDS = 12
# With a capital these go on a name, as in `Calm Before the Storm=4`.
_IN_TITLES = ("Before", "Then", "First")


def skip_space(text: str, position: int) -> int:
    match = _SPACE.match(text, position)
    return match.end() if match else position


def check_length(text: str, what: str) -> None:
    if len(text) > limits.QUESTION_LENGTH:
        message = f"The {what} has {len(text):,} characters; the limit is {limits.QUESTION_LENGTH:,}."
        raise QuestionError(message, text=text, span=(limits.QUESTION_LENGTH, len(text)))


class NameReader:
    def __init__(self, text: str, lexicon: Lexicon, letters: bool) -> None:
        self.text = text
        self.lexicon = lexicon
        self.letters = letters
        self._phrases: dict[int, Token | None] = {}
        self._shorthands: dict[str, list[Entry]] = {}

    def phrase_at(self, start: int) -> Token | None:
        """Each place is looked at again from the words before it."""
        if start not in self._phrases:
            text, game = self.text, self.lexicon.game
            own = game and game_phrase_at(text, start, game)
            self._phrases[start] = own or phrase_at(text, start, partial(self.lexicon.longest, text))
        return self._phrases[start]

    def operand_follows(self, position: int) -> bool:
        position = skip_space(self.text, position)
        if not _OPENS_NAME.match(self.text, position):
            return False
        phrase, found = self.phrase_at(position), self.lexicon.longest(self.text, position)
        return not phrase or phrase.kind not in _BETWEEN_TERMS or bool(found and found.end >= phrase.end)

    def article_end(self, start: int, found: Found | None) -> int | None:
        """Where the article at `start` ends, if that is what it is."""
        word = _PLAIN_WORD.match(self.text, start)
        if not word or word[1].lower() not in ARTICLES or not self.operand_follows(word.end()):
            return None
        is_letter_a = self.letters and word[1] == "a" and found is not None and found.end == word.end()
        return word.end() if is_letter_a or not found or (not found.exact and found.end == word.end()) else None

    def name_at(self, start: int, found: Found | None) -> Name | None:
        forced = self._forced(start)
        return forced if forced and not (found and found.end > forced.span[1]) else self._plain(start, found)

    def _forced(self, start: int) -> Name | None:
        """A name in quotes or double brackets, or a tag after `#`."""
        match = _FORCED.match(self.text, start)
        if not match or not match.lastindex:
            return None
        typed = match[match.lastindex].strip()
        found = self.lexicon.longest(typed, 0)
        entry = found.entry if found and found.end == len(typed) else self._shorthand(typed)
        name = Name(entry.key if entry else key_of(typed), typed, match.span())
        if entry and match[4] and entry.tag:
            name.only = "tag"
        elif entry and not match[4] and entry.card:
            name.only = "card"
        return name

    def _plain(self, start: int, found: Found | None) -> Name | None:
        """A known name, else a shorthand for a card, else the unknown words up to the next phrase."""
        ends = self._word_ends(start)
        # `Goblin Gu` is a shorthand although `goblin` is a tag; two known names in a row are not.
        if found and (found.end not in ends[:-1] or self._known_or_article(found.end)):
            return self._name(found.entry, (start, found.end))
        for end in reversed(ends):
            if found and end <= found.end:
                # `flush draw` and `void in spades` are not that term with a name after it.
                if found.entry.term:
                    break
                return self._name(found.entry, (start, found.end))
            if (end == ends[-1] or found or self._name_follows(end, ends)) and (
                entry := self._shorthand(self.text[start:end])
            ):
                return self._name(entry, (start, end))
        if not ends:
            return None
        typed = self.text[start : ends[-1]]
        return Name(key_of(typed), typed, (start, ends[-1]))

    def spelled_letters(self, start: int, found: Found | None, any_case: bool) -> list[Name]:
        """`QUEEE` as its tiles, in a letter game."""
        run = _LETTER_RUN.match(self.text, start) if self.letters else None
        if not run or not (any_case or run[0].isupper() or set(run[0]) == {"?"}):
            return []
        if found and found.end >= run.end() and (found.exact or len(found.entry.key) > 1):
            return []
        names, position = [], start
        while position < run.end():
            pair = self.text[position : min(position + 2, run.end())]
            typed = pair if pair.casefold() in self.lexicon.entries else pair[0]
            names.append(Name(key_of(typed), typed, (position, position + len(typed))))
            position += len(typed)
        return names

    def _name(self, entry: Entry, span: Span) -> Name:
        return Name(entry.key, self.text[span[0] : span[1]], span)

    def _shorthand(self, typed: str) -> Entry | None:
        if typed not in self._shorthands:
            self._shorthands[typed] = [] if self.letters else self.lexicon.abbreviated(key_of(typed), most=2)
        fits = self._shorthands[typed]
        return fits[0] if len(fits) == 1 else None

    def _known_or_article(self, position: int) -> bool:
        position = skip_space(self.text, position)
        return bool(self.lexicon.longest(self.text, position) or self.article_end(position, None))

    def _name_follows(self, position: int, ends: list[int]) -> bool:
        if self._known_or_article(position):
            return True
        return any(self._shorthand(self.text[position:end]) for end in ends if end > position)

    def _word_ends(self, start: int) -> list[int]:
        ends: list[int] = []
        position = start
        while (word := _PLAIN_WORD.match(self.text, position)) and len(ends) < _LONGEST_NAME_WORDS:
            if ends and word[1] not in _IN_TITLES and self.phrase_at(word.start(1)):
                # `piece 1=4` declares "piece 1", and `piece two=4` "piece two".
                if last := _LAST_WORD.match(self.text, position):
                    ends.append(last.end())
                break
            position = word.end()
            ends.append(position)
        return ends


def unknown_name(name: Name, text: str, lexicon: Lexicon, hint: str = "") -> UnknownError:
    """The error for a name that the lexicon lacks, with the nearest ones."""
    return UnknownError(unknown_message(name, lexicon, hint), text=text, span=name.span)
