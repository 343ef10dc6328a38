"""A quick player for questions that are too wide to solve. It never sees a card early.

At each choice it tries the orders of its next few plays. Unknown cards are not dealt in those trials, only counted, and
the forecast scores where each trial ends. Choices are remembered, as games keep meeting the same positions.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator
from typing import NamedTuple

from calc.budget import Budget
from calc.methods.play.pilot.forecast import Forecaster
from calc.methods.play.pilot.habits import Habits, nature_of
from calc.methods.play.pilot.later_turns import Glimpse, glimpse_of
from calc.methods.play.rules.kinds import Verb
from calc.methods.play.rules.packed import Cards, Library, choices, count_choices, size
from calc.methods.play.rules.playfield import Playfield
from calc.methods.play.rules.position import Position
from calc.methods.play.rules.shuffles import Shoe
from calc.methods.play.rules.steps import PICKS, Option
from calc.methods.play.solver.merging import Merger

# A trial looks this far ahead. A land or the only play takes it one further, and any other play `_CHOICE`.
_DEPTH = 12
_CHOICE = 4
# With more ways than this to pick cards, they are picked one by one.
_MOST_PICKS = 10
_SPELLS_SOUGHT = 3
_ORDERED = 2
_MOST_PAYMENTS = 3
_TIE = 1 - 1e-12
# A search is worth more once new cards have been seen, which the forecast overlooks.
_HASTY = 0.97
_MOST_SPOTS = 25_000

_SPOT_WORK = 190
_STEP_WORK = 40
_PLAYS_WORK = 130
_GUESS_WORK = 200
_OUTLINE_WORK = 600
_SCORE_WORK = 10
_MOVE_WORK = 10

Glimpses = tuple[Glimpse, ...]


class Spot:
    """A position, with what the pilot has worked out about it."""

    __slots__ = ("after", "edges", "may_pass", "number", "outcome", "position", "scores", "verb")

    def __init__(self, position: Position, outcome: bool | None = None, number: int = 0) -> None:
        self.position, self.outcome = position, outcome
        self.verb = position.steps[0].verb if position.steps else None
        # How many unknown cards it deals.
        self.number = number
        self.edges: list[Edge] | None = None
        self.may_pass = False
        self.scores: dict[tuple[Glimpses, int], float] = {}
        # By the cards dealt or offered: where the game goes on, and what that adds to the deck.
        self.after: dict[Cards, tuple[Spot, Library]] = {}


class End(NamedTuple):
    """Where a trial stands once a card's steps are done."""

    spot: Spot
    glimpses: Glimpses
    # Whether the hand was given up, and so what earlier glimpses brought.
    is_afresh: bool


class Edge(NamedTuple):
    """A play. Its `ends` are filled in when it is first tried."""

    after: Position
    rank: int
    is_land: bool
    ends: list[End]


