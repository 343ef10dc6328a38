"""Changes that are only tried, and so may be rough: `+3 land, -3 ramp`."""

from collections import Counter
from collections.abc import Sequence
from statistics import median_low
from typing import NamedTuple

from calc import limits
from calc.errors import QuestionError
from calc.lists.editing.changes import Change, apply_changes, read_changes
from calc.lists.printings import with_printing
from calc.model.copies import CopyLimit
from calc.model.costs import mana_value
from calc.model.deck import PADDING, Card, Deck
from calc.model.games import Game

_OTHER_CARDS = (PADDING, "spell", "card")


class Tried(NamedTuple):
    deck: Deck
    # Changes that make this deck and name no tag; empty if the cards chosen for one are more than the game allows.
    text: str


def try_changes(text: str, stored: Deck, seen: Deck, changes: Sequence[Change], game: Game) -> Tried:
    """`apply_changes`, with cards chosen for each tag."""
    limit, by_card, written, is_allowed = CopyLimit(seen.cards, game), list[Change](), list[str](), True
    for change in changes:
        if not change.tag:
            by_card.append(change)
            written.append(f"{change.card.count:+} {text[slice(*change.span)]}")
            continue
        for place, count in _shares(change, seen.cards, limit, text).items():
            by_card.append(Change(Card(change.tag, count), change.span, (place,)))
            written.append(change_text(seen.cards[place], count))
            is_allowed &= count < 0 or limit.allows(seen.cards[place], count)
    return Tried(apply_changes(text, stored, seen, by_card), ", ".join(written) if is_allowed else "")


def change_text(card: Card, count: int) -> str:
    return f"{count:+} {with_printing(card)}"


def group_changes(text: str, groups: Sequence[str]) -> list[int]:
    """The cards that each declared group gains. The last name is that of the cards outside them all."""
    cards = [*map(Card, groups[:-1]), Card(groups[-1], aliases=_OTHER_CARDS)]
    gains = [0] * len(groups)
    for change in read_changes(text, Deck(tuple(cards)), "magic"):
        if not change.places:
            message = f"The question declares no group “{change.card.name[:40]}”. It has: {', '.join(groups)}."
            raise QuestionError(message, text=text, span=change.span)
        gains[change.places[0]] += change.card.count
    return gains


def _shares(change: Change, cards: Sequence[Card], limit: CopyLimit, text: str) -> dict[int, int]:
    """Of a tag's cards the dearest go, and those come that the game allows more of. Equals share by their copies."""
    wanted, is_cut = abs(change.card.count), change.card.count < 0
    held = sum(cards[place].count for place in change.places)
    if wanted > (held if is_cut else limits.DECK_SIZE):
        fault = f"has only {held:,} tagged {change.tag}" if is_cut else f"holds at most {limits.DECK_SIZE:,} cards"
        raise QuestionError(f"The deck {fault}.", text=text, span=change.span)
    roomy = [] if is_cut else [place for place in change.places if limit.allows(cards[place], wanted)]
    counts = {place: cards[place].count for place in roomy or change.places}
    costs = {place: mana_value(cards[place]) or 0 for place in counts}
    usual, total = median_low(costs.values()), sum(counts.values())
    # Among cards of one cost, this is Sainte-Laguë's way of sharing out seats.
    claims = [
        (costs[place] if is_cut else 0, count / (2 * nth + 1), -abs(costs[place] - usual), -place)
        for place, count in counts.items()
        for nth in range(count if is_cut else wanted * count // total + 1)
    ]
    shares = Counter(-place for *_, place in sorted(claims, reverse=True)[:wanted])
    return {place: -share if is_cut else share for place, share in shares.items()}
