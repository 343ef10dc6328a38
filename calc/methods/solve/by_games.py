"""A search by a pilot's games: a few for each candidate to find the place, then many for the candidates there."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction

from calc.methods.solve.searches import NEIGHBOURS, Sizes, Solution, Trials, best_of, neighbours
from calc.model.figures import Estimate, Figure

# Takes candidates, the work and a seed. For those that fit, gives whether each of the same games is won.
Games = Callable[[Sequence[Sizes], int, int], dict[Sizes, list[bool]]]
# For each candidate of the search; then for each look at the answer and its neighbours together.
_SCOUTING_WORK = 1_000_000
_SETTLING_WORK = (30_000_000, 25_000_000)


def settled(games: Games, search: Callable[[Trials], Solution], target: Fraction | None) -> Solution:
    """Fresh games judge what the search found, since it favours the lucky. An answer on their rim is looked at anew."""

    def scouted(candidates: Iterable[Sizes]) -> Iterator[tuple[Sizes, Figure]]:
        batch = list(candidates)
        yield from _figures(games(batch, _SCOUTING_WORK * len(batch), 0)).items() if batch else ()

    found = search(scouted)
    for seed, work in enumerate(_SETTLING_WORK, 1):
        centre = found.best
        wins = games([centre, *neighbours(centre)], work, seed)
        found = best_of(_figures(wins), target, wins)
        if abs(found.best[0] - centre[0]) < NEIGHBOURS or not found.shift(centre, found.best).is_clear:
            break
    return found


def _figures(wins: dict[Sizes, list[bool]]) -> dict[Sizes, Figure]:
    return {sizes: Figure.estimated(Estimate(sum(won), len(won))) for sizes, won in wins.items()}
