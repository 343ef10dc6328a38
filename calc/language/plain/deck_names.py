"""The cards that a noun means on a deck whose cards are known."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import and_

from calc.language import syntax
from calc.language.lexicon import Entry, Lexicon, key_of, singulars
from calc.language.plain.chunks import is_slip
from calc.language.plain.nouns import Noun, Part, Test
from calc.language.plain.paraphrase import UnknownNameError, UnreadError
from calc.language.plain.subject import NOWHERE, Cards, union
from calc.language.plain.vocabulary import Vocabulary
from calc.language.printer import Excerpt
from calc.language.syntax import Name, Node
from calc.language.unknown_names import unknown_message
from calc.model.card_sets import size_of
from calc.model.costs import COLOURS
from calc.model.deck import COMMANDER

_COSTS = ("mv", "cost")
# Slips are sought in runs of this many words, and decks of this many names, since each is tried against all.
_LONGEST_SLIP, _MOST_SEARCHED = 5, 500
# A land is tagged with the letter of each colour that it makes.
_SOURCES = {f"{name} {noun}": letter.lower() for letter, name in COLOURS.items() for noun in ("source", "land", "mana")}


@dataclass
class DeckNames:
    text: str
    lexicon: Lexicon
    counts: Sequence[int]
    vocabulary: Vocabulary
    notes: list[str]

    @property
    def nouns(self) -> dict[str, set[str]]:
        return self.vocabulary.nouns

    def of_noun(self, noun: Noun) -> Cards:
        if noun.is_excerpt:
            return Cards(Excerpt.of(noun.typed), 0)
        parts = self._known_parts(noun)
        sets = [self._of_part(part) for part in parts]
        sets += self._not_lands(noun, parts, reduce(and_, (one.mask for one in sets)))
        cards = sets[0]
        if len(sets) > 1:
            mask = reduce(and_, (one.mask for one in sets))
            if not mask and not any(part.test for part in noun.parts):
                raise UnreadError(f"No card here is “{noun.typed}”. For two things, put “and” between them.", noun.span)
            cards = Cards(syntax.And([one.node for one in sets], NOWHERE), mask)
        if noun.exceptions:
            cards = cards.without(union([self.of_noun(exception) for exception in noun.exceptions]))
        return Cards(cards.node, cards.mask, size_of(cards.mask & (1 << len(self.counts)) - 1, self.counts))

    def _not_lands(self, noun: Noun, parts: list[Part], mask: int) -> list[Cards]:
        """A land is neither a `noncreature spell` nor a `card that costs 2 or less`."""
        lands = next(filter(None, map(self.lexicon.lookup, self.nouns["spells_are_not"])), None)
        is_spell = any(key_of(part.typed) in ("spell", "spells") or part.test for part in noun.parts)
        if not (lands and is_spell and mask & lands.tag and mask & ~lands.tag & (1 << len(self.counts)) - 1):
            return []
        return [self._of_part(Part("name", parts[0].span, lands.label, entry=lands, negated=True))]

    def _known_parts(self, noun: Noun) -> list[Part]:
        """Each run of words becomes the longest name that it is short for."""
        parts = [part for part in noun.parts if part.kind != "thing"]
        known: list[Part] = []
        start = 0
        while start < len(parts):
            for end in range(len(parts), start, -1):
                if found := self._part_for(parts[start:end], is_whole=end - start == len(parts)):
                    known.append(found)
                    start = end
                    break
            else:
                if key_of(parts[start].typed) not in self.nouns["plain"] or len(parts) == 1:
                    raise self._unknown(noun, parts[start])
                start += 1
        if not known:
            raise self._unknown(noun, parts[0])
        return known

    def _part_for(self, run: list[Part], is_whole: bool) -> Part | None:
        first = run[0]
        if len(run) == 1 and (first.entry or first.test):
            return first
        typed = " ".join(part.typed for part in run)
        key = key_of(typed)
        letter = _SOURCES.get(key.removesuffix("s"))
        if any(part.test for part in run) or (all(part.entry for part in run) and not (letter or self._tags_like(key))):
            return None
        prefix = next((prefix for prefix in ("non", "un") if key.startswith(prefix)), "")
        entry = self.lexicon.lookup(key.removeprefix(prefix).strip()) if prefix else None
        if entry and (entry.tag or prefix == "non"):
            return Part("name", first.span, typed, entry=entry, negated=True)
        if key in self.nouns["leader"]:
            leaders = {e.label: e for e in self.lexicon.entries.values() if e.aside and e.aside.zone == COMMANDER}
            if len(leaders) != 1:
                raise UnreadError(f"This deck has {len(leaders) or 'no'} commanders. Name the card.", first.span)
            return Part("name", first.span, typed, entry=leaders.popitem()[1])
        if letter and (entry := self.lexicon.entries.get(letter)) and entry.tag:
            return Part("name", first.span, typed, entry=entry)
        if key in ("spell", "spells") and is_whole and self.nouns["spells_are_not"]:
            entry = self.lexicon.lookup(min(self.nouns["spells_are_not"]))
            return Part("name", first.span, typed, entry=entry, negated=True) if entry else None
        fits = [entry] if (entry := self.lexicon.lookup(key)) else self._shortened(key)
        if not fits and key not in self.nouns["plain"] and len(fits := self._tags_like(key) or self._nearly(key)) == 1:
            self.notes.append(f"“{typed}” is read as {fits[0].label}.")
        return Part("name", first.span, typed, entry=fits[0], negated=first.negated) if len(fits) == 1 else None

    def _shortened(self, key: str) -> list[Entry]:
        """In a sentence, two letters are likelier a word of its own than the beginning of a name."""
        return [entry for entry in self.lexicon.abbreviated(key, most=2) if len(key) > 2 or key in entry.key.split()]

    def _tags_like(self, key: str) -> list[Entry]:
        rows = (row for row in self.vocabulary.synonyms if not {key, *singulars(key)}.isdisjoint(row))
        found = (self.lexicon.lookup(form) for row in rows for name in row for form in (name, name.replace(" ", "")))
        return list({entry.key: entry for entry in found if entry and entry.tag}.values())

    def _nearly(self, key: str) -> list[Entry]:
        """Names with a slip in them, and nicknames that are part of one word: `imperm`, `goyf`, `FoW`."""
        words = key.split()
        if len(words) > _LONGEST_SLIP or len(self.counts) > _MOST_SEARCHED:
            return []
        cards = {entry.label: entry for entry in self.lexicon.entries.values() if entry.card}
        if len(key) > 2 and (fits := [one for one in cards.values() if _initials(one.key) == key]):
            return fits
        if len(key) < 4 or key.removesuffix("s") in self.nouns["kinds"]:
            return []

        def is_like(word: str, known: str) -> bool:
            forms = (word, *singulars(word))
            return any(form == known or (len(key) > 4 and len(form) > 3 and is_slip(form, known)) for form in forms)

        slips, nicknames = {}, {}
        for entry in self.lexicon.entries.values():
            own = entry.key.split()
            starts = (
                range(len(own) - len(words) + 1) if entry.card else range(len(own) == len(words) and bool(entry.tag))
            )
            if any(all(map(is_like, words, own[start:])) for start in starts):
                slips[entry.label] = entry
            elif entry.card and len(words) == 1:
                stem = key.removesuffix("s") if len(key) > 4 else key
                if any(word.startswith(stem) or word.endswith(stem) for word in own):
                    nicknames[entry.label] = entry
        whole = [entry for entry in slips.values() if len(entry.key.split()) == len(words)]
        return whole or list((slips or nicknames).values())

    def _of_part(self, part: Part) -> Cards:
        if not (entry := part.entry):
            return self._passing(part.test or Test(None, 0, None), part)
        if entry.term:
            advice = "For one suit or rank, count its cards, as in 5+ hearts or exactly 1 spade."
            raise UnreadError(f"“{part.typed}” is about a whole hand, and describes no card. {advice}", part.span)
        if entry.goal:
            raise UnreadError(f"{entry.label} is a goal, and describes no card.", part.span)
        name = Name(entry.key, entry.spelling, NOWHERE, "tag" if part.typed.startswith("#") else None)
        cards = Cards(name, entry.tag if name.only else entry.card | entry.tag)
        return cards.outside() if part.negated else cards

    def _passing(self, test: Test, part: Part) -> Cards:
        tag = self.lexicon.lookup(key_of(part.typed))
        if tag and tag.tag and not test.attribute:
            return Cards(Name(tag.key, tag.label, NOWHERE), tag.tag)
        attribute = test.attribute or next(filter(None, map(self.lexicon.entries.get, _COSTS)), None)
        if not attribute or not attribute.attribute:
            raise UnknownNameError(
                "This deck has no costs: they come from card data, or from #mv=2 in its list.", part.span
            )
        checks: list[tuple[syntax.Operator, int]] = [("==", test.low)]
        if test.low != test.high:
            checks = [(">=", test.low)] if test.low or test.high is None else []
            checks += [] if test.high is None else [("<=", test.high)]
        names: list[Node] = [Name(attribute.key, attribute.label, NOWHERE, test=check) for check in checks]
        mask = reduce(and_, (attribute.passing(*check) for check in checks))
        return Cards(names[0] if len(names) == 1 else syntax.And(names, NOWHERE), mask)

    def _unknown(self, noun: Noun, part: Part) -> UnknownNameError:
        span = noun.span if all(other.kind == "word" for other in noun.parts) else part.span
        typed = self.text[slice(*span)]
        name = Name(key_of(typed), typed, span)
        fits = [entry.label for entry in self.lexicon.abbreviated(name.key, most=4)] or self.lexicon.nearest(name.key)
        return UnknownNameError(unknown_message(name, self.lexicon, ""), span, {fit: f"[[{fit}]]" for fit in fits})


def _initials(key: str) -> str:
    return "".join(word[0] for word in key.split())
