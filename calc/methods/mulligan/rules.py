"""Which mulligan a game has, and which questions can be asked with it."""

from calc.errors import QuestionError
from calc.model.problem import Problem
from calc.model.zones import Point

DEFAULT_FLOOR = 5


def looks_of(problem: Problem, floor: int) -> list[int]:
    """The cards that go to the bottom on keeping each look. A swap is one look, and a redraw costs no card."""
    rule = problem.game.mulligan
    if rule.kind == "london":
        return [0] * rule.free + list(range(max(0, problem.opener - floor) + 1))
    return [0] if rule.kind == "swap" else [0, 0]


def most_seen(problem: Problem) -> int:
    """The deck, less the swapped cards that may never return."""
    rule = problem.game.mulligan
    return problem.most_seen() - (0 if rule.shuffled_back else rule.most or problem.opener)


def check_mulligans(problem: Problem, point: Point) -> None:
    game = problem.game
    if game.mulligan.kind == "none":
        raise QuestionError(f"{game.name} has no mulligan.", remedy="chance")
    if game.mulligan.kind == "forced":
        raise QuestionError(
            f"{game.name}'s mulligan is forced, so there is nothing to choose: leave out keep and floor. "
            "Every answer already counts it when the deck has “basics”."
        )
    problem.check_one_shuffle("Mulligans")
    if problem.given:
        raise QuestionError(
            "“given” has no single meaning with mulligans: it could be about the first hand or the one you keep, "
            "and your choices would change it. Use hand for known cards, or keep for your own rule."
        )
    if problem.hand_size:
        check_whole_hand(problem)
        if not (problem.hand or problem.played):
            raise QuestionError("The answer depends on exactly which cards are in the hand. Name each one.")
    problem.check(Point(problem.opener))
    edges = [edge for zone in problem.zones for edge in zone.at(point).edges] or [problem.opener]
    if min(edges) < problem.opener:
        raise QuestionError(f"With mulligans, count at least the opener: {problem.opener} cards, not {min(edges)}.")
    if max(edges) > most_seen(problem):
        raise QuestionError(f"Swapped cards never return, so the deck could run out before {max(edges):,} are seen.")


def check_whole_hand(problem: Problem) -> None:
    if missing := problem.opener - problem.hand_size:
        advice = f" Add “{missing} other” for cards that the question does not mention." if missing > 0 else ""
        raise QuestionError(f"The opener has {problem.opener} cards, but hand lists {problem.hand_size}.{advice}")
