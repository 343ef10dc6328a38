"""Options that several commands share."""

import re
from fractions import Fraction

from bot.commands import suggest
from bot.commands.spec import Option, Options
from bot.errors import UserError
from calc import limits

_TARGET = re.compile(r"(\d{1,6}(?:[.,]\d{1,10})?|[.,]\d{1,10})\s*%?")

QUERY = Option(
    "query",
    "In your own words, such as: I run 24 lands, chance of 3 by turn 3?",
    required=True,
    maximum=limits.QUESTION_LENGTH + 1_000,
    suggest=suggest.questions,
)
DECK = Option("deck", "A deck size, a saved deck's name, or pool", maximum=100, suggest=suggest.deck_or_size)
GAME = Option("game", "Whose rules to use for the deck, opener and turns", maximum=100, suggest=suggest.games)
SEEN = Option("seen", "Cards seen in all (default: the opener)", "integer", maximum=limits.DECK_SIZE)
TURN = Option(
    "turn", "Count the cards seen by this turn of yours, in place of seen", "integer", maximum=limits.DECK_SIZE
)
GOING = Option(
    "going",
    "Whether you go first (the default) or second",
    choices=("first", "second"),
    synonyms={"play": "first", "on the play": "first", "1st": "first"}
    | {"draw": "second", "on the draw": "second", "2nd": "second"},
)
HAND = Option("hand", "Cards you already hold, such as: 2 lands, 5 other", maximum=2_000, suggest=suggest.card_names)
GONE = Option("gone", "Cards that are out of the deck, such as: 2 lands", maximum=2_000, suggest=suggest.card_names)
OPPONENT = Option(
    "opponent",
    "For “opponent has”: the size of their deck, or a saved deck's name",
    maximum=100,
    suggest=suggest.deck_names,
)
REPLACE = Option("replace", "Put each card back before the next is drawn", "flag")
KEEP = Option("keep", "Your rule for keeping an opener, such as: 2-4 lands", maximum=1_000, suggest=suggest.card_names)
FLOOR = Option("floor", "The smallest hand you mulligan to (default 5)", "integer", minimum=1, maximum=7)
EFFECTS = Option(
    "effects",
    "on plays the cards' draws, searches and mana. Or state some, such as: Opt: scry 1, draw 1",
    maximum=limits.QUESTION_LENGTH,
    suggest=suggest.effects,
)
TARGET = Option("target", "The chance to reach, in percent, such as 90", maximum=20)
SEED = Option("seed", "The same number repeats the same shuffles", "integer", maximum=2**53 - 1)
MARK = Option("mark", "What a button's message showed, to notice a change since", "integer", maximum=2**32, hidden=True)
PRIVATE = Option("private", "Show the reply only to you, with a button to share it", "flag")

# A command that changes nothing can take this, and then keeps its replies short.
DETAILS = Option("details", "Show all the tables and the small print", "flag", hidden=True)
ROUGHLY = Option("roughly", "Estimate sooner, and from fewer games, as a report does", "flag", hidden=True)

SITUATION = (GAME, GOING, HAND, GONE, OPPONENT, REPLACE, PRIVATE)


def read_target(text: str) -> Fraction:
    match = _TARGET.fullmatch(text.strip())
    target = Fraction(match[1].replace(",", ".")) / 100 if match else None
    if target is None or not 0 < target <= 1:
        raise UserError(f"target is a percentage above 0 and at most 100, such as 90, not “{text[:20]}”.")
    return target


def target_of(options: Options) -> Fraction | None:
    return read_target(options["target"]) if "target" in options else None
