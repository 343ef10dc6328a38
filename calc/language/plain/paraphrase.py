"""What the reader of plain questions takes, and what it gives."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from calc.errors import QuestionError, Span, UnknownError
from calc.language.lexicon import Lexicon
from calc.model.games import Game


class Contents(NamedTuple):
    """A deck whose cards are known: their names, and the copies of each entry."""

    lexicon: Lexicon
    counts: Sequence[int]


@dataclass(frozen=True)
class Setting:
    """What is known before the question is read."""

    game: Game
    # A game's own set, if it has one.
    set_of: Callable[[Game], Contents | None]
    # Nobody chose the game, so the question's jargon may.
    game_assumed: bool = True
    # A saved deck or a pool, or a size that an option gave.
    deck: Contents | int | None = None
    # An option or the command says how many cards are seen.
    has_point: bool = False
    # An option says which cards are in hand.
    has_hand: bool = False
    # The kind of query that is being asked, if not a plain chance: solve, turns or mulligan.
    query: str = ""


@dataclass(frozen=True)
class Paraphrase:
    """A question in the short form, with the options that its words gave: deck, game, going, hand, target."""

    question: str
    options: Mapping[str, str | int] = field(default_factory=dict)
    # What sets it apart from the likeliest reading.
    label: str = field(default="", compare=False)
    notes: tuple[str, ...] = field(default=(), compare=False)


class Offer(NamedTuple):
    """A way on from a refusal. `query` names another kind of question to ask, such as solve, mean or report."""

    label: str
    paraphrase: Paraphrase
    query: str = ""


class UnreadError(QuestionError):
    """A plain question that cannot be answered as it stands."""

    def __init__(self, message: str, span: Span | None = None, repairs: Mapping[str, str] | None = None) -> None:
        super().__init__(message, span=span)
        # By their label, words to put in the place of `span` or, if they begin with a comma, after the question.
        self.repairs = repairs or {}
        self.offers: list[Offer] = []
        # The text looks like an attempt at the short form, whose own error will help more.
        self.is_short_form = False


class UnknownNameError(UnreadError, UnknownError):
    """A name that the deck lacks, or that has no size."""


class OffTopicError(UnreadError):
    """A question that is not about a draw, or is for another command."""


class Forks:
    """The places where a question has two fair readings. Each run of the reader takes at most one other way."""

    def __init__(self, taken: str = "") -> None:
        self._taken = taken
        self.met: list[str] = []

    def other_way(self, label: str) -> bool:
        self.met.append(label)
        return label == self._taken
