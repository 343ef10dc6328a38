"""The phrases of plain questions, from vocabulary.toml and from each game's file."""

import tomllib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import resources
from typing import Any, NamedTuple

from calc.language.plain.words import Word, split_words
from calc.model.games import Game, all_games, get_game

NUMBER, ORDINAL = "#", "#th"


class _Slot(NamedTuple):
    words: frozenset[str]
    optional: bool


@dataclass(frozen=True, slots=True)
class Phrase:
    kind: str
    slots: tuple[_Slot, ...]
    # What follows `->`, a game's id, or the words that the phrase stands for.
    value: str
    rank: int


class Match(NamedTuple):
    phrase: Phrase
    end: int
    numbers: tuple[int, ...]
    # The places of the words that were read as slips.
    repaired: tuple[int, ...]


class Vocabulary:
    def __init__(self, tables: Sequence[Mapping[str, Any]]) -> None:
        """Earlier tables win."""
        self._classes = self._word_sets(tables, "classes")
        self.nouns = self._word_sets(tables, "nouns")
        self.refusals: dict[str, str] = {k: v for table in tables[::-1] for k, v in table.get("refusals", {}).items()}
        self.synonyms = [row.split(", ") for table in tables for row in table.get("synonyms", {}).values()]
        self._by_first: dict[str, list[Phrase]] = defaultdict(list)
        # Every word of every phrase.
        self.words: set[str] = set()
        self._count = 0
        for table in tables:
            for pattern, meaning in table.get("means", {}).items():
                self._add("means", pattern, meaning)
            for kind, patterns in table.get("phrases", {}).items():
                for line in patterns:
                    pattern, _, value = line.partition(" -> ")
                    self._add(kind, pattern, value)

    def matches(self, words: Sequence[Word], start: int, slips: Mapping[int, frozenset[str]]) -> Iterator[Match]:
        """Every phrase that begins at `start`. `slips` holds what the word at each place may have been meant as."""
        keys = [*_spellings(words[start]), *sorted(slips.get(start, ()))]
        for phrase in dict.fromkeys(phrase for key in keys for phrase in self._by_first.get(key, ())):
            partial = [Match(phrase, start, (), ())]
            for slot in phrase.slots:
                longer = [step for match in partial if (step := _step(match, slot, words, slips))]
                partial = longer + partial if slot.optional else longer
                if not partial:
                    break
            yield from partial

    def phrases_in(self, text: str) -> list[Phrase]:
        words = split_words(text)
        return [match.phrase for start in range(len(words)) for match in self.matches(words, start, {})]

    def _add(self, kind: str, pattern: str, value: str) -> None:
        slots = tuple(map(self._slot, pattern.split()))
        phrase = Phrase(kind, slots, value, self._count)
        self._count += 1
        self.words.update(*(slot.words for slot in slots))
        for slot in slots:
            for word in slot.words:
                self._by_first[word].append(phrase)
            if not slot.optional:
                break

    def _slot(self, text: str) -> _Slot:
        optional = text.endswith("?") and not text.endswith("|?")
        choices = (text[:-1] if optional else text).split("|")
        words = [self._classes[word[1:-1]] if word[0] + word[-1] == "<>" else {word} for word in choices]
        return _Slot(frozenset[str]().union(*words), optional)

    @staticmethod
    def _word_sets(tables: Sequence[Mapping[str, Any]], name: str) -> dict[str, set[str]]:
        sets: dict[str, set[str]] = defaultdict(set)
        for table in tables:
            for key, words in table.get(name, {}).items():
                sets[key].update(words.split())
        return sets


def _spellings(word: Word) -> tuple[str, ...]:
    if word.quoted:
        return ()
    if word.number is not None:
        return NUMBER, str(word.number), word.text
    return (ORDINAL, word.text) if word.ordinal else (word.text,) if word.text != NUMBER else ()


def _step(match: Match, slot: _Slot, words: Sequence[Word], slips: Mapping[int, frozenset[str]]) -> Match | None:
    phrase, place, numbers, repaired = match
    if place == len(words):
        return None
    word = words[place]
    for spelling in _spellings(word):
        if spelling in slot.words:
            taken = (word.number or word.ordinal or 0,) if spelling in (NUMBER, ORDINAL) else ()
            return Match(phrase, place + 1, numbers + taken, repaired)
    if place in slips and not slot.words.isdisjoint(slips[place]):
        return Match(phrase, place + 1, numbers, (*repaired, place))
    return None


@cache
def _shared() -> dict[str, Any]:
    return tomllib.loads(resources.files(__package__).joinpath("vocabulary.toml").read_text("utf-8"))


@cache
def game_words(game: Game) -> dict[str, Any]:
    """A game's [words], over those of the game that it is `like`."""
    inherited = game_words(get_game(game.words["like"])) if "like" in game.words else {}
    own = {key: value for key, value in inherited.items() if key not in ("names", "signs")}
    for key, value in game.words.items():
        own[key] = {**own.get(key, {}), **value} if isinstance(value, dict) else value
    return own


@cache
def _game_names() -> dict[str, Any]:
    phrases = []
    for game in all_games():
        spelled = [" ".join(word.text for word in split_words(name)) for name in (game.name, game.id, *game.nicknames)]
        phrases += [f"{name} -> {game.id}" for name in (*spelled, *game.words.get("names", ()))]
    return {"phrases": {"game": phrases}}


@cache
def vocabulary_of(game: Game) -> Vocabulary:
    pieces = {"piece": f"{game.piece} {game.piece}s", "pile": game.pile.split()[-1]}
    return Vocabulary([game_words(game), _shared(), _game_names(), {"classes": pieces}])


@cache
def signs() -> Vocabulary:
    """Words that give a game away without naming it."""
    phrases = [f"{sign} -> {game.id}" for game in all_games() for sign in game.words.get("signs", ())]
    return Vocabulary([{"phrases": {"game": phrases}}])
