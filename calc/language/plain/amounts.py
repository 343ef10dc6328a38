"""What each kind of amount allows."""

from collections.abc import Callable

from calc.language.plain.chunks import Chunk

_BOUNDS: dict[str, Callable[..., tuple[int, int | None]]] = {
    "number": lambda number: (number, None if number else 0),
    "at_least": lambda number: (number, None),
    "more_than": lambda number: (number + 1, None),
    "at_most": lambda number: (0, number),
    "stuck_on": lambda number: (0, number),
    "fewer_than": lambda number: (0, max(number - 1, 0)),
    "exactly": lambda number: (number, number),
    "only": lambda number: (number, number),
    "statistic": lambda number: (number, number),
    "between": lambda low, high: (low, high),
    "one_of": lambda *numbers: (numbers[0], numbers[-1]),
}
AMOUNTS = tuple(_BOUNDS)
# A word after one of these is counted, and so likely a name.
COUNTS = (*AMOUNTS, "a", "any", "another", "none", "size")
# These may as well say how many the deck holds: `I run only 18 lands`.
ONE_NUMBER = ("number", "only", "exactly", "statistic")


def bounds(chunk: Chunk) -> tuple[int, int | None]:
    return _BOUNDS[chunk.kind](*chunk.numbers)
