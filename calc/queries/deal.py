"""A sample hand."""

from dataclasses import dataclass

from calc.budget import Budget
from calc.methods.sample_hand import DRAW, MOST_MOVES, MULLIGAN, SampleHand, play
from calc.model.deck import Deck
from calc.model.games import Game, Going

__all__ = ["DRAW", "MOST_MOVES", "MULLIGAN", "Deal", "SampleHand"]


@dataclass(frozen=True)
class Deal:
    """The same seed and moves give the same hand."""

    deck: Deck
    game: Game
    going: Going = "first"
    seed: int = 0
    moves: str = ""

    def answer(self, budget: Budget) -> SampleHand:
        budget.spend(10 * self.deck.size * (1 + self.moves.count(MULLIGAN)))
        return play(self.deck, self.game, self.going, self.seed, self.moves)
