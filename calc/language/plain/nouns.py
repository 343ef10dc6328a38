"""Joins chunks into nouns: `ramp piece that costs 2 or less`, `handtrap other than Nibiru`."""

from dataclasses import dataclass, field, replace

from calc.errors import Span
from calc.language.lexicon import Entry
from calc.language.plain.amounts import AMOUNTS, COUNTS, bounds
from calc.language.plain.chunks import Chunk, kind_at
from calc.language.plain.homonyms import as_name
from calc.language.plain.vocabulary import Vocabulary

_TESTED = ("cost", "drop", "mana", "attribute")


@dataclass(slots=True)
class Test:
    """A cost, or any attribute of the deck's, within bounds."""

    attribute: Entry | None
    low: int
    high: int | None

    @property
    def name(self) -> str:
        """For a group that a question gives the size of."""
        if self.low == self.high:
            return f"{self.low}-drop"
        return f"cost-{self.low}-up" if self.high is None else f"cost-{self.low}-to-{self.high}"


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

    @property
    def cost(self) -> int | None:
        """The 2 of `2 drop`."""
        tests = (part.test for part in self.parts if part.test and not part.test.attribute)
        return next((test.low for test in tests if test.low == test.high), None)

    @property
    def is_excerpt(self) -> bool:
        """It is a whole term of the short form, or a name for one, and so no set of cards."""
        first = self.parts[0]
        return len(self.parts) == 1 and (first.kind == "excerpt" or bool(first.entry and first.entry.is_question))


def join_nouns(chunks: list[Chunk], vocabulary: Vocabulary, letters: bool) -> list[Chunk]:
    chunks = [as_name(chunks, place, vocabulary, letters) or one for place, one in enumerate(chunks)]
    chunks = _join_tests(chunks, vocabulary.nouns["mana_makers"])
    out: list[Chunk] = []
    place = 0
    while place < len(chunks):
        noun, end = _noun_at(chunks, place, vocabulary)
        out.append(noun or chunks[place])
        place = end if noun else place + 1
    return out


def _join_tests(chunks: list[Chunk], mana_makers: set[str]) -> list[Chunk]:
    """`2 drop` and `costs 2 or less` each become one part."""
    out: list[Chunk] = []
    place = 0
    while place < len(chunks):
        chunk = chunks[place]
        place += 1
        if chunk.kind not in _TESTED:
            out.append(chunk)
            continue
        ahead = place + (kind_at(chunks, place) in ("of", "filler", "equals"))
        is_followed = chunk.kind in ("cost", "attribute") and kind_at(chunks, ahead) in AMOUNTS
        makes_mana = place < len(chunks) and chunks[place].typed.casefold().removesuffix("s") in mana_makers
        kind = "cost" if chunk.typed.casefold() == "cost" and not is_followed else chunk.kind
        if _takes_amount_before(kind, out, "word" if makes_mana else kind_at(chunks, place), is_followed):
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
        out.append(Part("test", _joined(amount.span, chunk.span, chunks[place - 1].span), test.name, test=test))
    return out


def _takes_amount_before(kind: str, earlier: list[Chunk], following: str, is_followed: bool) -> bool:
    """In `a 2 mana rock` the number is the cost, and in `8 mana rocks` it is how many."""
    if kind_at(earlier, len(earlier) - 1) not in AMOUNTS:
        return False
    if kind == "mana" and kind_at(earlier, len(earlier) - 2) == "of" and earlier[-1].kind == "number":
        # `the odds of 3 mana` are not of a card that costs 3.
        return following in ("word", "name", "piece", "or_fewer", "or_more")
    if kind_at(earlier, len(earlier) - 2) in (*COUNTS, "of", "or", "my"):
        return not (is_followed and kind == "attribute")
    # `spells at 4+ mana`
    if [kind_at(earlier, len(earlier) - back) for back in (3, 2)] in (["word", "filler"], ["name", "filler"]):
        return kind == "drop" or (not is_followed and following not in ("word", "name"))
    if kind == "mana":
        # `2 mana removal`, `a creature under 3 mana`
        is_bound = earlier[-1].kind != "number" and kind_at(earlier, len(earlier) - 2) in ("word", "name")
        return following in ("or_fewer", "name") or (is_bound and following != "word")
    return kind == "drop" or (kind == "cost" and not is_followed)


