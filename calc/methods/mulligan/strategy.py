"""What every kind of mulligan can tell."""

from abc import ABC, abstractmethod
from fractions import Fraction

from calc.methods.mulligan.hands import Hand
from calc.methods.mulligan.later_draws import LaterDraws


class Strategy(ABC):
    """The best play within the player's keep rule, if there is one. A hand counts the cards of each of `classes`."""

    def __init__(self, draws: LaterDraws, looks: list[int]) -> None:
        self.draws = draws
        # Sets of entries that neither the question nor the keep rule tells apart.
        self.classes = [card.mask for card in draws.machine.classes]
        self.looks = looks

    @property
    @abstractmethod
    def chance(self) -> Fraction: ...

    @property
    @abstractmethod
    def shares(self) -> list[Fraction]:
        """How often play ends at each look; for a swap, how often each number of cards is swapped."""

    @abstractmethod
    def keeps(self, look: int, hand: Hand) -> bool: ...

    @abstractmethod
    def put_back(self, look: int, hand: Hand) -> Hand:
        """The cards to bottom on keeping, or to swap."""
