"""A sample hand."""

from dataclasses import dataclass

from calc.budget import Budget
from calc.methods.sample_hand import DRAW, MOST_MOVES, MULLIGAN, SampleHand, play
from calc.model.deck import Deck
from calc.model.games import Game, Going

__all__ = ["DRAW", "MOST_MOVES", "MULLIGAN", "Deal", "SampleHand", "putting_back"]


@dataclass(frozen=True)
class Deal:
    """The same seed and moves give the same hand."""

    deck: Deck
    game: Game
    going: Going = "first"
    seed: int = 0
    moves: str = ""
    out_of_reach: int = 0

    def answer(self, budget: Budget) -> SampleHand:
        budget.spend(10 * self.deck.size * (1 + self.moves.count(MULLIGAN)))
        return play(self.deck, self.game, self.going, self.seed, self.moves, self.out_of_reach)


def putting_back(places: str, game: Game) -> str:
    """The moves for the opener's cards at these places, such as `1, 4`. A swap is then made at once."""
    # The last first, since each one that leaves moves up those after it.
    moves = "".join(sorted({place.strip() for place in places.split(",")}, reverse=True))
    return moves + MULLIGAN if game.mulligan.kind == "swap" else moves
