"""Changes to a deck, in words."""

from collections.abc import Sequence

from calc.lists.difference import difference
from calc.lists.editing.changes import Change
from calc.model.deck import Deck
from calc.wording.sentences import listed


def difference_words(before: Deck, after: Deck) -> str:
    """Such as `+2 Opt, -2 Shock`; empty when the same cards are drawn from."""
    return listed([f"{count:+} {name}" for name, count in difference(before, after).items()])


def change_remarks(changes: Sequence[Change]) -> list[str]:
    """How added cards were read, where the player may have meant otherwise."""
    remarks = [
        f"“{change.card.name}” was read as {change.short_for}. For a new card, put the name in quotes."
        for change in changes
        if change.short_for and change.card.count > 0
    ]
    if new := [f"“{change.card.name}”" for change in changes if not (change.places or change.short_for)]:
        remarks.append(f"New to the deck: {listed(list(dict.fromkeys(new)))}.")
    return remarks
