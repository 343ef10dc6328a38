"""The phrases that only some games have: streets, suit shapes and splits."""

import re
from functools import cache

from calc.language.phrases import WORD_END, Token
from calc.language.syntax import Deadline, Shape, Split
from calc.model.games import Game

_SHAPE = re.compile(
    rf"(\d\d?(?:[-–]\d\d?){{3}}|\d{{4}})(?:\s+(?:shape|distribution|pattern|hand))?{WORD_END}", re.IGNORECASE
)
_SPLIT = re.compile(rf"(\d\d?)[-–](\d\d?)\s+(?:split|break){WORD_END}", re.IGNORECASE)


def game_phrase_at(text: str, start: int, game: Game) -> Token | None:
    if game.streets and (match := _streets(game).match(text, start)):
        kind, turn = match[1].casefold(), game.streets.index(match[2].casefold()) + 1
        if kind.startswith(("pre", "before")):
            turn -= 1
        return Token("DEADLINE", Deadline("on street" if kind == "on" else "street", turn, match.span()), *match.span())
    if game.has_shapes and (match := _SHAPE.match(text, start)):
        lengths = tuple(map(int, match[1] if match[1].isdigit() else re.split("[-–]", match[1])))
        return Token("WHOLE_TERM", Shape(lengths, match.span()), *match.span())
    if game.has_shapes and (match := _SPLIT.match(text, start)):
        return Token("WHOLE_TERM", Split((int(match[1]), int(match[2])), match.span()), *match.span())
    return None


@cache
def _streets(game: Game) -> re.Pattern[str]:
    words = rf"(on|by|at|after|before|pre)[\s-]*(?:the\s+)?({'|'.join(game.streets)}){WORD_END}(?!\s+\d)"
    return re.compile(words, re.IGNORECASE | re.ASCII)
