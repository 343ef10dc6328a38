"""Goals in words."""

from calc.model.deck import Goal
from calc.model.games import Game


def default_goal_words(goal: Goal, game: Game) -> str:
    return f"{game.name}'s default goal is “{goal.name}”: to {goal.purpose}."


def no_goal_words(game: Game) -> str:
    """What a deck with no goal lacks for its game's."""
    if not game.goals:
        return "This deck has no goal."
    needs = " and ".join(game.goals[-1].needs)
    return f"This deck has no goal, and {game.name}'s own needs “{needs}” on its cards."
