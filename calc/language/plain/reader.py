"""A plain question to its paraphrases in the short form, the likeliest first.

    words → chunks → nouns → scene → mentions → roles → terms → the short form

docs/architecture.md says what each step decides. Whatever a step cannot account for is refused.
"""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from calc.errors import Span
from calc.language.plain.choice_of_game import games_to_try
from calc.language.plain.chunks import Chunk, Chunker
from calc.language.plain.interpret import Interpreter
from calc.language.plain.nouns import Noun, join_nouns
from calc.language.plain.paraphrase import (
    Contents,
    Forks,
    Offer,
    OffTopicError,
    Paraphrase,
    Setting,
    UnknownNameError,
    UnreadError,
)
from calc.language.plain.vocabulary import game_words, vocabulary_of
from calc.language.plain.words import split_words
from calc.model.games import Game

LONGEST, MOST_WORDS = 600, 80
_SHORT_FORM = re.compile(r"(?<!\b[nkx])(?<![<> ])=|[^\W\d][<>]|\w\(", re.IGNORECASE)
_SENTENCE = re.compile(r"[^.?!]+[.?!]*")
_MOST_FORKS = 3
# The first that a question has counts: `how many lands on average` asks for a mean.
_OTHER_QUERIES = {
    "mulligan": "Keep or mulligan",
    "mean": "Show the average",
    "solve": "Find how many",
    "turns": "Show each turn",
}
# These take a deck and no question. Beside a question for a chance, they are only a remark.
_DECK_QUERIES = {"report": "Show the report", "tune": "Find swaps"}


def read_plain(text: str, setting: Setting) -> list[Paraphrase]:
    """Raises UnreadError, with an offer for each repair that leads to an answer."""
    is_too_long = len(text) > LONGEST or len(split_words(text)) > MOST_WORDS
    try:
        if is_too_long:
            raise UnreadError(f"A question in plain words has at most {MOST_WORDS} words and {LONGEST} characters.")
        return _paraphrases(text, setting)
    except UnreadError as error:
        error.text, error.is_short_form = text, bool(_SHORT_FORM.search(text))
        for label, words in error.repairs.items():
            is_added = words.startswith(",") or not error.span
            start, end = error.span if error.span and not is_added else (len(text.rstrip("?. ")), len(text))
            with suppress(UnreadError):
                error.offers.append(Offer(label, _paraphrases(text[:start] + words + text[end:], setting, 0)[0]))
        if isinstance(error, UnknownNameError) and error.span and isinstance(setting.deck, Contents):
            error.offers += _without_remark(text, error.span, setting)
        raise


def _without_remark(text: str, unknown: Span, setting: Setting) -> list[Offer]:
    """An unknown word may stand in a sentence of its own, beside the question. Only the player can say so."""
    sentences = [found[0] for found in _SENTENCE.finditer(text) if not found.start() <= unknown[0] < found.end()]
    with suppress(UnreadError):
        paraphrase = _paraphrases("".join(sentences), setting, 0)[0]
        return [Offer("Leave out that sentence", paraphrase)]
    return []


def _paraphrases(text: str, setting: Setting, most_forks: int = _MOST_FORKS) -> list[Paraphrase]:
    deck = setting.deck if isinstance(setting.deck, Contents) else None
    usual = _chunks(text, setting.game, deck)
    if _declares_a_size(usual):
        raise UnreadError("With “=”, write the whole question in the short form, as in 3+ lands=24 by turn 3.")
    refusals = []
    for game, contents in games_to_try(text, usual, setting):
        chunks = usual if game is setting.game and contents is deck else _chunks(text, game, contents)
        try:
            return _on(text, chunks, setting, game, contents, most_forks)
        except OffTopicError:
            raise
        except UnreadError as error:
            refusals.append(error)
            # A poker hand is no group with a size, though it may be what some outs are for.
            nouns = [chunk for chunk in chunks if isinstance(chunk, Noun)]
            has_term = any(part.entry and part.entry.term for noun in nouns for part in noun.parts)
            if has_term and not re.search(r"\bouts?\b", text, re.IGNORECASE):
                raise
    # Without a number, it cannot have meant groups of its own.
    raise refusals[-1 if any(map(str.isdigit, text)) and not setting.game.contents else 0]