class Pilot:
    def __init__(self, field: Playfield) -> None:
        self.field, self.kinds, self.resolver = field, field.kinds, field.resolver
        self.merger = Merger(field, Budget(sys.maxsize))
        library = self.merger.all_at_start(field.library)
        self._forecaster, self._habits = Forecaster(field, library), Habits(field, library)
        self._spots: dict[tuple[object, ...], Spot] = {}
        self._decided = {outcome: Spot(field.start(), outcome) for outcome in (True, False)}
        self._work = 0

    @property
    def work(self) -> int:
        return self._work + _OUTLINE_WORK * self._forecaster.outlines + self.merger.budget.spent

    def score(self, option: Option, depth: int = _DEPTH) -> float:
        """Higher is better. The deck plays no part in it."""
        return max([self._score(spot, glimpses, depth) for spot, glimpses, _ in self._ends(option.position.copy())])

    def wins(self, position: Position, shoe: Shoe) -> bool:
        if len(self._spots) > _MOST_SPOTS:
            self.forget()
        spot = self._spot(position.copy())
        while spot.outcome is None:
            self._work += _MOVE_WORK
            known = 0
            if spot.verb is Verb.REVEAL:
                known = shoe.reveal(spot.number)
            elif spot.number:
                known = shoe.deal(spot.number, spot.position.hidden)
            elif spot.verb is Verb.FIND:
                shoe.sought.append(spot.position.steps[0].cards)
                known = self.resolver.findable(shoe.library, spot.position.steps[0])
            following, change = spot.after.get(known) or self._go_on(spot, known)
            if change:
                shoe.change(change)
            if spot.verb is Verb.MIX:
                shoe.shuffle()
            spot = following
        return spot.outcome

    def forget(self) -> None:
        """Frees memory. It would make the same choices again."""
        self._spots.clear()

    def pick(self, position: Position, shuffled: Cards = 0) -> Option:
        """For a step that offers cards. Among equals, a search takes the most and a discard the least useful."""
        step, (cards, fewest, most) = position.steps[0], self.resolver.offered(position, shuffled)
        is_riddance = step.verb in (Verb.DISCARD, Verb.SWAP)
        fillers = min(most, dict(self.kinds.listed(cards)).get(self.kinds.filler, 0)) * self.kinds.filler.one
        fillers = fillers if is_riddance and not position.goal.sets_shunned else 0
        if step.verb is Verb.FIND:
            picks = [*self._habits.takes(position, cards, most, _SPELLS_SOUGHT), *([0] if position.goal.sets else [])]
        elif step.verb is Verb.DISCARD and step.to != "top" and size(fillers) == most:
            picks = [fillers]
        elif count_choices(cards, fewest, most) <= _MOST_PICKS:
            picks = [*([self._habits.discards(position, cards, most)] if is_riddance else [])]
            picks += choices(cards, fewest, most)
        else:
            return self._one_by_one(position, cards, fillers, fewest, most)
        options = [option for picked in dict.fromkeys(picks) for option in self._placing(position, picked)]
        return options[0] if len(options) == 1 else max(options, key=lambda o: self.score(o, _DEPTH - _CHOICE))

    def _placing(self, position: Position, picked: Cards) -> Iterator[Option]:
        self._work += _STEP_WORK
        return self.resolver.picking(position, picked, _ORDERED)

    def _one_by_one(self, position: Position, cards: Cards, picked: Cards, fewest: int, most: int) -> Option:
        """Adds the best card to those picked for as long as that helps, or is demanded."""

        def best(picks: list[Cards]) -> tuple[float, Cards, Option]:
            scored = [
                (self.score(o, _DEPTH - _CHOICE), picked, o)
                for picked in picks
                for o in self._placing(position, picked)
            ]
            return max(scored, key=lambda entry: entry[0])

        score, picked, option = best([picked])
        while size(picked) < most and picked != cards:
            more = best([picked + kind.one for kind, _ in self.kinds.listed(cards - picked)])
            if size(picked) >= fewest and more[0] < score:
                break
            score, picked, option = more
        return option

    def _spot(self, position: Position) -> Spot:
        """Takes the position over. Only where there is a choice is it worth merging."""
        if position.goal.outcome is None:
            if position.steps and position.steps[0].verb not in PICKS:
                self._work += _STEP_WORK
                return Spot(position, number=self.resolver.to_deal(position))
            self._work += _SPOT_WORK
            self.merger.merge(position)
        if (outcome := position.goal.outcome) is not None:
            return self._decided[outcome]
        spot = self._spots.get(key := position.fields())
        if spot is None:
            is_won = self.field.turns.wins_by_passing(position)
            spot = self._spots[key] = self._decided[True] if is_won else Spot(position)
        return spot

    def _go_on(self, spot: Spot, known: Cards) -> tuple[Spot, Library]:
        position = spot.position
        if spot.number:
            option = Option(self.resolver.dealt(position, known))
        elif spot.verb in PICKS:
            option = self.pick(position, known)
        elif spot.verb:
            options = list(self.resolver.options(position, 0))
            option = options[0] if len(options) == 1 else max(options, key=self.score)
        else:
            option = Option(self._play(spot))
        following = spot.after[known] = self._spot(option.position), option.change
        return following

    def _play(self, spot: Spot) -> Position:
        """Among equals it plays, and first what shows new cards."""
        edges = self._edges(spot)
        if len(edges) == 1 and not spot.may_pass:
            after = edges[0].after
            return after.copy() if after.steps or self.field.turns.legal(after) else self.field.turns.ended(after)
        scores = []
        for edge in edges:
            scores.append(self._edge_score(edge, (), _DEPTH - (1 if edge.is_land else _CHOICE)))
            if scores[-1] == 1:
                return edge.after.copy()
        if not edges or (spot.may_pass and _TIE * self._guess(spot, ()) > max(scores)):
            return self.field.turns.ended(spot.position)
        leader = edges[scores.index(max(scores))]
        is_hasty = any(step.verb is Verb.FIND and step.to == "hand" for step in leader.after.steps)
        enough = [max(scores) * (_HASTY if is_hasty and not edge.rank else _TIE) for edge in edges]
        best = [edge for edge, score, bar in zip(edges, scores, enough, strict=True) if score >= bar]
        return min(best, key=lambda edge: edge.rank).after.copy()

    def _edges(self, spot: Spot) -> list[Edge]:
        if spot.edges is None:
            plays, spot.may_pass = self._habits.plays(spot.position)
            self._work += _PLAYS_WORK + _STEP_WORK * len(plays)
            spot.edges = [
                Edge(after, nature_of(play).rank, play.is_land, [])
                for kind, play, ready in plays
                for after in self.field.turns.played(spot.position, kind, play, ready)[:_MOST_PAYMENTS]
            ]
        return spot.edges

    def _ends(self, position: Position, glimpses: Glimpses = (), is_afresh: bool = False) -> Iterator[End]:
        """Runs the steps with blanks for unknown cards, and picks by habit. Takes the position over."""
        resolver = self.resolver
        while position.steps and position.goal.outcome is None:
            self._work += _STEP_WORK
            verb = position.steps[0].verb
            if verb is Verb.REVEAL or (verb in (Verb.TAKE, Verb.ARRANGE) and not position.lifted):
                position.steps = position.steps[1:]
            elif number := resolver.to_deal(position):
                glimpses = *glimpses, glimpse_of(position.steps)
                position.steps = position.steps[1:]
                position.hand += number * self.kinds.filler.one if verb is Verb.DRAW else 0
            else:
                if verb is Verb.EMPTY_HAND:
                    glimpses, is_afresh = (), True
                (position, _), *others = self._by_habit(position) if verb in PICKS else resolver.options(position, 0)
                for other, _ in others:
                    yield from self._ends(other, glimpses, is_afresh)
        yield End(self._spot(position), tuple(sorted(glimpses)), is_afresh)

    def _by_habit(self, position: Position) -> list[Option]:
        habits, verb = self._habits, position.steps[0].verb
        cards, _, most = self.resolver.offered(position, habits.expected(position) if verb is Verb.FIND else 0)
        self._work += _PLAYS_WORK
        if verb in (Verb.FIND, Verb.TAKE):
            picks = habits.takes(position, cards, most)
        elif verb is Verb.ARRANGE:
            picks = [habits.discards(position, cards, number) for number in range(min(most, _ORDERED) + 1)]
        else:
            picks = [habits.discards(position, cards, most)]
        return [option for picked in picks for option in self._placing(position, picked)]

    def _edge_score(self, edge: Edge, glimpses: Glimpses, depth: int) -> float:
        if not edge.ends:
            edge.ends.extend(self._ends(edge.after.copy()))
        best = 0.0
        for spot, more, is_afresh in edge.ends:
            seen = more if is_afresh or not glimpses else tuple(sorted(glimpses + more))
            best = max(best, self._score(spot, seen, depth))
        return best

    def _score(self, spot: Spot, glimpses: Glimpses, depth: int) -> float:
        if spot.outcome is not None:
            return float(spot.outcome)
        self._work += _SCORE_WORK
        if not depth:
            return self._guess(spot, glimpses)
        best = spot.scores.get((glimpses, depth))
        if best is None:
            edges = self._edges(spot)
            best = self._guess(spot, glimpses) if spot.may_pass else 0
            for edge in edges:
                further = 1 if edge.is_land or len(edges) == 1 else _CHOICE
                if (best := max(best, self._edge_score(edge, glimpses, max(0, depth - further)))) == 1:
                    break
            spot.scores[glimpses, depth] = best
        return best

    def _guess(self, spot: Spot, glimpses: Glimpses) -> float:
        guess = spot.scores.get((glimpses, 0))
        if guess is None:
            self._work += _GUESS_WORK
            guess = spot.scores[glimpses, 0] = self._forecaster.guess(spot.position, glimpses)
        return guess
