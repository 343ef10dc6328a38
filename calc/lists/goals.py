"""A deck's goals: their line in a list, and the rules that they keep to however they arrive."""

import re
from collections.abc import Iterable
from itertools import chain

from calc import limits
from calc.errors import DeckError
from calc.language.lexicon import key_of
from calc.model.deck import Goal

_LINE = re.compile(r"// goal: (?P<name>[^=]+) = (?P<question>.+)")
_NAME = re.compile(r"\w[\w'’ -]*(?<=\w)")


def checked_goal(name: str, question: str) -> Goal:
    name, question = " ".join(name.split()), " ".join(question.split())
    if len(name) > limits.GOAL_NAME_LENGTH or not _NAME.fullmatch(name) or not any(map(str.isalpha, name)):
        most = limits.GOAL_NAME_LENGTH
        raise DeckError(f"A goal's name is a word or a few, in at most {most} characters, not “{name[: most + 5]}”.")
    if len(question) > limits.GOAL_LENGTH:
        raise DeckError(f"The goal {name} has {len(question):,} characters; the limit is {limits.GOAL_LENGTH:,}.")
    return Goal(name, question)


def joined_goals(*goals: Iterable[Goal]) -> tuple[Goal, ...]:
    """Of two with one name, the first stays."""
    by_name: dict[str, Goal] = {}
    for goal in chain(*goals):
        by_name.setdefault(key_of(goal.name), goal)
    if len(by_name) > limits.GOALS:
        raise DeckError(f"A deck has at most {limits.GOALS} goals, and this would make {len(by_name):,}.")
    return tuple(by_name.values())


def goal_line(goal: Goal) -> str:
    return f"// goal: {goal.name} = {goal.question}"


def read_goal(line: str) -> Goal | None:
    found = _LINE.fullmatch(line)
    return checked_goal(found["name"], found["question"]) if found else None
