"""The rows that services' records become, and the keys that find them."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from calc.cardtext.facts import Facts
from calc.model.deck import Attribute, fold

Record = dict[str, Any]
# The best-ranked cards for each key that has any.
Find = Callable[[Iterable[str]], dict[str, list[Facts]]]
_WORD = re.compile(r"[^\W_]+")


@dataclass(frozen=True)
class Entry:
    """A row of the cache. Each key finds it; where cards share a key, the lowest rank wins."""

    id: str
    keys: Mapping[str, int]
    facts: Facts
    is_card: bool = True
    # From a list of cards, so it must not replace a record that says more.
    is_brief: bool = False


def name_key(name: str) -> str:
    """Blind to punctuation as well, since lists write `A // B` as `A/B` and curl their quotes and dashes."""
    folded = fold(name)
    return " ".join(_WORD.findall(folded)) or folded


def number_key(number: int | str) -> str:
    return f"#{str(number).lstrip('0')}"


def whole_numbers(**values: object) -> dict[str, Attribute]:
    """Those that are whole and not negative: services write `3.0` and `"3"`, and null or -1 for “?”."""
    digits = {name: str(value).removesuffix(".0") for name, value in values.items()}
    return {name: int(text) for name, text in digits.items() if text.isdecimal()}
