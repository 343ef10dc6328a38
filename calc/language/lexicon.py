"""The names that a question may use, and finding them in text."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import chain
from operator import eq, ge, gt, le, lt, ne
from typing import Any, NamedTuple

from calc.language.shorthand import Shorthands
from calc.language.syntax import Operator
from calc.model.deck import COMMANDER, Aside, Attribute, Deck, Goal, fold
from calc.model.effects import inner_attributes
from calc.model.energy import energy_spellings
from calc.model.games import Game, GameTerm

ARTICLES = ("a", "an", "the")
# Card suits and emoji count as letters, so that `A♠` is not `A`.
_LETTER = r"\w\u2600-\u27bf\U0001f300-\U0001faff"
WORD = rf"[{_LETTER}][{_LETTER}'’‘ʼ´\u0300-\u036f\ufe0f]*"
_PIECE = re.compile(rf"{WORD}|&")
_NEXT_PIECE = re.compile(rf"([^{_LETTER}&]{{0,6}}?\s*)({WORD}|&)")
_CONTINUES = re.compile(r"-?\w")
# A dash is no mark, except as the sign that tells `-1` from `1`.
_MARK = re.compile(rf"[^{_LETTER}\s'’‘ʼ´&\u0300-\u036f\ufe0f–—-]|^-(?=\d)")
# Ordinary words, even where the deck's only match is Basic Fire Energy, Land Tax or Spellseeker.
_NEVER_SHORTHAND = {
    *("basic", "land", "spell", "hand", "draw", "card", "piece", "drop", "open", "opening", "turn", "deck"),
    *("have", "get", "see", "hit", "find", "the", "my", "of", "will", "mana"),
}
_COMPARE: dict[str, Callable[[Any, Any], bool]] = {"==": eq, "!=": ne, ">=": ge, "<=": le, ">": gt, "<": lt}
_LONGEST_CODE = 3
_PLURAL_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"))


def _piece_key(piece: str) -> str:
    return "and" if piece == "&" else fold(piece).replace("colour", "color").replace("\ufe0f", "")


def key_of(name: str) -> str:
    """What is left of a name without its case, accents and punctuation."""
    return " ".join(map(_piece_key, _PIECE.findall(name))) or fold(name)


def singulars(key: str) -> list[str]:
    """Everything that a key could be the plural of."""
    head, of, tail = key.partition(" of ")
    forms = []
    for stem, rest in [(key, ""), (head, of + tail)] if of else [(key, "")]:
        forms += [stem[: -len(end)] + root + rest for end, root in _PLURAL_ENDINGS if stem[1:].endswith(end)]
    return forms


@dataclass(slots=True)
class Entry:
    """What one name stands for. Sets of cards are bit masks over the deck's entries."""

    key: str
    label: str
    spelling: str
    card: int = 0
    tag: int = 0
    attribute: bool = False
    aside: Aside | None = None
    goal: Goal | None = None
    term: GameTerm | None = None
    or_better: bool = False
    # An attribute's cards, by their value.
    values: dict[Attribute, int] = field(default_factory=dict)

    @property
    def is_question(self) -> bool:
        """Whether it holds or not of a whole hand, as against being a set of cards."""
        return bool(self.goal or self.term)

    def passing(self, operator: Operator, wanted: Attribute) -> int:
        """The cards whose value of this attribute passes a test."""
        alike = (value for value in self.values if type(value) is type(wanted))
        return sum(self.values[value] for value in alike if _COMPARE[operator](value, wanted))


class Found(NamedTuple):
    entry: Entry
    end: int
    exact: bool


