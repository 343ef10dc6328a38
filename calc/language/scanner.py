"""Cuts a question into tokens. Where a name ends depends on the names that are known."""

import re
from typing import Any

from calc import limits
from calc.errors import QuestionError, Span
from calc.language.lexicon import WORD, Found, Lexicon, key_of
from calc.language.names import NameReader, skip_space
from calc.language.phrases import Token, phrase_at, read_number
from calc.language.syntax import OPEN_SIZE, Amount, Name

_OPERATORS: dict[str, Any] = {"=": "==", "=>": ">=", "=<": "<=", "≥": ">=", "≤": "<=", "≠": "!="}
_SUFFIX = re.compile(rf"\s*(==|!=|>=|<=|=>|=<|[=<>≥≤≠])\s*(?:(-?\d+)(?!\w)|(\?)|({WORD}))?")
_DECLARES = re.compile(r"\s*=(?!=)")
_NOT_WHOLE = re.compile(r"[+%]|[-.]\d")
_AFTER_AMOUNT = re.compile(r"(?:(?:cop(?:y|ies)|cards?|tiles?)\s+)?of\b(?:\s+(?:the|my)\b)?\s*(?=(\()?)", re.I)
_AFTER_NAME = re.compile(r"(?:cards?|tiles?)\b(?!\s*=)", re.IGNORECASE)
_PREFIXES = {"AMOUNT", "BOTH", "DIFFERENT", "SAME", "TOTAL", "CAST"}


def scan(text: str, lexicon: Lexicon, letters: bool = False) -> list[Token]:
    return _punctuate(_Scanner(text, lexicon, letters).run(), text)


class _Scanner(NameReader):
    def run(self) -> list[Token]:
        self.tokens: list[Token] = []
        position = 0
        while (position := skip_space(self.text, position)) < len(self.text):
            position = self._read(position)
        return self.tokens

    def _read(self, start: int) -> int:
        previous = self.tokens[-1].kind if self.tokens else ""
        found = self.lexicon.longest(self.text, start)
        if previous == "AMOUNT" and not found and (filler := _AFTER_AMOUNT.match(self.text, start)):
            if filler[1]:
                self.tokens.append(Token("OF", None, *filler.span()))
            return filler.end()
        if previous in ("NAME", "SIZED") and not found and (filler := _AFTER_NAME.match(self.text, start)):
            return filler.end()
        if end := self.article_end(start, found):
            return end
        phrase = phrase_at(self.text, start)
        if phrase and not self._is_name(phrase, found, previous):
            self.tokens.append(phrase)
            return phrase.end
        if spelled := self.spelled_letters(start, found, any_case=False):
            self.tokens += [Token("NAME", name, *name.span) for name in spelled]
            return spelled[-1].span[1]
        name = self.name_at(start, found)
        if not name:
            raise self._error(f"I cannot read “{self.text[start]}” here.", (start, start + 1))
        end = self._read_suffix(name)
        self.tokens.append(Token("NAME" if name.size is None else "SIZED", name, start, end))
        return end

    def _is_name(self, phrase: Token, found: Found | None, previous: str) -> bool:
        """Whether words that look like a phrase are a name here."""
        typed = self.text[phrase.start : phrase.end]
        if found and found.end > phrase.end:
            return True
        if typed.isalnum() and not typed.isdigit() and _DECLARES.match(self.text, phrase.end):
            return True
        if found and found.end == phrase.end and (found.exact or phrase.kind == "AMOUNT"):
            if phrase.kind in _PREFIXES:
                is_passcode = typed.isdigit() and len(typed) > 2
                return is_passcode or previous == "AMOUNT" or not self.operand_follows(phrase.end)
            return phrase.kind in ("DEADLINE", "SKIP")
        # `Cast Down=4`: a declared group has no cost to cast.
        if phrase.kind == "CAST" and (card := self.name_at(skip_space(self.text, phrase.end), None)):
            return card.key not in self.lexicon.entries and bool(_DECLARES.match(self.text, card.span[1]))
        # `2+ one drops=8`
        return previous == "AMOUNT" and phrase.kind == "AMOUNT" and phrase.value.form == "bare" and typed.isalpha()

    def _read_suffix(self, name: Name) -> int:
        suffix = _SUFFIX.match(self.text, name.span[1])
        if not suffix:
            return name.span[1]
        operator, number, is_open, word = suffix.groups()
        entry = self.lexicon.entries.get(name.key)
        is_attribute = bool(entry and entry.attribute)
        if word and (is_attribute or operator != "="):
            name.test = _OPERATORS.get(operator, operator), key_of(word)
        elif number and not _NOT_WHOLE.match(self.text, suffix.end()) and (is_attribute or number[0] != "-"):
            if operator == "=" and not is_attribute:
                name.size = read_number(suffix, 2)
            else:
                name.test = _OPERATORS.get(operator, operator), read_number(suffix, 2)
        elif is_open and operator == "=":
            name.size = OPEN_SIZE
        else:
            meaning = "how many the deck holds" if operator == "=" else "to compare with"
            raise self._error(f"After “{operator}” comes a whole number: {meaning}.", (suffix.start(1), suffix.end()))
        return suffix.end()

    def _error(self, message: str, span: Span) -> QuestionError:
        return QuestionError(message, text=self.text, span=span)


def _punctuate(tokens: list[Token], text: str) -> list[Token]:
    """Settles what each comma means, and spells out `without`, so that the grammar has one reading."""
    tokens = [token for token in tokens if token.kind != "SKIP"]
    out: list[Token] = []
    lists: list[bool] = []
    declaring_at: int | None = None
    for token, following in zip(tokens, [*(later.kind for later in tokens[1:]), ""], strict=False):
        kind, previous = token.kind, out[-1].kind if out else ""
        if kind == "OPEN":
            lists.append(previous in ("OF", "SEPARATE", "INCLUDING"))
            if len(lists) > limits.NESTING:
                message = f"Brackets go at most {limits.NESTING} deep."
                raise QuestionError(message, text=text, span=(token.start, token.end))
        elif kind == "CLOSE" and lists:
            lists.pop()
        in_list = bool(lists and lists[-1])
        if kind == "WITH":
            declaring_at = len(lists)
        elif declaring_at == len(lists) and kind in ("COMMA", "AND") and following in ("SIZED", "AND"):
            continue
        elif declaring_at is not None and len(lists) <= declaring_at and kind not in ("SIZED", "INCLUDING", "CLOSE"):
            declaring_at = None
        if (kind in ("AND", "OR") and previous == "COMMA") or (kind == "BOTH" and following == "OPEN"):
            continue
        if kind == "COMMA" and not in_list:
            if following in ("AND", "OR", "NOR", "WITH", "GIVEN", "DEADLINE", "GOING", "INCLUDING"):
                continue
            token = token._replace(kind="AND")
        elif kind == "WITHOUT":
            negates = following in ("AMOUNT", "BOTH")
            none = Amount(0, 0, (token.start, token.end))
            token = token._replace(kind="NOT") if negates else token._replace(kind="AMOUNT", value=none)
        out.append(token)
    return out
