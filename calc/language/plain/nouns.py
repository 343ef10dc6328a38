"""Joins chunks into nouns: `ramp piece that costs 2 or less`, `handtrap other than Nibiru`."""

from dataclasses import dataclass, field, replace

from calc.errors import Span
from calc.language.lexicon import Entry
from calc.language.plain.amounts import AMOUNTS, bounds
from calc.language.plain.chunks import Chunk
from calc.language.plain.vocabulary import Vocabulary

_COUNTS = (*AMOUNTS, "a", "any", "another", "none", "size")
_TESTED = ("cost", "drop", "mana", "attribute")
_PIECES = ("piece", "thing")


@dataclass(slots=True)
class Test:
    """A cost, or any attribute of the deck's, within bounds."""

    attribute: Entry | None
    low: int
    high: int | None


@dataclass(slots=True)
class Part(Chunk):
    """One word or name of a noun."""

    test: Test | None = None
    negated: bool = False


@dataclass(slots=True)
class Noun(Chunk):
    parts: list[Part] = field(default_factory=list)
    # `other than Nibiru`
    exceptions: list["Noun"] = field(default_factory=list)


def kind_at(chunks: list[Chunk], place: int) -> str:
    return chunks[place].kind if 0 <= place < len(chunks) else ""


def join_nouns(chunks: list[Chunk], vocabulary: Vocabulary, letters: bool) -> list[Chunk]:
    chunks = [_as_name(chunks, place, vocabulary, letters) or chunk for place, chunk in enumerate(chunks)]
    chunks = _join_tests(chunks)
    out: list[Chunk] = []
    place = 0
    while place < len(chunks):
        noun, end = _noun_at(chunks, place, vocabulary)
        out.append(noun or chunks[place])
        place = end if noun else place + 1
    return out


def _as_name(chunks: list[Chunk], place: int, vocabulary: Vocabulary, letters: bool) -> Chunk | None:
    """A word of the vocabulary that is a name where it stands: `10 draw spells`, `two threes`, `an I`."""
    chunk, word = chunks[place], chunks[place].typed.casefold()
    before, after, beyond = (kind_at(chunks, place + step) for step in (-1, 1, 2))
    entry = chunk.entry
    if entry and entry.attribute and not entry.card | entry.tag:
        return replace(chunk, kind="attribute") if chunk.kind in ("name", "cost") else None
    if (
        chunk.kind == "game"
        and before == "my"
        and word in vocabulary.nouns["leader"]
        and after not in ("pile", "game", "opener", "hand")
    ):
        return replace(chunk, kind="word")
    if chunk.kind == "game" and chunk.typed.isalpha():
        is_counted = before in (*AMOUNTS, "size") and after not in ("piece", "pile")
        runs_on = before in ("word", "name") and (entry or word in vocabulary.nouns["also_in_names"])
        return (
            replace(chunk, kind="name" if entry else "word")
            if is_counted or runs_on or (entry and before == "a")
            else None
        )
    if chunk.kind in ("name", "word", *_TESTED) or not (entry or word in vocabulary.nouns["also"]):
        return None
    takes_object = after in (*_COUNTS, "my", "the", "both", "either", "all", "them")
    if letters and entry and len(word) == 1:
        is_prose = word == "?" or (
            word in "ai" and (chunk.typed.islower() or after not in ("", "and", "or", "pause", "stop", "in"))
        )
        is_name = not is_prose or before in ("a", "the", "none") or (before in AMOUNTS and chunk.typed.isupper())
    elif chunk.kind in AMOUNTS:
        is_name = (
            not word.isdigit()
            and after not in ("name", "word", "piece", "of", "copies")
            and before in (*_COUNTS, "or", "and")
        )
    elif before in _COUNTS:
        is_name = not (after == "number" and beyond not in ("word", "name"))
    else:
        follows_with_noun = (
            after in ("word", "piece")
            and place + 1 < len(chunks)
            and (after == "piece" or chunks[place + 1].typed.casefold() in vocabulary.nouns["plain"])
        )
        stands_alone = not takes_object and after not in ("word", "name") and chunk.kind != "filler"
        is_name = follows_with_noun or (
            stands_alone
            and (
                before in ("or", "and", "of")
                or bool(entry and before in ("", "pause", "draw", "get", "has", "look", "open", "without"))
            )
        )
        is_name = is_name and (bool(entry) or word == "draw")
    return replace(chunk, kind="name" if entry else "word") if is_name else None


