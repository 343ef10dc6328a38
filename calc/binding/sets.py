"""Sets of cards: names, brackets after an amount, and attribute tests."""

import operator
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, cast

from calc.binding.goals import blaming
from calc.binding.index import LANDS_FOR_MANA, DeckIndex, Index
from calc.binding.reading import Note
from calc.errors import QuestionError, Span
from calc.language import syntax
from calc.language.lexicon import key_of, singulars
from calc.language.names import unknown_name
from calc.language.syntax import Name
from calc.model.card_sets import Mask, members
from calc.model.deck import Attribute, Goal, fold
from calc.model.games import GameTerm
from calc.model.terms import TESTED

_COMPARE: dict[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
}
_SIGNS = {"==": "=", "!=": "≠", ">=": "≥", "<=": "≤"}
_MOST_VALUES_SHOWN = 8


class SetReader:
    """Reads the sets of one text, and records each in `named`."""

    def __init__(self, index: Index, text: str) -> None:
        self.index = index
        self.text = text
        self.named: dict[str, Mask] = {}
        self.notes: list[Note] = []
        self._goal: Goal | None = None
        self._values: dict[str, dict[Attribute, int]] = {}

    def error(self, message: str, span: Span, example: str = "") -> QuestionError:
        return QuestionError(message, text=self.text, span=span, example=example)

    @contextmanager
    def inside(self, goal: Goal) -> Iterator[None]:
        """For reading the terms of a goal."""
        outer = self.text, self._goal
        self.text, self._goal = goal.question, goal
        with blaming(goal):
            yield
        self.text, self._goal = outer
        if goal.purpose:
            self.notes.append(Note("game's goal", (goal.name, goal.question)))

    def is_attribute(self, name: Name) -> bool:
        entry = self.index.lexicon.entries.get(name.key) if isinstance(self.index, DeckIndex) else None
        return bool(entry and entry.attribute)

    def term_of(self, node: syntax.Node) -> GameTerm | None:
        is_name = isinstance(node, Name) and isinstance(self.index, DeckIndex)
        entry = self.index.lexicon.entries.get(cast(Name, node).key) if is_name else None
        return entry.term if entry else None

    def is_set(self, node: syntax.Node) -> bool:
        if isinstance(node, Name):
            return (not node.test or self.is_attribute(node)) and not self.term_of(node)
        if isinstance(node, syntax.NamedGoal):
            # Of any other, `no combo` denies the goal, and says nothing of single cards.
            choices = node.part.parts if isinstance(node.part, syntax.Or) else [node.part]
            return all(isinstance(choice, Name | syntax.NamedGoal) and self.is_set(choice) for choice in choices)
        if isinstance(node, syntax.And | syntax.Or):
            return all(map(self.is_set, node.parts))
        if isinstance(node, syntax.Counted):
            return node.amount.high == 0 and self.is_set(node.cards)
        return isinstance(node, syntax.Not) and self.is_set(node.part)

    def resolve(self, name: Name) -> tuple[Mask, str]:
        entry = self._goal and self.index.lexicon.entries.get(name.key)
        # A goal outlives the last copy of a card that it names.
        if self._goal and not (entry and (entry.card or entry.tag or entry.attribute)):
            self.notes.append(Note("goal names nothing", (self._goal.name, name.text)))
            return 0, name.text
        cards, label = self.index.resolve(name, self.text)
        is_new_meaning = self.named.get(label, cards) != cards
        self.named[f"{label} ({name.only or 'all'})" if is_new_meaning else label] = cards
        return cards, label

    def set_of(self, node: syntax.Node) -> tuple[Mask, str]:
        """A set, and how to say it."""
        if isinstance(node, Name):
            if not node.test:
                return self.resolve(node)
            return self._passing(node, *node.test)
        if isinstance(node, syntax.NamedGoal):
            if not self.is_set(node):
                raise self.error(f"{node.goal.name} is a goal, which is met or not, so it has no amount.", node.span)
            with self.inside(node.goal):
                return self.set_of(node.part)[0], node.goal.name
        if isinstance(node, syntax.And | syntax.Or):
            sets, labels = zip(*map(self.set_of, node.parts), strict=True)
            join, word = (operator.and_, " and ") if isinstance(node, syntax.And) else (operator.or_, " or ")
            cards = sets[0]
            for other in sets:
                cards = join(cards, other)
            if not cards and all(sets):
                self.notes.append(Note("no card is all", (" and ".join(labels), " or ".join(labels))))
            return cards, f"({word.join(labels)})"
        if isinstance(node, syntax.Not) or (isinstance(node, syntax.Counted) and node.amount.high == 0):
            cards, label = self.set_of(node.part if isinstance(node, syntax.Not) else node.cards)
            return ((1 << len(self.index.counts)) - 1) ^ cards, f"not {label}"
        message = "Here I need a set of cards: names joined by and, or and not. To count conditions, use any N of."
        raise self.error(message, node.span, "any 2 of (A=4, B=4, 3+ lands=24)")

    def name_cautions(self, question: syntax.Question) -> Iterator[Note]:
        """Where a known deck's names may not mean what the player had in mind."""
        lexicon, names_lands = self.index.lexicon, not self.named.keys().isdisjoint(("land", LANDS_FOR_MANA))
        if isinstance(self.index, DeckIndex) and self.index.lands_by_name_only and names_lands:
            yield Note("basic lands only")
        for first, second in question.side_by_side:
            one, other = lexicon.entries.get(first.key), lexicon.entries.get(second.key)
            is_shorthand = lexicon.lookup(key_of(first.text)) is not one
            if one and other and (one.term or other.term):
                words = f"{first.text} {second.text}"
                message = f"I do not know “{words}”. For both, put “and” between them, or count cards: 5+ hearts."
                raise self.error(message, (first.span[0], second.span[1]))
            if one and other and other.tag and one is not other and (is_shorthand or (one.card | one.tag) & other.tag):
                values = f"{first.text} {second.text}", f"{one.label} and {other.label}"
                yield Note("two things" if is_shorthand else "two things or one card", values)

    def values(self, name: Name) -> tuple[dict[Attribute, int], str]:
        """The cards with each value of an attribute, and its own spelling."""
        if not self.is_attribute(name):
            entries = self.index.lexicon.entries
            known = ", ".join(entry.label for entry in entries.values() if entry.attribute)
            hint = f"The attributes here are {known}." if known else "These cards have no attributes."
            if name.key in entries:
                raise self.error(f"{name.text} is not an attribute. {hint}", name.span)
            raise unknown_name(name, self.text, self.index.lexicon, hint)
        label = self.index.lexicon.entries[name.key].label
        if label not in self._values:
            groups = self._values[label] = defaultdict(int)
            for index, card in enumerate(self.index.cards):
                for attribute, value in card.attributes.items():
                    if attribute == label or key_of(attribute) == name.key:
                        groups[key_of(value) if isinstance(value, str) else value] |= 1 << index
        return self._values[label], label

    def by_name(self, cards: int) -> tuple[int, ...]:
        groups: dict[str, int] = defaultdict(int)
        for index in members(cards):
            groups[fold(self.index.cards[index].name)] |= 1 << index
        return tuple(groups.values())

    def _passing(self, name: Name, comparison: str, wanted: Attribute) -> tuple[Mask, str]:
        groups, attribute = self.values(name)
        test, words = f"{attribute}{comparison}{wanted}", f"{attribute} {_SIGNS.get(comparison, comparison)} {wanted}"
        if isinstance(wanted, str):
            wanted = self._value_called(wanted, groups)
        if isinstance(wanted, str) and comparison not in ("==", "!="):
            raise self.error(f"“{comparison}” compares numbers; for words, use == or !=.", name.span)
        compare = _COMPARE[comparison]
        cards = sum(
            group
            for value, group in groups.items()
            if (compare(value, wanted) if type(value) is type(wanted) else comparison == "!=")
        )
        self.named[test.replace("==", "=")] = cards
        if isinstance(wanted, str) and wanted not in groups:
            values = ", ".join(map(str, list(groups)[:_MOST_VALUES_SHOWN]))
            self.notes.append(Note("no such value", (attribute, wanted, values)))
        elif not cards:
            can_add = all(isinstance(value, int) for value in groups)
            self.notes.append(Note("no card passes the sum" if can_add else "no card passes", (words, test)))
        return cards, f"{TESTED}{words}"

    def _value_called(self, word: str, groups: dict[Attribute, int]) -> Attribute:
        """`suit==heart` means hearts, and `rank>=jack` the rank that jacks have."""
        for value in groups:
            if isinstance(value, str) and (word in (value, *singulars(value)) or value in singulars(word)):
                return word if word in groups else value
        entry = self.index.lexicon.lookup(word)
        cards = entry.card | entry.tag if entry else 0
        return next((value for value, group in groups.items() if cards and cards == group), word)
