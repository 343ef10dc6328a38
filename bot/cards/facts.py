"""What the cache knows of a card, in one shape for every game."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from calc.model.deck import Attribute, fold

Record = dict[str, Any]
_Value = TypeVar("_Value")
_WORD = re.compile(r"[^\W_]+")


@dataclass(frozen=True)
class Facts:
    name: str
    # Empty when the service has told us nothing but the name.
    tags: Sequence[str] = ()
    attributes: Mapping[str, Attribute] = field(default_factory=dict)
    aliases: Sequence[str] = ()
    # Lesser tags, left out where one would hide a card of the same name.
    subtypes: Sequence[str] = ()
    # What a game's own rules need to finish the tags for a particular deck.
    details: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Entry:
    """A row of the cache. Each key finds it; where cards share a key, the lowest rank wins."""

    id: str
    keys: Mapping[str, int]
    facts: Facts
    is_card: bool = True


def name_key(name: str) -> str:
    """Blind to punctuation as well, since lists write `A // B` as `A/B` and curl their quotes and dashes."""
    folded = fold(name)
    return " ".join(_WORD.findall(folded)) or folded


def number_key(number: int | str) -> str:
    return f"#{str(number).lstrip('0')}"


def agreed(candidates: Sequence[Facts]) -> Facts | None:
    """Only what is true of every card that a name could mean."""
    if len(candidates) < 2:
        return candidates[0] if candidates else None
    return Facts(
        candidates[0].name,
        tags=_in_all([facts.tags for facts in candidates]),
        attributes=_same_in_all([facts.attributes for facts in candidates]),
        aliases=_in_all([facts.aliases for facts in candidates]),
        subtypes=_in_all([facts.subtypes for facts in candidates]),
        details=_same_in_all([facts.details for facts in candidates]),
    )


def _in_all(lists: Sequence[Sequence[str]]) -> list[str]:
    return [item for item in lists[0] if all(item in other for other in lists)]


def _same_in_all(mappings: Sequence[Mapping[str, _Value]]) -> dict[str, _Value]:
    return {key: value for key, value in mappings[0].items() if all(other.get(key) == value for other in mappings)}


def as_tags(words: Iterable[str | None]) -> list[str]:
    """`Divine Shield` and `DIVINE_SHIELD` both become `divineshield`."""
    return list(dict.fromkeys(name_key(word).replace(" ", "") for word in words if word))


def whole_numbers(**values: object) -> dict[str, Attribute]:
    """Those that are whole and not negative: services write `3.0`, and null or -1 for “?”."""
    return {
        name: int(value)
        for name, value in values.items()
        if isinstance(value, int | float) and value >= 0 and value == int(value)
    }
