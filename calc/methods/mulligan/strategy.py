"""What every kind of mulligan can tell."""

from abc import ABC, abstractmethod
from fractions import Fraction

from calc.methods.mulligan.hands import Hand
from calc.methods.mulligan.outlook import Outlook


class Strategy(ABC):
    """The best play within the player's keep rule, if there is one. A hand counts the cards of each of `classes`."""

    def __init__(self, outlook: Outlook, looks: list[int]) -> None:
        self.outlook = outlook
        # Sets of entries that neither the question nor the keep rule tells apart.
        self.classes = [card.cards for card in outlook.machine.classes]
        # The cards that go to the bottom on keeping each look. A swap is one look.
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
