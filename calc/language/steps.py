"""Reads an effect, such as `cost U, scry 1, draw 1`. Its sets of cards stay words until they are bound to a deck."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from calc.errors import QuestionError, Span
from calc.language.lexicon import Lexicon
from calc.language.names import check_length
from calc.language.phrases import NUMBER, read_number
from calc.model import effects as model
from calc.model.costs import COST_PATTERN, Cost, read_cost
from calc.model.effects import ANY_COLOUR, NO_EFFECT, Effect, Mana, Phrase, Place, Step

MOST_STEPS = 12
MOST_CARDS = 60
MOST_MANA = 20


def _pattern(words: str) -> re.Pattern[str]:
    """A space stands for any white space, and a match ends with its word."""
    return re.compile(rf"\s*(?:{words})(?![\w/'’-])".replace(" ", r"\s+"), re.IGNORECASE)


_COUNT = rf"(?:{NUMBER}|an?(?= card))(?: cards?)?"
_UNIT = r"\{[WUBRGC](?:/[WUBRGC])*\}|[WUBRGC](?:/[WUBRGC])*"
_MANA = rf"(?:(?:(\d+) )?any(?: colou?r)?|(\d+)|((?:{_UNIT})+))"
_COST = rf"({COST_PATTERN})"
_BETWEEN_STEPS = re.compile(r"(?:[\s,.]|(?:and\s+)?then\b|and\b)*", re.IGNORECASE)
_DESTINATION = _pattern(r"(?:in|on)?to (?:the )?(hand|top|play tapped|play)")
_REST = _pattern(r",?\s*(?:the )?rest (?:(shuffled)|(discarded)|(?:(?:to|on) )?(?:the )?bottom)")
_IN_HAND = _pattern(r"in (?:(hand)|play)")
_ENDS_PHRASE = re.compile(r"\s*(?:$|[,;]|\.(?!\S)|(?:and\s+)?then\b)", re.IGNORECASE)
_AND_VERB = _pattern("and(?= (?:draw|discard|scry|shuffle|search|put)\\b)")
_PHRASE_PIECE = re.compile(r'\s*("[^"]*"|“[^”]*”|\[\[.*?\]\]|[()]|[^\s,;()]+?(?=\.?(?:[\s,;()]|$))|\S)')
_JOINS = {"and", "or", "not", "no", "("}
_ANY_CARD = re.compile(r"any(?: cards?)?|(?:a )?cards?", re.IGNORECASE)
_PLACES: dict[str, Place] = {"hand": "hand", "top": "top", "play": "play", "play tapped": "tapped"}
_EXAMPLE = "cost U, scry 1, draw 1"
# By a step's first word.
_EXAMPLES = {
    "draw": "draw 2",
    "look": "look 5 take 1 creature",
    "scry": "scry 2",
    "surveil": "surveil 1",
    "reorder": "reorder 3",
    "mill": "mill 3",
    "search": "search basic to play tapped",
    "discard": "discard 2",
    "shuffle": "shuffle hand",
    "bottom": "bottom hand",
    "put": "put back 2",
    "banish": "banish 10",
    "may": "may shuffle",
    "add": "add BBB",
    "extra": "extra land",
    "tap": "tap for W/U",
    "tapped": "tapped unless 2+ basic",
    "stay": "stay",
    "later": "later cost 2, search land",
    "cost": "cost 1G",
    "once": "once",
    "first": "first",
    "needs": "needs 4+ land",
    "no": "no draws",
}


class Statement(NamedTuple):
    """`NAME: steps`."""

    cards: Phrase
    effect: Effect


def read_effect(text: str, names: Lexicon | None = None) -> Effect:
    """With the deck's `names`, one that holds a comma or a step's word needs no quotes."""
    check_length(text, "effect")
    reader = _Reader(text, 0, names)
    effect = reader.effect()
    if text[reader.position :].strip("; \n"):
        raise reader.error("Put commas between the steps of one card.", (reader.position, reader.position + 1))
    return effect


def read_statements(text: str, names: Lexicon | None = None) -> list[Statement]:
    """Reads `NAME: steps; NAME: steps`."""
    check_length(text, "list of effects")
    statements, position = [], 0
    while rest := text[position:].lstrip("; \t\n"):
        start = len(text) - len(rest)
        colons = [start + colon.start() for colon in re.finditer(":", rest.partition(";")[0])]
        if not colons or colons[0] == start:
            message = "Write effects:on, or name a card and give its steps after a colon."
            example = "effects:Opt: scry 1, draw 1"
            raise QuestionError(message, text=text, span=(start, len(text)), example=example, remedy="steps")
        # A name may hold a colon of its own.
        colon = next((colon for colon in colons if _step_at(text, colon + 1)), colons[-1])
        reader = _Reader(text, colon + 1, names)
        statements.append(Statement(Phrase(text[start:colon].rstrip(), (start, colon)), reader.effect()))
        position = reader.position
    return statements


class _Reader:
    """Reads one card's effect, up to a semicolon. It has a method for each of the patterns below."""

    def __init__(self, text: str, position: int, names: Lexicon | None) -> None:
        self.text = text
        self.position = position
        self.names = names
        self.steps: list[Step] = []
        self.properties: dict[str, Any] = {}
        # The steps before `later`, once that is met.
        self.at_once: list[Step] | None = None

    def effect(self) -> Effect:
        start = self.position
        while self._accept(_BETWEEN_STEPS) and self.text[self.position : self.position + 1] not in ("", ";"):
            if not (found := _step_at(self.text, self.position)):
                raise self._unreadable()
            match, read = found
            self.position = match.end()
            if step := read(self, match):
                self.steps.append(step)
            if len(self.steps) + len(self.at_once or ()) > MOST_STEPS:
                raise self.error(f"A card has at most {MOST_STEPS} steps.", match.span())
        if not self.text[start : self.position].strip(" ,."):
            raise self.error(f"Say what the card does, or write {NO_EFFECT}.", (start, start + 1))
        if self.at_once is None:
            return Effect(tuple(self.steps), **self.properties)
        if not self.steps:
            raise self.error("After “later” come the steps that wait.", (start, self.position), _EXAMPLES["later"])
        self.properties["later"] = replace(self.properties["later"], steps=tuple(self.steps))
        return Effect(tuple(self.at_once), **self.properties)

    def error(self, message: str, span: Span, example: str = _EXAMPLE) -> QuestionError:
        return QuestionError(message, text=self.text, span=span, example=example, remedy="steps")

    def look(self, match: re.Match[str]) -> Step:
        number = self.number(match)
        take = self.number(match, 2) if match[2] else number
        cards, to = self.cards(), self._destination(allowed=("hand", "play", "tapped"))
        rest = self._accept(_REST)
        return model.Look(
            number, take, cards, to, "deck" if rest and rest[1] else "discard" if rest and rest[2] else "bottom"
        )

    def search(self, match: re.Match[str]) -> Step:
        cards = self.cards(needed_by="search")
        return model.Search(self.number(match), cards, self._destination(allowed=("hand", "play", "tapped", "top")))

    def tapped_unless(self, match: re.Match[str]) -> None:
        test = self._phrase(needed_by="tapped")
        where = self._accept(_IN_HAND)
        self.set(match, tapped=model.Tapped(test, in_hand=bool(where and where[1])))

    def needs(self, match: re.Match[str]) -> None:
        self.set(match, needs=self._phrase(needed_by="needs"))
        if (where := self._accept(_IN_HAND)) and where[1]:
            raise self.error("“needs” counts only the cards in play.", where.span(), _EXAMPLES["needs"])

    def later(self, match: re.Match[str]) -> None:
        self.set(match, later=model.Later((), self.cost(match) if match[1] else None))
        self.at_once, self.steps = self.steps, []

    def set(self, match: re.Match[str], **properties: object) -> None:
        if not self.properties.keys().isdisjoint(properties):
            word = match[0].split()[0].casefold()
            raise self.error(f"A card takes “{word}” only once.", match.span(), _EXAMPLES[word])
        self.properties |= properties

    def number(self, match: re.Match[str], group: int = 1) -> int:
        number = read_number(match, group) if match[group] else 1
        if not 1 <= number <= MOST_CARDS:
            raise self.error(f"A step moves from 1 to {MOST_CARDS} cards.", match.span(group))
        return number

    def cost(self, match: re.Match[str]) -> Cost:
        try:
            return read_cost(match[1])
        except QuestionError as error:
            raise self.error(error.message, match.span(1), _EXAMPLES["cost"]) from None

    def mana(self, match: re.Match[str]) -> Mana:
        units = [re.sub("[{/}]", "", unit) for unit in re.findall(_UNIT, (match[3] or "").upper())]
        amount = len(units) or (read_number(match, 1 if match[1] else 2) if match[1] or match[2] else 1)
        if not 1 <= amount <= MOST_MANA:
            raise self.error(f"A card makes from 1 to {MOST_MANA} mana.", match.span(), _EXAMPLES["add"])
        return tuple(units) or ("C" if match[2] else ANY_COLOUR,) * amount

    def cards(self, needed_by: str = "") -> Phrase | None:
        phrase = self._phrase(needed_by)
        return None if not phrase or _ANY_CARD.fullmatch(phrase.text) else phrase

    def _phrase(self, needed_by: str) -> Phrase | None:
        """The words up to a comma or the next step. Where a name must come, a step's word is a name."""
        start = len(self.text) - len(self.text[self.position :].lstrip())
        depth, needs_name = 0, bool(needed_by)
        while piece := _PHRASE_PIECE.match(self.text, self.position):
            known = self.names.longest(self.text, piece.start(1)) if self.names else None
            end = max(piece.end(), known.end if known else 0)
            if piece[1] == ";" or (not depth and end == piece.end() and self._phrase_ends(needs_name)):
                break
            depth += (piece[1] == "(") - (piece[1] == ")")
            self.position, needs_name = end, piece[1].casefold() in _JOINS and end == piece.end()
        if self.position > start:
            return Phrase(self.text[start : self.position], (start, self.position))
        if needed_by:
            raise self.error("Say which cards, or write any.", (start, start + 1), _EXAMPLES[needed_by])
        return None

    def _phrase_ends(self, needs_name: bool) -> bool:
        if any(pattern.match(self.text, self.position) for pattern in (_ENDS_PHRASE, _DESTINATION, _REST, _IN_HAND)):
            return True
        joined = _AND_VERB.match(self.text, self.position)
        return not needs_name and bool(_step_at(self.text, joined.end() if joined else self.position))

    def _destination(self, allowed: tuple[Place, ...]) -> Place:
        if not (match := self._accept(_DESTINATION)):
            return "hand"
        place = _PLACES[" ".join(match[1].casefold().split())]
        if place not in allowed:
            raise self.error("These cards go to hand or to play.", match.span(1), "look 5 take 1 land to play tapped")
        return place

    def _accept(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self.text, self.position):
            self.position = match.end()
        return match

    def _unreadable(self) -> QuestionError:
        from rapidfuzz import process

        typed = re.split("[,;]", self.text[self.position :])[0].rstrip()
        span, word = (self.position, self.position + len(typed)), typed.split()[0].casefold()
        if word in _EXAMPLES:
            return self.error(f"I cannot read the step “{typed[:40]}”.", span, _EXAMPLES[word])
        if nearest := process.extractOne(word[:20], list(_EXAMPLES), score_cutoff=75):
            return self.error(f"“{typed[:40]}” is not a step. Did you mean {nearest[0]}?", span, _EXAMPLES[nearest[0]])
        return self.error(f"“{typed[:40]}” is not a step. Steps include draw, look, scry, search and tap for.", span)


