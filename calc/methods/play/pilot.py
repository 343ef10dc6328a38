"""A quick player for questions that are too wide to solve. It never sees a card early.

At each choice it tries the orders of its next few plays. Unknown cards are not dealt in those trials, only counted, and
the forecast scores where each trial ends. Every choice is remembered, as games keep meeting the same positions.
"""

from __future__ import annotations

from calc.budget import Budget
from calc.methods.play.forecast import Forecaster
from calc.methods.play.kinds import Play, Verb
from calc.methods.play.merging import Merged, Merger
from calc.methods.play.options import Chooser
from calc.methods.play.packed import Cards, Library, count_choices, size
from calc.methods.play.playfield import Playfield
from calc.methods.play.position import Position
from calc.methods.play.resolving import PICKS, Option
from calc.methods.play.shoe import Shoe
from calc.methods.play.tempo import Glimpse, glimpse_of

_PLAYS_AHEAD = 3
# With more ways than this to pick cards, they are picked one by one.
_MOST_PICKS = 8
_ORDERED = 2
_MOST_PAYMENTS = 3
_TIE = 1 - 1e-12

_SPOT_WORK = 150
_GUESS_WORK = 60
_OUTLINE_WORK = 350
_SCORE_WORK = 12
_MOVE_WORK = 7

Glimpses = tuple[Glimpse, ...]


class Spot:
    """A merged position, with what the pilot has worked out about it."""

    __slots__ = ("after", "edges", "may_pass", "merged", "number", "outcome", "position", "scores", "verb")

    def __init__(self, position: Position, merged: Merged, outcome: bool | None = None) -> None:
        self.position, self.merged, self.outcome = position, merged, outcome
        self.verb = position.steps[0].verb if position.steps else None
        # How many unknown cards it deals.
        self.number = 0
        # Each option, what it adds to the deck, and its place in the order of play.
        self.edges: list[tuple[Spot, Library, int]] | None = None
        self.may_pass = False
        self.scores: dict[tuple[Glimpses, int], float] = {}
        # By the cards dealt or offered: where the game goes on, and what that adds to the deck.
        self.after: dict[Cards, tuple[Spot, Library]] = {}


