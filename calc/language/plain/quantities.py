"""Which mention each number, or each word for how many, belongs to."""

from dataclasses import replace

from calc.language.plain.amounts import bounds
from calc.language.plain.card_counts import PILES, TIMES
from calc.language.plain.chunks import Chunk
from calc.language.plain.draft import Draft
from calc.language.plain.paraphrase import UnreadError

# A number before one of these belongs to it.
_COUNTED = {"noun", "copies", "of", "size", "sizes", "specific", "further", "other"}


def take_amount(draft: Draft, chunk: Chunk) -> None:
    if chunk.kind == "statistic" and chunk.typed.startswith("K"):
        # A textbook's K is the size, and its k the amount.
        draft.start(chunk).size = chunk.number
        return
    current = draft.open
    unnamed = current if current and not current.noun else None
    is_share = unnamed and unnamed.has_amount and draft.previous in ("of", "out_of", "the", "slash")
    is_the_one = draft.previous == "the" and chunk.numbers == (1,) and draft.ahead() == "noun"
    if chunk.kind == "number" and (draft.previous == "my" or is_share or is_the_one):
        # `my 4 Bolts`, `one of 8`
        if unnamed and unnamed.size is not None:
            raise UnreadError("I cannot tell what this number counts.", chunk.span)
        mention = draft.extend(chunk, bool(unnamed))
        mention.size = chunk.number
        mention.marks |= {"my"} & {draft.previous}
        return
    # `Bolt x4`, `lands: 24`, `lands >= 2`
    is_signed = chunk.kind == "times" or draft.previous in ("colon", "equals") or not chunk.typed[0].isalnum()
    has_room = bool(current and not current.has_amount and current.size is None)
    is_behind = has_room and is_signed and draft.ahead() not in _COUNTED
    takes_over = bool(unnamed and not unnamed.amount and unnamed.size is None and "copies" not in unnamed.marks)
    mention = draft.extend(chunk, is_behind or takes_over)
    if is_behind and draft.previous == "equals":
        mention.size = chunk.number
        return
    if chunk.kind == "ordinal" and draft.ahead() in ("game", "archetype", "pile"):
        # `my first Commander deck`
        return
    if mention.marks & {"none", "neither"}:
        if (chunk.kind, chunk.number) != ("number", 1):
            raise UnreadError("I cannot tell what this number counts.", chunk.span)
        return
    mention.marks -= {"a", "both"}
    mention.amount = replace(chunk, kind="number") if chunk.kind == "times" else chunk
    mention.low, mention.high = (chunk.number, None) if chunk.kind == "ordinal" else bounds(mention.amount)
    _close_choice_of_numbers(draft)


def _close_choice_of_numbers(draft: Draft) -> None:
    """In `0, 1, 6 or 7 lands` and `1 or 5 lands`, each number is exact, and the commas mean `or`."""
    *others, last = draft.found
    if not (last.amount_kind == "one_of" or last.joins == ["or"]):
        return
    for earlier in reversed(others):
        is_lone_number = earlier.amount_kind == "number" and not (earlier.noun or earlier.time or earlier.size)
        if not is_lone_number or "copies" in earlier.marks or last.joins not in (["pause"], ["or"]):
            return
        last.joins = ["or"]
        for mention in (earlier, last):
            if mention.amount_kind == "number":
                mention.high = mention.low
                mention.marks.add("bounded")
        last = earlier


def take_size(draft: Draft, chunk: Chunk) -> None:
    current = draft.open
    if chunk.kind == "sizes" and current and current.size and not current.noun:
        # `either of two 4-ofs`
        number, current.size = current.size, None
        current.marks.add("them")
        current = draft.start(chunk)
        current.amount, current.low = replace(chunk, kind="number", numbers=(number,)), number
    fits = bool(current and current.size is None and not (current.noun and current.has_amount))
    mention = draft.extend(chunk, fits)
    mention.marks.add(chunk.kind)
    mention.size = chunk.number


def take_quantifier(draft: Draft, chunk: Chunk) -> None:
    current, kind = draft.open, chunk.kind
    if kind == "a" and draft.ahead() in (*PILES, "game", "archetype", "hand", *TIMES):
        return
    fits = False
    if current:
        is_behind = kind == "each" and not (current.noun and draft.ahead() == "noun")
        # `one of the`, `they are all red`
        has_room = draft.previous in ("of", "them") or not current.has_amount or "predicate" in current.marks
        is_inside = has_room and not current.noun and current.size is None
        fits = is_behind or is_inside or draft.previous in ("a", "both", "either", "neither")
    mention = draft.extend(chunk, fits)
    if fits and draft.previous == "both":
        mention.marks.remove("both")
    mention.marks |= {kind, chunk.value} - {""}
    if kind in ("none", "neither"):
        mention.low = mention.high = 0


def take_bound(draft: Draft, chunk: Chunk) -> None:
    """`2 lands or more`"""
    last = draft.found[-1] if draft.found else None
    if last and not last.amount and chunk.kind == "or_more" and last.high is None:
        if chunk.typed.casefold().endswith(("better", "higher", "above")):
            raise UnreadError(f"I cannot tell what counts as “{chunk.typed}”. Test it, as in rank>=11.", chunk.span)
        return
    if not last or last.number is None:
        raise UnreadError(f"“{chunk.typed}” needs a number.", chunk.span)
    last.marks.add("bounded")
    last.high = None if chunk.kind == "or_more" else last.low
    last.low = 0 if chunk.kind == "or_fewer" else last.low