_Read = Callable[[_Reader, re.Match[str]], Step | None]
_STEP_WORDS = "|".join([*_EXAMPLES, "then", "and"])
# The first that fits wins.
_STEPS: list[tuple[re.Pattern[str], _Read]] = [
    (_pattern(words), read)
    for words, read in [
        (rf"draw to {_COUNT}", lambda r, m: model.Draw(r.number(m), fills_hand=True)),
        (rf"draw {_COUNT}", lambda r, m: model.Draw(r.number(m))),
        (rf"look (?:at )?(?:(?:the )?top )?{NUMBER}(?: cards)?,? take (?:(?:up to )?{NUMBER}|all)", _Reader.look),
        (rf"scry {NUMBER}", lambda r, m: model.Arrange(r.number(m), "bottom")),
        (rf"surveil {NUMBER}", lambda r, m: model.Arrange(r.number(m), "discard")),
        (rf"reorder {_COUNT}", lambda r, m: model.Arrange(r.number(m))),
        (rf"mill {_COUNT}", lambda r, m: model.Look(r.number(m), 0, rest="discard")),
        (rf"search(?: for)?(?: (?:up to )?{NUMBER}(?= \S))?", _Reader.search),
        (r"discard (?:your )?hand", lambda r, m: model.EmptyHand("discard")),
        (r"shuffle (?:your )?hand", lambda r, m: model.EmptyHand("deck")),
        (r"bottom (?:your )?hand", lambda r, m: model.EmptyHand("bottom")),
        (rf"discard {_COUNT}", lambda r, m: model.Discard(r.number(m), r.cards())),
        (rf"put back {_COUNT}", lambda r, m: model.Discard(r.number(m), to="top")),
        (rf"bottom {_COUNT}", lambda r, m: model.Discard(r.number(m), to="bottom")),
        (rf"banish {_COUNT}", lambda r, m: model.Banish(r.number(m))),
        (r"(may )?shuffle", lambda r, m: model.Shuffle(is_optional=bool(m[1]))),
        (rf"add {_MANA}", lambda r, m: model.AddMana(r.mana(m))),
        (r"extra land", lambda r, m: model.ExtraLand()),
        (rf"taps? for {_MANA}", lambda r, m: r.set(m, tap_for=r.mana(m))),
        (r"tapped unless", _Reader.tapped_unless),
        (r"tapped", lambda r, m: r.set(m, tapped=model.Tapped())),
        (r"stays?", lambda r, m: r.set(m, stay=True)),
        (rf"later(?: cost {_COST}|(?! cost))", _Reader.later),
        (rf"cost {_COST}", lambda r, m: r.set(m, cost=r.cost(m))),
        (r"once (?:a|per) turn", lambda r, m: r.set(m, once="")),
        (rf"once(?: (?!(?:{_STEP_WORDS})\b)(\w+))?", lambda r, m: r.set(m, once=(m[1] or "").casefold())),
        (r"first", lambda r, m: r.set(m, first=True)),
        (r"needs", _Reader.needs),
        (r"no draws", lambda r, m: r.set(m, no_draws=True)),
        (NO_EFFECT, lambda r, m: None),
    ]
]


def _step_at(text: str, position: int) -> tuple[re.Match[str], _Read] | None:
    return next(((match, read) for pattern, read in _STEPS if (match := pattern.match(text, position))), None)