class Pilot:
    def __init__(self, field: Playfield) -> None:
        self.field, self.kinds, self.resolver = field, field.kinds, field.resolver
        self._budget = Budget(limit=10**18)
        self.merger, self._chooser = Merger(field), Chooser(field, self._budget)
        self._library = self.merger.all_at_start(field.library)
        self._forecaster = Forecaster(field, self._library)
        self._spots: dict[tuple[object, ...], Spot] = {}
        start = field.start()
        merged = self.merger.merge(start)
        self._ends = {outcome: Spot(start, merged, outcome) for outcome in (True, False)}
        self._moves = 0

    @property
    def work(self) -> int:
        return self._budget.spent + _OUTLINE_WORK * self._forecaster.outlines + _MOVE_WORK * self._moves

    def score(self, option: Option) -> float:
        """Higher is better. The deck plays no part in it."""
        return self._score(self._spot(option.position.copy()), (), _PLAYS_AHEAD)

    def passing(self, position: Position) -> float:
        return self._score(self._spot(position.copy()), (), 0)

    def wins(self, position: Position, shoe: Shoe) -> bool:
        spot, resolver = self._spot(position.copy()), self.resolver
        while spot.outcome is None:
            self._moves += 1
            if spot.number:
                is_reveal = spot.verb is Verb.REVEAL
                known = shoe.reveal(spot.number) if is_reveal else shoe.deal(spot.number, spot.position.hidden)
            elif spot.verb is Verb.FIND:
                shoe.sought.append(spot.position.steps[0].cards)
                known = resolver.findable(shoe.library, spot.position.steps[0])
            else:
                known = 0
            following, change = spot.after.get(known) or self._go_on(spot, known)
            if change:
                shoe.change(change)
            if spot.verb is Verb.MIX:
                shoe.shuffle()
            spot = following
        return spot.outcome

    def pick(self, position: Position, shuffled: Cards = 0) -> Option:
        """Adds the best card to those picked for as long as that helps, or is demanded."""
        cards, fewest, most = self.resolver.offered(position, shuffled)

        def best(picks: list[Cards]) -> tuple[float, Cards, Option]:
            options = [(picked, o) for picked in picks for o in self.resolver.picking(position, picked, _ORDERED)]
            scored = [(self._score(self._spot(o.position.copy()), (), 1), picked, o) for picked, o in options]
            return max(scored, key=lambda entry: entry[0])

        is_riddance = position.steps[0].verb in (Verb.DISCARD, Verb.SWAP)
        fillers = dict(self.kinds.listed(cards)).get(self.kinds.filler, 0) if is_riddance else 0
        score, picked, option = best([min(fillers, most) * self.kinds.filler.one])
        while size(picked) < most and picked != cards:
            more = best([picked + kind.one for kind, _ in self.kinds.listed(cards - picked)])
            if size(picked) >= fewest and more[0] < score:
                break
            score, picked, option = more
        return option

    def _spot(self, position: Position) -> Spot:
        """Takes the position over."""
        self._budget.spent += _SPOT_WORK
        if position.goal.outcome is None:
            merged = self.merger.merge(position)
        if (outcome := position.goal.outcome) is not None:
            return self._ends[outcome]
        key = position.fields()
        spot = self._spots.get(key)
        if spot is None:
            spot = self._spots[key] = (
                self._ends[True] if self._chooser.wins_by_passing(position) else Spot(position, merged)
            )
            if spot.verb:
                spot.number = self.resolver.to_deal(position)
        return spot

    def _go_on(self, spot: Spot, known: Cards) -> tuple[Spot, Library]:
        if spot.number:
            following = self._spot(self.resolver.dealt(spot.position, known)), 0
        else:
            following = self._choice(spot, self._options(spot, known) if spot.verb is Verb.FIND else self._edges(spot))
        spot.after[known] = following
        return following

    def _choice(self, spot: Spot, edges: list[tuple[Spot, Library, int]]) -> tuple[Spot, Library]:
        """Among equals it plays, and first what shows new cards."""
        if len(edges) == 1 and not spot.may_pass:
            return edges[0][:2]
        scores = [self._score(child, (), _PLAYS_AHEAD - 1) for child, _, _ in edges]
        if not edges or (spot.may_pass and _TIE * self._guess(spot, ()) > max(scores)):
            return self._spot(self.field.turns.ended(spot.position)), 0
        enough = _TIE * max(scores)
        best = [edge for edge, score in zip(edges, scores, strict=True) if score >= enough]
        return min(best, key=lambda edge: edge[2])[:2]

    def _edges(self, spot: Spot) -> list[tuple[Spot, Library, int]]:
        if spot.edges is None:
            position = spot.position
            if spot.verb is Verb.FIND:
                # Until it has searched, it expects every card that it does not hold.
                spot.edges = self._options(spot, self._expected(position))
            elif spot.verb:
                spot.edges = self._options(spot, 0)
            else:
                plays, spot.may_pass = self._chooser.plays(position, spot.merged)
                spot.edges = [
                    (self._spot(after), 0, rank_of(play))
                    for kind, play, ready in plays
                    for after in self.field.turns.played(position, kind, play, ready)[:_MOST_PAYMENTS]
                ]
        return spot.edges

    def _options(self, spot: Spot, shuffled: Cards) -> list[tuple[Spot, Library, int]]:
        position = spot.position
        if spot.verb not in PICKS:
            options = list(self.resolver.options(position, 0))
        elif count_choices(*(offer := self.resolver.offered(position, shuffled))) > _MOST_PICKS + len(
            self.kinds.listed(offer[0])
        ):
            options = [self.pick(position, shuffled)]
        else:
            picks = self._chooser.picks(spot.merged.twins, position.steps[0], *offer)
            options = [option for picked in picks for option in self.resolver.picking(position, picked, _ORDERED)]
        return list(dict.fromkeys((self._spot(after), change, 0) for after, change in options))

    def _expected(self, position: Position) -> Cards:
        step, sets = position.steps[0], position.goal.sets
        held = self.kinds.listed(position.hand + position.all_in_play())
        left = [
            (kind, count - sum([n for other, n in held if kind.sets & sets == other.sets & sets != 0]))
            for kind, count in self.kinds.listed(self.kinds.among(self._library, step.cards))
        ]
        return sum([kind.one * min(step.number, count) for kind, count in left if count > 0])

    def _score(self, spot: Spot, glimpses: Glimpses, plays: int) -> float:
        if spot.outcome is not None:
            return float(spot.outcome)
        self._budget.spent += _SCORE_WORK
        if not (plays or spot.verb):
            return self._guess(spot, glimpses)
        score = spot.scores.get((glimpses, plays))
        if score is None:
            score = spot.scores[glimpses, plays] = self._trial(spot, glimpses, plays)
        return score

    def _trial(self, spot: Spot, glimpses: Glimpses, plays: int) -> float:
        position = spot.position
        if spot.number:
            after = position.stepped()
            if spot.verb is not Verb.REVEAL:
                glimpses = tuple(sorted((*glimpses, glimpse_of(position.steps))))
            if spot.verb is Verb.DRAW:
                after.hand += spot.number * self.kinds.filler.one
            return self._score(self._spot(after), glimpses, plays)
        edges = self._edges(spot)
        if spot.verb is Verb.EMPTY_HAND:
            glimpses = ()
        best = self._guess(spot, glimpses) if spot.may_pass else 0
        for child, _, _ in edges:
            is_free = spot.verb or child.position.land_drops < position.land_drops or len(edges) == 1
            if (best := max(best, self._score(child, glimpses, plays if is_free else plays - 1))) == 1:
                break
        return best

    def _guess(self, spot: Spot, glimpses: Glimpses) -> float:
        guess = spot.scores.get((glimpses, 0))
        if guess is None:
            self._budget.spent += _GUESS_WORK
            guess = spot.scores[glimpses, 0] = self._forecaster.guess(spot.position, glimpses)
        return guess


def rank_of(play: Play) -> int:
    """What shows new cards goes first, and what costs cards last."""
    verbs = {step.verb for step in play.steps}
    if Verb.EMPTY_HAND in verbs:
        return 3
    if Verb.DISCARD in verbs:
        return 2
    return 1 if verbs.isdisjoint((Verb.DRAW, Verb.LIFT)) else 0
