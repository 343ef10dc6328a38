"""The pilot's rough sketch of the turns to come: what the known cards will get played, colours aside."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from calc.methods.play.rules.kinds import ANY, Play, Sets, Step, Verb
from calc.methods.play.rules.mana import least
from calc.methods.play.rules.packed import size
from calc.methods.play.rules.turns import Turn

# What a card seen by scrying or after giving up the hand is worth, beside one that is simply drawn.
_SCRIED = 0.9
_FRESH_HAND = 0.6


class Glimpse(NamedTuple):
    """Unknown cards that are seen, of which `take` can be had."""

    seen: float
    take: int
    cards: Sets = ANY
    is_forced: bool = False


class Aid(NamedTuple):
    """All that the sketch knows of a play. They sort into the order in which they are tried."""

    order: tuple[int, float]
    price: int
    marks: int
    blocked_by: int
    mana_now: int
    mana_each_turn: int
    lands_to_hand: int
    glimpses: tuple[Glimpse, ...]
    searches: tuple[tuple[Sets, bool], ...]
    # The price of a `later`, which may wait for another turn.
    second_price: int
    # What it searches for goes on top, to be drawn in the next turn.
    is_slow: bool


class Prospect(NamedTuple):
    """How things stand at the end of a turn."""

    mana: int
    glimpses: tuple[Glimpse, ...]
    # For each card that can be searched for: its set, and whether it goes into play.
    searches: tuple[tuple[Sets, bool], ...]


def glimpse_of(steps: Sequence[Step]) -> Glimpse:
    """For steps that begin with a draw or a lift."""
    first = steps[0]
    if first.verb is Verb.DRAW:
        return Glimpse(first.number, first.number, is_forced=True)
    placing = steps[1]
    if placing.verb is Verb.TAKE:
        return Glimpse(first.number if placing.number else 0, placing.number, placing.cards)
    can_skip = placing.to or any(step.verb is Verb.MAY_SHUFFLE for step in steps)
    return Glimpse(_SCRIED * (first.number if can_skip else (first.number - 1) / 2), 0)


def aid_of(play: Play, land_sets: Sets) -> Aid:
    """`land_sets` are those in which a search can find a land."""
    steps, source = play.all_steps, play.source
    each_turn = 0 if play.later else size(source.makes)
    now, lands, share = 0 if source.is_tapped else size(source.makes), 0, 1.0
    glimpses, searches = [], []
    for at, step in enumerate(steps):
        if step.verb in (Verb.DRAW, Verb.LIFT):
            glimpse = glimpse_of(steps[at:])
            glimpses.append(glimpse._replace(seen=share * glimpse.seen, is_forced=False))
        elif step.verb is Verb.DRAW_TO:
            glimpses.append(Glimpse(step.number / 3, step.number))
        elif step.verb is Verb.EMPTY_HAND:
            share = _FRESH_HAND
        elif step.verb is Verb.ADD:
            now += size(step.number)
        elif step.verb is Verb.FIND:
            searches += [(step.cards, step.to in ("play", "tapped"))] * step.number
            found = step.number if step.cards == ANY or step.cards & land_sets else 0
            now += found if step.to == "play" else 0
            each_turn += found if step.to in ("play", "tapped") else 0
            lands += found if step.to == "hand" else 0
    price, second = least(play.price), least(play.later.price) if play.later else 0
    if each_turn:
        order = 0, float(-100 if now >= price + second else -price)
    else:
        order = 1, -(sum(glimpse.seen for glimpse in glimpses) + 10 * len(searches)) / (1 + price + second)
    is_slow = bool(steps) and steps[-1].verb is Verb.FIND and steps[-1].to == "top"
    limits = play.marks, play.blocked_by
    return Aid(order, price, *limits, now, each_turn, lands, tuple(glimpses), tuple(searches), second, is_slow)


def sketch(
    turns: Sequence[Turn], due: Mapping[int, int], sources: int, untapped: int, tapped: int, aids: Sequence[Aid]
) -> list[Prospect]:
    """One prospect for each turn. `due` is the mana that must stay unspent, by the turn's place in the list."""
    prospects: list[Prospect] = []
    glimpses: tuple[Glimpse, ...] = ()
    searches: tuple[tuple[Sets, bool], ...] = ()
    for at, turn in enumerate(turns):
        drops = min(turn.land_drops, untapped + tapped)
        mana = sources + size(turn.mana) + min(drops, untapped)
        bursts = [aid for aid in aids if aid.price + aid.second_price < aid.mana_now and aid.price <= mana]
        most = mana + sum(aid.mana_now - aid.price - aid.second_price for aid in bursts)
        left, marks, waiting = mana - due.get(at, 0), turn.marks, []
        sources += drops
        for aid in aids:
            is_ritual = not (aid.mana_each_turn or aid.glimpses or aid.searches)
            if aid.price > left or marks & aid.blocked_by or is_ritual or (aid.is_slow and at == len(turns) - 1):
                waiting.append(aid)
            elif aid.price + aid.second_price > left:
                left -= aid.price
                waiting.append(aid._replace(price=aid.second_price, second_price=0))
            else:
                left += aid.mana_now - aid.price - aid.second_price
                marks |= aid.marks
                sources, untapped = sources + aid.mana_each_turn, untapped + aid.lands_to_hand
                glimpses, searches = glimpses + aid.glimpses, searches + aid.searches
        if drops and tapped and (left > 0 or not untapped) and not (at in due and untapped):
            tapped -= 1
        elif drops:
            untapped -= 1
        aids = waiting
        prospects.append(Prospect(most, glimpses, searches))
    return prospects