def _declares_a_size(chunks: list[Chunk]) -> bool:
    """A slip in the short form is not for this reader to mend. `population=60` and `lands=24, odds of…` are none."""
    asking = max((place for place, chunk in enumerate(chunks) if chunk.kind == "ask"), default=0)
    has_sign = any((before.kind, chunk.kind) == ("noun", "equals") for before, chunk in pairwise(chunks[asking:]))
    return has_sign and not any(chunk.kind in ("deck", "bag") and "=" in chunk.typed for chunk in chunks)


def _chunks(text: str, game: Game, contents: Contents | None) -> list[Chunk]:
    vocabulary = vocabulary_of(game)
    return join_nouns(Chunker(text, vocabulary, contents and contents.lexicon).run(), vocabulary, game.letters)


def _on(
    text: str, chunks: list[Chunk], setting: Setting, game: Game, contents: Contents | None, most_forks: int
) -> list[Paraphrase]:
    query = next((chunk for kind in _OTHER_QUERIES for chunk in chunks if chunk.kind == kind), None)
    asked_for = query.kind if query else setting.query
    refusals = vocabulary_of(game).refusals
    chunks = _without_deck_query(chunks, refusals, setting.query)
    _refuse_what_is_not_read(chunks, refusals, asked_for)
    if asked_for == "turns":
        setting = replace(setting, has_point=True)
    if asked_for == "mean":
        chunks = [replace(chunk, kind="ask") if chunk.kind in ("solve", "mean") else chunk for chunk in chunks]

    def read(forks: Forks) -> Paraphrase:
        return Interpreter(text, chunks, setting, game, contents, forks).read()

    if query and query.kind != setting.query:
        refusal, paraphrase = OffTopicError(refusals[f"for_{query.kind}"], query.span), Paraphrase("")
        with suppress(UnreadError):
            paraphrase = read(Forks())
        refusal.offers.append(Offer(_OTHER_QUERIES[query.kind], paraphrase, query.kind))
        goal = game_words(game).get("keep_for")
        if goal and query.kind == "mulligan" and not (contents or paraphrase.question):
            with suppress(UnreadError):
                judged = _paraphrases(f"{text}. Odds of {goal}?", replace(setting, query="mulligan"), 0)[0]
                refusal.offers = [Offer(f"Judge it by {goal}", judged, query.kind)]
        raise refusal
    forks = Forks()
    paraphrases = [read(forks)]
    for label in list(dict.fromkeys(forks.met))[:most_forks]:
        with suppress(UnreadError):
            paraphrases.append(replace(read(Forks(label)), label=label))
    return paraphrases


def _without_deck_query(chunks: list[Chunk], refusals: dict[str, str], query: str) -> list[Chunk]:
    about_deck = next((chunk for chunk in chunks if chunk.kind in _DECK_QUERIES), None)
    has_question = any(chunk.kind == ("noun" if query == "tune" else "ask") for chunk in chunks)
    if about_deck and not has_question:
        refusal = OffTopicError(refusals[f"for_{about_deck.kind}"], about_deck.span)
        refusal.offers.append(Offer(_DECK_QUERIES[about_deck.kind], Paraphrase(""), about_deck.kind))
        raise refusal
    return [chunk for chunk in chunks if chunk.kind not in _DECK_QUERIES]


def _refuse_what_is_not_read(chunks: list[Chunk], refusals: dict[str, str], asked_for: str) -> None:
    allowed = {{"solve": "percent", "turns": "percent", "mulligan": "mulligans"}.get(asked_for)}
    # In `odds of enough lands`, the opinion stands where the amount should.
    if not any((one.kind, after.kind) == ("opinion", "noun") for one, after in pairwise(chunks)):
        allowed |= {"opinion" for chunk in chunks if chunk.kind == "ask"}
    allowed |= {"opinion" for chunk in chunks if chunk.kind in _OTHER_QUERIES}
    for chunk in sorted(chunks, key=lambda chunk: chunk.kind != "no_draw"):
        if chunk.kind in refusals and chunk.kind not in allowed:
            error = OffTopicError if chunk.kind == "no_draw" else UnreadError
            raise error(refusals[chunk.kind].format(words=chunk.typed[:40]), chunk.span)
