"""What the pieces drawn from a pool add up to, for a bag that busts."""

import re
from dataclasses import dataclass
from fractions import Fraction

from calc.errors import QuestionError
from calc.language.lexicon import key_of
from calc.model.deck import Card, Deck

_TEXT = re.compile(r"(?:total\s+)?([^<>=]+?)(?:\s*(>=?)\s*(-?[0-9]{1,9}))?", re.IGNORECASE)


@dataclass(frozen=True)
class RunningTotal:
    attribute: str
    # The lowest total that busts, if any does.
    bust: int | None

    @classmethod
    def read(cls, text: str) -> "RunningTotal":
        """`white`, or `white>7`."""
        if not (match := _TEXT.fullmatch(text.strip())):
            raise QuestionError("total names an attribute, and perhaps where the bag busts, as in total:white>7.")
        return cls(match[1], int(match[3]) + (match[2] == ">") if match[3] else None)

    def check(self, deck: Deck) -> None:
        numeric = dict.fromkeys(
            name for card in deck.cards for name, n in card.attributes.items() if isinstance(n, int)
        )
        if key_of(self.attribute) not in map(key_of, numeric):
            hint = f"These can: {', '.join(list(numeric)[:10])}." if numeric else "Give the list some, as in #white=2."
            raise QuestionError(f"“{self.attribute[:40]}” is no attribute that can be added up. {hint}")

    def so_far(self, start: Deck, left: Deck) -> int:
        entries = zip(start.cards, left.cards, strict=True)
        return sum(self._adds(first) * (first.count - now.count) for first, now in entries)

    def has_bust(self, total: int) -> bool:
        return self.bust is not None and total >= self.bust

    def bust_chance(self, start: Deck, left: Deck) -> Fraction:
        """On the next draw."""
        total = self.so_far(start, left)
        return Fraction(sum(card.count for card in left.cards if self.has_bust(total + self._adds(card))), left.size)

    def _adds(self, card: Card) -> int:
        values = (value for name, value in card.attributes.items() if key_of(name) == key_of(self.attribute))
        return next((value for value in values if isinstance(value, int)), 0)
