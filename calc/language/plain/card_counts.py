"""Numbers that count cards of any kind. Each is the size of the deck, or of the draw."""

from dataclasses import replace

from calc.language.plain.amounts import AMOUNTS
from calc.language.plain.chunks import Chunk, kind_at

# The kinds of chunk that say how far into the deck a term looks.
TIMES = frozenset(
    {"turn", "before_turn", "opener", "hand_of", "seen", "draws", "after_draws", "nth_draw"}
    | {"next", "next_turns", "prized", "prizing"}
)
DECKS = frozenset({"deck", "bag", "deck_left", "usual_left"})
PILES = frozenset({"deck", "bag", "deck_left", "pile", "container"})
_SEEING = ("draw", "look", "choose")
_OPENING = ("kept", "open")
_NAMING = {"noun", "copies", "of", "size", "sizes", "specific", "different", "same", "them", "each", "parts"}
_NAMING |= {"further", "other"}
_ENDS_A_CLAUSE = {"", "and", "or", "pause", "stop", "with", "then", "going_first", "going_second"}
# Before a noun, these phrases give up their number: `my deck is 24 lands`, `a hand of 5 monsters`.
_GIVEN_UP = {"or a size": "runs", "or an amount": "opener"}
_DRAWS = {"seen", "draws", "next", "next_turns", "after_draws"}
# No hand holds more, so a larger number is likelier a size than an amount.
LARGEST_HAND = 7
# A lone number of cards below the first of these is the draw.
_SMALL_DECK, _LIKELY_DECK, _SURELY_DECK = 16, 30, 40


def find_counts(chunks: list[Chunk], opener: int) -> list[Chunk]:
    """Makes each such number a `count`, whose `value` is the kind of word before it."""
    chunks = [part for place in range(len(chunks)) for part in _claimed(chunks, place)]
    out: list[Chunk] = []
    place = 0
    while place < len(chunks):
        chunk = chunks[place]
        place += 1
        back = len(out) - 1
        while kind_at(out, back) in ("my", "the", "a", "filler") and chunk.kind != "a":
            back -= 1
        before, earlier = kind_at(out, back), kind_at(out, back - 1)
        has_piece = kind_at(chunks, place) in ("piece", "thing")
        after = kind_at(chunks, place + has_piece)
        is_number = chunk.kind in ("number", "only") or (chunk.kind == "a" and has_piece and before in _SEEING)
        # `2 cards that are lands`
        is_described = has_piece and after == "filler" and chunks[place + 1].value == "relative"
        if not is_number or (is_described and before not in _SEEING and chunk.number <= LARGEST_HAND):
            out.append(chunk)
            continue
        count = replace(chunk, kind="count", numbers=chunk.numbers or (1,))
        # `how often is my 7 all lands`, `in my 6`
        is_hand_size = count.number == opener or (before == "in" and count.number <= LARGEST_HAND)
        is_my_hand = is_hand_size and kind_at(out, len(out) - 1) == "my" and not has_piece
        count.value = "open" if is_my_hand else before
        is_share = before in ("slash", "out_of") and earlier in AMOUNTS
        is_large = count.number >= _LIKELY_DECK
        is_whole = before == "out_of" and (is_large or not is_share)
        if is_share and is_large and after == "noun" and (before == "slash" or out[back - 1].number > LARGEST_HAND):
            # `17/40 lands` gives two sizes, where `2 out of 4 Bolts` asks for two.
            out[back:] = [chunks[place + has_piece], replace(count, kind="deck")]
            place += 1 + has_piece
        elif has_piece and is_large and after == "noun" and kind_at(chunks, place + 2) == "pile":
            # `40 card Branded deck`
            out.append(replace(count, kind="deck"))
            place += 3
        elif after in ("left", "in_deck") and count.number >= _SMALL_DECK and _is_all_there_is(chunks, place - 1):
            out.append(replace(count, kind="deck_left" if after == "left" else "deck"))
            place += 1
        elif after in _NAMING and not (has_piece and after in ("each", "them")):
            out.append(chunk)
        elif has_piece or is_my_hand or before in ("in", "slash") or is_whole:
            place += has_piece
            if before in ("of", "out_of") and earlier in (*AMOUNTS, "all", "none"):
                # `24 of my 60 cards are lands`
                noun = next((ahead for ahead in (place, place + 1) if kind_at(chunks, ahead) == "noun"), None)
                out[back:] = [chunks[noun]] if noun else []
                place = noun + 1 if noun else place
            out.append(count)
        else:
            is_alone = after == "pause" and earlier in ("pause", "stop")
            is_hand_size = count.number == LARGEST_HAND or (count.number, after) == (opener, "with")
            is_opener = before in _OPENING and (is_hand_size or is_alone)
            is_draw = before in _SEEING and _is_a_draw(chunks, place, out[:back])
            out.append(count if is_opener or is_draw or (before == "of" and earlier in ("noun", "seen")) else chunk)
    return out


