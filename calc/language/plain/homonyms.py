"""A word of the vocabulary may be a name where it stands: `10 draw spells`, `two threes`, `an I`, `my commander`."""

from dataclasses import replace
from typing import NamedTuple

from calc.language.plain.amounts import AMOUNTS, COUNTS
from calc.language.plain.chunks import Chunk, kind_at
from calc.language.plain.vocabulary import Vocabulary

_ENDS_A_TERM = {"", "and", "or", "pause", "stop", "in", "turn", "equals"}
_BEGINS_AN_OBJECT = {*COUNTS, "my", "the", "both", "either", "all", "them", "word", "name"}
_BEFORE_A_NAME = {"", "pause", "draw", "get", "has", "look", "open", "without"}


class _Around(NamedTuple):
    """The kinds of the chunks nearby."""

    before: str
    after: str
    beyond: str


def as_name(chunks: list[Chunk], place: int, vocabulary: Vocabulary, letters: bool) -> Chunk | None:
    chunk, nouns = chunks[place], vocabulary.nouns
    word, entry = chunk.typed.casefold(), chunk.entry
    around = _Around(*(kind_at(chunks, place + step) for step in (-1, 1, 2)))
    if entry and entry.attribute and not entry.card | entry.tag:
        return replace(chunk, kind="attribute") if chunk.kind in ("name", "cost") else None
    if (word, around.after) == ("just", "name"):
        return replace(chunk, kind="all", value="throughout")
    if chunk.kind in ("name", "word", "cost", "drop", "mana"):
        return None
    if chunk.kind == "game":
        is_name = _game_is_name(chunk, around, vocabulary)
    elif chunk.kind == "archetype":
        is_repeated = sum(other.typed.casefold() == word for other in chunks) > 1
        is_title = around.after in ("pile", "deck", "game")
        is_name = not is_title and (bool(entry) or is_repeated or _modifies_or_is_counted(around))
    elif letters and entry and len(word) == 1:
        is_name = _letter_is_name(chunk, around)
    elif chunk.typed == "a":
        is_name = around.after in ("and", "or")
    elif chunk.typed == "A":
        is_name = around.after in _ENDS_A_TERM or (around.before in (*AMOUNTS, "copies") and around.after != "word")
    elif chunk.kind in ("none", "ordinal") and around == ("number", "word", around.beyond) and place == 1:
        # `4 No Mercy`
        is_name = True
    elif word in nouns["multiples"] and not entry:
        is_name = around.before in (*AMOUNTS, "size") and around.after == "word"
    elif not entry and word not in nouns["also"]:
        is_name = False
    elif chunk.kind in AMOUNTS:
        is_counted = around.before in (*COUNTS, "or", "and") and not word.isdigit()
        is_name = is_counted and around.after not in ("name", "word", "piece", "of", "copies")
    elif around.before in COUNTS:
        # Not in `6 outs in 40 draw 3`.
        is_name = around.after != "number" or around.beyond in ("word", "name")
    else:
        is_modifier = around.after == "piece" or (
            around.after == "word" and chunks[place + 1].typed.casefold() in nouns["plain"]
        )
        # `a creature that draws`
        follows_that = place > 0 and chunks[place - 1].value == "relative"
        is_said_of = bool(entry) and follows_that and around.after in _ENDS_A_TERM
        is_name = (bool(entry) or word == "draw") and (is_modifier or is_said_of or _stands_as_noun(chunk, around))
    return replace(chunk, kind="name" if entry else "word") if is_name else None


def _game_is_name(chunk: Chunk, around: _Around, vocabulary: Vocabulary) -> bool:
    word = chunk.typed.casefold()
    if around.before == "my" and word in vocabulary.nouns["leader"]:
        return around.after not in ("pile", "game", "opener", "hand")
    if around.after in ("piece", "pile", "deck"):
        return False
    is_counted = around.before in (*AMOUNTS, "size")
    runs_on = around.before in ("word", "name") and (chunk.entry or word in vocabulary.nouns["also_in_names"])
    return word.isalpha() and bool(is_counted or runs_on or (chunk.entry and around.before == "a"))


def _modifies_or_is_counted(around: _Around) -> bool:
    return around.before in (
        *COUNTS,
        "word",
        "of",
        "copies",
        "and",
        "or",
        "without",
        "draw",
        "get",
        "open",
    ) or around.after in ("word", "name", "piece", "thing")


def _letter_is_name(chunk: Chunk, around: _Around) -> bool:
    letter = chunk.typed
    is_prose = letter in ("?", "a", "i") or (letter in ("A", "I") and around.after not in _ENDS_A_TERM)
    return not is_prose or around.before in ("a", "the", "none") or (around.before in AMOUNTS and letter.isupper())


def _stands_as_noun(chunk: Chunk, around: _Around) -> bool:
    if around.after in _BEGINS_AN_OBJECT or chunk.kind == "filler":
        return False
    return around.before in ("or", "and", "of") or (bool(chunk.entry) and around.before in _BEFORE_A_NAME)
