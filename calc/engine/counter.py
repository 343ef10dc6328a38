"""Exact chances for a problem."""

from collections.abc import Sequence
from fractions import Fraction
from math import comb

from calc.binding.problem import Problem
from calc.binding.tree import NOW, Match, Node, Some, When, leaves, size_of, whens_of
from calc.budget import Budget
from calc.engine.machine import Machine
from calc.engine.ranges import count_ranges, separate_ranges
from calc.engine.timeline import Timeline

# Favourable ways and all ways. The second is 0 where the condition is impossible.
Odds = tuple[int, int]


def chances(problem: Problem, points: Sequence[When], budget: Budget) -> list[Fraction]:
    return [Fraction(*odds) for odds in possible_odds(problem, points, budget)]


def chance(problem: Problem, now: When, budget: Budget) -> Fraction:
    return chances(problem, [now], budget)[0]


def possible_odds(problem: Problem, points: Sequence[When], budget: Budget) -> list[Odds]:
    problem.check(max(points, key=_cards))
    if problem.hand_size:
        problem.check(min(points, key=_cards))
    odds = Counter(problem, points, budget).odds(problem.counts)
    if not all([total for _, total in odds]):
        raise problem.impossible_condition()
    return odds


def _cards(when: When) -> int:
    return when.cards


class Counter:
    """Counts one question at several points. It can be run again on other counts of the same cards."""

    def __init__(self, problem: Problem, points: Sequence[When], budget: Budget) -> None:
        self.problem = problem
        self.budget = budget
        self.seen = [point.cards for point in points]
        is_plain = not (problem.given or problem.hand_size or problem.game.prizes)
        self.ranges = separate_ranges(problem.asked) if is_plain else []
        if self.ranges and self.ranges[0].when != NOW:
            self.seen = [self.ranges[0].when.cards] * len(points)
        self.passes = [] if self.ranges else self._passes(points)

    def odds(self, counts: Sequence[int]) -> list[Odds]:
        size = self.problem.size
        if self.ranges:
            ways = count_ranges(self.ranges, counts, size, self.seen, self.budget)
            return [(favourable, comb(size, seen)) for favourable, seen in zip(ways, self.seen, strict=True)]
        odds = [(0, 0)] * len(self.seen)
        for rows, timeline, machine in self.passes:
            seen = [self.seen[row] for row in rows]
            unknown = [size_of(card.cards, counts) for card in machine.classes]
            states = machine.starts
            for index, card in enumerate(machine.classes if self.problem.hand else ()):
                held = size_of(card.cards, self.problem.hand)
                unknown[index] -= held
                states = [machine.settle(state + held * card.units[0], machine.open) for state in states]
            if min(unknown) < 0:
                continue
            ways = [timeline.ways(machine, state, unknown, seen) for state in states]
            totals = ways[1] if len(ways) > 1 else timeline.totals(sum(unknown), seen)
            for row, favourable, total in zip(rows, ways[0], totals, strict=True):
                odds[row] = favourable, total
        return odds

    def _passes(self, points: Sequence[When]) -> list[tuple[list[int], Timeline, Machine]]:
        """Points share a pass unless one falls before a deadline, or a rule changes between them."""
        problem = self.problem
        whens = whens_of(problem.asked, problem.given, problem.hand_condition)
        latest = max(problem.opener if problem.basics is not None else 0, *(when.cards for when in whens))
        payments = [leaf for leaf in leaves(_both(problem.asked, problem.given)) if isinstance(leaf, Match)]
        groups: dict[object, list[int]] = {}
        for row, point in enumerate(points):
            early = point.cards if NOW in whens and point.cards < latest else None
            rules = problem.needs_basic(point), *(payment.has_time(point) for payment in payments)
            groups.setdefault((early, rules), []).append(row)
        passes = []
        for rows in groups.values():
            now = points[rows[0]]
            condition = problem.condition(now)
            nodes = [_both(problem.asked, condition), *([condition] if condition else [])]
            known = problem.hand_size if problem.hand else 0
            fixed_now = now.cards if len({self.seen[row] for row in rows}) == 1 else None
            timeline = Timeline(whens | whens_of(condition), known, problem.game.prizes, fixed_now)
            depth = max(timeline.end, problem.game.prizes, *(self.seen[row] for row in rows)) + problem.game.prizes
            machine = Machine(nodes, len(problem.counts), timeline.stretches, now, depth, self.budget)
            passes.append((rows, timeline, machine))
        return passes


def _both(asked: Node, condition: Node | None) -> Node:
    return Some([asked, condition], 2) if condition else asked
