"""The goals that a deck is judged by, and changes to them."""

from contextlib import suppress
from dataclasses import replace

from calc.binding.index import DeckIndex
from calc.errors import DeckError, QuestionError
from calc.language.lexicon import key_of
from calc.language.parser import parse_all
from calc.language.syntax import Name
from calc.lists.goals import joined_goals
from calc.model.deck import Deck, Goal
from calc.model.games import Game
from calc.model.terms import Some
from calc.queries.reading import Reading, Situation, read


def goals_of(deck: Deck, game: Game) -> list[Goal]:
    """Its own, the main one first; else its game's, if it has the tags for one. A goal's name is a whole question."""
    return DeckIndex.of(deck, game).goals


def games_goal(reading: Reading) -> Goal | None:
    """The game's own goal, if that is the whole question."""
    asked = reading.problem.asked
    entry = reading.index.lexicon.lookup(key_of(asked.goal)) if isinstance(asked, Some) and asked.goal else None
    return entry.goal if entry and entry.goal and entry.goal.purpose else None


def find_goal(deck: Deck, name: str) -> Goal:
    """One of the deck's own."""
    for goal in deck.goals:
        if key_of(goal.name) == key_of(name):
            return goal
    others = f" It has: {', '.join(goal.name for goal in deck.goals)}." if deck.goals else ""
    raise QuestionError(f"This deck has no goal called “{name[:50]}”.{others}")


def with_goal(deck: Deck, game: Game, goal: Goal, is_main: bool) -> tuple[Goal, ...]:
    """The deck's goals with this one, which takes the place of any of its name. It must be one that can be asked."""
    found = DeckIndex.of(replace(deck, goals=()), game).lexicon.longest(goal.name, 0)
    entry = found.entry if found and found.end == len(goal.name) else None
    if entry and not entry.goal and goal not in deck.goals:
        kind = "tag" if entry.tag else "attribute" if entry.attribute else "card"
        raise QuestionError(f"This deck has the {kind} {entry.label}, so the goal needs another name.")
    in_place = (goal if key_of(old.name) == key_of(goal.name) else old for old in deck.goals)
    goals = joined_goals([goal] if is_main else [], in_place, [goal])
    # A goal may name what the deck has lost, but a question may not, so this is what catches a slip.
    changed = replace(deck, goals=goals)
    situation = Situation(goal.question, changed, game)
    if goal not in deck.goals:
        read(situation)
    if not _reads_as_a_name(goal.name, changed, game):
        raise QuestionError(f"“{goal.name}” already means something in a question, so the goal needs another name.")
    read(situation._replace(question=goal.name))
    return goals


def without_goal(deck: Deck, game: Game, goal: Goal) -> tuple[Goal, ...]:
    others, lexicon = tuple(other for other in deck.goals if other != goal), DeckIndex.of(deck, game).lexicon
    for other in others:
        with suppress(QuestionError):
            if key_of(goal.name) in parse_all([other.question], lexicon, game.letters)[0].keys:
                raise DeckError(f"The goal {other.name} uses {goal.name}. Change or remove that one first.")
    return others


def _reads_as_a_name(name: str, deck: Deck, game: Game) -> bool:
    with suppress(QuestionError):
        asked = parse_all([name], DeckIndex.of(deck, game).lexicon, game.letters)[0].asked
        return isinstance(asked, Name) and asked.key == key_of(name)
    return False
