"""What each of several moves does to one question: exactly where that is affordable, else on shared shuffles."""

from collections.abc import Sequence
from dataclasses import replace

from calc.budget import Budget
from calc.methods.play.estimates import variant_outcomes
from calc.model.card_sets import size_of
from calc.model.figures import Shift
from calc.model.played import as_played
from calc.model.problem import Problem
from calc.queries.counting import counted, estimated, give_up, if_affordable
from calc.queries.reading import Reading
from calc.queries.tune.kinds import Move

# A move after which the question cannot be asked is left out.
Shifts = dict[Move, Shift]
_MOST_GAMES = 40_000


def exact_shifts(
    reading: Reading, floor: int | None, moves: Sequence[Move], work: int, budget: Budget
) -> Shifts | None:
    """None if it would take more than the work. Today's deck shows that before much is spent."""
    point = reading.point

    def shifts() -> Shifts:
        with budget.part(work // (len(moves) + 1)) as part:
            before = counted(reading.problem, [point], floor, part).get(point)
        if not before:
            raise reading.problem.impossible_condition()
        # Some moves cost more than today's deck did.
        with budget.part(work * 3 // 2) as part:
            found = {move: counted(one, [point], floor, part) for move, one in _variants(reading, moves).items()}
        return {move: Shift(before, after[point]) for move, after in found.items() if after}

    return if_affordable(shifts)


def shifts_of(
    reading: Reading, floor: int | None, moves: Sequence[Move], work: int, budget: Budget, seed: int = 0
) -> Shifts:
    """Another seed plays other games."""
    if (exact := exact_shifts(reading, floor, moves, work, budget)) is not None:
        return exact
    give_up(budget)
    problem, point, variants = reading.problem, reading.point, _variants(reading, moves)
    if played := as_played(problem, point):
        counts = [one.counts for one in (problem, *variants.values())]
        today, *outcomes = variant_outcomes(played, point, counts, floor, work, _MOST_GAMES, seed)
        return {move: Shift.paired(today, wins) for move, wins in zip(variants, outcomes, strict=True)}
    # The dealer has one seed, so decks of one size get the same shuffles.
    from calc.methods.dealer.estimates import WORK

    share = -(-WORK * (len(variants) + 1) // work)
    before = estimated(problem, [point], floor, share)[point]
    return {move: Shift.between(before, estimated(one, [point], floor, share)[point]) for move, one in variants.items()}


def _variants(reading: Reading, moves: Sequence[Move]) -> dict[Move, Problem]:
    variants = {}
    for move in moves:
        counts = move.made(reading.problem.counts)
        problem = replace(reading.problem, counts=counts, size=sum(counts))
        if rule := problem.opener_rule:
            held = min(size_of(rule.mask, counts), problem.opener)
            problem.opener_rule = replace(rule, low=held) if problem.game.starts_in_opener else rule
            if held < problem.opener_rule.low:
                continue
        if max(reading.seen, problem.opener) <= problem.most_seen():
            variants[move] = problem
    return variants
