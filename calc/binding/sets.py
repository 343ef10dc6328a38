"""Sets of cards: names, brackets after an amount, and attribute tests."""

import operator
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from calc.binding.describe import TESTED
from calc.binding.piles import KnownPile, Pile
from calc.errors import QuestionError, Span
from calc.language import syntax
from calc.language.lexicon import key_of, singulars
from calc.language.names import unknown_name
from calc.language.syntax import Name
from calc.model.card_sets import members
from calc.model.deck import Attribute, fold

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
    """Reads the sets of one text, and records each that is mentioned in `mentioned`."""

    def __init__(self, pile: Pile, text: str, mentioned: dict[str, int], notes: list[str]) -> None:
        self.pile = pile
        self.text = text
        self.mentioned = mentioned
        self.notes = notes
        self._values: dict[str, dict[Attribute, int]] = {}

    def error(self, message: str, span: Span, example: str = "") -> QuestionError:
        return QuestionError(message, text=self.text, span=span, example=example)

    def is_attribute(self, name: Name) -> bool:
        entry = self.pile.lexicon.entries.get(name.key) if isinstance(self.pile, KnownPile) else None
        return bool(entry and entry.attribute)

    def is_set(self, node: syntax.Node) -> bool:
        if isinstance(node, Name):
            return not node.test or self.is_attribute(node)
        if isinstance(node, syntax.And | syntax.Or):
            return all(map(self.is_set, node.parts))
        if isinstance(node, syntax.Counted):
            return node.amount.high == 0 and self.is_set(node.cards)
        return isinstance(node, syntax.Not) and self.is_set(node.part)

    def named(self, name: Name) -> tuple[int, str]:
        cards, label = self.pile.resolve(name, self.text)
        is_new_meaning = self.mentioned.get(label, cards) != cards
        self.mentioned[f"{label} ({name.only or 'all'})" if is_new_meaning else label] = cards
        return cards, label

    def cards(self, node: syntax.Node) -> tuple[int, str]:
        """A set, and how to say it."""
        if isinstance(node, Name):
            if not node.test:
                return self.named(node)
            return self._passing(node, *node.test)
        if isinstance(node, syntax.And | syntax.Or):
            sets, labels = zip(*map(self.cards, node.parts), strict=True)
            join, word = (operator.and_, " and ") if isinstance(node, syntax.And) else (operator.or_, " or ")
            cards = sets[0]
            for other in sets:
                cards = join(cards, other)
            if not cards and all(sets):
                self.notes.append(
                    f"No card is {' and '.join(labels)} at once. For any of them, write ({' or '.join(labels)})."
                )
            return cards, f"({word.join(labels)})"
        if isinstance(node, syntax.Not) or (isinstance(node, syntax.Counted) and node.amount.high == 0):
            cards, label = self.cards(node.part if isinstance(node, syntax.Not) else node.cards)
            return ((1 << len(self.pile.counts)) - 1) ^ cards, f"not {label}"
        message = "Here I need a set of cards: names joined by and, or and not. To count conditions, use any N of."
        raise self.error(message, node.span, "/combo any 2 of (A=4, B=4, 3+ lands=24)")

    def values(self, name: Name) -> tuple[dict[Attribute, int], str]:
        """The cards with each value of an attribute, and its own spelling."""
        if not self.is_attribute(name):
            entries = self.pile.lexicon.entries
            known = ", ".join(entry.label for entry in entries.values() if entry.attribute)
            hint = f"The attributes here are {known}." if known else "These cards have no attributes."
            if name.key in entries:
                raise self.error(f"{name.text} is not an attribute. {hint}", name.span)
            raise unknown_name(name, self.text, self.pile.lexicon, hint)
        label = self.pile.lexicon.entries[name.key].label
        if label not in self._values:
            groups = self._values[label] = defaultdict(int)
            for index, card in enumerate(self.pile.cards):
                for attribute, value in card.attributes.items():
                    if attribute == label or key_of(attribute) == name.key:
                        groups[key_of(value) if isinstance(value, str) else value] |= 1 << index
        return self._values[label], label

    def by_name(self, cards: int) -> tuple[int, ...]:
        groups: dict[str, int] = defaultdict(int)
        for index in members(cards):
            groups[fold(self.pile.cards[index].name)] |= 1 << index
        return tuple(groups.values())

    def _passing(self, name: Name, comparison: str, wanted: Attribute) -> tuple[int, str]:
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
        self.mentioned[test.replace("==", "=")] = cards
        if isinstance(wanted, str) and wanted not in groups:
            values = ", ".join(map(str, list(groups)[:_MOST_VALUES_SHOWN]))
            self.notes.append(f"No card's {attribute} is “{wanted}”. Its values include {values}.")
        elif not cards:
            can_add = all(isinstance(value, int) for value in groups)
            self.notes.append(f"No card has {words}." + f" For the sum, write total {test}." * can_add)
        return cards, f"{TESTED}{words}"

    def _value_called(self, word: str, groups: dict[Attribute, int]) -> Attribute:
        """`suit==heart` means hearts, and `rank>=jack` the rank that jacks have."""
        for value in groups:
            if isinstance(value, str) and (word in (value, *singulars(value)) or value in singulars(word)):
                return word if word in groups else value
        entry = self.pile.lexicon.lookup(word)
        cards = entry.card | entry.tag if entry else 0
        return next((value for value, group in groups.items() if cards and cards == group), word)
