"""The player's options, less those that another is sure to match."""

from collections.abc import Iterator
from functools import cache

from calc.budget import Budget
from calc.methods.play.rules.kinds import Play, Step, Verb
from calc.methods.play.rules.mana import FREE
from calc.methods.play.rules.packed import Cards, choices, count_choices, size
from calc.methods.play.rules.playfield import Playfield
from calc.methods.play.rules.position import Position
from calc.methods.play.rules.steps import PICKS, Option
from calc.methods.play.rules.turns import Legal
from calc.methods.play.solver.merging import Merged, Twins, is_plain_land

_PICK_WORK = 30
_PUT_DOWN = (Play(stays=True),)
_ONLY_DRAWS = frozenset((Verb.DRAW, Verb.LIFT, Verb.ARRANGE, Verb.ADD, Verb.EXTRA_LAND))


class Chooser:
    def __init__(self, field: Playfield, budget: Budget) -> None:
        self._budget = budget
        self.kinds, self.turns, self.resolver = field.kinds, field.turns, field.resolver
        self.picks = cache(self._picks)

    def options(self, position: Position, merged: Merged, shuffled: Cards = 0) -> Iterator[Option]:
        if not position.steps:
            plays, may_pass = self.plays(position, merged)
            for play in plays:
                yield from map(Option, self.turns.played(position, *play))
            if may_pass:
                yield Option(self.turns.ended(position))
        elif position.steps[0].verb in PICKS:
            for picked in self.picks(merged.twins, position.steps[0], *self.resolver.offered(position, shuffled)):
                yield from self.resolver.picking(position, picked)
        else:
            yield from self.resolver.options(position, shuffled)

    def plays(self, position: Position, merged: Merged) -> tuple[list[Legal], bool]:
        """With whether ending the turn is sensible too."""
        legal, stakes = self.turns.legal(position), merged.stakes
        if not legal or stakes.shuns_lands or Verb.DRAW_TO in stakes.verbs:
            return legal, True
        if stakes.loses_hand:
            if stakes.returns_hand or Verb.DISCARD in stakes.verbs:
                return legal, True
            # A card that costs nothing to put down is safer in play.
            for entry in legal:
                if entry[0].plays == _PUT_DOWN and not entry[0].sets & stakes.sets_harmful:
                    return [entry], False
            return legal, True
        lands = [entry for entry in legal if entry[1].is_land]
        plain = [kind for kind, _, _ in lands if is_plain_land(kind) and not kind.sets & position.goal.sets_cast]
        if not plain:
            return legal, True
        # The land goes first unless something could bring a better one, or untap it.
        all_plain = len(plain) == len(lands) and not any(play.source.unless for _, play, _ in lands)
        if all_plain and (merged.twins.has_one_land or not self._holds_more_than_mana(position)):
            return lands, False
        return legal, False

    def _holds_more_than_mana(self, position: Position) -> bool:
        plays = [play for kind, _ in self.kinds.listed(position.hand) for play in kind.plays]
        plays += [ready.play for ready in position.ready]
        return any(
            play.steps or play.later or play.needs or (play.is_land and play.price is not FREE) for play in plays
        )

    def _picks(self, twins: Twins, step: Step, cards: Cards, fewest: int, most: int) -> list[Cards]:
        stakes, filler, listed = twins.stakes, self.kinds.filler, self.kinds.listed

        def has_filler(some: Cards) -> bool:
            return any(kind is filler for kind, _ in listed(some))

        def has_better(some: Cards) -> bool:
            return any(kind is not filler and not kind.sets & stakes.sets_harmful for kind, _ in listed(some))

        def is_gone(place: str | None) -> bool:
            return place == "discard" or (place == "bottom" and not twins.shuffles)

        self._budget.spend(_PICK_WORK * count_choices(cards, fewest, most))
        picks = choices(cards, fewest, most)
        if step.verb is Verb.DISCARD and is_gone(step.to):
            return [picked for picked in picks if not (has_better(picked) and has_filler(cards - picked))]
        if step.verb is Verb.TAKE and step.to == "hand" and is_gone(step.rest):
            wants_more = not stakes.returns_hand and Verb.DRAW_TO not in stakes.verbs
            return [
                picked
                for picked in picks
                if not (has_better(cards - picked) and (has_filler(picked) or (wants_more and size(picked) < most)))
            ]
        if step.verb is Verb.ARRANGE and step.to and stakes.verbs <= _ONLY_DRAWS and not stakes.sets_harmful:
            return [picked for picked in picks if not has_filler(cards - picked)]
        return list(picks)
