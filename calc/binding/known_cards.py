"""Cards whose place is known: `hand` and `gone`."""

from collections.abc import Sequence
from itertools import accumulate, zip_longest

from calc.binding.index import FILLER
from calc.binding.reading import NamedCards, Note, Reading
from calc.errors import QuestionError
from calc.language.cardlist import OTHER, Item
from calc.language.names import unknown_name
from calc.model.card_sets import members, size_of, union
from calc.model.problem import Problem
from calc.model.terms import Match, Slot, sets_of, zones_of
from calc.model.zones import Point, seen_by


def place_known(reading: Reading, hand: Sequence[Item], gone: Sequence[Item]) -> None:
    """Takes `gone` out of the problem's counts, and records its hand."""
    problem, situation = reading.problem, reading.situation
    hand_has_left = situation.drawn is not None
    nodes = problem.asked, problem.given, problem.keep, problem.opener_rule
    distinctions = sets_of(*nodes)
    problem.counts = list(problem.counts)
    present = -1 if hand_has_left else sum(1 << index for index, count in enumerate(problem.counts) if count)

    def is_one_kind(item: NamedCards) -> bool:
        mask = item.mask & present
        return all(mask & distinction in (0, mask) for distinction in distinctions)

    def refuse_mixed(items: Sequence[NamedCards], text: str) -> None:
        for item in items:
            if not is_one_kind(item):
                examples = ", ".join(reading.index.names_in(item.mask & present)[:3])
                message = f"The answer depends on which {item.label} you mean ({examples}…). Name them."
                raise QuestionError(message, text=text, span=item.span)

    held = reading.hand = _resolve(reading, hand, situation.hand)
    if gone:
        items = reading.gone = _resolve(reading, gone, situation.gone)
        refuse_mixed(items, situation.gone)
        # `gone:2 starters` must not take the very starters that the hand names.
        named = [one for one in held if any(one.mask | item.mask == item.mask != one.mask for item in items)]
        spared = _take(problem, [] if hand_has_left else named, situation.hand)
        taken = _take(problem, items, situation.gone, spared)
        problem.counts = [count - out for count, out in zip(problem.counts, taken, strict=True)]
        problem.size -= sum(taken)
        if (rule := problem.opener_rule) and problem.game.starts_in_opener:
            rule.low = min(rule.low, size_of(rule.mask, problem.counts))
    if situation.drawn is not None:
        refuse_mixed(held, situation.hand)
        _return_hand(problem, held, situation.drawn)
    if not hand:
        return

    if (unstated := problem.opener - problem.hand_size) > 0 and not (hand_has_left or problem.game.contents):
        reading.notes.append(Note("opener is open", (str(unstated),)))
    if unheld := _unheld_by_goal(reading):
        reading.notes.append(Note("other misses the goal", (" or ".join(unheld),)))
    edges = [edge for zone in zones_of(*nodes) for edge in zone.edges]
    # A deadline inside the hand leaves open which of its cards came first, except where they are listed as dealt.
    is_cut = min(edges, default=problem.hand_size) < problem.hand_size
    in_order = _resolve_each(reading, hand, situation.hand) if is_cut and problem.game.streets else []
    if all(map(is_one_kind, held)) and (in_order or not is_cut):
        problem.hand = _take(problem, held, situation.hand)
        problem.hand_order = _dealt_order(in_order, problem.hand)
        return
    for item in held:
        _take(problem, [item], situation.hand)
    zone = seen_by(Point(problem.hand_size))
    slots = [
        Slot(item.mask, item.number, seen_by(Point(stop)).after(stop - item.number))
        for item, stop in zip(in_order, accumulate(item.number for item in in_order), strict=True)
    ]
    problem.hand_condition = Match(tuple(slots or (Slot(item.mask, item.number, zone) for item in held)), zone)
    if not all(map(is_one_kind, held)):
        reading.notes.append(Note("hand is averaged"))


def _unheld_by_goal(reading: Reading) -> list[str]:
    """A player who did not write the goal cannot know which cards `other` rules out."""
    labels = [item.label for item in reading.hand]
    if FILLER not in labels or all(note.kind != "game's goal" for note in reading.notes):
        return []
    held = union(item.mask for item in reading.hand)
    return [label for label, mask in reading.named.items() if mask and not mask & held]


def _dealt_order(items: Sequence[NamedCards], hand: Sequence[int]) -> list[int]:
    """The entry of each card of the hand. Narrow names choose first."""
    masks = [item.mask for item in items for _ in range(item.number)]
    left, order = list(hand), [0] * len(masks)
    for place, mask in sorted(enumerate(masks), key=lambda pair: pair[1].bit_count()):
        order[place] = max(members(mask), key=left.__getitem__)
        left[order[place]] -= 1
    return order


def _return_hand(problem: Problem, held: Sequence[NamedCards], drawn: Sequence[int]) -> None:
    """In a game under way the hand has left the deck, and the problem counts it in."""
    for item in held:
        # Card data that came after the game began may have merged some of its entries.
        if len(drawn) == len(problem.counts) and item.number > (out := size_of(item.mask, drawn)):
            message = (
                f"The hand has already left the pool. It lists {item.number} {item.label}, but {out} have been drawn."
            )
            raise QuestionError(message, remedy="record draws")
        if item.mask:
            problem.counts[next(members(item.mask))] += item.number
            problem.size += item.number


def _resolve(reading: Reading, items: Sequence[Item], text: str) -> list[NamedCards]:
    """One item for each name."""
    resolved: dict[str, NamedCards] = {}
    for item in _resolve_each(reading, items, text):
        before = resolved[item.label].number if item.label in resolved else 0
        resolved[item.label] = item._replace(number=before + item.number)
    return list(resolved.values())


def _resolve_each(reading: Reading, items: Sequence[Item], text: str) -> list[NamedCards]:
    index, resolved = reading.index, []
    for number, name in items:
        if name.key in index.lexicon.entries:
            mask, label = index.resolve(name, text)
        elif name.key == OTHER or (reading.has_groups and name.key in ("filler", "fillers")):
            # A poker hand mentions every card, so there it is any that the list leaves out.
            listed = (index.resolve(one, text)[0] for _, one in items if one.key in index.lexicon.entries)
            mask, label = reading.unnamed() or (1 << len(index.counts)) - 1 & ~union(listed), FILLER
        else:
            raise unknown_name(name, text, index.lexicon, "Write “other” for cards that the question does not mention.")
        resolved.append(NamedCards(label, mask, number, name.span))
    return [item for item in resolved if item.number]


def _take(problem: Problem, items: Sequence[NamedCards], text: str, spared: Sequence[int] = ()) -> list[int]:
    """How many of each entry the items use. Narrow names choose first."""
    start = [count - kept for count, kept in zip_longest(problem.counts, spared, fillvalue=0)]
    left = list(start)
    for item in sorted(items, key=lambda item: item.mask.bit_count()):
        if item.number > (available := size_of(item.mask, left)):
            has = f"the {problem.game.pile} has only {available:,} for it"
            raise QuestionError(f"That is {item.number:,} {item.label}, but {has}.", text=text, span=item.span)
        wanted = item.number
        for index in members(item.mask):
            taken = min(wanted, left[index])
            left[index] -= taken
            wanted -= taken
    return [count - rest for count, rest in zip(start, left, strict=True)]