def _noun_at(chunks: list[Chunk], start: int, vocabulary: Vocabulary) -> tuple[Noun | None, int]:
    parts, end = _parts_at(chunks, start, vocabulary)
    if not parts:
        return None, start
    span = _joined(chunks[start].span, parts[-1].span)
    noun = Noun("noun", span, " ".join(part.typed for part in parts), parts=parts)
    # `any land but Forest`
    is_but = kind_at(chunks, start - 1) == "any" and kind_at(chunks, end) == "and" and chunks[end].typed == "but"
    while kind_at(chunks, end) == "except" or (kind_at(chunks, end) == "or" if noun.exceptions else is_but):
        skip = 1 + (chunks[end].kind == "except" and kind_at(chunks, end + 1) in ("a", "the", "my"))
        parts, after = _parts_at(chunks, end + skip, vocabulary)
        if not parts:
            break
        span = _joined(parts[0].span, parts[-1].span)
        noun.exceptions.append(Noun("noun", span, " ".join(part.typed for part in parts), parts=parts))
        end = after
    return noun, end


def _parts_at(chunks: list[Chunk], start: int, vocabulary: Vocabulary) -> tuple[list[Part], int]:
    if kind_at(chunks, start) == "excerpt":
        return [Part("excerpt", chunks[start].span, chunks[start].typed)], start + 1
    parts: list[Part] = []
    place = end = start
    while place < len(chunks):
        negated = chunks[place].kind == "non" and kind_at(chunks, place + 1) in ("name", "word")
        place += negated
        chunk = chunks[place]
        if chunk.kind in ("name", "word", "label", "test"):
            test = chunk.test if isinstance(chunk, Part) else None
            kind = "name" if chunk.entry else chunk.kind
            parts.append(Part(kind, chunk.span, chunk.typed, entry=chunk.entry, test=test, negated=negated))
            place = end = place + 1
        elif ahead := _leads_to_test(chunks, place, bool(parts)) or _name_after_that(chunks, place, bool(parts)):
            place = ahead
        elif parts and (ahead := _end_of_purpose(chunks, place, vocabulary)):
            return parts, ahead
        elif parts and chunk.kind in ("piece", "thing"):
            parts += [Part("thing", chunk.span, chunk.typed)] if chunk.kind == "thing" else []
            place = end = place + 1
        elif parts and parts[-1].kind == "word" and place == end and (ahead := _link_end(chunks, place, vocabulary)):
            parts += [Part("word", link.span, link.typed) for link in chunks[place:ahead]]
            place = end = ahead
        else:
            break
    return parts, end


def _leads_to_test(chunks: list[Chunk], place: int, has_head: bool) -> int | None:
    """Where the test stands in `cards that cost 4` or `creature with a mana value of 2`."""
    if not has_head and chunks[place].kind != "piece":
        return None
    for ahead in range(place + 1, min(place + 4, len(chunks))):
        between, chunk = chunks[ahead - 1].kind, chunks[ahead]
        if between not in ("piece", "with", "filler", "of", "has", "a"):
            return None
        if chunk.kind == "test":
            # `land with a 2 drop` is two things.
            return None if between == "a" and chunk.typed.endswith("drop") else ahead
    return None


def _end_of_purpose(chunks: list[Chunk], place: int, vocabulary: Vocabulary) -> int | None:
    """In `8 outs to a floodgate`, what they are for does not matter."""
    is_hits = chunks[place - 1].typed.casefold() in vocabulary.nouns["hits"]
    if not is_hits or chunks[place].typed.casefold() not in ("to", "for", "against"):
        return None
    end = start = place + 1 + (kind_at(chunks, place + 1) in ("a", "the", "my"))
    while kind_at(chunks, end) in ("word", "excerpt"):
        end += 1
    return end if end > start else None


def _name_after_that(chunks: list[Chunk], place: int, has_head: bool) -> int | None:
    """Where `extender` stands in `starter that is also an extender`."""
    if not has_head or chunks[place].value != "relative":
        return None
    while kind_at(chunks, place) in ("filler", "and", "a", "has", "both"):
        place += 1
    return place if kind_at(chunks, place) == "name" else None


def _link_end(chunks: list[Chunk], place: int, vocabulary: Vocabulary) -> int | None:
    """The end of `of greed` in `pot of greed`, or of `of will`. No card's name goes on so after `lands`."""
    if chunks[place - 1].typed.casefold().removesuffix("s") in vocabulary.nouns["kinds"] | vocabulary.nouns["hits"]:
        return None
    ahead = place
    while ahead < min(place + 2, len(chunks)) and chunks[ahead].typed.casefold() in vocabulary.nouns["links"]:
        ahead += 1
    if ahead == place or ahead == len(chunks) or chunks[ahead - 1].kind == "a":
        return None
    is_last_word = chunks[ahead - 1].kind == "of" and chunks[ahead].kind in ("filler", "hand")
    return ahead + 1 if chunks[ahead].kind == "word" or is_last_word else None


def _joined(*spans: Span) -> Span:
    return min(span[0] for span in spans), max(span[1] for span in spans)
