"""Other questions that one in the short form may have meant. Each has a text of its own, so it can be asked."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations

from calc.binding.index import DeckIndex
from calc.errors import CalcError
from calc.language.lexicon import key_of
from calc.language.parser import parse_all
from calc.language.rewordings import as_separate, with_only
from calc.model.terms import Count, Some
from calc.queries.paraphrase import paraphrases
from calc.queries.reading import Reading, read

# With one of these notes, the words are likelier English than the short form.
_DOUBTS = ("caution", "two things", "two things or one card")
_LONGEST = 300
_LONGEST_LABEL = 70


def other_wordings(reading: Reading) -> Iterator[tuple[str, Reading]]:
    """Each with what sets it apart."""
    if len(reading.text) > _LONGEST or reading.problem.played:
        return
    for source in (_in_english, _kept_hands, _card_or_tag, _separate_cards):
        with suppress(CalcError):
            for label, question in source(reading):
                yield label[:_LONGEST_LABEL], read(reading.situation._replace(question=question))


def _in_english(reading: Reading) -> Iterator[tuple[str, str]]:
    """The short form reads `no A or B` and `A and B or C` by its own rules."""
    asked = reading.problem.asked
    is_mixed = isinstance(asked, Some) and not asked.needs_all and any(isinstance(part, Some) for part in asked.parts)
    is_in_doubt = any(note.kind in _DOUBTS for note in reading.notes) or (is_mixed and "(" not in reading.text)
    if is_in_doubt and not reading.has_groups:
        for paraphrase in paraphrases(reading.situation, game_assumed=False):
            if paraphrase.options.keys() <= {"going"}:
                going = f" going {paraphrase.options['going']}" if paraphrase.options else ""
                yield f"As {paraphrase.question}", paraphrase.question + going


def _kept_hands(reading: Reading) -> Iterator[tuple[str, str]]:
    """A question about Basics alone counts the deals that are a mulligan."""
    problem, asked = reading.problem, reading.problem.asked
    is_count = isinstance(asked, Count) and (asked.low > 1 or (asked.low == 1 and asked.high is not None))
    if problem.about_first_deal and is_count and not (problem.given or reading.has_groups):
        yield "Only hands that are kept", f"{reading.text} given {next(iter(reading.named))} in opener"


def _card_or_tag(reading: Reading) -> Iterator[tuple[str, str]]:
    """A name that is both stands for the two together."""
    if not isinstance(reading.index, DeckIndex):
        return
    text, lexicon = reading.text, reading.index.lexicon
    for entry in filter(None, map(lexicon.lookup, map(key_of, reading.named))):
        for only in ("card", "tag") if entry.card and entry.tag else ():
            yield f"Only the {only} {entry.label}", with_only(text, entry, only, lexicon, reading.problem.game.letters)


def _separate_cards(reading: Reading) -> Iterator[tuple[str, str]]:
    """One card can meet two terms."""
    asked = reading.problem.asked
    parts = asked.parts if isinstance(asked, Some) and asked.needs_all else ()
    wanted = [part for part in parts if isinstance(part, Count) and part.low and part.high is None]
    if len({part.zone for part in wanted}) != 1 or not any(_compete(*pair) for pair in combinations(wanted, 2)):
        return
    lexicon = None if reading.has_groups else reading.index.lexicon
    (question,) = parse_all([reading.text], lexicon, reading.problem.game.letters)
    if separated := as_separate(question):
        yield "With a card of its own for each", separated


def _compete(one: Count, other: Count) -> bool:
    """In `3 lands and a Forest`, the Forest is meant to be one of the lands."""
    inner, outer = sorted((one, other), key=lambda count: count.mask.bit_count())
    is_among = not inner.mask & ~outer.mask and inner.low < outer.low
    return bool(one.mask & other.mask) and one.mask != other.mask and not is_among
