"""What the solver and the pilot share about mulligans: each kind is a step taken before the first turn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from calc.errors import QuestionError
from calc.methods.play.rules.kinds import Step, Verb
from calc.methods.play.rules.openers import Openers
from calc.methods.play.rules.packed import Cards, size
from calc.methods.play.rules.playfield import Playfield
from calc.methods.play.rules.position import Position
from calc.model.card_sets import Mask
from calc.model.figures import Figure


@dataclass(frozen=True)
class Mulligans:
    figure: Figure
    # How often play ends at each look; for a swap, how often each number of cards is swapped.
    shares: list[Fraction]
    # For each look but the last, whether each of some hands is kept. A hand is a list of entries.
    keeps: Callable[[Sequence[Sequence[int]]], list[list[bool]]] = lambda hands: []


def keeps_by(
    field: Playfield, merge: Callable[[Cards], Cards], looks: int, keeps: Callable[[int, Cards], bool]
) -> Callable[[Sequence[Sequence[int]]], list[list[bool]]]:
    def judged(hands: Sequence[Sequence[int]]) -> list[list[bool]]:
        held = [merge(sum(field.entries[entry].one for entry in hand)) for hand in hands]
        return [[keeps(look, hand) for hand in held] for look in range(looks - 1)]

    return judged


def keeping(field: Playfield, hand: Cards, put_back: int) -> Position:
    position = field.start(hand)
    position.steps = (Step(Verb.DISCARD, put_back, to="bottom"),) if put_back else ()
    return position


def swapping(field: Playfield, hand: Cards) -> Position:
    position = field.start(hand)
    position.steps = (Step(Verb.SWAP, most_swapped(field), to="bottom"),)
    position.steps += (Step(Verb.MIX),) if field.problem.game.mulligan.shuffled_back else ()
    return position


def most_swapped(field: Playfield) -> int:
    return min(field.problem.game.mulligan.most or field.opener, size(field.library) - field.opener)


def meets_keep(field: Playfield, hand: Cards) -> bool:
    return bool(field.keep.after(tuple((term, term.holds(hand)) for term in field.keep.amounts)).outcome)


def known_hand(field: Playfield, openers: Openers, merge: Callable[[Cards], Cards]) -> Cards:
    """The hand to advise on, in the deck's own kinds."""
    if openers.count(merge) > len(openers.patterns) or len(openers.hands(merge)) > 1:
        raise QuestionError("With effects, the answer depends on exactly which cards are in the hand. Name each one.")
    hand = 0
    for cards, number in next(iter(openers.patterns)):
        hand += sum([kind.one for kind, count in field.kinds.listed(cards) for _ in range(count)][:number])
    return hand


def as_sets(field: Playfield, cards: Cards) -> list[tuple[Mask, int]]:
    """Some of the known hand, by the entries that each card may be."""
    found: dict[Mask, int] = {}
    for kind, count in field.kinds.listed(cards):
        alike = (not (kind.sets ^ other.sets) & field.condition.sets for other in field.entries)
        mask = sum(1 << entry for entry, is_alike in enumerate(alike) if is_alike)
        found[mask] = found.get(mask, 0) + count
    return list(found.items())