@dataclass
class Lexicon:
    entries: dict[str, Entry] = field(default_factory=dict)
    # Whose own phrases can be used.
    game: Game | None = None
    # Keys of names without their article, and in the singular.
    _loose: dict[str, list[Entry]] = field(default_factory=dict)
    # The leading words of longer names.
    _beginnings: set[str] = field(default_factory=set)
    # Tags by their key without spaces.
    _unspaced: dict[str, Entry] = field(default_factory=dict)
    # Names whose punctuation matters, such as `?` or `+2 Mace`.
    _literal: list[Entry] = field(default_factory=list)
    # Built when it is first needed.
    _shorthands: Shorthands | None = None

    @classmethod
    def of_deck(cls, deck: Deck) -> "Lexicon":
        lexicon, inner = cls(), inner_attributes(deck)
        for index, card in enumerate(deck.cards):
            lexicon.add(card.name).card |= 1 << index
        named = {key for key, entry in lexicon.entries.items() if entry.card}
        for index, card in enumerate(deck.cards):
            faces = card.name.split(" // ") if " // " in card.name else []
            for alias in filter(None, (*card.aliases, *faces, card.code)):
                if key_of(alias) not in named or key_of(alias) == key_of(card.name):
                    lexicon.add(alias, card.name).card |= 1 << index
            for spelling in energy_spellings(card.name):
                lexicon.add(spelling, card.name).card |= 1 << index
            for tag in card.tags:
                lexicon.add(tag).tag |= 1 << index
            for attribute, value in card.attributes.items():
                if attribute in inner:
                    continue
                entry = lexicon.add(attribute)
                entry.attribute = True
                value_key = fold(value) if isinstance(value, str) else value
                entry.values[value_key] = entry.values.get(value_key, 0) | 1 << index
        lexicon._unspaced = {key.replace(" ", ""): entry for key, entry in lexicon.entries.items() if entry.tag}
        for aside in deck.aside:
            for name in (aside.card.name, *aside.card.aliases, *aside.card.name.split(" // ")):
                entry = lexicon.add(name, aside.card.name)
                if entry.aside is None or aside.zone == COMMANDER:
                    entry.aside = aside
        return lexicon

    def add(self, spelling: str, label: str = "") -> Entry:
        if (entry := self.entries.get(spelling)) and entry.spelling == spelling:
            return entry
        key = key_of(spelling)
        entry = self.entries.get(key)
        if entry and _marks(entry.spelling) != _marks(spelling):
            key = f"\0{fold(spelling)}"
            entry = self.entries.get(key)
        if entry:
            return entry
        entry = self.entries[key] = Entry(key, label or spelling, spelling)
        self._shorthands = None
        if key[:1] == "\0" or not (spelling[:1].isalnum() and spelling[-1:].isalnum()):
            self._literal.append(entry)
        words = key.split()
        forms = [key, " ".join(words[1:])] if len(words) > 1 and words[0] in ARTICLES else [key]
        for form in forms:
            words = form.split()
            self._beginnings.update(" ".join(words[:length]) for length in range(1, len(words)))
            # The alias `Ks` is the King of Spades, and no plural of `K`.
            for loose in [form] if label and len(form) <= _LONGEST_CODE else [form, *singulars(form)]:
                self._loose.setdefault(loose, []).append(entry)
        return entry

    def lookup(self, key: str) -> Entry | None:
        """The name itself, else the only one that differs by a plural or an article."""
        if entry := self.entries.get(key):
            return entry
        forms = singulars(key)
        fits = [self.entries[form] for form in forms if form in self.entries] or self._loose.get(key)
        fits = fits or [entry for form in forms for entry in self._loose.get(form, []) if entry.key.endswith(form)]
        return fits[0] if fits and all(entry.label == fits[0].label for entry in fits) else None

    def longest(self, text: str, start: int) -> Found | None:
        """The longest known name that begins at `start`."""
        best: Found | None = None
        key, marks, position = "", set[str](), start
        while (match := _NEXT_PIECE.match(text, position)) and not (position == start and match[1]):
            key = f"{key} {_piece_key(match[2])}".lstrip()
            marks |= _marks(match[1])
            position = match.end()
            entry = None if _CONTINUES.match(text, position) else self.lookup(key) or self._respaced(key)
            # `2 6|6` is an amount and a domino, though `2 6` has the key of one.
            spaced_digits = key.replace(" ", "").isdigit() and " " in text[start:position]
            if entry and marks <= _marks(entry.spelling) and not spaced_digits:
                best = Found(entry, position, entry.key == key)
            may_be_half_a_tag = bool(self._unspaced) and " " not in key and not entry
            if not may_be_half_a_tag and self._beginnings.isdisjoint([key, *singulars(key)]):
                break
        for entry in self._literal:
            end = start + len(entry.spelling)
            whole = not (entry.spelling[-1:].isalnum() and _CONTINUES.match(text, end))
            if whole and (not best or end >= best.end) and fold(text[start:end]) == fold(entry.spelling):
                best = Found(entry, end, True)
        return best

    def _respaced(self, key: str) -> Entry | None:
        """The tag that has one space more or less: `hand traps` for handtrap, `stage 2` for stage2."""
        first, _, second = key.partition(" ")
        if len(first) < 3 or " " in second or (second and self.lookup(first)):
            return None
        return next(filter(None, map(self._unspaced.get, [first + second, *singulars(first + second)])), None)

    def agrees_with(self, keys: frozenset[str], words: frozenset[str]) -> bool:
        """Whether a question with these names and words, parsed without this lexicon, reads the same with it."""
        if self._literal or not keys <= self.entries.keys() or not self._beginnings.isdisjoint(words):
            return False
        return self._loose.keys().isdisjoint(words - keys) and not any(self.entries[key].attribute for key in keys)

    def begins_a_name(self, key: str) -> bool:
        return key in self._beginnings

    def abbreviated(self, key: str, most: int = 10) -> list[Entry]:
        """The first few cards that have this as a word or as their beginning."""
        if len(key) < 2 or key.removesuffix("s") in _NEVER_SHORTHAND:
            return []
        if self._shorthands is None:
            cards = [e for e in self.entries.values() if e.card or (e.aside and e.aside.zone == COMMANDER)]
            # An alias has no shorthand: `six` must not be the double six.
            self._shorthands = Shorthands(entry.key for entry in cards if entry.spelling == entry.label)
        index = self._shorthands
        fits = self._first(chain(index.beginning_with(key), index.holding(key)), most)
        return fits or self._first(chain.from_iterable(map(index.holding, singulars(key))), most)

    def _first(self, keys: Iterable[str], most: int) -> list[Entry]:
        fits: dict[str, Entry] = {}
        for key in keys:
            fits[key] = self.entries[key]
            if len(fits) == most:
                break
        return list(fits.values())

    def nearest(self, key: str) -> list[str]:
        """Names to suggest for an unknown one."""
        from rapidfuzz import fuzz

        key = key[:60]
        words = [word for word in key.split()[:4] if len(word) > 3]

        def likeness(known: str) -> float:
            parts = [fuzz.partial_ratio(part, known) for part in (key, *words) if min(len(part), len(known)) > 3]
            return max(fuzz.ratio(key, known), 0.85 * max(parts, default=0))

        scores = {known: score for known in self.entries if (score := likeness(known)) >= 70}
        best = sorted(scores, key=scores.__getitem__, reverse=True)
        return list(dict.fromkeys(self.entries[known].label for known in best))[:3]


def _marks(text: str) -> set[str]:
    """The punctuation that tells names apart."""
    return set(_MARK.findall(text.replace("“", '"').replace("”", '"')))
