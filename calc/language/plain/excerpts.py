"""Finds pieces of the short form inside a plain question: `pay 1WW`, `2 of (A, B, C)`, `in play`.

They are passed through as typed. So a term that is added to the short form can be used in a sentence at once.
"""

import re
from collections.abc import Sequence
from contextlib import suppress

from calc.errors import QuestionError
from calc.language import syntax
from calc.language.game_phrases import game_phrase_at
from calc.language.lexicon import Lexicon
from calc.language.names import skip_space
from calc.language.parser import parse_all
from calc.language.phrases import Token, phrase_at
from calc.language.plain.words import Word

# The short form's tokens that the vocabulary has its own words for.
_SAID_PLAINLY = {
    *("AMOUNT", "AND", "OR", "NOT", "NOR", "BOTH", "NEITHER", "WITH", "WITHOUT", "INCLUDING", "GIVEN", "GOING"),
    *("DIFFERENT", "CAST", "IN_HAND", "SKIP", "REFUSED", "OPEN", "CLOSE", "COMMA"),
    *("OTHER", "BEFORE", "FIRST", "THEN"),
}
_PLAIN_DEADLINES = ("opener", "turn", "cards", "next", "prized")
_BRACKETED_LIST = re.compile(r"(?:of\s*)?\([^)]*(?:,|\band\b|\bor\b)", re.IGNORECASE)
_BEFORE_BRACKET = ("and", "or", "not", "of", "but", "without", "either", "both")
_AFTER_TERM = ("and", "or", "but", "with", "given", "if", "by", ",", ".", "?", "!")
# The vocabulary has its own words for all of them.
_ALL_PRIZES = 6
_MOST_WORDS = 7
_MOST_TRIES = 12


class Excerpts:
    def __init__(self, text: str, words: Sequence[Word], lexicon: Lexicon | None) -> None:
        self.text = text
        self.words = words
        self.lexicon = lexicon
        self._tries = 0

    def at(self, start: int) -> tuple[str, int] | None:
        """A whole term is an `excerpt`, and words that say where cards are a `place`. With it comes its end."""
        position, game = self.words[start].span[0], self.lexicon and self.lexicon.game
        token = (game and game_phrase_at(self.text, position, game)) or phrase_at(self.text, position)
        if not token:
            return None
        if _is_place(token):
            return next((("place", end) for end, word in enumerate(self.words, 1) if word.span[1] == token.end), None)
        if self._begins_term(token, start):
            return next((("excerpt", end) for end in self._ends(start)[::-1] if self._is_one_term(start, end)), None)
        return None

    def _ends(self, start: int) -> list[int]:
        """A term ends with its bracket, or else before the next word that joins two terms."""
        ends: list[int] = []
        depth = 0
        for end, word in enumerate(self.words[start:], start + 1):
            depth += (word.typed == "(") - (word.typed == ")")
            if word.typed == ")" and depth <= 0:
                return ends if depth else [end]
            if not depth and (len(ends) == _MOST_WORDS or (word.text in _AFTER_TERM and not self._goes_on(end))):
                break
            ends += [] if depth else [end]
        return ends

    def _goes_on(self, place: int) -> bool:
        return place < len(self.words) and self.words[place].text == "better"

    def _begins_term(self, token: Token, start: int) -> bool:
        if token.kind == "OPEN":
            is_operand = start > 0 and self.words[start - 1].text in _BEFORE_BRACKET
            return is_operand and bool(_BRACKETED_LIST.match(self.text, token.start))
        if token.kind == "AMOUNT":
            after = skip_space(self.text, token.end)
            following = phrase_at(self.text, after)
            found = self.lexicon.longest(self.text, after) if self.lexicon and self.lexicon.game else None
            if found and self.lexicon and self.lexicon.game and found.entry.key in self.lexicon.game.totals:
                return True
            return bool(_BRACKETED_LIST.match(self.text, after) or (following and _is_foreign(following)))
        return _is_foreign(token)

    def _is_one_term(self, start: int, end: int) -> bool:
        text = self.text[self.words[start].span[0] : self.words[end - 1].span[1]]
        self._tries += 1
        if self._tries > _MOST_TRIES:
            return False
        with suppress(QuestionError):
            (question,) = parse_all([text], self.lexicon)
            return not question.given and self._is_known(question) and _is_whole(question.asked, text)
        return False

    def _is_known(self, question: syntax.Question) -> bool:
        term, entries = question.asked, self.lexicon.entries if self.lexicon else {}
        if isinstance(term, syntax.Total | syntax.Same):
            return term.attribute.key in entries and entries[term.attribute.key].attribute
        return question.keys <= entries.keys() if self.lexicon else not question.keys or question.text.endswith(")")


def _is_place(token: Token) -> bool:
    if token.kind != "DEADLINE":
        return token.kind == "IN_PLAY"
    return token.value.kind not in _PLAIN_DEADLINES or (
        token.value.kind == "prized" and 0 < token.value.number < _ALL_PRIZES
    )


def _is_foreign(token: Token) -> bool:
    return token.kind not in _SAID_PLAINLY and token.kind not in ("DEADLINE", "IN_PLAY")


def _is_whole(term: syntax.Node, text: str) -> bool:
    """Whether the text is this one term, with nothing after it that the plain reader should see."""
    if isinstance(term, syntax.And | syntax.Or):
        return text.startswith("(") and term.span[0] > 0 and term.span[1] < len(text)
    return not (isinstance(term, syntax.Timed) and term.deadline.kind in _PLAIN_DEADLINES)
