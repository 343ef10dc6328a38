"""Works out which plays and which sets of cards can still change the answer.

It looks at the list and the clock, never at where the cards lie. So it holds for any hand and any deck.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from calc.methods.play.rules.goal import Goal
from calc.methods.play.rules.kinds import ANY, Kind, Play, Sets, Step, Verb
from calc.methods.play.rules.mana import least
from calc.methods.play.rules.packed import size

UNBOUNDED = 10**9
_HAND_VERBS = {Verb.DISCARD, Verb.EMPTY_HAND, Verb.SWAP}
_MANA_VERBS = {Verb.ADD, Verb.EXTRA_LAND}


class Clock(NamedTuple):
    """What the analysis is told of a position."""

    goal: Goal
    turn: int
    marks: int
    land_drops: int
    # The most mana of any turn to come, were no more ramp played.
    mana: int
    steps: tuple[Step, ...]


class Stakes(NamedTuple):
    # Plays that may be worth making with any card, and those that are only with a card of some sets.
    plays: frozenset[Play]
    plays_for_sets: frozenset[tuple[Play, Sets]]
    sets_in_hand: Sets
    sets_in_deck: Sets
    sets_in_play: Sets
    # Where a card of these sets lies matters, not only that it is held.
    sets_placed: Sets
    # A card outside these sets is never worse than filler.
    sets_harmful: Sets
    # The sets from which a step puts mana into play.
    fetched: frozenset[Sets]
    needs_mana: bool
    needs_later_mana: bool
    verbs: frozenset[Verb]
    # Whether cards can be made to leave the hand, and whether they can then be drawn again.
    loses_hand: bool
    returns_hand: bool
    # Whether one more land or one more mana could do harm.
    shuns_lands: bool

    def allows(self, kind: Kind, play: Play) -> bool:
        return play in self.plays or any(kind.sets & sets and play == other for other, sets in self.plays_for_sets)


class Analyst:
    """`stock` is each kind of the list with its copies; a commander and the Coin are among them."""

    def __init__(self, stock: Sequence[tuple[Kind, int]]) -> None:
        self.stock = stock
        self._plays = [(kind, play, copies) for kind, copies in stock for play in kind.plays]
        # A `later` counts by itself as well, since its card may be in play already.
        self._plays += [(kind, play.later, copies) for kind, play, copies in self._plays if play.later]
        self.land_yield = max((size(play.source.makes) for _, play, _ in self._plays if play.is_land), default=0)
        self._fetch_yield = max((size(kind.source.makes) for kind, _ in stock), default=0)
        self.gain = cache(self._gain)
        self.has_ramp = any(self._ramps(play) for _, play, _ in self._plays)
        self._tests = {test for _, play, _ in self._plays for test in (play.source.unless, play.needs) if test}

    def reach(self, clock: Clock) -> int:
        """No turn to come has more mana to spend."""
        if clock.turn < clock.goal.last_turn:
            return clock.mana
        start = reach = clock.mana + self._steps_gain(clock.steps)
        while True:
            profits = (
                copies * max(0, self.gain(play) - least(play.price) - self.land_yield * play.is_land)
                for _, play, copies in self._plays
                if least(play.price) <= reach and (clock.land_drops or self.has_ramp or not play.is_land)
            )
            if (further := start + sum(profits)) == reach:
                return reach
            reach = further

    def unpayable(self, goal: Goal, reach: int) -> Goal:
        """Without the payments that are out of reach. A spell may have a cheaper way to be played."""
        verdicts = []
        for term in goal.payments:
            prices = [term.price, *(play.price for kind, play, _ in self._plays if kind.sets & term.sets)]
            verdicts.append((term, False if min(map(least, prices)) > reach else None))
        return goal.after(tuple(verdicts))

    def stakes(self, clock: Clock, reach: int, lasting_marks: int) -> Stakes:
        """`lasting_marks` are those that every turn to come has."""
        goal, is_last = clock.goal, clock.turn >= clock.goal.last_turn
        possible = [(kind, play) for kind, play, _ in self._plays if least(play.price) <= reach]
        possible = [(kind, play) for kind, play in possible if not lasting_marks & play.blocked_by]
        if is_last and not clock.land_drops and Verb.EXTRA_LAND not in _verbs(_steps(clock, possible)):
            possible = [(kind, play) for kind, play in possible if not play.is_land]
        steps = _steps(clock, possible)
        verbs = _verbs(steps)
        is_blind = not is_last or bool(goal.on_prizes) or not verbs.isdisjoint((Verb.DRAW, Verb.DRAW_TO, Verb.LIFT))
        shuffles = not verbs.isdisjoint((Verb.MIX, Verb.MAY_SHUFFLE))
        leaving = [step for step in steps if step.verb in _HAND_VERBS]
        returns = any(step.to == "top" or (step.to == "bottom" and shuffles) for step in leaving)
        counts_hand = returns or Verb.DRAW_TO in verbs
        tested = _union(test.cards for test in self._tests)

        plays = {play for _, play in possible if counts_hand or self._moves_cards(play, is_blind, goal.sets | tested)}
        if_it_stays = goal.sets_cast | goal.sets_in_play | (goal.sets if leaving else 0)
        if_spent = goal.sets_cast | goal.sets_shunned
        for_sets = {
            (play, sets)
            for kind, play in possible
            if kind.sets & (sets := if_it_stays | (if_spent if play.later else 0) if play.stays else if_spent)
        }
        wanted = plays | {play for play, _ in for_sets}
        # The cards that a play needs may have to be paid for.
        has_costs = any(least(play.price) or play.needs or (play.later and least(play.later.price)) for play in wanted)
        mana_until = goal.last_turn if has_costs else max((term.turn for term in goal.payments), default=-1)
        needs_mana, needs_later = mana_until >= clock.turn, mana_until > clock.turn
        if needs_mana:
            plays |= {play for _, play in possible if self._makes_mana(play, needs_later, goal.shuns_mana)}
            for_sets |= {(play, tested) for kind, play in possible if kind.sets & tested}
            wanted = plays | {play for play, _ in for_sets}
        tests = self._tests if needs_mana else set()

        steps = _steps(clock, [(kind, play) for kind, play in possible if play in wanted])
        discarded = _union(step.cards for step in steps if step.verb is Verb.DISCARD)
        in_hand = goal.sets | discarded | (tested if tests else 0)
        fetching = [step for step in steps if step.to == "play" or (step.to == "tapped" and needs_later)]
        capped = _union(test.cards for test in tests if test.high is not None)
        return Stakes(
            frozenset(plays),
            frozenset(for_sets),
            sets_in_hand=in_hand,
            sets_in_deck=in_hand | _union(step.cards for step in steps),
            sets_in_play=goal.sets | _union(test.cards for test in tests if not test.in_hand),
            sets_placed=goal.sets_cast | goal.sets_in_play | (tested if tests else 0),
            sets_harmful=goal.sets_shunned | discarded | capped | (tested if tests and goal.shuns_mana else 0),
            fetched=frozenset(step.cards for step in fetching if needs_mana),
            needs_mana=needs_mana,
            needs_later_mana=needs_later,
            verbs=frozenset(_verbs(steps)),
            loses_hand=bool(leaving),
            returns_hand=returns,
            shuns_lands=goal.shuns_mana
            or bool(capped or goal.sets_in_play & goal.sets_shunned)
            or any(test.in_hand for test in tests),
        )

    def _moves_cards(self, play: Play, is_blind: bool, counted: Sets) -> bool:
        """While unknown cards are still to come, any change to the deck may matter. After that, few do."""
        for step in play.all_steps:
            if step.verb in _HAND_VERBS or (is_blind and step.verb not in _MANA_VERBS):
                return True
            if step.verb is Verb.FIND and step.to in ("hand", "play"):
                return True
            if step.verb is Verb.FIND and any(kind.is_in(step.cards) and kind.sets & counted for kind, _ in self.stock):
                return True
            if step.verb is Verb.EXTRA_LAND:
                return True
        return False

    def _makes_mana(self, play: Play, for_later: bool, shuns_mana: bool) -> bool:
        if shuns_mana or self.gain(play):
            return True
        return for_later and bool(play.source.makes)

    def _gain(self, play: Play) -> int:
        """The most mana that it can add to this turn."""
        source = play.source
        own = size(source.makes) if source.unless or not source.is_tapped else 0
        return own + self._steps_gain(play.all_steps)

    def _steps_gain(self, steps: Sequence[Step]) -> int:
        return sum(
            size(step.number)
            if step.verb is Verb.ADD
            else self.land_yield
            if step.verb is Verb.EXTRA_LAND
            else step.number * self._fetch_yield
            for step in steps
            if step.verb in _MANA_VERBS or step.to == "play"
        )

    def _ramps(self, play: Play) -> bool:
        if play.source.makes and not play.is_land:
            return True
        return any(step.verb in _MANA_VERBS or step.to in ("play", "tapped") for step in play.all_steps)


def _steps(clock: Clock, plays: Iterable[tuple[Kind, Play]]) -> list[Step]:
    return [*clock.steps, *(step for _, play in plays for step in play.steps)]


def _verbs(steps: Iterable[Step]) -> set[Verb]:
    return {step.verb for step in steps}


def _union(sets: Iterable[Sets]) -> Sets:
    whole = ANY
    for cards in sets:
        whole |= cards
    return whole
