"""A plain question to its readings, the likeliest first."""

import re
from contextlib import suppress
from dataclasses import replace

from calc.language.plain.chunks import Chunk, Chunker
from calc.language.plain.interpret import Interpreter
from calc.language.plain.nouns import join_nouns
from calc.language.plain.paraphrase import Contents, Forks, Offer, OffTopicError, Paraphrase, Setting, UnreadError
from calc.language.plain.vocabulary import signs, vocabulary_of
from calc.language.plain.words import split_words
from calc.model.games import Game, get_game

LONGEST = 600
_SHORT_FORM = re.compile(r"(?<!\b[nkx])(?<![<> ])=|[^\W\d][<>]|\w\(", re.IGNORECASE)
_MOST_FORKS = 3
_OTHER_QUERIES = {
    "solve": "Find how many",
    "turns": "Show each turn",
    "mulligan": "Keep or mulligan",
    "mean": "Show the average",
}


def read_plain(text: str, setting: Setting) -> list[Paraphrase]:
    """Raises UnreadError, with an offer for each repair that leads to an answer."""
    try:
        return _readings(text, setting)
    except UnreadError as error:
        error.text, error.is_short_form = text, bool(_SHORT_FORM.search(text))
        for label, words in error.repairs.items():
            start, end = (len(text.rstrip("?. ")), len(text)) if words[0] == "," or not error.span else error.span
            with suppress(UnreadError):
                error.offers.append(Offer(label, _readings(text[:start] + words + text[end:], setting)[0]))
        raise


def _readings(text: str, setting: Setting) -> list[Paraphrase]:
    if len(text) > LONGEST:
        raise UnreadError(f"A question in plain words has at most {LONGEST} characters.", (LONGEST, len(text)))
    refusals = []
    for game, contents in _decks(text, setting):
        try:
            return _on(text, setting, game, contents)
        except OffTopicError:
            raise
        except UnreadError as error:
            refusals.append(error)
    # Without a number, it cannot have meant groups of its own.
    raise refusals[-1 if any(map(str.isdigit, text)) and not setting.game.contents else 0]


def _decks(text: str, setting: Setting) -> list[tuple[Game, Contents | None]]:
    """The games and decks to try, in order."""
    deck = setting.deck if isinstance(setting.deck, Contents) else None
    chunks = _chunks(text, setting.game, deck)
    named = list(dict.fromkeys(get_game(chunk.value) for chunk in chunks if chunk.kind == "game"))
    named = [game for game in named if not any(other.words.get("like") == game.id for other in named)]
    if len(named) > 1:
        raise UnreadError(f"I read two games here: {named[0].name} and {named[1].name}.")
    game = named[0] if named and setting.game.words.get("like") != named[0].id else setting.game
    if deck:
        return [(game, deck)]
    decks: list[tuple[Game, Contents | None]] = []
    if not named and setting.game_assumed and not any(chunk.kind == "other_game" for chunk in chunks):
        for hinted in _hinted(text, chunks):
            if not hinted.contents:
                game = hinted
                break
            decks += [(hinted, setting.set_of(hinted))] if setting.deck is None else []
            decks += [(hinted, None)] if any(chunk.kind == "street" for chunk in _chunks(text, hinted, None)) else []
    if game.contents and setting.deck is None:
        decks.append((game, setting.set_of(game)))
    return [*decks, (game, None)]


def _hinted(text: str, chunks: list[Chunk]) -> list[Game]:
    words = split_words(text)
    found = [match for start in range(len(words)) for match in signs().matches(words, start, {})]
    games = list(dict.fromkeys(get_game(match.phrase.value) for match in found))
    return games if sum(not game.contents for game in games) < 2 else [game for game in games if "like" in game.words]


def _chunks(text: str, game: Game, contents: Contents | None) -> list[Chunk]:
    vocabulary = vocabulary_of(game)
    return join_nouns(Chunker(text, vocabulary, contents and contents.lexicon).run(), vocabulary, game.letters)


def _on(text: str, setting: Setting, game: Game, contents: Contents | None) -> list[Paraphrase]:
    chunks = _chunks(text, game, contents)
    query = next((chunk for chunk in chunks if chunk.kind in _OTHER_QUERIES), None)
    refusals = vocabulary_of(game).refusals
    for chunk in sorted(chunks, key=lambda chunk: chunk.kind != "no_draw"):
        is_target = chunk.kind == "percent" and bool(query or setting.query in ("solve", "turns"))
        if (
            chunk.kind in refusals
            and not is_target
            and not (query and query.kind == "mulligan" and chunk.kind != "no_draw")
        ):
            error = OffTopicError if chunk.kind == "no_draw" else UnreadError
            raise error(refusals[chunk.kind].format(words=chunk.typed[:40]), chunk.span)
    if query and query.kind == "turns":
        setting = replace(setting, has_point=True)

    def read(forks: Forks) -> Paraphrase:
        reading = Interpreter(text, chunks, setting, game, contents, forks).read()
        is_stated = game is not setting.game or any(chunk.kind == "game" for chunk in chunks)
        return replace(reading, options={"game": game.id, **reading.options}) if is_stated else reading

    if query and (query.kind != setting.query or query.kind == "mulligan"):
        refusal = OffTopicError(refusals[f"for_{query.kind}"], query.span)
        reading = Paraphrase("")
        with suppress(UnreadError):
            reading = read(Forks())
        refusal.offers.append(Offer(_OTHER_QUERIES[query.kind], reading, query.kind))
        raise refusal
    forks = Forks()
    readings = [read(forks)]
    for label in list(dict.fromkeys(forks.met))[:_MOST_FORKS]:
        with suppress(UnreadError):
            readings.append(replace(read(Forks(label)), label=label))
    return readings
