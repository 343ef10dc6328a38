"""Where each zone lies in a deal: the player's draws come first, and then each pile that lies apart."""

from collections.abc import Sequence
from itertools import accumulate

from calc.model.problem import Problem
from calc.model.terms import zones_of
from calc.model.zones import DRAWS, Point, Zone

# Stretches of a deal, each as its first place and the one after its last.
Places = tuple[tuple[int, int], ...]


class Layout:
    def __init__(self, problem: Problem, points: Sequence[Point], first: int) -> None:
        """The `first` cards are dealt whatever the question looks at."""
        zones = {zone.at(point) for point in points for zone in zones_of(problem.asked, problem.condition(point))}
        self.cuts = sorted({0, first, *(edge for zone in zones for edge in zone.edges)})
        *starts, self.depth = accumulate(problem.apart.values(), initial=self.cuts[-1])
        self.apart = {
            pile: (start, start + problem.apart[pile]) for pile, start in zip(problem.apart, starts, strict=True)
        }

    def places(self, zone: Zone, point: Point) -> Places:
        stretches = zone.at(point).stretches
        shifts = [0 if stretch.pile == DRAWS else self.apart[stretch.pile][0] for stretch in stretches]
        return tuple(
            (shift + start, shift + (stop or 0)) for shift, (_, start, stop) in zip(shifts, stretches, strict=True)
        )
