"""Merges positions that have the same future, by turning cards that no longer matter into plainer kinds."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, reduce
from operator import and_
from typing import NamedTuple

from calc.budget import Budget
from calc.methods.play.rules.goal import Goal
from calc.methods.play.rules.kinds import NO_SOURCE, Kind, Play, Verb
from calc.methods.play.rules.mana import FREE, least
from calc.methods.play.rules.packed import BOTTOM, SHUFFLED, Cards, Library, remembered, size
from calc.methods.play.rules.playfield import Playfield
from calc.methods.play.rules.position import Position
from calc.methods.play.solver.relevance import UNBOUNDED, Analyst, Clock, Stakes

_LIBRARY_WORK = 20
_LIBRARY_WORK_BY_KIND = 5
_MOMENT_WORK = 600
_MOMENT_WORK_BY_KIND = 150


class Merged(NamedTuple):
    """What a merged position is to be played by."""

    stakes: Stakes
    twins: "Twins"
    # From the hand, what merges the deck.
    library_merger: Callable[[Cards], Callable[[Library], Library]]


class Twins:
    """For each kind, the plainest one that is as good under these stakes."""

    def __init__(self, field: Playfield, stakes: Stakes, budget: Budget) -> None:
        self.kinds, self._budget = field.kinds, budget
        self.stakes = stakes
        self.shuffles = not stakes.verbs.isdisjoint((Verb.MIX, Verb.MAY_SHUFFLE))
        self.in_deck = cache(self._in_deck)
        self.in_hand = self.in_deck if stakes.returns_hand else cache(self._in_hand)
        self.of_deck = cache(self._of_deck)
        self.of_play = cache(self._of_play)
        self.library_merger = cache(self._library_merger)
        self.has_one_land = self._has_one_land(field)

    def unplayable(self, kind: Kind) -> Kind:
        return self.kinds.kind(kind.sets, (), kind.source)

    def _in_deck(self, kind: Kind) -> Kind:
        is_fetched = any(map(kind.is_in, self.stakes.fetched))
        source = kind.source if is_fetched else NO_SOURCE
        return self.kinds.kind(kind.sets & self.stakes.sets_in_deck, self._plays(kind), source)

    def _in_hand(self, kind: Kind) -> Kind:
        return self.kinds.kind(kind.sets & self.stakes.sets_in_hand, self._plays(kind))

    def _plays(self, kind: Kind) -> tuple[Play, ...]:
        return tuple(play for play in kind.plays if self.stakes.allows(kind, play))

    def _of_deck(self, cards: Cards) -> Cards:
        return sum([self.in_deck(kind).one * count for kind, count in self.kinds.listed(cards)])

    def _of_play(self, cards: Cards) -> Cards:
        """Nothing counts the cards in play as a whole, so filler is dropped."""
        counted = [(kind.sets & self.stakes.sets_in_play, count) for kind, count in self.kinds.listed(cards)]
        return sum([self.kinds.kind(sets).one * count for sets, count in counted if sets])

    def _library_merger(self, surplus: tuple[Kind, ...]) -> Callable[[Library], Library]:
        """No more copies of the `surplus` kinds could be played than the hand holds already."""

        @cache
        def twin(kind: Kind) -> Cards:
            plain = self.in_deck(kind)
            return (self.unplayable(plain) if self.in_hand(kind) in surplus else plain).one

        def merged(cards: Cards) -> Cards:
            return sum([twin(kind) * count for kind, count in self.kinds.listed(cards)])

        @cache
        def merge(library: Library) -> Library:
            self._budget.spend(_LIBRARY_WORK + _LIBRARY_WORK_BY_KIND * len(self.kinds.listed(library & SHUFFLED)))
            bottom = library >> BOTTOM & SHUFFLED if self.shuffles else 0
            return merged(library & SHUFFLED) + (merged(bottom) << BOTTOM if bottom else 0)

        return merge

    def _has_one_land(self, field: Playfield) -> bool:
        twins = [self.in_hand(kind) for kind, _ in field.stock]
        lands = [kind for kind in twins if any(play.is_land for play in kind.plays)]
        return len({(kind.plays, kind.sets & self.stakes.sets_placed) for kind in lands}) <= 1


class _Hand(NamedTuple):
    cards: Cards
    # Those that will be held or in play to the end.
    kept: Cards


@dataclass(eq=False, slots=True)
class _Holding:
    """How the copies of a kind merge in the hand."""

    card: Cards
    # What a copy becomes if `most` are held already, or as many of the lands that are better.
    spare: Cards
    most: int
    betters: frozenset[Cards]
    is_counted: bool
    is_spent: bool

    def room(self, held: dict["_Holding", int]) -> int:
        return max(0, self.most - sum([count for other, count in held.items() if other.card in self.betters]))


class _Moment:
    """The merging for one clock."""

    def __init__(self, merger: "Merger", clock: Clock) -> None:
        self.field, self.analyst, self.clock = merger.field, merger.analyst, clock
        merger.budget.spend(_MOMENT_WORK + _MOMENT_WORK_BY_KIND * len(self.field.stock))
        self.reach = self.analyst.reach(clock)
        self.later_turns = self.field.turns.turns[clock.turn + 1 : clock.goal.last_turn + 1]
        marks = reduce(and_, [turn.marks for turn in self.later_turns], clock.marks if clock.turn else -1)
        self.stakes = self.analyst.stakes(clock, self.reach, marks)
        self.goal = self.analyst.unpayable(clock.goal, self.reach)
        self.twins = merger.twins(self.stakes)
        twins = dict.fromkeys(self.twins.in_hand(kind) for kind, _ in self.field.stock)
        self._playable = [kind for kind in twins if kind.plays]
        self._holding = cache(self._holding_of)
        self.hand = remembered(self._hand)
        self.merged = Merged(self.stakes, self.twins, cache(self._library_merger))

    def _hand(self, cards: Cards) -> _Hand:
        held: dict[_Holding, int] = {}
        for kind, count in self.field.kinds.listed(cards):
            holding = self._holding(self.twins.in_hand(kind))
            held[holding] = held.get(holding, 0) + count
        hand = kept = 0
        for holding, count in held.items():
            useful = holding.room(held) if holding.betters else holding.most
            spare = (count - useful) * holding.spare if useful < count else 0
            hand += (whole := spare + (useful if spare else count) * holding.card)
            if holding.is_counted:
                kept += spare if holding.is_spent else whole
        return _Hand(hand, kept)

    def _library_merger(self, hand: Cards) -> Callable[[Library], Library]:
        held = {self._holding(kind): count for kind, count in self.field.kinds.listed(hand)}
        surplus = [kind for kind, holding in self._limited if held.get(holding, 0) >= holding.room(held)]
        return self.twins.library_merger(tuple(surplus))

    @cached_property
    def _limited(self) -> list[tuple[Kind, _Holding]]:
        holdings = [(kind, self._holding(kind)) for kind in self._playable if not self.stakes.loses_hand]
        return [(kind, holding) for kind, holding in holdings if holding.most < UNBOUNDED]

    def _holding_of(self, kind: Kind) -> _Holding:
        most = self._most_copies(kind) if kind.plays else UNBOUNDED
        betters = [other for other in self._playable if most < UNBOUNDED and self._is_better_land(other, kind)]
        return _Holding(
            kind.one,
            self.twins.unplayable(kind).one,
            most,
            frozenset(other.one for other in betters),
            is_counted=bool(kind.sets) and not self.stakes.loses_hand,
            is_spent=any(play.later or not play.stays for play in kind.plays),
        )

    def _most_copies(self, kind: Kind) -> int:
        play, clock = kind.plays[0], self.clock
        if len(kind.plays) > 1 or self.stakes.returns_hand:
            return UNBOUNDED
        if play.is_land and Verb.EXTRA_LAND not in self.stakes.verbs:
            return clock.land_drops + sum(turn.land_drops for turn in self.later_turns)
        if play.marks & play.blocked_by:
            return sum(not marks & play.blocked_by for marks in (clock.marks, *(t.marks for t in self.later_turns)))
        if (price := least(play.price)) and not self.later_turns and not self.analyst.gain(play):
            return self.reach // price
        return UNBOUNDED

    def _is_better_land(self, kind: Kind, other: Kind) -> bool:
        stakes = self.stakes
        if kind is other or not (is_plain_land(kind) and is_plain_land(other)):
            return False
        if stakes.loses_hand or self.clock.goal.shuns_mana or (kind.sets ^ other.sets) & stakes.sets_placed:
            return False
        source, worse = kind.plays[0].source, other.plays[0].source
        if source == worse:
            return kind.one < other.one
        is_as_soon = not source.is_tapped or (worse.is_tapped and worse.unless in (None, source.unless))
        return is_as_soon and self.field.bank.covers(source.makes, worse.makes)


def is_plain_land(kind: Kind) -> bool:
    """It is nothing but a land, and playing it does nothing more."""
    if len(kind.plays) != 1:
        return False
    play = kind.plays[0]
    return play.is_land and play.price is FREE and not (play.steps or play.later or play.marks or play.needs)


class Merger:
    def __init__(self, field: Playfield, budget: Budget) -> None:
        self.field, self.budget = field, budget
        self.analyst = Analyst(field.stock)
        self.twins = cache(lambda stakes: Twins(field, stakes, budget))
        self._moment = cache(lambda *clock: _Moment(self, Clock(*clock)))
        self._more = cache(self._more_mana)
        self._settled = cache(self._settle)
        self._first = self.merge(field.start()).twins

    def at_start(self, kind: Kind) -> Kind:
        """The plainest kind that is as good all game, and for the keep rule."""
        twin = self._first.in_deck(kind)
        return self.field.kinds.kind(twin.sets | (kind.sets & self.field.keep.sets), twin.plays, twin.source)

    def all_at_start(self, cards: Cards) -> Cards:
        return sum([self.at_start(kind).one * count for kind, count in self.field.kinds.listed(cards)])

    def merge(self, position: Position) -> Merged:
        """Changes the position in place, in ways that hold whether or not its deck is merged too."""
        while True:
            moment = self._moment(
                position.goal, position.turn, position.marks, position.land_drops, self._mana(position), position.steps
            )
            if moment.goal is not position.goal:
                position.goal = moment.goal
                if moment.goal.outcome is None:
                    continue
                break
            position.hand, kept = moment.hand(position.hand)
            in_play = position.in_play = moment.twins.of_play(position.in_play)
            goal = self._settled(position.goal, kept, in_play) if kept or in_play else position.goal
            if goal is position.goal or goal.outcome is not None:
                position.goal = goal
                break
            position.goal = goal
        if not moment.stakes.needs_later_mana:
            position.sources = 0
            if not moment.stakes.needs_mana:
                position.mana = 0
        if position.top:
            position.top = tuple(map(moment.twins.in_deck, position.top))
        if position.lifted:
            position.lifted = moment.twins.of_deck(position.lifted)
        return moment.merged

    def _mana(self, position: Position) -> int:
        land_yield, last = self.analyst.land_yield, position.goal.last_turn
        now = size(position.mana) + position.land_drops * land_yield
        if position.turn >= last:
            return now
        if self.analyst.has_ramp:
            return UNBOUNDED
        lands = size(position.all_sources()) + position.land_drops * land_yield
        return max(now, lands + self._more(position.turn, last))

    def _more_mana(self, turn: int, last: int) -> int:
        turns = self.field.turns.turns[turn + 1 : last + 1]
        return sum(later.land_drops for later in turns) * self.analyst.land_yield + size(turns[-1].mana)

    def _settle(self, goal: Goal, kept: Cards, in_play: Cards) -> Goal:
        """Judges early the terms that no later card can change."""
        cards = {"play": in_play, "held": in_play + kept}
        return goal.after(tuple((term, term.verdict(cards[term.place])) for term in goal.amounts))
