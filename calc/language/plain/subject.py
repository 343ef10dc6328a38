"""What a question is asked of: a deck whose cards are known, or groups that it gives sizes for."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import reduce
from operator import or_

from calc.language import syntax
from calc.language.plain.mention import Mention
from calc.language.plain.paraphrase import UnreadError
from calc.language.plain.scene import Scene
from calc.language.plain.vocabulary import vocabulary_of
from calc.language.syntax import Node

NOWHERE = (0, 0)
_ABOUT_SEVERAL = {"both", "either", "neither", "each", "all", "any", "combined", "same", "different", "parts"}


@dataclass(frozen=True, slots=True)
class Cards:
    """A set in the short form. `mask` tells how it lies to other sets."""

    node: Node
    mask: int
    size: int | None = None

    def outside(self) -> "Cards":
        return Cards(syntax.Not(self.node, NOWHERE), ~self.mask)

    def without(self, other: "Cards") -> "Cards":
        return Cards(syntax.And([self.node, other.outside().node], NOWHERE), self.mask & ~other.mask)


def union(sets: list[Cards]) -> Cards:
    if len(sets) == 1:
        return sets[0]
    masks, sizes = [cards.mask for cards in sets], [cards.size for cards in sets if cards.size is not None]
    mask = reduce(or_, masks)
    is_sized = len(sizes) == len(sets) and mask == sum(masks)
    return Cards(syntax.Or([cards.node for cards in sets], NOWHERE), mask, sum(sizes) if is_sized else None)


class Subject(ABC):
    def __init__(self, text: str, mentions: list[Mention], scene: Scene) -> None:
        self.text = text
        self.mentions = mentions
        self.scene = scene
        self.nouns = vocabulary_of(scene.game).nouns
        # The mentions that only say a size.
        self.sizing: list[Mention] = []

    @abstractmethod
    def sets_of(self, mention: Mention) -> list[Cards]:
        """One set, or several for `both` and `one of each`."""

    @abstractmethod
    def set_aside(self, held: list[Mention], gone: list[Mention]) -> None:
        """Takes note of the cards that are not in the deck."""

    @abstractmethod
    def write(self, asked: Node, given: Node | None) -> str:
        """The question in the short form."""

    def referents(self, mention: Mention, named: list[Mention]) -> list[Mention]:
        """Which of the named cards a mention with no noun is about."""
        if mention.marks & {"whiff", "avoid"} == {"whiff"} and any(
            other.stem in self.nouns["unwanted"] for other in named
        ):
            raise UnreadError("Say what you want to draw or to miss, as in “no bricks”.", mention.span)
        if {"whiff", "not"} <= mention.marks and not mention.amount and any(map(self._is_resource, named)):
            raise UnreadError("Say how many you need, as in “3 lands by turn 3”.", mention.span)
        if len(named) == 1:
            return named
        if not named:
            raise UnreadError("Say which cards you mean, and how many of them the deck holds.", mention.span)
        before = [other for other in named if other.span < mention.span]
        if mention.marks & _ABOUT_SEVERAL:
            cards = [other for other in before if not self._is_resource(other)]
            is_pair = mention.marks & {"both", "either", "neither"} and len(cards) == 2
            return cards if is_pair else before if len(before) > 1 else named
        # `24 lands, at least 3, and 8 elves, at least 1`
        unnamed = [other for other in self.mentions if not other.noun and other not in self.sizing]
        if before and any(named[0].span < other.span < named[-1].span for other in unnamed):
            return before[-1:]
        is_mixed = self.scene.is_bag or len(set(map(self._is_resource, named))) > 1
        is_mixed = is_mixed and "or" not in named[-1].joins
        is_one_or_none = (mention.amount and mention.low == 1) or mention.high == 0
        if not is_mixed and (is_one_or_none or "them" in mention.marks):
            return named
        typed = self.text[slice(*mention.span)]
        names = [other.noun.typed for other in named if other.noun and mention.amount][:3]
        repairs = {f"{typed} {name}": f"{typed} {name}" for name in names}
        repairs |= {f"{typed} of any of them": f"{typed} of them combined"} if names else {}
        raise UnreadError(f"Which cards is “{typed}” about? Name them.", mention.span, repairs)

    def _is_resource(self, mention: Mention) -> bool:
        return mention.stem in self.nouns["resources"]
