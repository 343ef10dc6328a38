"""Exact answers under best play. Each pays into a budget, and may raise `TooWideError`."""

from fractions import Fraction

from calc.budget import Budget
from calc.methods.mulligan.best import Advice
from calc.methods.mulligan.rules import looks_of
from calc.methods.play.gc_pause import collector_paused
from calc.methods.play.rules.mulligans import (
    Mulligans,
    as_sets,
    keeping,
    keeps_by,
    known_hand,
    swapping,
)
from calc.methods.play.rules.playfield import Playfield
from calc.methods.play.solver.openings import BestPlay
from calc.model.figures import Figure
from calc.model.played import PlayedProblem
from calc.model.zones import Point


@collector_paused
def exact_chance(played: PlayedProblem, point: Point, budget: Budget) -> Fraction:
    """With no mulligan."""
    return BestPlay(Playfield(played, point), budget).chance()


@collector_paused
def exact_mulligans(played: PlayedProblem, point: Point, floor: int, budget: Budget) -> Mulligans:
    """From a fresh deal."""
    best = BestPlay(Playfield(played, point), budget)
    if played.problem.game.mulligan.kind == "swap":
        return best.swaps()
    chances, kept = best.london(looks_of(played.problem, floor))
    shares, reached = [], Fraction(1)
    for share in kept:
        shares.append(reached * share)
        reached *= 1 - share
    keeps = keeps_by(best.field, best.solver.merger.all_at_start, len(kept), lambda look, hand: hand in best.kept[look])
    return Mulligans(Figure(chances[0]), shares, keeps)


@collector_paused
def exact_advice(played: PlayedProblem, point: Point, floor: int, taken: int, budget: Budget) -> Advice:
    """`taken` counts the mulligans before this hand. The keep rule applies only to the hands after it."""
    field = Playfield(played, point)
    best = BestPlay(field, budget)
    hand, chance = known_hand(field, best.openers, best.solver.merger.all_at_start), best.solver.chance
    if played.problem.game.mulligan.kind == "swap":
        whole = Figure(chance(best.solver.worth(field.start(hand), field.library - hand)))
        worth, cards = best.picking(swapping(field, hand), field.library - hand)
        return Advice(whole, Figure(chance(worth)) if cards else None, as_sets(field, cards))
    looks = looks_of(played.problem, floor)
    later = looks[taken + 1 :]
    # This comes first: a deck with too many openers is refused at a glance, before any work on the hand.
    mulligan = Figure(best.afresh().london(later)[0][0]) if later else None
    worth, cards = best.picking(keeping(field, hand, looks[taken]), field.library - hand)
    return Advice(Figure(chance(worth)), mulligan, as_sets(field, cards))
