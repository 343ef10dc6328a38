"""Cuts a question into tokens. Where a name ends depends on the names that are known."""

import re
from typing import get_args

from calc.errors import QuestionError, Span
from calc.language import syntax
from calc.language.lexicon import WORD, Found, key_of
from calc.language.names import NameReader, skip_space
from calc.language.phrases import DECLARES, DRAW_VERB, NAMES, Token, kind_at, read_number
from calc.language.syntax import OPEN_SIZE, Name, Operator

_OPERATORS: dict[str, Operator] = {"=": "==", "=>": ">=", "=<": "<=", "≥": ">=", "≤": "<=", "≠": "!="}
_OPERATORS |= {operator: operator for operator in get_args(Operator)}
_SUFFIX = re.compile(rf"\s*(==|!=|>=|<=|=>|=<|[=<>≥≤≠])\s*(?:(-?\d+)(?!\w)|(\?)|({WORD}))?")
_DECLARES_A = re.compile(r"\ban?\s*=", re.IGNORECASE)
_NOT_WHOLE = re.compile(r"\+(?![^\W\d]\w*\s*=)|%|[-.]\d")
_RACK = re.compile(r"[A-Z?]+")
_SENTENCE_END = re.compile(r"[\w)\"”'’]")
_BINGO = re.compile(r"bingos?\b", re.IGNORECASE)
_AFTER_AMOUNT = re.compile(r"(?:(?:cop(?:y|ies)|cards?|tiles?)\s+)?of\b(?:\s+(?:the|my)\b)?\s*(?=(\()?)", re.I)
_AFTER_NAME = re.compile(r"(?:card|tile)s?\b(?!\s*=)|(?:spell|piece)s?\b(?!\s*\w*\s*=)", re.IGNORECASE)
_VERB = re.compile(rf"{DRAW_VERB}\s+", re.IGNORECASE)
_PREFIXES = {"AMOUNT", "BOTH", "DIFFERENT", "SAME", "TOTAL", "CAST"}


