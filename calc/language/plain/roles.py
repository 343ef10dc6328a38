"""What each mention is for: a size, cards in hand, something given, or what is asked."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise

from calc.language.plain.card_counts import LARGEST_HAND
from calc.language.plain.mention import ONWARD, VERBS, Mention
from calc.language.plain.paraphrase import UnreadError
from calc.language.plain.scene import Scene
from calc.language.plain.times import OPENERS

NOTHING_ASKED = "I cannot tell what you want to draw. Say it as in “at least 3 lands by turn 3”."
LIKELY_SIZE, SURELY_SIZE = 3, 9
_OF_THE_DECK = ("with", "has", "runs")


def size_leaning(mention: Mention, mentions: list[Mention]) -> int:
    """Above 0, a number looks like what the deck holds; below, like what is asked for."""
    marks, mood, is_large = mention.marks, mention.mood, (mention.number or 0) > LARGEST_HAND
    # `a card that I have 4 of`
    ends_in_of = "of" in marks and not (mention.noun or marks & {"them", "each", "parts", "piece", "same", "a"})
    is_run = "runs" in marks or (mood == "runs" and mention.cued and not mention.time)
    if marks & {"in_deck", "left", "including"} or is_run or ends_in_of:
        return SURELY_SIZE
    if marks & {"in_hand", "gone", "all", "outside"} or (mood in ("kept", "given") and mention.cued and not is_large):
        return -SURELY_SIZE
    # `t2 Stoneforge odds, 4 copies`
    is_asking = mention.is_asking and not ("copies" in marks and "pause" in mention.joins and not mention.noun)
    is_drawn = is_asking or bool(marks & VERBS)
    is_copies = "copies" in marks and not is_asking
    later = mentions[mentions.index(mention) + 1 :]
    comes_before_asking = mood != "ask" and any(one.mood == "ask" for one in later)
    evidence = [
        (-4, is_drawn),
        (2, not is_drawn and mood in _OF_THE_DECK and mention.cued),
        (3, comes_before_asking),
        (-1 if mood == "with" else -4, bool(mention.time)),
        # `5 wraths by turn 8, chance of one`
        (4, comes_before_asking and bool(mention.time) and not any(one.noun or one.time for one in later)),
        (2, is_large and mention.time is not None and mention.time.kind == "opener"),
        (4, mention.stem == "out" and not mention.is_asking),
        (2, bool(marks & {"deck", "bag", "deck_left"})),
        (8, "from" in marks),
        (-4, mention.amount_kind in ("only", "exactly") and mood not in _OF_THE_DECK and not comes_before_asking),
        (4, is_large or marks & {"whiff", "avoid"} == {"whiff"} or (is_copies and not mention.noun)),
        (1, is_copies and bool(mention.noun)),
    ]
    return sum(weight for weight, holds in evidence if holds)


@dataclass
class Roles:
    asked: list[Mention] = field(default_factory=list)
    held: list[Mention] = field(default_factory=list)
    given: list[Mention] = field(default_factory=list)
    gone: list[Mention] = field(default_factory=list)


def assign_roles(
    mentions: list[Mention], sizing: list[Mention], masks_of: Callable[[Mention], list[int]], scene: Scene
) -> Roles:
    roles = Roles()
    rest = [mention for mention in mentions if mention not in sizing]
    rest = [mention for mention in rest if not _only_introduces(mention, rest, masks_of)]
    for mention in rest[:-1] if scene.midgame else ():
        if mention.amount_kind == "stuck_on" and mention.mood != "ask":
            mention.mood, mention.low = "kept", mention.high or 0
    _follow_the_if(rest)
    conditions = [mention for mention in rest if _is_condition(mention, rest, mentions)]
    # `if I draw 2 lands by turn 2` is the question when nothing else is.
    has_no_question = len(conditions) == len(rest) and not any(mention.mood == "ask" for mention in sizing)
    for mention in rest:
        if "gone" in mention.marks:
            if not _settle_count(mention):
                raise UnreadError("Say how many are gone, as in “2 Bolts are gone”.", mention.span)
            roles.gone.append(mention)
        elif mention not in conditions or (has_no_question and mention.mood in ("if", "has", "with")):
            roles.asked.append(mention)
        elif (mention.mood not in ("given", "if") or _is_counted_hand(mention)) and _settle_count(mention):
            roles.held.append(mention)
        else:
            roles.given.append(mention)
    if not scene.midgame and _leaves_hand_open(roles, masks_of):
        roles.held, roles.given = [], roles.held + roles.given
    if any("or" in mention.joins for mention in roles.held):
        raise UnreadError("Say which cards you hold, with no “or”.", roles.held[-1].span)
    roles.asked = roles.asked and _without_list(roles.asked, masks_of)
    wanted = {mask for mention in roles.asked for mask in masks_of(mention)}
    asking = [m for m in sizing if _also_asks(m, mentions, roles.asked) and wanted.isdisjoint(masks_of(m))]
    if not roles.asked and not asking and len({tuple(masks_of(mention)) for mention in sizing}) == 1:
        # `6 outs, 2 draws` asks for one of them.
        only = sizing[0]
        if not roles.held or scene.has_outs or "left" in only.marks:
            only.marks.add("implied")
            only.size, only.amount, only.low, only.high = only.size or only.number, None, 1, None
            only.marks.add("them")
            asking = [only]
    # `I never draw my 4 Bolts` may lead up to the question, but cannot be part of it.
    asked_from = min((one.span for one in roles.asked if one.mood == "ask"), default=(0, 0))
    stated = (one for one in sizing if one not in asking and (one.mood == "ask" or one.span > asked_from))
    if negated := next((one for one in stated if one.marks & {"not", "without"}), None):
        raise UnreadError("I cannot tell whether this number is how many the deck holds.", negated.span)
    roles.asked = sorted(roles.asked + asking, key=lambda mention: mention.span)
    return roles


def check_all_are_asked(asked: list[Mention]) -> None:
    """Cards that are named before `what are the odds` are hardly part of what follows it."""
    if past := next((one for one in asked if "past" in one.marks and one.mood != "ask" and not one.time), None):
        raise UnreadError("Say what you hold, and then what you want: “kept no Bolt, one by turn 3”.", past.span)
    for earlier, later in pairwise(asked):
        if earlier.mood == "ask" and "question" in later.marks:
            raise UnreadError("That is two questions. Ask one at a time, or join the two with “and” alone.", later.span)
        if earlier.mood != "ask" == later.mood and not {"and", "or"} & set(later.joins):
            raise UnreadError("I cannot tell whether this is asked for, or is in the deck or your hand.", earlier.span)


def _settle_count(mention: Mention) -> bool:
    """Whether the words say just how many there are. If so, `low` is made that number."""
    marks = mention.marks
    if mention.is_negated or "outside" in marks:
        is_none = (mention.low, mention.high) == (1, None) and not marks & {"all", "both", "each"}
        if is_none:
            mention.low = mention.high = 0
        return is_none
    if mention.amount or mention.high == 0:
        return mention.is_bare or mention.high == mention.low
    if "both" in marks and mention.is_plural:
        mention.low = 2
        return True
    return not (marks & {"all", "any", "both", "each"} or mention.is_plural)


def _leaves_hand_open(roles: Roles, masks_of: Callable[[Mention], list[int]]) -> bool:
    """`I hold Chandra, odds of 4 lands by turn 4` does not say that the hand has no land."""
    if not roles.held or any(mention.amount or mention.high == 0 for mention in roles.held):
        return False
    held = [mask for mention in roles.held for mask in masks_of(mention)]
    wanted = [mask for one in roles.asked if one.low > 1 and not one.marks & ONWARD for mask in masks_of(one)]
    return any(not any(mask & one for one in held) for mask in wanted)


def _follow_the_if(mentions: list[Mention]) -> None:
    """`have` and `with` do not end the clause that `if` begins. But `if I have 2 lands, odds of…` counts a hand."""
    clause: list[Mention] = []
    for place, mention in enumerate(mentions):
        if "if" in mention.marks or (
            clause and clause[-1] is mentions[place - 1] and mention.cued and mention.mood != "ask"
        ):
            clause.append(mention)
    is_counted = any(mention.is_bare or mention.high == mention.low for mention in clause)
    if not (is_counted and mentions[-1].mood == "ask"):
        for mention in clause:
            mention.mood = "if" if mention.mood in ("has", "with") else mention.mood


def _only_introduces(mention: Mention, rest: list[Mention], masks_of: Callable[[Mention], list[int]]) -> bool:
    """`Leyline is a 4-of. Will I open it?`, `I never see Elsa. Odds of none?`"""
    habit = {"habit", "not", *VERBS} if "habit" in mention.marks else set()
    if mention.mood or mention.amount or mention.time or mention.marks - {"a", *habit} or not mention.noun:
        return False
    return any(later.mood == "ask" and masks_of(later) == masks_of(mention) for later in rest)


def _without_list(asked: list[Mention], masks_of: Callable[[Mention], list[int]]) -> list[Mention]:
    """In `lands and ramp, 4 in all`, the names only say what the amount is of."""
    *listed, last = asked
    is_list = listed and not any(one.has_amount or one.time or one.is_negated or not one.noun for one in listed)
    if not is_list or last.noun or not last.has_amount or {"and", "or"} & set(last.joins):
        return asked
    return [last] if masks_of(last) == [mask for one in listed for mask in masks_of(one)] else asked


def _also_asks(mention: Mention, mentions: list[Mention], asked: list[Mention]) -> bool:
    """`a 4-of by turn 3` says a size, and asks for one."""
    if mention.number or mention.mood == "runs" or mention.marks & {"left", "in_deck", "solve"}:
        return False
    if mention.mood == "ask" or mention.time or mention.marks & {"both", "either", "neither", "any", "none"}:
        return True
    after = mentions[mentions.index(mention) + 1 :][:1]
    is_joined = bool(after and after[0].joins in (["and"], ["or"]) and not mention.mood)
    return is_joined and (after[0] in asked or _also_asks(after[0], mentions, asked))


def _is_condition(mention: Mention, rest: list[Mention], mentions: list[Mention]) -> bool:
    if mention.mood == "ask":
        return False
    place = mentions.index(mention)
    if mention.mood in ("kept", "given", "if") and (mention.cued or any(m.mood == "ask" for m in mentions[place:])):
        return True
    if "in_hand" in mention.marks and not mention.time and mention.mood in ("has", "with"):
        return True
    is_before_the_question = any(later.mood == "ask" for later in rest if later.span > mention.span)
    return is_before_the_question and (mention.mood == "has" or _is_in_opener(mention))


def _is_in_opener(mention: Mention) -> bool:
    return bool(mention.marks & {"in_hand", "hand", "open"} or (mention.time and mention.time.kind in OPENERS))


def _is_counted_hand(mention: Mention) -> bool:
    return _is_in_opener(mention) and (mention.is_bare or mention.low == mention.high)
