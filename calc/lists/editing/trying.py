"""Changes that are only tried, and so may be rough: `+3 land, -3 ramp`."""

from collections import Counter
from collections.abc import Sequence
from statistics import median_low

from calc import limits
from calc.errors import QuestionError
from calc.lists.editing.changes import Change, read_changes
from calc.lists.printings import with_printing
from calc.model.copies import has_room
from calc.model.costs import mana_value
from calc.model.deck import PADDING, Card, Deck
from calc.model.games import Game

_OTHER_CARDS = (PADDING, "spell", "card")


def by_card(changes: Sequence[Change], deck: Deck, game: Game, text: str) -> list[Change]:
    """Of a tag's cards the dearest go, and those come that the game allows more of. Equals share by their copies."""
    return [one for change in changes for one in (_spread(change, deck, game, text) if change.tag else [change])]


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


def _spread(change: Change, deck: Deck, game: Game, text: str) -> list[Change]:
    cards, wanted, is_cut = deck.cards, abs(change.card.count), change.card.count < 0
    held = sum(cards[place].count for place in change.places)
    if wanted > (held if is_cut else limits.DECK_SIZE):
        fault = f"has only {held:,} tagged {change.tag}" if is_cut else f"holds at most {limits.DECK_SIZE:,} cards"
        raise QuestionError(f"The deck {fault}.", text=text, span=change.span)
    roomy = [] if is_cut else [place for place in change.places if has_room(cards[place], cards, game, wanted)]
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
    sign = -1 if is_cut else 1
    return [Change(Card(change.tag, sign * share), change.span, (place,)) for place, share in shares.items()]
