"""An amount of some cards, with what the words around it say of its role."""

from dataclasses import dataclass

from calc.errors import Span
from calc.language.lexicon import key_of
from calc.language.plain.amounts import ONE_NUMBER
from calc.language.plain.chunks import Chunk
from calc.language.plain.nouns import Noun

VERBS = frozenset({"draw", "look", "choose", "get", "open", "reach", "cast"})
NEGATIONS = frozenset({"not", "whiff", "without"})
# They count on from cards that are in hand, or that were just asked for.
ONWARD = frozenset({"further", "another", "other"})
# Each says how many by itself.
QUANTIFIERS = frozenset({"a", "any", "none", "another", "all", "both", "either", "neither", "each"})


@dataclass(slots=True, eq=False)
class Mention:
    span: Span
    # What stands between it and the mention before: and, or, pause, stop, with.
    joins: list[str]
    # What the clause is doing: ask, runs, has, with, kept, given or if. It is `cued` until a comma.
    mood: str
    cued: bool
    # The kinds of chunk that led up to it or followed it, and these findings:
    #   bounded     its number is a limit or exact, so no size     predicate  `5 are winners`
    #   from        it is what others are taken from               outside    `it is not prized`
    #   implied     only a size was said, so one is asked for      played     it is to be played, not only drawn
    #   throughout  `all` means every card seen                    title      `my Branded deck`
    #   unjoined    only filler relates it to the one before       question   it follows `odds` or `how often`
    marks: set[str]
    amount: Chunk | None = None
    low: int = 1
    high: int | None = None
    noun: Noun | None = None
    size: int | None = None
    # The time that follows it at once.
    time: Chunk | None = None
    # Words of the short form that say where the cards are, such as `in play`.
    place: str = ""
    # The other player whose cards they are.
    player: str = ""

    @property
    def number(self) -> int | None:
        """A number that could be an amount or a size."""
        is_plain = self.amount_kind in ONE_NUMBER and self.size is None and not self.marks & {"further", "bounded"}
        return self.amount.number if self.amount and is_plain else None

    @property
    def amount_kind(self) -> str:
        return self.amount.kind if self.amount else ""

    @property
    def is_bare(self) -> bool:
        return self.amount_kind == "number" and self.low > 0 and "bounded" not in self.marks

    @property
    def has_amount(self) -> bool:
        return bool(self.amount or self.marks & QUANTIFIERS)

    @property
    def is_negated(self) -> bool:
        """`never miss` is not."""
        return len(self.marks & NEGATIONS) % 2 == 1

    @property
    def is_asking(self) -> bool:
        return self.mood == "ask" and self.cued

    @property
    def stem(self) -> str:
        """Its noun, as the vocabulary's lists spell it."""
        return key_of(self.noun.typed).removesuffix("s") if self.noun else ""

    @property
    def is_plural(self) -> bool:
        """`Llanowar Elves` on a deck that has them is not."""
        if not self.noun or not key_of(self.noun.typed).endswith("s"):
            return False
        cards = ((part.entry.key, part.typed) for part in self.noun.parts if part.entry and part.entry.card)
        return all(key != key_of(typed) for key, typed in cards)
