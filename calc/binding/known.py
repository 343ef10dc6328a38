"""Cards whose place is known: `hand` and `gone`."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from calc.binding.piles import FILLER, DeclaredPile, names_in
from calc.errors import QuestionError, Span
from calc.language.cardlist import OTHER, Item
from calc.language.names import unknown_name
from calc.model.card_sets import members, size_of
from calc.model.problem import Problem, Setup
from calc.model.terms import Match, Slot, When, leaves, sets_of, whens_of


class _Cards(NamedTuple):
    cards: int
    number: int
    label: str
    span: Span


def place_known(problem: Problem, setup: Setup, hand: list[Item], gone: list[Item]) -> None:
    """Takes `gone` out of the problem's counts, and records its hand."""
    nodes = [node for node in (problem.asked, problem.given, problem.keep) if node]
    distinctions = {cards for node in nodes for leaf in leaves(node) for cards in sets_of(leaf)} | {problem.basics or 0}
    problem.counts = list(problem.counts)
    present = -1 if setup.hand_has_left else sum(1 << index for index, count in enumerate(problem.counts) if count)

    def is_one_kind(item: _Cards) -> bool:
        cards = item.cards & present
        return all(cards & distinction in (0, cards) for distinction in distinctions)

    def refuse_mixed(items: list[_Cards], text: str) -> None:
        for item in items:
            if not is_one_kind(item):
                examples = ", ".join(names_in(item.cards & present, problem.pile)[:3])
                message = f"The answer depends on which {item.label} you mean ({examples}…). Name them."
                raise QuestionError(message, text=text, span=item.span)

    held = _resolve(problem, hand, setup.hand)
    if gone:
        items = _resolve(problem, gone, setup.gone)
        refuse_mixed(items, setup.gone)
        # `gone:2 starters` must not take the very starters that the hand names.
        named = [one for one in held if any(one.cards | item.cards == item.cards != one.cards for item in items)]
        spared = _take(problem, [] if setup.hand_has_left else named, setup.hand)
        taken = _take(problem, items, setup.gone, spared)
        problem.counts = [count - out for count, out in zip(problem.counts, taken, strict=True)]
        problem.size -= sum(taken)
        problem.gone_words = _words(items)
    if not hand:
        return
    problem.hand_words = _words(held)
    unstated = problem.opener - problem.hand_size
    if unstated > 0 and not (setup.hand_has_left or problem.game.contents):
        problem.notes.append(f"The rest of the opener may be anything. To rule that out, add “{unstated} other”.")
    problem.hand_items = [(item.label, item.cards, item.number) for item in held]
    if setup.hand_has_left:
        refuse_mixed(held, setup.hand)
        for item in filter(lambda item: item.cards, held):
            problem.counts[next(members(item.cards))] += item.number
            problem.size += item.number
    deadlines = [when.cards for when in whens_of(*nodes) if when.cards >= 0]
    deadlines += [problem.opener] * (problem.basics is not None)
    # A deadline inside the hand leaves open which of its cards came first.
    if all(map(is_one_kind, held)) and min(deadlines, default=problem.hand_size) >= problem.hand_size:
        problem.hand = _take(problem, held, setup.hand)
        return
    for item in held:
        _take(problem, [item], setup.hand)
    when = When(problem.hand_size)
    problem.hand_condition = Match(tuple(Slot(item.cards, item.number, when) for item in held), when)
    if not all(map(is_one_kind, held)):
        problem.notes.append("The hand does not name every card, so this averages over the hands that fit it.")


def _resolve(problem: Problem, items: list[Item], text: str) -> list[_Cards]:
    pile = problem.pile
    resolved: dict[str, _Cards] = {}
    for number, name in items:
        is_declared = isinstance(pile, DeclaredPile)
        if name.key in pile.lexicon.entries:
            cards, label = pile.resolve(name, text)
        elif name.key == OTHER or (is_declared and name.key in ("filler", "fillers")):
            cards, label = unmentioned(problem), FILLER
        else:
            hint = "Write “other” for cards that the question does not mention."
            raise unknown_name(name, text, pile.lexicon, hint)
        before = resolved[label].number if label in resolved else 0
        resolved[label] = _Cards(cards, before + number, label, name.span)
    return [item for item in resolved.values() if item.number]


def unmentioned(problem: Problem) -> int:
    """The cards that the question does not mention."""
    cards = (1 << len(problem.counts)) - 1
    for mentioned in (
        problem.pile.sets.values() if isinstance(problem.pile, DeclaredPile) else problem.mentioned.values()
    ):
        cards &= ~mentioned
    return cards


def _take(problem: Problem, items: list[_Cards], text: str, spared: Sequence[int] = ()) -> list[int]:
    """How many of each entry the items use. Narrow names choose first."""
    start = [count - kept for count, kept in zip_longest(problem.counts, spared, fillvalue=0)]
    left = list(start)
    for item in sorted(items, key=lambda item: item.cards.bit_count()):
        available = size_of(item.cards, left)
        if item.number > available:
            message = (
                f"That is {item.number:,} {item.label}, but the {problem.game.pile} has only {available:,} for it."
            )
            raise QuestionError(message, text=text, span=item.span)
        wanted = item.number
        for index in members(item.cards):
            taken = min(wanted, left[index])
            left[index] -= taken
            wanted -= taken
    return [count - rest for count, rest in zip(start, left, strict=True)]


def _words(items: list[_Cards]) -> str:
    """The × keeps a number apart from a name such as `3 of dots`."""
    return ", ".join(f"{item.number} {'× ' * item.label[:1].isdigit()}{item.label}" for item in items)
