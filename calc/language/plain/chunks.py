"""Covers a question's words with the fewest phrases and names."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace

from calc.errors import Span
from calc.language.lexicon import Entry, Lexicon
from calc.language.plain.excerpts import Excerpts
from calc.language.plain.vocabulary import Match, Vocabulary
from calc.language.plain.words import FIRST_PERSON, Word, split_words

# What each way of covering words costs. A phrase costs 1.
_EXCERPT, _EXACT_NAME, _LOOSE_NAME, _TITLE, _SLIP, _UNKNOWN = 0.99, 1.01, 1.02, 1.2, 0.3, 1.6
# A shorter word is taken for a slip only inside a longer phrase: `mine` is no `nine`.
_SLIP_ALONE = 6
# The Unicode categories of emoji and their parts.
_DECORATIONS = ("So", "Sk", "Mn", "Cf")


@dataclass(slots=True)
class Chunk:
    """`kind` is a key of the vocabulary's [phrases], or `name` for a deck's name, or `word` for an unknown one."""

    kind: str
    span: Span
    typed: str
    numbers: tuple[int, ...] = ()
    value: str = ""
    # The name that the same words spell, if any.
    entry: Entry | None = None
    repaired: bool = False

    @property
    def number(self) -> int:
        return self.numbers[0]


def kind_at(chunks: list[Chunk], place: int) -> str:
    return chunks[place].kind if 0 <= place < len(chunks) else ""


class Chunker:
    def __init__(self, text: str, vocabulary: Vocabulary, lexicon: Lexicon | None) -> None:
        self.text = text
        self.vocabulary = vocabulary
        self.lexicon = lexicon
        self.words = split_words(text)
        self.excerpts = Excerpts(text, self.words, lexicon)
        self.slips = {place: meant for place, word in enumerate(self.words) if (meant := self._meant(word))}

    def run(self) -> list[Chunk]:
        best: dict[int, tuple[float, list[Chunk]]] = {len(self.words): (0, [])}
        for start in reversed(range(len(self.words))):
            # Of two covers that cost the same, the one whose first phrase is longer.
            cost, end, chunks = min(
                self._edges(start), key=lambda edge: (round(edge[0] + best[edge[1]][0], 3), -edge[1])
            )
            best[start] = cost + best[end][0], chunks + best[end][1]
        return best[0][1]

    def _edges(self, start: int) -> Iterator[tuple[float, int, list[Chunk]]]:
        name = self._name_at(start)
        matches = sorted(self.vocabulary.matches(self.words, start, self.slips), key=lambda match: match.phrase.rank)
        for match in matches:
            if self._holds(match, start):
                entry = name[1].entry if name and name[0] == match.end else None
                yield 1 + _SLIP * len(match.repaired), match.end, self._phrase(match, start, entry)
        if name:
            is_term = name[1].entry and name[1].entry.term
            yield _EXCERPT if is_term else _EXACT_NAME if name[1].value else _LOOSE_NAME, name[0], [name[1]]
        if lacking := self._lacking(start):
            yield _LOOSE_NAME, start + 1, lacking
        if len(ends := self._card_ends(start)) > 1:
            yield _EXCERPT, ends[-1], [replace(self._chunk("cards", start, ends[-1]), numbers=(len(ends),))]
        if excerpt := self.excerpts.at(start):
            yield _EXCERPT, excerpt[1], [self._chunk(excerpt[0], start, excerpt[1])]
        if not self.lexicon and (end := self._title_end(start)):
            yield _TITLE, end, [self._chunk("word", start, end)]
        word = self.words[start]
        kind = "word"
        if not (self.lexicon or word.quoted or any(map(str.isalnum, word.typed))):
            kind = "filler" if unicodedata.category(word.typed[0]) in _DECORATIONS else "unclear"
        yield _UNKNOWN, start + 1, [Chunk(kind, word.span, word.typed)]

    def _holds(self, match: Match, start: int) -> bool:
        numbers = match.numbers
        entry = self.lexicon.entries.get(self.words[start].text) if self.lexicon else None
        if match.phrase.kind == "label" and entry and entry.attribute:
            return False
        if match.phrase.kind == "filler" and match.phrase.value and self._is_a_name(match.phrase.value):
            return False
        if match.phrase.kind == "between" and numbers[0] >= numbers[1]:
            return False
        if match.phrase.kind == "one_of" and numbers != tuple(range(numbers[0], numbers[0] + len(numbers))):
            return False
        return not match.repaired or self._is_likely_slip(match, start)

    def _is_a_name(self, words: str) -> bool:
        """`no card draw` is a remark, unless there are such cards."""
        is_in_deck = self.lexicon and (self.lexicon.lookup(words) or self.lexicon.lookup(words.split()[-1]))
        return bool(is_in_deck) or self.text.casefold().count(words.removesuffix("s")) > 1

    def _is_likely_slip(self, match: Match, start: int) -> bool:
        """`4 nest ball` and `boss's orders` are names, though `next` and `order` are one letter away."""
        place, *more = match.repaired
        word, kind = self.words[place], match.phrase.kind
        is_repeated = sum(other.text == word.text for other in self.words) > 1
        if more or is_repeated or kind in self.vocabulary.refusals or kind in ("archetype", "word"):
            return False
        is_counted = place == start > 0 and self.words[start - 1].number is not None
        if match.end == start + 1:
            is_name = (is_counted or (word.typed[0].isupper() and start > 0)) and kind not in ("game", "copies")
            return len(word.text) >= _SLIP_ALONE and not is_name and kind != "filler"
        return not is_counted or len(word.text) >= _SLIP_ALONE or bool(match.numbers)

    def _phrase(self, match: Match, start: int, entry: Entry | None) -> list[Chunk]:
        kind, value = match.phrase.kind, match.phrase.value
        chunk = self._chunk(kind, start, match.end)
        if kind != "means":
            numbers = (int(value),) if value.isdigit() else match.numbers
            return [replace(chunk, numbers=numbers, value=value, entry=entry, repaired=bool(match.repaired))]
        if entry:
            return [replace(chunk, kind="name", entry=entry)]
        meaning = value.replace("#", "{}").format(*match.numbers)
        return [replace(part, span=chunk.span) for part in Chunker(meaning, self.vocabulary, self.lexicon).run()]

    def _chunk(self, kind: str, start: int, end: int) -> Chunk:
        span = self.words[start].span[0], self.words[end - 1].span[1]
        return Chunk(kind, span, self.text[slice(*span)])

    def _name_at(self, start: int) -> tuple[int, Chunk] | None:
        word = self.words[start]
        if not self.lexicon:
            return None
        if word.quoted or word.typed.startswith("#"):
            bare = word.typed.removeprefix("#")
            found = self.lexicon.longest(bare, 0)
            found = found._replace(end=word.span[1]) if found and found.end == len(bare) else None
        else:
            found = self.lexicon.longest(self.text, word.span[0])
        if not found:
            return None
        end = next((place + 1 for place in range(start, len(self.words)) if self.words[place].span[1] == found.end), 0)
        if not end:
            return None
        return end, replace(self._chunk("name", start, end), entry=found.entry, value="exact" if found.exact else "")

    def _lacking(self, start: int) -> list[Chunk]:
        """`creatureless` is `no creature`."""
        text, chunk = self.words[start].text, self._chunk("none", start, start + 1)
        entry = self.lexicon.lookup(text.removesuffix("less")) if self.lexicon and text.endswith("less") else None
        return [chunk, replace(chunk, kind="name", entry=entry)] if entry and entry.tag and entry.key != text else []

    def _card_ends(self, start: int) -> list[int]:
        """Where each card of `Ah Kh` ends, in a game whose players list them so."""
        ends: list[int] = []
        while self.lexicon and self.lexicon.game and self.lexicon.game.streets and start < len(self.words):
            name = self._name_at(start)
            if not (name and name[1].entry and name[1].entry.card):
                break
            ends.append(start := name[0])
        return ends

    def _title_end(self, start: int) -> int | None:
        """`Called by the Grave` is one name by its capitals, whatever its words mean elsewhere."""
        end, unknown = None, False
        if start == 0 and self.words[0].text in self.vocabulary.words:
            return None
        for place, word in enumerate(self.words[start:], start):
            if word.typed.replace("’", "").replace("'", "").istitle():
                if (len(word.text) == 1 and place > start) or word.text in FIRST_PERSON:
                    break
                unknown = unknown or (word.text not in self.vocabulary.words and word.number is None)
                end = place + 1
            elif place == start or word.text not in self.vocabulary.nouns["links"]:
                break
        if not (end and end > start + 1 and unknown):
            return None
        # Not `Bolt By Turn 3`, nor `Sol Ring EDH`.
        inside = [match for place in range(start, end) for match in self.vocabulary.matches(self.words, place, {})]
        runs_on = any(match.end > end and match.numbers for match in inside)
        return None if runs_on or any(match.phrase.kind == "game" and match.end >= end for match in inside) else end

    def _meant(self, word: Word) -> frozenset[str]:
        """The vocabulary's words that an unknown word is one slip away from."""
        text, vocabulary = word.text, self.vocabulary
        is_known = text in vocabulary.words or any(
            text.removesuffix("s") in nouns for nouns in vocabulary.nouns.values()
        )
        if is_known or word.quoted or word.number is not None or word.ordinal or len(text) < 3 or not text.isalpha():
            return frozenset()
        if self.lexicon and (self.lexicon.lookup(text) or self.lexicon.abbreviated(text, most=1)):
            return frozenset()
        meant = frozenset(known for known in vocabulary.words if len(known) > 3 and is_slip(text, known))
        # `startr` may be `start`, but on a deck with starters that is not the likelier repair.
        names = {key for key in self.lexicon.entries if is_slip(text, key)} if meant and self.lexicon else None
        return meant & names if names else meant


def is_slip(typed: str, known: str) -> bool:
    """One letter is wrong, lost, added or swapped; in a long word, two. The first letter is right."""
    if typed[0] != known[0] or abs(len(typed) - len(known)) > 2:
        return False
    from rapidfuzz.distance import OSA

    return OSA.distance(typed, known) <= (2 if min(len(typed), len(known)) > 8 else 1)
