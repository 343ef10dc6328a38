"""The machinery that every game's reader shares: an ability is a run of clauses, and each must fit a rule.

A rule's words are a regular expression in which `<slot>` stands for a phrase, and its steps use `{slot}` for what
that phrase means. A second phrase of one kind is `<slot2>`.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from calc.model.deck import Attribute
from calc.model.effects import APPROXIMATION, EFFECT, UNMODELLED

# Marks a discard without which the card cannot be played.
PRICE = "price "
PARTLY = "only part of its text is played"
FULL_PRICE = "it always costs its full price"
ONE_MODE = "only one of its modes is played"

_PROPERTY = re.compile(r"cost |needs |once|first|no draws|stay|tap")
_OPEN_SEARCH = re.compile(r"^search \d+(?=$| to )")
_NUMBER_WORDS = "one two three four five six seven eight nine ten"
_NUMBERS = {word: str(number) for number, word in enumerate(_NUMBER_WORDS.split(), 1)}
_NUMBERS |= {"a": "1", "an": "1", "another": "1"}
_JOINT = r"(?:[.;,]? (?:and if you do, |and then |and |then,? |also,? (?:after that, )?)|[.;,] |\.?$)"
# A condition governs the rest of its sentence, so one rule must read all of that.
_CONDITION = re.compile(r"(?:then |or )?if ", re.IGNORECASE)
_SLOT = re.compile(r"<([a-z]+)(\d?)>")
# Inside a name, these stand in for the marks that would otherwise end a word or a sentence.
_MARKS = ' .,;:()/"'
_STAND_INS = "".join(chr(0xE000 + index) for index in range(len(_MARKS)))
_SEAL, _UNSEAL = str.maketrans(_MARKS, _STAND_INS), str.maketrans(_STAND_INS, _MARKS)


@dataclass(frozen=True)
class Reading:
    """Steps as text, and the ways in which they fall short of the card."""

    steps: tuple[str, ...] = ()
    approximations: tuple[str, ...] = ()

    def __add__(self, other: "Reading") -> "Reading":
        return Reading(self.steps + other.steps, self.approximations + other.approximations)

    @property
    def actions(self) -> list[str]:
        return [step for step in self.steps if not _PROPERTY.match(step)]


class Slot(NamedTuple):
    words: str
    # None for a phrase that the steps cannot express.
    meaning: Callable[[str], str | None] = str


class Rule(NamedTuple):
    words: str
    # None, from a function, turns the clause down.
    steps: str | Callable[..., str | None] = ""
    approximation: str = ""


NUMBER = Slot(rf"(?:[1-9]|10|{'|'.join(_NUMBERS)})\b", lambda word: _NUMBERS.get(word.lower(), word))


def choice(meanings: Mapping[str, str]) -> Slot:
    """A slot for a few wordings, each with its meaning."""
    return Slot(
        "|".join(meanings),
        lambda text: next(meaning for words, meaning in meanings.items() if re.fullmatch(words, text, re.IGNORECASE)),
    )


class Grammar:
    def __init__(self, rules: Sequence[Rule], **slots: Slot) -> None:
        self._rules = rules
        self._slots = {"n": NUMBER, **slots}

    def read(self, text: str) -> Reading | None:
        """None unless every clause is understood."""
        if not text:
            return Reading()
        for pattern, rule in self._patterns:
            match = pattern.match(text)
            if not match or (_CONDITION.match(text) and "." not in match[0] and match.end() < len(text)):
                continue
            if (first := self._meaning(rule, match)) and (rest := self.read(text[match.end() :])):
                return first + rest
        return None

    def read_modes(self, modes: Iterable[str]) -> Reading | None:
        """The first of a card's modes that does something."""
        readings = (self.read(mode.strip()) for mode in modes)
        return next((each + Reading((), (ONE_MODE,)) for each in readings if each and each.steps), None)

    @cached_property
    def _patterns(self) -> list[tuple[re.Pattern[str], Rule]]:
        def phrase(slot: re.Match[str]) -> str:
            return _JOINT if slot[1] == "then" else f"(?P<{slot[1]}{slot[2]}>{self._slots[slot[1]].words})"

        return [(re.compile(f"(?:{_SLOT.sub(phrase, rule.words)}){_JOINT}", re.I), rule) for rule in self._rules]

    def _meaning(self, rule: Rule, match: re.Match[str]) -> Reading | None:
        phrases = {
            name: self._slots[name.rstrip("23")].meaning(text) if text is not None else ""
            for name, text in match.groupdict().items()
        }
        if None in phrases.values():
            return None
        steps = rule.steps.format(**phrases) if isinstance(rule.steps, str) else rule.steps(**phrases)
        if steps is None:
            return None
        tidied = (_OPEN_SEARCH.sub(r"\g<0> any", " ".join(step.split())) for step in steps.split(", "))
        return Reading(tuple(filter(None, tidied)), (rule.approximation,) if rule.approximation else ())


def combined(readings: Iterable[Reading | None]) -> Reading | None:
    """A card with one ability that is not understood is not understood."""
    whole = Reading()
    for reading in readings:
        if reading is None:
            return None
        whole += reading
    return whole


def as_attributes(reading: Reading | None, *, seems_to_act: bool) -> dict[str, Attribute]:
    """What a card gets: its effect, or else a mark that it seems to draw, search or make mana."""
    if reading is None or not _is_playable(reading):
        return {UNMODELLED: "its text is too complex"} if seems_to_act else {}
    steps = [*dict.fromkeys(step for step in reading.steps if _PROPERTY.match(step)), *reading.actions]
    attributes: dict[str, Attribute] = {EFFECT: unsealed(", ".join(step.removeprefix(PRICE) for step in steps))}
    if "stay" in steps and any(step.startswith(PRICE) for step in steps):
        reading += Reading((), ("it cannot be played without its discard",))
    if reading.approximations:
        attributes[APPROXIMATION] = "; ".join(dict.fromkeys(reading.approximations))
    return attributes


def _is_playable(reading: Reading) -> bool:
    """It does something worth playing for, and it opens with a discard just when that is a price."""
    actions = reading.actions
    if any(step.startswith(PRICE) for step in actions[1:]) or (actions and re.match(r"discard \d", actions[0])):
        return False
    return any(re.match("draw|look|scry|surveil|reorder|search|add|extra|tap|needs", step) for step in reading.steps)


def left_aside(text: str, acts: re.Pattern[str]) -> Reading:
    """An ability that a player need never use. The reply says so if it could have helped."""
    return Reading((), (PARTLY,) if acts.search(text) else ())


def sealed(name: str) -> str:
    """A name as one word with no punctuation, so that `P.U.N.K. JAM` ends no sentence."""
    return name.translate(_SEAL)


def unsealed(text: str) -> str:
    return text.translate(_UNSEAL)


def sentences(text: str) -> list[str]:
    return [sentence for sentence in re.split(r"(?<=\.) +|\n+", text.strip()) if sentence.strip()]


def without_reminders(text: str) -> str:
    return re.sub(r" ?\([^()]*\)", "", text)
