"""Changes that are only tried, and so may be rough: `+3 land, -3 ramp`."""

from collections import Counter
from collections.abc import Sequence
from statistics import median_low

from calc import limits
from calc.errors import QuestionError
from calc.lists.editing.changes import Change, read_changes
from calc.lists.printings import with_printing
from calc.model.costs import mana_value
from calc.model.deck import PADDING, Card, Deck

_OTHER_CARDS = (PADDING, "spell", "card")


def by_card(changes: Sequence[Change], deck: Deck, text: str) -> list[Change]:
    """A tag's share goes to its cards by their copies. Of single cards, the dearest go, and middling ones come."""
    return [one for change in changes for one in (_spread(change, deck, text) if change.tag else [change])]


def changes_text(changes: Sequence[Change], deck: Deck, text: str) -> str:
    """What reads back as the changes that `by_card` gave."""
    return ", ".join(
        change_text(deck.cards[change.places[0]], change.card.count, deck.cards)
        if len(change.places) == 1 and not change.card.tags
        else f"{change.card.count:+} {text[slice(*change.span)]}"
        for change in changes
    )


def change_text(card: Card, count: int, cards: Sequence[Card]) -> str:
    """The printing is given only where the name would not do."""
    return f"{count:+} {with_printing(card) if sum(one.name == card.name for one in cards) > 1 else card.name}"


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


def _spread(change: Change, deck: Deck, text: str) -> list[Change]:
    counts = {place: deck.cards[place].count for place in change.places}
    wanted, is_cut = abs(change.card.count), change.card.count < 0
    if wanted > (held := sum(counts.values())) and (is_cut or wanted > limits.DECK_SIZE):
        raise QuestionError(f"The deck has only {held:,} tagged {change.tag}.", text=text, span=change.span)
    costs = {place: mana_value(deck.cards[place]) or 0 for place in counts}
    usual = median_low(costs.values())
    liking = {place: cost if is_cut else -abs(cost - usual) for place, cost in costs.items()}
    rounds = {place: min(count, wanted) if is_cut else wanted * count // held + 1 for place, count in counts.items()}
    # Sainte-Laguë's way of sharing out seats.
    claims = [
        (counts[place] / (2 * nth + 1), liking[place], -place) for place in counts for nth in range(rounds[place])
    ]
    shares = Counter(-place for *_, place in sorted(claims, reverse=True)[:wanted])
    return [
        Change(Card(change.tag, -share if is_cut else share), change.span, (place,)) for place, share in shares.items()
    ]