def _claimed(chunks: list[Chunk], place: int) -> list[Chunk]:
    """The words beside a number may settle it first."""
    chunk, after = chunks[place], kind_at(chunks, place + 1)
    if after == "noun" and chunk.value in _GIVEN_UP:
        return [replace(chunk, kind=_GIVEN_UP[chunk.value], numbers=()), replace(chunk, kind="number")]
    # `4 lands on 4`
    follows_cards = kind_at(chunks, place - 2) == "noun" and chunks[place - 1].typed.casefold() in ("by", "on")
    is_turn = chunk.kind == "number" and follows_cards and after in _ENDS_A_CLAUSE
    return [replace(chunk, kind="turn") if is_turn else chunk]


def _is_all_there_is(chunks: list[Chunk], place: int) -> bool:
    """`33 left, 14 are lands`: no cards are named before it, but for outs, and the other numbers are smaller."""
    names = [chunk for chunk in chunks[:place] if chunk.kind == "noun" and chunk.typed.casefold() != "outs"]
    if names or any(chunk.kind in DECKS for chunk in chunks):
        return False
    others = [chunk.number for chunk in chunks if chunk.kind == "number" and chunk is not chunks[place]]
    return bool(others) and max(others) < chunks[place].number


def _is_a_draw(chunks: list[Chunk], after: int, earlier: list[Chunk]) -> bool:
    """`draw 3` says how many are seen, unless it is what is asked: `odds I draw 3 by turn 5`, `one in 9 cards`."""
    is_within = (kind_at(chunks, after), kind_at(chunks, after + 1)) == ("in", "number")
    if any(chunk.kind in TIMES for chunk in chunks) or (is_within and chunks[after + 1].number < _LIKELY_DECK):
        return False
    cue = next((chunk.kind for chunk in reversed(earlier) if chunk.kind not in ("filler", "of", "my")), "")
    goes_on = kind_at(chunks, after) == "and" and any(chunk.kind in (*AMOUNTS, "a", "none") for chunk in chunks[after:])
    return cue != "ask" or goes_on


def settle_counts(chunks: list[Chunk], has_outs: bool, is_bag: bool, usual_size: int) -> list[Chunk]:
    numbers = {chunk.number for chunk in chunks if chunk.kind == "count"}
    kinds = {chunk.kind for chunk in chunks}
    largest = max((chunk.number for chunk in chunks if chunk.kind in ("number", "size", "only")), default=0)

    def is_deck(count: Chunk) -> bool:
        number = count.number
        if kinds & DECKS or count.value in _SEEING or number < largest:
            return False
        if len(numbers) > 1:
            return number == max(numbers) and (number >= _SMALL_DECK or (len(numbers) == 2 and not kinds & TIMES))
        if kinds & _DRAWS:
            return all(number > chunk.number for chunk in chunks if chunk.kind in TIMES and chunk.numbers)
        if kinds & TIMES:
            return number >= _LIKELY_DECK
        if count.value == "in":
            return number >= _SURELY_DECK or number == usual_size or (has_outs and number >= _SMALL_DECK)
        return number >= _SMALL_DECK or has_outs or (count.value == "out_of" and not is_bag)

    def settled(count: Chunk) -> Chunk:
        return replace(count, kind="hand_of" if count.value in _OPENING else "deck" if is_deck(count) else "seen")

    return _all_after_draws([settled(chunk) if chunk.kind == "count" else chunk for chunk in chunks])


def _all_after_draws(chunks: list[Chunk]) -> list[Chunk]:
    """In `all 3 draws are lands`, `all` belongs to what follows, and in `miss on all 3 draws` it adds nothing."""
    out: list[Chunk] = []
    for chunk in chunks:
        if chunk.kind not in _DRAWS or kind_at(out, len(out) - 1) != "all":
            out.append(chunk)
            continue
        every = replace(out.pop(), value="throughout", span=chunk.span)
        verb = next((earlier.kind for earlier in reversed(out) if earlier.kind not in ("filler", "in")), "")
        out += [chunk] if verb == "whiff" else [chunk, every]
    return out
