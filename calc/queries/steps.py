"""Whether the steps that a player writes for a deck's cards can be played."""

from dataclasses import dataclass

from calc.binding.effects import EffectBinder, check_effect
from calc.budget import Budget
from calc.errors import QuestionError
from calc.model.deck import Deck
from calc.model.effects import Effect
from calc.model.games import Game
from calc.queries.playing import names_with_effects


@dataclass(frozen=True)
class ReadSteps:
    """Steps that are about to be saved. They may name only what the deck holds."""

    steps: str
    deck: Deck
    game: Game

    def answer(self, budget: Budget) -> Effect:
        return check_effect(self.steps, self.deck, self.game.mana)


def fault_in_effects(deck: Deck, game: Game) -> QuestionError | None:
    """The first of a deck's own effects that cannot be played."""
    if not names_with_effects(deck):
        return None
    try:
        EffectBinder(deck.cards, deck.aside, game.mana)
    except QuestionError as error:
        return error
    return None
