"""The rules of the steps. Each one either deals unknown cards, or leaves the player some options, perhaps only one."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from calc.methods.play.rules.kinds import SHUFFLE, Kind, Step, Verb
from calc.methods.play.rules.packed import BOTTOM, Cards, Library, choices, size
from calc.methods.play.rules.position import Position
from calc.methods.play.rules.turns import Turns
from calc.model.effects import Place


class Option(NamedTuple):
    position: Position
    # Added to the deck: cards for its bottom, less those that a search took.
    change: Library = 0


class Resolver:
    def __init__(self, turns: Turns, prizes: int) -> None:
        self.turns = turns
        self.kinds = turns.kinds
        self.prizes = prizes

    def to_deal(self, position: Position) -> int:
        """How many unknown cards the next step wants; 0 if it is no deal."""
        step = position.steps[0]
        if step.verb is Verb.DRAW or step.verb is Verb.LIFT:
            return 0 if position.top else step.number
        if step.verb is Verb.REVEAL:
            return self.prizes if position.goal.on_prizes else position.hidden
        return 0

    def dealt(self, position: Position, cards: Cards) -> Position:
        verb, after = position.steps[0].verb, position.stepped()
        if verb is Verb.DRAW:
            after.hand += cards
        elif verb is Verb.LIFT:
            after.lifted += cards
        elif on_prizes := position.goal.on_prizes:
            after.goal = position.goal.after(tuple((term, term.holds(cards)) for term in on_prizes))
            after.hidden, after.steps = position.hidden - self.prizes, position.steps
        else:
            after.hidden = 0
        return after

    def findable(self, library: Library, step: Step) -> Cards:
        """The cards that a search could take from a deck that has just been shuffled."""
        listed = self.kinds.listed(self.kinds.among(library, step.cards))
        return sum([kind.one * min(count, step.number) for kind, count in listed])

    def offered(self, position: Position, shuffled: Cards) -> tuple[Cards, int, int]:
        """For a step at which the player picks cards: from which, and the fewest and the most."""
        step = position.steps[0]
        if step.verb is Verb.FIND:
            return self.kinds.among(shuffled, step.cards), 0, step.number
        if step.verb is Verb.TAKE:
            return self.kinds.among(position.lifted, step.cards), 0, step.number
        if step.verb is Verb.ARRANGE:
            return position.lifted, 0, size(position.lifted) if step.to else 0
        if step.verb is Verb.SWAP:
            return position.hand, 1, step.number
        held = self.kinds.among(position.hand, step.cards)
        return held, min(step.number, size(held)), step.number

    def options(self, position: Position, shuffled: Cards) -> Iterator[Option]:
        """Every legal one. Only a search looks at `shuffled`, the cards of the deck."""
        step = position.steps[0]
        if step.verb in PICKS:
            for picked in choices(*self.offered(position, shuffled)):
                yield from self.picking(position, picked)
        else:
            if step.verb is Verb.MAY_SHUFFLE:
                yield Option(position.stepped())
            yield _FORCED[step.verb](self, position.stepped(), step)

    def picking(self, position: Position, picked: Cards, ordered: int = -1) -> Iterator[Option]:
        """Where cards go on top, one option for each order; with `ordered`, for each order of only the first few."""
        step, after = position.steps[0], position.stepped()
        on_top, change = 0, 0
        rest, after.lifted = position.lifted - picked, 0
        if step.verb is Verb.FIND:
            change = -picked
        elif step.verb is Verb.TAKE:
            change = self._move(after, rest, step.rest)
        elif step.verb is Verb.ARRANGE:
            on_top = rest
        else:
            after.hand -= picked
        if step.verb is Verb.SWAP:
            after.steps = Step(Verb.DRAW, size(picked)), *after.steps
        if step.to == "top":
            on_top = picked
        else:
            change += self._move(after, picked, step.to)
        if not on_top:
            yield Option(after, change)
            return
        for order in self._orders(on_top, ordered):
            stacked = after.copy()
            stacked.top = order + after.top
            yield Option(stacked, change)

    def _orders(self, cards: Cards, ordered: int) -> Iterator[tuple[Kind, ...]]:
        listed = self.kinds.listed(cards)
        if len(listed) == 1 or not ordered:
            yield tuple([kind for kind, count in listed for _ in range(count)])
            return
        for kind, _ in listed:
            for rest in self._orders(cards - kind.one, ordered - 1):
                yield kind, *rest

    def _move(self, after: Position, cards: Cards, to: Place | None) -> Library:
        if to == "hand":
            after.hand += cards
        elif to in ("play", "tapped"):
            for kind, count in self.kinds.listed(cards):
                after.sources += count * kind.source.makes
                if to == "play":
                    after.mana += count * self.turns.mana_on_entering(after, kind.source)
            after.in_play += cards
        return cards << BOTTOM if to == "bottom" else 0

    def _from_top(self, after: Position, step: Step) -> Option:
        """The known cards come first, and the rest of the step waits."""
        cards, after.top = sum([kind.one for kind in after.top[: step.number]]), after.top[step.number :]
        unknown = step.number - size(cards)
        if step.verb is Verb.BANISH:
            after.hidden += unknown
            return Option(after)
        if step.verb is Verb.DRAW:
            after.hand += cards
        else:
            after.lifted += cards
        if unknown:
            after.steps = Step(step.verb, unknown), *after.steps
        return Option(after)

    def _draw_to(self, after: Position, step: Step) -> Option:
        if (lacking := step.number - size(after.hand)) > 0:
            after.steps = Step(Verb.DRAW, lacking), *after.steps
        return Option(after)

    def _pass(self, after: Position, step: Step) -> Option:
        return Option(after)

    def _mix(self, after: Position, step: Step) -> Option:
        """Whoever holds the deck then shuffles its bottom in."""
        cards, after.top = sum([kind.one for kind in after.top]), ()
        return Option(after, cards << BOTTOM)

    def _shuffle(self, after: Position, step: Step) -> Option:
        after.steps = SHUFFLE + after.steps
        return Option(after)

    def _empty_hand(self, after: Position, step: Step) -> Option:
        cards, after.hand = after.hand, 0
        return Option(after, self._move(after, cards, step.to))

    def _add(self, after: Position, step: Step) -> Option:
        after.mana += step.number
        return Option(after)

    def _extra_land(self, after: Position, step: Step) -> Option:
        after.land_drops += 1
        return Option(after)


PICKS = frozenset((Verb.FIND, Verb.TAKE, Verb.ARRANGE, Verb.DISCARD, Verb.SWAP))
_FORCED: dict[Verb, Callable[[Resolver, Position, Step], Option]] = {
    Verb.DRAW: Resolver._from_top,
    Verb.LIFT: Resolver._from_top,
    Verb.BANISH: Resolver._from_top,
    Verb.DRAW_TO: Resolver._draw_to,
    Verb.REVEAL: Resolver._pass,
    Verb.MIX: Resolver._mix,
    Verb.MAY_SHUFFLE: Resolver._shuffle,
    Verb.EMPTY_HAND: Resolver._empty_hand,
    Verb.ADD: Resolver._add,
    Verb.EXTRA_LAND: Resolver._extra_land,
}
