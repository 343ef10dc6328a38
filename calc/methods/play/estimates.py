"""The pilot's answers. The same question always gets the same games, and none is ever refused."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from calc.budget import Budget
from calc.methods.mulligan.best import Advice
from calc.methods.mulligan.rules import looks_of
from calc.methods.play.gc_pause import collector_paused
from calc.methods.play.pilot.games import PILOT_WORK, Games
from calc.methods.play.rules.mulligans import (
    Mulligans,
    as_sets,
    keeping,
    keeps_by,
    known_hand,
    swapping,
)
from calc.methods.play.rules.openers import Openers
from calc.methods.play.rules.packed import BOTTOM
from calc.methods.play.rules.playfield import Playfield
from calc.methods.play.rules.shuffles import places_of
from calc.model.figures import Estimate, Figure
from calc.model.played import PlayedProblem
from calc.model.zones import Point

__all__ = [
    "PILOT_WORK",
    "estimate_advice",
    "estimate_chance",
    "estimate_mulligans",
    "pilot_outcomes",
    "variant_outcomes",
]

_MOST_GAMES = 100_000


@collector_paused
def estimate_chance(played: PlayedProblem, point: Point, work: int = PILOT_WORK) -> Estimate:
    """With no mulligan."""
    return Games(Playfield(played, point), None, work).tally(work)


@collector_paused
def estimate_mulligans(played: PlayedProblem, point: Point, floor: int, work: int = PILOT_WORK) -> Mulligans:
    games = Games(Playfield(played, point), floor, work)
    tally = games.tally(work)
    keeps = keeps_by(games.field, games.pilot.merger.all_at_start, len(games.looks), games.keeps)
    return Mulligans(Figure.estimated(tally), [Fraction(ends, tally.deals) for ends in games.endings], keeps)


@collector_paused
def estimate_advice(played: PlayedProblem, point: Point, floor: int, taken: int, work: int = PILOT_WORK) -> Advice:
    field = Playfield(played, point)
    games = Games(field, floor, work, taken + 1)
    hand, pilot = known_hand(field, Openers(field, Budget()), games.pilot.merger.all_at_start), games.pilot
    is_swap = played.problem.game.mulligan.kind == "swap"
    choice = swapping(field, hand) if is_swap else keeping(field, hand, looks_of(played.problem, floor)[taken])
    cards = pilot.pick(choice).change >> BOTTOM if choice.steps else 0

    def putting_back(number: int) -> bool:
        held, shoe = games.shuffles.deal(number)
        choice.hand = held
        position, change = next(field.resolver.picking(choice, pilot.merger.all_at_start(cards)))
        shoe.change(change)
        return pilot.wins(position, shoe)

    def whole(number: int) -> bool:
        held, shoe = games.shuffles.deal(number)
        return pilot.wins(field.start(held), shoe)

    kept = games.tally(games.work + work // 4, putting_back if cards and not is_swap else whole)
    if is_swap:
        other = games.tally(work, putting_back) if cards else None
    else:
        other = games.tally(work) if games.looks else None
    return Advice(Figure.estimated(kept), Figure.estimated(other) if other else None, as_sets(field, cards))


@collector_paused
def pilot_outcomes(
    played: PlayedProblem, point: Point, floor: int | None, games: int, work: int, seed: int = 0
) -> list[bool]:
    """Whether each game is won, for as many as the work allows."""
    return variant_outcomes(played, point, [played.problem.counts], floor, work, games, seed)[0]


@collector_paused
def variant_outcomes(
    played: PlayedProblem,
    point: Point,
    variants: Sequence[Sequence[int]],
    floor: int | None,
    work: int,
    games: int = _MOST_GAMES,
    seed: int = 0,
) -> list[list[bool]]:
    """For each variant of the deck's counts, whether each game is won. All get the same shuffles and the same pilot.

    A game is played again only if a card in which the variant differs from the first had a part in it.
    """
    every = [max(counts) for counts in zip(*variants, strict=True)]
    field = Playfield(replace(played, problem=replace(played.problem, counts=every, size=sum(every))), point)
    places = places_of(variants[0]) + [None] * (max(map(sum, variants)) - sum(variants[0]))
    run = Games(field, floor, work, seed=seed, places=places)
    others = [run.shuffles.variant(places_of(counts, places)) for counts in variants[1:]]
    outcomes: list[list[bool]] = [[] for _ in variants]
    while (game := len(outcomes[0])) < games and run.goes_on(game, work):
        won, shoes = run.play(game, run.shuffles)
        met, sought = {place for shoe in shoes for place in shoe.met}, set(shoes[-1].sought)
        outcomes[0].append(won)
        for found, other in zip(outcomes[1:], others, strict=True):
            found.append(run.play(game, other.shuffles)[0] if other.differs(met, sought) else won)
    return outcomes