def _join_tests(chunks: list[Chunk]) -> list[Chunk]:
    """`2 drop` and `costs 2 or less` each become one part."""
    out: list[Chunk] = []
    place = 0
    while place < len(chunks):
        chunk = chunks[place]
        place += 1
        if chunk.kind not in _TESTED:
            out.append(chunk)
            continue
        has_amount = kind_at(out, len(out) - 1) in AMOUNTS
        is_second = has_amount and kind_at(out, len(out) - 2) in (*_COUNTS, "of", "or", "my")
        ahead = place + (kind_at(chunks, place) in ("of", "filler", "equals"))
        is_followed = chunk.kind in ("cost", "attribute") and kind_at(chunks, ahead) in AMOUNTS
        is_adjective = chunk.kind == "cost" or (chunk.kind == "mana" and kind_at(chunks, place) == "or_fewer")
        if has_amount and (
            chunk.kind == "drop"
            or (is_adjective and not is_followed)
            or (is_second and not (is_followed and chunk.kind == "attribute"))
        ):
            amount = out.pop()
        elif is_followed:
            amount = chunks[ahead]
            place = ahead + 1 + (kind_at(chunks, ahead + 1) == "mana")
        else:
            out.append(chunk if chunk.kind == "attribute" else replace(chunk, kind="word"))
            continue
        low, high = bounds(amount)
        test = Test(chunk.entry if chunk.kind == "attribute" else None, low, low if amount.kind == "number" else high)
        if kind_at(chunks, place) in ("or_more", "or_fewer"):
            test = replace(test, high=None) if chunks[place].kind == "or_more" else replace(test, low=0)
            place += 1
        span = _joined(amount.span, chunk.span, chunks[place - 1].span)
        out.append(Part("test", span, _test_name(test, chunk), test=test))
    return out


def _test_name(test: Test, word: Chunk) -> str:
    if test.low == test.high:
        return f"{test.low}-drop"
    return f"cost-{test.low}-up" if test.high is None else f"cost-{test.low}-to-{test.high}"


def _noun_at(chunks: list[Chunk], start: int, vocabulary: Vocabulary) -> tuple[Noun | None, int]:
    parts: list[Part] = []
    place = end = start
    while place < len(chunks):
        chunk = chunks[place]
        negated = chunk.kind == "non" and kind_at(chunks, place + 1) in ("name", "word")
        if negated:
            place += 1
            chunk = chunks[place]
        if chunk.kind in ("name", "word", "label", "test"):
            test = chunk.test if isinstance(chunk, Part) else None
            kind = "name" if chunk.entry else chunk.kind
            parts.append(Part(kind, chunk.span, chunk.typed, entry=chunk.entry, test=test, negated=negated))
            place = end = place + 1
        elif ahead := _leads_to_test(chunks, place, bool(parts)):
            place = ahead
        elif parts and chunk.kind in _PIECES:
            parts += [Part("thing", chunk.span, chunk.typed)] if chunk.kind == "thing" else []
            place = end = place + 1
        elif parts and parts[-1].kind == "word" and place == end and (ahead := _link_end(chunks, place, vocabulary)):
            parts += [Part("word", link.span, link.typed) for link in chunks[place:ahead]]
            place = end = ahead
        else:
            break
    if not parts:
        return None, start
    noun = Noun(
        "noun", _joined(chunks[start].span, chunks[end - 1].span), " ".join(part.typed for part in parts), parts=parts
    )
    while kind_at(chunks, end) == "except" or (noun.exceptions and kind_at(chunks, end) == "or"):
        skip = 1 + (chunks[end].kind == "except" and kind_at(chunks, end + 1) in ("a", "the", "my"))
        exception, after = _noun_at(chunks, end + skip, vocabulary)
        if not exception:
            break
        noun.exceptions += [replace(exception, exceptions=[]), *exception.exceptions]
        end = after
    return noun, end


def _leads_to_test(chunks: list[Chunk], place: int, has_head: bool) -> int | None:
    """Where the test stands in `cards that cost 4` or `creature with a mana value of 2`."""
    if not has_head and chunks[place].kind != "piece":
        return None
    for ahead in range(place + 1, min(place + 4, len(chunks))):
        if chunks[ahead - 1].kind not in ("piece", "with", "filler", "of", "has", "a"):
            return None
        if chunks[ahead].kind == "test":
            # `land with a 2 drop` is two things.
            is_thing = chunks[ahead - 1].kind == "a" and chunks[ahead].typed.endswith("drop")
            return None if is_thing else ahead
    return None


def _link_end(chunks: list[Chunk], place: int, vocabulary: Vocabulary) -> int | None:
    """The end of `of greed` in `pot of greed`, or of `of will`."""
    ahead = place
    while ahead < min(place + 2, len(chunks)) and chunks[ahead].typed.casefold() in vocabulary.nouns["links"]:
        ahead += 1
    if ahead == place or ahead == len(chunks) or chunks[ahead - 1].kind == "a":
        return None
    is_last_word = chunks[ahead - 1].kind == "of" and chunks[ahead].kind in ("filler", "hand")
    return ahead + 1 if chunks[ahead].kind == "word" or is_last_word else None


def _joined(*spans: Span) -> Span:
    return min(span[0] for span in spans), max(span[1] for span in spans)
