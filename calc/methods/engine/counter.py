"""Exact chances for a problem."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from math import comb
from operator import itemgetter

from calc.budget import Budget
from calc.methods.engine.card_by_card import CardByCard, with_races
from calc.methods.engine.combos import Combos, separate_combos
from calc.methods.engine.cost import binomial_work
from calc.methods.engine.machine import Machine
from calc.methods.engine.packed import SMALL_DECK
from calc.methods.engine.ranges import count_ranges, separate_ranges
from calc.methods.engine.timeline import Timeline
from calc.methods.engine.two_decks import two_deck_odds
from calc.model.card_sets import size_of
from calc.model.problem import Problem
from calc.model.terms import Before, Match, Node, Some, leaves, zones_of
from calc.model.zones import SEEN, Point

# Favourable ways and all ways. The second is 0 where the condition is impossible.
Odds = tuple[int, int]
_Pass = tuple[list[int], Timeline, Callable[[], Machine], Sequence[Before]]

# Machines are kept for the next run until they take this much memory.
_MOST_KEPT_BYTES = 25_000_000
_total = itemgetter(1)


def chance(problem: Problem, point: Point, budget: Budget) -> Fraction:
    return Fraction(*possible_odds(problem, [point], budget)[0])


def chances(problem: Problem, points: Sequence[Point], budget: Budget) -> dict[Point, Fraction]:
    """Leaves out each point at which the condition cannot hold. The points must be within the deck."""
    odds = _odds(problem, points, budget) if points else []
    return {point: Fraction(ways, total) for point, (ways, total) in zip(points, odds, strict=True) if total}


def possible_odds(problem: Problem, points: Sequence[Point], budget: Budget) -> list[Odds]:
    odds = _odds(problem, points, budget)
    if not all(map(_total, odds)):
        raise problem.impossible_condition()
    return odds


class Counter:
    """Counts one question at several points. It can be run again on other counts of the same cards."""

    def __init__(self, problem: Problem, points: Sequence[Point], budget: Budget) -> None:
        self.problem = problem
        self.budget = budget
        self.points = points
        self.seen = [point.seen for point in points]
        is_plain = not (problem.given or problem.hand_size or problem.opener_rule or problem.replaces)
        self.ranges = separate_ranges(problem.asked) if is_plain else []
        combos = separate_combos(problem.asked) if is_plain and not self.ranges else []
        self.combos = Combos(combos, budget) if combos else None
        terms = combos[0] if combos else self.ranges
        if terms and terms[0].zone is not SEEN:
            self.seen = [terms[0].zone.size_at(seen) for seen in self.seen]
        self.addends = [] if terms else self._addends()
        self.passes = [] if terms or self.addends or problem.opponent else self._passes(points)
        self._machines: dict[int, Machine] = {}

    def odds(self, counts: Sequence[int]) -> list[Odds]:
        size = self.problem.size
        if self.problem.opponent:
            return two_deck_odds(replace(self.problem, counts=list(counts)), self.points, self.budget, _odds)
        if self.addends:
            each = zip(*(addend.odds(counts) for addend in self.addends), strict=True)
            return [(sum(ways for ways, _ in row), row[0][1]) for row in each]
        if size > SMALL_DECK and not self.problem.replaces:
            # For each row's total, and for reducing its fraction.
            self.budget.spend(len(self.seen) * binomial_work(size, max(self.seen)))
        if self.ranges:
            ways = count_ranges(self.ranges, counts, size, self.seen, self.budget)
            return [(favourable, comb(size, seen)) for favourable, seen in zip(ways, self.seen, strict=True)]
        if self.combos:
            totals = [comb(size, seen) for seen in self.seen]
            misses = self.combos.misses(counts, size, self.seen)
            return [(total - missed, total) for missed, total in zip(misses, totals, strict=True)]
        odds = [(0, 0)] * len(self.seen)
        for number, (rows, timeline, build, races) in enumerate(self.passes):
            machine = self._machines.pop(number, None) or build()
            seen = [self.seen[row] for row in rows]
            self.budget.spend(30 + 2 * len(counts) + len(rows) * (10 + 2 * len(timeline.lengths)))
            for row, row_odds in zip(rows, self._count(timeline, machine, races, counts, seen), strict=True):
                odds[row] = row_odds
            if (
                len(self.passes) == 1
                or sum([kept.bytes for kept in (machine, *self._machines.values())]) < _MOST_KEPT_BYTES
            ):
                self._machines[number] = machine
            del machine
        return odds

    def _count(
        self, timeline: Timeline, machine: Machine, races: Sequence[Before], counts: Sequence[int], seen: list[int]
    ) -> list[Odds]:
        problem, real = self.problem, (1 << len(counts)) - 1
        unknown = [size_of(card.mask & real, counts) for card in machine.classes]
        states = machine.starts
        for part in range(timeline.known_parts if problem.hand else 0):
            hand = problem.held(*timeline.cut[part][1:])
            for index, card in enumerate(machine.classes):
                if held := size_of(card.mask & real, hand):
                    unknown[index] -= 0 if problem.replaces else held
                    # A part that no zone looks at may have no unit.
                    added = held * sum(card.units[part : part + 1])
                    states = [machine.settle(state + added, machine.open) for state in states]
        if min(unknown) < 0:
            return [(0, 0)] * len(seen)
        if races or problem.replaces:
            walk = CardByCard(machine, timeline, races, len(counts), unknown, problem.replaces)
            roots = len(states) - 2 * len(races)
            both, *given = (walk.ways(state, states[roots:], seen) for state in states[:roots])
            return [(ways, total) for (ways, _), (total, _) in zip(both, given[0], strict=True)] if given else both
        ways = [timeline.ways(machine, state, unknown, seen) for state in states]
        totals = ways[1] if len(ways) > 1 else timeline.totals(sum(unknown), seen)
        return list(zip(ways[0], totals, strict=True))

    def _addends(self) -> list["Counter"]:
        """Choices that cannot hold together are counted apart: one walk over both would multiply their states."""
        problem, asked = self.problem, self.problem.asked
        if not (isinstance(asked, Some) and asked.fewest_for_two):
            return []
        is_exclusive = next(leaves(asked)).zone.size_at(max(self.seen)) < asked.fewest_for_two
        return [Counter(replace(problem, asked=part), self.points, self.budget) for part in asked.parts if is_exclusive]

    def _passes(self, points: Sequence[Point]) -> list[_Pass]:
        """Points share a pass unless one falls before a deadline, or a rule changes between them."""
        problem = self.problem
        zones = zones_of(problem.asked, problem.given, problem.hand_condition, problem.opener_rule)
        latest = max((edge for zone in zones for edge in zone.edges), default=0)
        is_open, apart = problem.is_open, sum(problem.apart.values())
        payments = [leaf for leaf in leaves(_both(problem.asked, problem.given)) if isinstance(leaf, Match)]
        groups: dict[object, list[int]] = {}
        for row, point in enumerate(points):
            early = point.seen if is_open and point.seen < latest else None
            rules = problem.rule_at(point) is None, *(payment.has_time(point) for payment in payments)
            groups.setdefault((early, rules), []).append(row)

        passes: list[_Pass] = []
        for rows in groups.values():
            self.budget.spend(100 + 10 * len(zones))
            point = points[max(rows, key=self.seen.__getitem__)]
            condition = problem.condition(point)
            nodes = [_both(problem.asked, condition), *([condition] if condition else [])]
            seen = {self.seen[row] for row in rows}
            known = problem.hand_size if problem.hand else 0
            timeline = Timeline(zones_of(*nodes), known, point if len(seen) == 1 else None)
            nodes, races = with_races(nodes, len(problem.counts)) if problem.has_before else (nodes, [])
            depth, counts = max(timeline.end, *seen) + apart, [*problem.counts, *[0] * len(races)]
            build = partial(Machine, nodes, len(counts), timeline.stretches, point, depth, self.budget, counts)
            passes.append((rows, timeline, build, races))
        return passes


def _odds(problem: Problem, points: Sequence[Point], budget: Budget) -> list[Odds]:
    return Counter(problem, points, budget).odds(problem.counts)


def _both(asked: Node, condition: Node | None) -> Node:
    return Some([asked, condition], 2) if condition else asked
