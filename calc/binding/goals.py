"""Goals in questions: a goal's name stands for its question, in brackets."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from calc import limits
from calc.errors import QuestionError
from calc.language import syntax
from calc.language.lexicon import Lexicon
from calc.language.parser import parse_all
from calc.language.syntax import Deadline, Name, Node, Question
from calc.model.card_sets import size_of, union
from calc.model.costs import mana_value
from calc.model.deck import COMMANDER, Deck, Goal
from calc.model.games import Game
from calc.model.lands import land_entries

_MOST_CARDS = 0.75


def add_goals(lexicon: Lexicon, deck: Deck, game: Game) -> list[Goal]:
    """Gives names to the deck's goals, and to those of its game that fit it. Returns the latter, the best first."""
    for goal in deck.goals:
        lexicon.add(goal.name).goal = goal
    defaults = []
    for goal in _fitting(deck, game, lexicon):
        if not lexicon.lookup(goal.name):
            lexicon.add(goal.name).goal = goal
            defaults.append(goal)
    return defaults


def _fitting(deck: Deck, game: Game, lexicon: Lexicon) -> list[Goal]:
    costs = {
        entry.card.name: cost
        for entry in deck.aside
        if entry.zone == COMMANDER and (cost := mana_value(entry.card)) is not None
    }
    # Of two partners, the dearer is the one that can be late.
    commander = max(costs, key=costs.__getitem__, default="")
    values = {"commander": commander, "turn": max(1, costs.get(commander, 0))}

    def has(word: str) -> bool:
        entry = lexicon.lookup(word)
        if not (entry and entry.attribute):
            return bool(commander if word == COMMANDER else entry and entry.card | entry.tag)
        # Card data may know only a few of the cards.
        counts, valued = [card.count for card in deck.cards], union(entry.values.values())
        return size_of(valued | land_entries(deck.cards), counts) >= _MOST_CARDS * deck.size

    return [
        Goal(goal.name, goal.question.format_map(values), goal.purpose.format_map(values))
        for goal in game.goals
        if all(map(has, goal.needs))
    ]


def with_goals(question: Question, lexicon: Lexicon, letters: bool) -> Question:
    """The question with each goal's name opened up, and with the goals' deadlines as its own."""
    if not any(key in lexicon.entries and lexicon.entries[key].goal for key in question.keys):
        return question
    opener = _Opener(question, lexicon, letters)
    asked, asked_by = opener.side(question.asked)
    given, given_by = opener.side(question.given) if question.given else (None, [])
    deadlines = [*question.deadlines[0], *asked_by], [*question.deadlines[1], *given_by]
    return replace(question, asked=asked, given=given, going=opener.going, deadlines=deadlines)


@contextmanager
def blaming(goal: Goal) -> Iterator[None]:
    """An error in a goal's own text says which goal."""
    try:
        yield
    except QuestionError as error:
        if error.text == goal.question:
            error.message = f"In the goal {goal.name}: {error.message}"
        raise


class _Opener:
    def __init__(self, question: Question, lexicon: Lexicon, letters: bool) -> None:
        self.going = question.going
        self._text, self._lexicon, self._letters = question.text, lexicon, letters
        self._length = len(question.text)
        self._deadlines: list[Deadline] = []

    def side(self, node: Node) -> tuple[Node, list[Deadline]]:
        self._deadlines = []
        return self._opened(node, ()), self._deadlines

    def _opened(self, node: Node, within: tuple[Name, ...]) -> Node:
        if isinstance(node, syntax.And | syntax.Or | syntax.AnyOf | syntax.Separate | syntax.Before):
            return replace(node, parts=[self._opened(part, within) for part in node.parts])
        # An opponent with a deck of their own has goals of their own.
        is_shared = isinstance(node, syntax.Other) and self._lexicon.game and self._lexicon.game.is_shared
        if isinstance(node, syntax.Not | syntax.Timed | syntax.InPlay) or (
            is_shared and isinstance(node, syntax.Other)
        ):
            return replace(node, part=self._opened(node.part, within))
        if isinstance(node, syntax.Counted | syntax.Different):
            return replace(node, cards=self._opened(node.cards, within))
        if isinstance(node, Name) and not (node.only or node.test) and node.size is None:
            entry = self._lexicon.entries.get(node.key)
            return self._goal(entry.goal, (*within, node)) if entry and entry.goal else node
        return node

    def _goal(self, goal: Goal, path: tuple[Name, ...]) -> Node:
        """`path` has the names that lead to the goal, from the one in the question itself."""
        span = path[0].span

        def error(message: str) -> QuestionError:
            return QuestionError(message, text=self._text, span=span)

        self._length += len(goal.question)
        if path[-1].key in (name.key for name in path[:-1]):
            raise error(f"Goals cannot use each other in a circle: {' → '.join(name.text for name in path)}.")
        if self._length > limits.QUESTION_LENGTH:
            raise error(f"With its goals written out, that has more than {limits.QUESTION_LENGTH:,} characters.")
        with blaming(goal):
            (inner,) = parse_all([goal.question], self._lexicon, self._letters)
        if inner.has_others or inner.has_split:
            raise error(f"A goal is about your own cards. Leave other players out of {goal.name}.")
        if inner.given:
            raise error(f"A goal takes no “given”. Leave it out of {goal.name}, and ask “{goal.name} given …”.")
        if inner.going and self.going not in (None, inner.going):
            raise error(f"The goal {goal.name} is for going {inner.going}, and the rest for going {self.going}.")
        self.going = self.going or inner.going
        self._deadlines += [replace(deadline, span=span) for deadline in inner.deadlines[0]]
        return syntax.NamedGoal(goal, self._opened(inner.asked, path), path[-1].span)
