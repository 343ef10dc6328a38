"""The order in which to walk the classes of cards. It decides the speed, never the answer."""

from collections.abc import Sequence
from itertools import pairwise
from math import comb, prod
from random import Random
from typing import NamedTuple

from calc.budget import FULL_WORK, Budget
from calc.methods.engine.gates import Gate
from calc.model.card_sets import members

_MOST_TRIES = 4_000
# The search for a better order may cost one part in so many of the walk.
_SEARCH_SHARE = 12


class Tag(NamedTuple):
    """A set of cards that spans several classes, and the numbers of them that the question asks for."""

    classes: int
    needs: Sequence[int]


def closing_order(count: int, links: Sequence[Sequence[int]], budget: Budget) -> list[int]:
    """Keeps few links half walked: states multiply with every atom or bracket that is open."""
    links_of: list[list[int]] = [[] for _ in range(count)]
    for number, link in enumerate(links):
        for member in link:
            links_of[member].append(number)
    waiting = [len(link) for link in links]
    budget.spend(count * (8 + count // 4) + 4 * sum(waiting))
    # Opening a link counts against a class, closing one counts for it, and joining an open one a little.
    scores = [8 * len(own) for own in links_of]
    order: list[int] = []
    left = list(range(count))
    while left:
        best = min(left, key=scores.__getitem__)
        left.remove(best)
        order.append(best)
        for number in links_of[best]:
            link = links[number]
            if gain := 9 * (waiting[number] == len(link)) + 8 * (waiting[number] == 2):
                for member in link:
                    scores[member] -= gain
            waiting[number] -= 1
    return order


def classes_by_atom(class_atoms: Sequence[int], budget: Budget) -> dict[int, int]:
    classes_of: dict[int, int] = {}
    for index, atoms in enumerate(class_atoms):
        budget.spend(atoms.bit_count() * (3 + atoms.bit_length() // 1_500))
        for atom in members(atoms):
            classes_of[atom] = classes_of.get(atom, 0) | 1 << index
    return classes_of


def links_between(classes_of: dict[int, int], roots: Sequence[Gate], budget: Budget) -> list[list[int]]:
    """For each atom and each inner gate, the classes that it depends on."""
    links = set(classes_of.values())
    inner = list(dict.fromkeys(part for root in roots for part in root.parts))
    known = set(inner)
    for gate in inner:
        budget.spend(10 + gate.support.bit_count() * (3 + gate.support.bit_length() // 1_500))
        link = 0
        for atom in members(gate.support):
            link |= classes_of.get(atom, 0)
        budget.spend(2 * link.bit_count())
        links.add(link)
        inner += [part for part in gate.parts if part not in known]
        known.update(gate.parts)
    return [list(members(link)) for link in links if link & (link - 1)]


def lighter_order(tags: Sequence[Tag], sizes: Sequence[int], depth: int, move_work: int, budget: Budget) -> list[int]:
    """Improves on the order that the classes are in, for as long as the walk looks costly enough to repay it."""
    order = list(range(len(sizes)))
    forecast = _Forecast(tags, sizes, depth)
    least = forecast.moves(order)
    try_work = 60 + 4 * len(sizes) + 3 * sum([tag.classes.bit_count() for tag in tags])
    # Seeded, so that a question always takes the same work.
    random = Random(0)
    last_gain = 0
    for tries in range(1, _MOST_TRIES):
        is_stuck = tries - last_gain > len(order) ** 2 // 4
        if is_stuck or tries * try_work * _SEARCH_SHARE > min(least * move_work, FULL_WORK):
            break
        budget.spend(try_work)
        place = random.randrange(len(order))
        if tries % 2:
            early = random.choice(tags).classes
            place = random.randrange(place + 1)
            trial = order[:place] + sorted(order[place:], key=lambda index: not early >> index & 1)
        else:
            trial = list(order)
            trial.insert(place, trial.pop(random.randrange(len(order))))
        if (moves := forecast.moves(trial)) <= least:
            last_gain = tries if 20 * moves < 19 * least else last_gain
            order, least = trial, moves
    return order


class _Forecast:
    """Guesses a walk's moves, as if the counters of the open tags were independent."""

    def __init__(self, tags: Sequence[Tag], sizes: Sequence[int], depth: int) -> None:
        self.layers = [min(size, depth) for size in sizes]
        self.tags_of: list[list[int]] = [[] for _ in sizes]
        self.cards = [0] * len(tags)
        # For each tag, the values that its counters can have after so many of its cards.
        self.values: list[list[int]] = []
        for number, tag in enumerate(tags):
            for index in members(tag.classes):
                self.tags_of[index].append(number)
                self.cards[number] += self.layers[index]
            most = prod(later - earlier + 1 for earlier, later in pairwise([0, *sorted(tag.needs)]))
            values = [1]
            while values[-1] < most and len(values) < self.cards[number]:
                values.append(min(most, comb(len(values) + len(tag.needs), len(values))))
            self.values.append(values + [most] * (self.cards[number] - len(values)) + [1])

    def moves(self, order: Sequence[int]) -> int:
        walked = [0] * len(self.values)
        states, moves = 1, 0
        for index in order:
            layers, before = self.layers[index], states
            for number in self.tags_of[index]:
                values, cards = self.values[number], walked[number]
                walked[number] = cards + layers
                states = states // values[cards] * values[cards + layers]
            moves += before + (layers - 1) * (states if states > before else before) if layers else 0
        return moves
