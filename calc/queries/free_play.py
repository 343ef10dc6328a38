"""A dealt hand that the player plays on, by the rules that the solver plays by."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from calc.binding.effects import bind_free_play
from calc.binding.situation import AUTO, ON, Situation
from calc.budget import Budget
from calc.errors import CalcError
from calc.methods.play.tabletop import Event, Tabletop
from calc.model.played import PlayedProblem
from calc.queries.deal import Deal
from calc.queries.playing import names_with_effects

_ENTRY_WORK, _MOVE_WORK = 2_000, 5_000


class Offer(NamedTuple):
    events: Sequence[Event]
    mana_left: Sequence[str]


@dataclass(frozen=True)
class GameSoFar:
    hand: Sequence[str]
    in_play: Sequence[str]
    mana: Sequence[str]
    # What has happened in each turn, from the first.
    turns: Sequence[Sequence[Event]]
    offers: Sequence[Offer]
    # Whether the offers are the choices within a card's step.
    is_choosing: bool


@dataclass(frozen=True)
class FreePlay:
    """The deal's hand is kept. Each of the `choices` is a place among the offers that there were."""

    deal: Deal
    effects: str
    choices: Sequence[int] = ()

    def is_wanted(self, budget: Budget) -> bool:
        """Steps that cannot be read are refused here, before a hand is kept."""
        switch = self._situation.effects_switch
        is_wanted = switch == ON or (switch == AUTO and bool(names_with_effects(self.deal.deck)))
        if is_wanted:
            self._bound(budget)
        return is_wanted

    def answer(self, budget: Budget) -> GameSoFar:
        deal, hand = self.deal, self.deal.answer(budget)
        if not hand.may_draw() or hand.draws:
            raise CalcError("That hand cannot be played yet. Deal again.")
        budget.spend(_MOVE_WORK * len(self.choices))
        is_shuffled_back = deal.game.mulligan.kind == "swap" and deal.game.mulligan.shuffled_back
        bottom = [] if is_shuffled_back else hand.put_back
        table = Tabletop.dealt(self._bound(budget), hand.opener, hand.library, hand.prizes, bottom, deal.seed)
        for choice in self.choices:
            if choice >= len(moves := table.moves()):
                raise CalcError("That play is not possible in this game. Deal again.")
            table.make(moves[choice])
        offers = [Offer(move.events, table.mana_left(move)) for move in table.moves()]
        return GameSoFar(
            table.hand, table.in_play, table.mana_left(), table.log[1:], offers, bool(table.position.steps)
        )

    @property
    def _situation(self) -> Situation:
        return Situation("", effects=self.effects)

    def _bound(self, budget: Budget) -> PlayedProblem:
        deal = self.deal
        budget.spend(_ENTRY_WORK * len(deal.deck.cards))
        return bind_free_play(deal.deck, deal.game, deal.going, self._situation.stated_effects)