class Scanner(NameReader):
    def run(self) -> list[Token]:
        self.tokens: list[Token] = []
        # Choices between two readings that the player should hear of.
        self.cautions: list[str] = []
        self._after_a = False
        self._declares_a = bool(_DECLARES_A.search(self.text))
        position, end = 0, self._question_end()
        whole, self.text = self.text, self.text[:end]
        try:
            while (position := skip_space(self.text, position)) < end:
                position = self._read(position)
        except QuestionError as error:
            error.text = whole
            raise
        return self.tokens

    def _question_end(self) -> int:
        """In a letter game, the `?` of `no vowels?` ends a sentence, and that of `RETAIN?` is a blank."""
        body = self.text.rstrip().rstrip("?")
        if not (self.letters and self.text[len(body) :].strip() and _SENTENCE_END.match(body[-1:])):
            return len(self.text)
        *before, last = body.split()
        is_word = bool(before) and before[-1].casefold() == "word"
        is_name = len(last) > 2 and self.lexicon.lookup(key_of(last))
        if _RACK.fullmatch(last) and (len(last) > 1 or not before) and not is_word and not is_name:
            return len(self.text)
        if len(last) == 1:
            self.cautions.append("The last “?” is read as a question mark. For the tile, write blank.")
        return len(body)

    def _read(self, start: int) -> int:
        previous, after_a, self._after_a = kind_at(self.tokens, len(self.tokens) - 1), self._after_a, False
        found = self.lexicon.longest(self.text, start)
        if not found and (end := self._filler_end(start, previous)):
            return end
        if found and found.entry.tag and (end := self._verb_end(start, found, previous)):
            return end
        if end := self.article_end(start, found):
            self._after_a = self.text[start] in "aA" and not self._declares_a
            return end
        phrase = None if found and self.text[start] == "?" else self.phrase_at(start)
        if phrase and not self._is_name(phrase, found, "AMOUNT" if after_a else previous):
            if phrase.kind == "REFUSED":
                raise self._error(phrase.value, (start, phrase.end))
            if phrase.kind == "AMOUNT" and found and found.exact and found.end == phrase.end:
                self._caution_number(phrase, found)
            self.tokens.append(phrase)
            return phrase.end
        if not _BINGO.match(self.text, start) and (spelled := self.spelled_letters(start, found, any_case=False)):
            return self._add_letters(spelled, previous)
        name = self.name_at(start, found)
        if not name:
            hint = " Use round brackets." if self.text[start] in "[]{}" else ""
            raise self._error(f"I cannot read “{self.text[start]}” here.{hint}", (start, start + 1))
        if name.text == "a" and found and found.entry.spelling == "A" and self.operand_follows(found.end):
            self.cautions.append("“a” is read as the name A. If it was only an article, leave it out.")
        end = self._read_suffix(name)
        token = Token("NAME" if name.size is None else "SIZED", name, start, end)
        if previous == token.kind == "NAME" and self._describe_one_card(self.tokens[-1].value, name):
            first = self.tokens.pop()
            self.tokens.append(Token("KIND", syntax.And([first.value, name], (first.start, end)), first.start, end))
        else:
            self.tokens.append(token)
        return end

    def _verb_end(self, start: int, found: Found, previous: str) -> int | None:
        """`draw 2 lands` and `draw Opt` ask for no card that is tagged draw."""
        verb = _VERB.match(self.text, start)
        if not verb or found.end >= verb.end() or previous not in ("", "AND", "OR", "NOT", "GIVEN", "COMMA", "SKIP"):
            return None
        following, phrase = self.lexicon.longest(self.text, verb.end()), self.phrase_at(verb.end())
        is_amount = phrase and phrase.kind in ("AMOUNT", "BOTH")
        if not (is_amount or self.article_end(verb.end(), following) or (following and not following.entry.tag)):
            return None
        if following and following.entry.attribute:
            return None
        tag = found.entry.label
        self.cautions.append(f"“{verb[0].strip()}” is read as a verb. For the cards tagged {tag}, write #{tag}.")
        return verb.end()

    def _describe_one_card(self, first: Name, second: Name) -> bool:
        """`creature mv<=3` is one kind of card, if the deck has any such."""
        if bool(first.test) == bool(second.test):
            return False
        tag, tested = (second, first) if first.test else (first, second)
        entry, attribute = self.lexicon.entries.get(tag.key), self.lexicon.entries.get(tested.key)
        return bool(entry and attribute and tested.test and entry.tag & attribute.passing(*tested.test))

    def _filler_end(self, start: int, previous: str) -> int | None:
        """Skips the `copies of` in `2 copies of Opt`, and the `cards` in `2 blue cards`."""
        if previous in (*NAMES, "KIND") and (filler := _AFTER_NAME.match(self.text, start)):
            return filler.end()
        if previous != "AMOUNT" or not (filler := _AFTER_AMOUNT.match(self.text, start)):
            return None
        amount = self.tokens[-1]
        typed = self.text[amount.start : filler.end()]
        if not filler[1] and self.lexicon.begins_a_name(key_of(typed)) and typed.split()[0].isalnum():
            message = f"“{typed.strip()}” begins a name, but none goes on like this. For an amount, leave out “of”."
            raise self._error(message, (amount.start, filler.end()))
        self.tokens.append(Token("OF" if filler[1] else "OF_NAME", None, *filler.span()))
        return filler.end()

    def _caution_number(self, phrase: Token, found: Found) -> None:
        """`ten jack` is ten jacks, though a ten is a card too."""
        following = self.lexicon.longest(self.text, skip_space(self.text, phrase.end))
        if phrase.value.low > 1 and following and following.exact and not following.entry.key.endswith("s"):
            number, name = found.entry.label, following.entry.label
            self.cautions.append(f"“{number}” is read as an amount. For the card, write {number} and {name}.")

    def _add_letters(self, names: list[Name], previous: str) -> int:
        start, end = names[0].span[0], names[-1].span[1]
        if previous in ("AMOUNT", "WITHOUT", "DIFFERENT"):
            listed = " or ".join(dict.fromkeys(name.text for name in names[:30]))
            raise self._error(f"An amount takes one letter, or a set such as ({listed}).", (start, end))
        letters = [Token("NAME", name, *name.span) for name in names]
        self.tokens += [Token("OPEN", None, start, start + 1), *letters, Token("CLOSE", None, end - 1, end)]
        return end

    def _is_name(self, phrase: Token, found: Found | None, previous: str) -> bool:
        """Whether words that look like a phrase are a name here."""
        typed = self.text[phrase.start : phrase.end]
        if found and found.end > phrase.end:
            return True
        # `a pair of aces` is an amount, though a pair is a hand.
        if found and found.entry.term and phrase.kind == "AMOUNT":
            return False
        if typed.isalnum() and not typed.isdigit() and DECLARES.match(self.text, phrase.end):
            return True
        if found and found.end == phrase.end and (found.exact or phrase.kind == "AMOUNT"):
            if phrase.kind in _PREFIXES:
                is_passcode = typed.isdigit() and len(typed) > 2
                following = self.lexicon.longest(self.text, skip_space(self.text, phrase.end))
                is_domino = "-" in typed and following and following.entry.card
                return bool(is_passcode or is_domino) or previous == "AMOUNT" or not self.operand_follows(phrase.end)
            return phrase.kind in ("DEADLINE", "GOING", "SKIP", "IN_HAND", "OTHER", "REFUSED")
        # In poker, `two or three` are cards when no name follows.
        if found and found.exact and phrase.kind == "AMOUNT" and " or " in typed:
            return not self.operand_follows(phrase.end)
        # `Cast Down=4`: a declared group has no cost to cast.
        if phrase.kind == "CAST" and (card := self.name_at(skip_space(self.text, phrase.end), None)):
            return card.key not in self.lexicon.entries and bool(DECLARES.match(self.text, card.span[1]))
        # `2+ one drops=8`, `a 2 drop=8`
        is_bare = phrase.kind == "AMOUNT" and phrase.value.form == "bare"
        return previous == "AMOUNT" and is_bare and typed.casefold() != "pair"

    def _read_suffix(self, name: Name) -> int:
        suffix = _SUFFIX.match(self.text, name.span[1])
        if not suffix:
            return name.span[1]
        operator, number, is_open, word = suffix.groups()
        entry = self.lexicon.entries.get(name.key)
        is_attribute = bool(entry and entry.attribute)
        if word and (is_attribute or operator != "="):
            name.test = _OPERATORS[operator], key_of(word)
        elif number and not _NOT_WHOLE.match(self.text, suffix.end()) and (is_attribute or number[0] != "-"):
            if operator == "=" and not is_attribute:
                name.size = read_number(suffix, 2)
            else:
                name.test = _OPERATORS[operator], read_number(suffix, 2)
        elif is_open and operator == "=":
            name.size = OPEN_SIZE
        else:
            meaning = "how many the deck holds" if operator == "=" else "to compare with"
            raise self._error(f"After “{operator}” comes a whole number: {meaning}.", (suffix.start(1), suffix.end()))
        return suffix.end()

    def _error(self, message: str, span: Span) -> QuestionError:
        return QuestionError(message, text=self.text, span=span)
