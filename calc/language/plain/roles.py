"""What each mention is for: a size, cards in hand, something given, or what is asked."""

from collections.abc import Callable
from dataclasses import dataclass, field

from calc.language.plain.mentions import VERBS, Mention
from calc.language.plain.paraphrase import UnreadError
from calc.language.plain.times import OPENERS

NOTHING_ASKED = "I cannot tell what you want to draw. Say it as in “at least 3 lands by turn 3”."
SURELY_SIZE = 9
# No hand holds more, so a larger number is likelier a size than an amount.
LARGEST_HAND = 7


def size_leaning(mention: Mention, mentions: list[Mention]) -> int:
    """Above 0, a number looks like what the deck holds; below, like what is asked for. From 3 up, it is a size."""
    marks, place = mention.marks, mentions.index(mention)
    # `a card that I have 4 of`
    ends_in_of = "of" in marks and not (mention.noun or marks & {"them", "each", "parts", "piece", "same", "a"})
    is_run = "runs" in marks or (mention.mood == "runs" and mention.cued and not mention.time)
    if marks & {"in_deck", "left", "including"} or is_run or ends_in_of:
        return SURELY_SIZE
    if marks & {"in_hand", "gone", "all", "outside"} or (
        mention.mood in ("kept", "given") and mention.cued and (mention.number or 0) <= LARGEST_HAND
    ):
        return -SURELY_SIZE
    leaning = 0
    is_asked = mention.mood == "ask" and mention.cued
    if is_asked or marks.intersection(VERBS):
        leaning -= 4
    elif mention.mood in ("with", "has", "runs") and mention.cued:
        leaning += 2
    if mention.mood != "ask" and any(later.mood == "ask" for later in mentions[place + 1 :]):
        leaning += 3
    if mention.time:
        leaning -= 4 if mention.mood != "with" else 1
    if mention.noun and mention.noun.typed.casefold() == "outs" and not is_asked:
        leaning += 4
    if marks & {"deck", "bag", "deck_left"}:
        leaning += 2
    if mention.amount and mention.amount.kind in ("only", "exactly") and mention.mood not in ("runs", "with", "has"):
        leaning -= 4
    if (
        (mention.number or 0) > LARGEST_HAND
        or "whiff" in marks
        or ("copies" in marks and not mention.noun and not is_asked)
    ):
        leaning += 4
    return leaning


@dataclass
class Roles:
    asked: list[Mention] = field(default_factory=list)
    held: list[Mention] = field(default_factory=list)
    given: list[Mention] = field(default_factory=list)
    gone: list[Mention] = field(default_factory=list)


def assign_roles(
    mentions: list[Mention], sizing: list[Mention], masks_of: Callable[[Mention], list[int]], has_outs: bool
) -> Roles:
    roles = Roles()
    rest = [mention for mention in mentions if mention not in sizing]
    conditions = [mention for mention in rest if _is_condition(mention, rest, mentions)]
    for mention in rest:
        if "gone" in mention.marks:
            roles.gone.append(mention)
        elif mention not in conditions or (
            len(conditions) == len(rest)
            and mention.mood in ("if", "has", "with")
            and not any(m.mood == "ask" and m in sizing for m in mentions)
        ):
            roles.asked.append(mention)
        elif mention.mood in ("given", "if") and not _is_counted_hand(mention):
            roles.given.append(mention)
        elif mention.high in (None, mention.low) and (
            mention.is_bare or mention.high is not None or not mention.amount
        ):
            roles.held.append(mention)
        else:
            roles.given.append(mention)
    if any("or" in mention.joins for mention in roles.held):
        raise UnreadError("Say which cards you hold, with no “or”.", roles.held[-1].span)
    wanted = {mask for mention in roles.asked for mask in masks_of(mention)}
    asking = [m for m in sizing if _also_asks(m, mentions, roles.asked) and wanted.isdisjoint(masks_of(m))]
    if not roles.asked and not asking and len({tuple(masks_of(mention)) for mention in sizing}) == 1:
        # `6 outs, 2 draws` asks for one of them.
        only = sizing[0]
        if not roles.held or has_outs or "left" in only.marks:
            only.size, only.amount, only.low, only.high = only.size or only.number, None, 1, None
            only.marks.add("them")
            asking = [only]
    roles.asked = sorted(roles.asked + asking, key=lambda mention: mention.span)
    return roles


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
