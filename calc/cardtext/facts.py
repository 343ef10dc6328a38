"""What is known of a card apart from any deck, in one shape for every game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from calc.model.deck import Attribute
from calc.model.effects import APPROXIMATION, EFFECT, UNMODELLED

_Value = TypeVar("_Value")


@dataclass(frozen=True)
class Face:
    """A card as it is printed, or one side or half of it."""

    name: str
    text: str
    types: Sequence[str] = ()
    subtypes: Sequence[str] = ()
    cost: str = ""


@dataclass(frozen=True)
class Facts:
    name: str
    # Empty when the service has told us nothing but the name.
    tags: Sequence[str] = ()
    attributes: Mapping[str, Attribute] = field(default_factory=dict)
    aliases: Sequence[str] = ()
    # Lesser tags, left out where one would hide a card of the same name.
    subtypes: Sequence[str] = ()
    # Judgements such as `ramp`, left out where the player has their own.
    roles: Sequence[str] = ()
    # What a game's own rules need to finish the tags for a particular deck.
    details: Mapping[str, str] = field(default_factory=dict)


def agreed(candidates: Sequence[Facts]) -> Facts | None:
    """Only what is true of every card that a name could mean."""
    if len(candidates) < 2:
        return candidates[0] if candidates else None
    attributes = _same_in_all([facts.attributes for facts in candidates])
    if EFFECT not in attributes:
        attributes.pop(APPROXIMATION, None)
        if any(EFFECT in facts.attributes for facts in candidates):
            attributes[UNMODELLED] = "cards of that name differ"
    return Facts(
        candidates[0].name,
        tags=_in_all([facts.tags for facts in candidates]),
        attributes=attributes,
        aliases=_in_all([facts.aliases for facts in candidates]),
        subtypes=_in_all([facts.subtypes for facts in candidates]),
        roles=_in_all([facts.roles for facts in candidates]),
        details=_same_in_all([facts.details for facts in candidates]),
    )


def _in_all(lists: Sequence[Sequence[str]]) -> list[str]:
    return [item for item in lists[0] if all(item in other for other in lists)]


def _same_in_all(mappings: Sequence[Mapping[str, _Value]]) -> dict[str, _Value]:
    return {key: value for key, value in mappings[0].items() if all(other.get(key) == value for other in mappings)}
