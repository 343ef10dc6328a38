"""Gathers chunks into mentions, in one pass from left to right."""

from collections.abc import Callable
from dataclasses import replace
from typing import cast

from calc.language.lexicon import key_of
from calc.language.plain.amounts import AMOUNTS
from calc.language.plain.card_counts import DECKS, PILES, TIMES
from calc.language.plain.chunks import Chunk
from calc.language.plain.draft import Draft
from calc.language.plain.mention import NEGATIONS, QUANTIFIERS, VERBS, Mention
from calc.language.plain.nouns import Noun
from calc.language.plain.paraphrase import UnreadError
from calc.language.plain.quantities import take_amount, take_bound, take_quantifier, take_size
from calc.language.plain.words import FIRST_PERSON
from calc.language.syntax import OPEN_SIZE

_SILENT = {"game", "other_game", "archetype", "opponent", "opinion", "turns", "curve"}
_PAUSES = ("pause", "colon", "equals")
_JOINS = {"and": "and", "or": "or", "slash": "or", "stop": "stop", "before": "before", "then": "then"} | dict.fromkeys(
    _PAUSES, "pause"
)
_MOODS = {"ask", "runs", "has", "with", "kept", "given", "if"}
_TRAILERS = {*PILES, "in_deck", "in_bag", "left", "in_hand", "gone", "combined", "on_curve", "hand"}
_TELLING_VALUES = {"avoid", "habit", "past", "question", "off the top"}
# These stand for cards, as a noun does.
_PRONOUNS = {"copies", "them", "specific", "parts", "rest", "different", "same"}
# With one of these, a mention that has no noun and no number still says something.
_TELLING = (NEGATIONS | QUANTIFIERS | _PRONOUNS | {"outside", "piece", "thing", "from"}) - {"a", "them", "rest"}


def gather(chunks: list[Chunk]) -> tuple[list[Mention], list[Chunk]]:
    """The mentions and the times, each in the order of the text."""
    draft = Draft(chunks)
    for place, chunk in enumerate(chunks):
        draft.place = place
        _note_player(draft, chunk)
        if chunk.value == "predicate" and draft.open and draft.open.has_amount and not draft.open.noun:
            draft.open.marks.add("predicate")
        elif chunk.kind == "filler":
            _pass_over(draft, chunk)
        elif chunk.kind not in _SILENT:
            _STEPS.get(chunk.kind, _mark)(draft, chunk)
            draft.previous = chunk.kind
    _spend_negation(draft)
    if draft.found and ("or" in draft.joins or draft.marks & {"without", "given", "further", "other"}):
        raise UnreadError("The question stops too soon.", draft.chunks[-1].span)
    return [mention for mention in draft.found if _says_something(mention)], draft.times


def _note_player(draft: Draft, chunk: Chunk) -> None:
    """Another player has what follows, until `I` or a full stop. `on my opponent's rack` looks back."""
    if chunk.kind == "opponent":
        player = chunk.value or "opponent"
        is_behind = bool(draft.found) and not draft.joins and draft.ahead() == "hand"
        for mention in draft.found if is_behind else ():
            mention.player = player if mention.mood == draft.found[-1].mood else mention.player
        draft.player, draft.open = "" if is_behind else player, None
    elif chunk.kind in ("stop", "my") or not FIRST_PERSON.isdisjoint(key_of(chunk.typed).split()):
        draft.player = ""


def _pass_over(draft: Draft, filler: Chunk) -> None:
    """Filler matters where it is all that relates two things: `removal for a 2 drop`, `ideally a Forest`."""
    is_between = draft.previous == "noun" and draft.ahead() in ("noun", "a", "my", "number")
    if is_between or (filler.value == "hedge" and draft.found):
        draft.marks.add("unjoined")


def _noun(draft: Draft, chunk: Chunk) -> None:
    draft.extend(chunk, bool(draft.open and not draft.open.noun)).noun = cast("Noun", chunk)


def _how_many(draft: Draft, chunk: Chunk) -> None:
    draft.marks.add(chunk.kind)
    draft.start(chunk).size = OPEN_SIZE


def _whether_to_keep(draft: Draft, _: Chunk) -> None:
    draft.mood, draft.cued = "kept", True


def _aside(draft: Draft, chunk: Chunk) -> None:
    """`Fatal Push (4)`, `by turn 3 (10)`"""
    if draft.previous == "noun":
        draft.found[-1].size = chunk.number
        draft.found[-1].marks.add("size")
    elif draft.previous in TIMES:
        _time(draft, replace(chunk, kind="seen"))
    else:
        _mark(draft, chunk)


def _including(draft: Draft, chunk: Chunk) -> None:
    if draft.open and not draft.open.noun:
        # `one of these`
        draft.open.marks |= {"of", "them"}
    elif chunk.value == "of" and draft.ahead() not in AMOUNTS:
        draft.start(chunk).marks |= {"from", "them"}
    else:
        _cue(draft, chunk)


def _time(draft: Draft, chunk: Chunk) -> None:
    last = draft.found[-1] if draft.found else None
    if last and "not" in draft.marks and not draft.joins and not draft.marks & {*VERBS, "ask"}:
        # `it is not in my opener`
        draft.marks.remove("not")
        last.marks.add("outside")
    elif chunk.kind != "prizing" and not _names_follow(draft):
        _spend_negation(draft, chunk)
    last = draft.found[-1] if draft.found else None
    if draft.previous in ("or", "and") and draft.times and not (last and last.span > draft.times[-1].span):
        # `my opener plus 2 draws`
        draft.joins.pop()
    if last and not (draft.joins or last.time or last.marks & DECKS or draft.marks & {*VERBS, "ask"}):
        last.time = chunk
    draft.times.append(chunk)
    # `4 of my opening 7 are lands`
    if draft.open and "of" in draft.open.marks and not draft.open.noun and draft.open.size is None:
        draft.open.marks |= {"throughout"} if "all" in draft.open.marks else set()
    else:
        draft.open = None


def _join(draft: Draft, chunk: Chunk) -> None:
    current, kind = draft.open, chunk.kind
    gives_a_number = draft.ahead() in AMOUNTS and draft.ahead(2) not in ("noun", "copies")
    if kind in ("colon", "equals") and current and not current.has_amount and gives_a_number:
        return
    unnamed = current.marks if current and not current.noun else None
    # `one of each: A, B`
    opens_list = (kind, draft.ahead()) == ("colon", "noun") and unnamed and unnamed & {"each", "of"}
    if opens_list or ((kind, draft.ahead()) == ("slash", "number") and unnamed is not None):
        return
    if {kind, draft.previous} == {"and", "or"}:
        raise UnreadError("Write “and” or “or” here, not both.", chunk.span)
    if kind != "or":
        _spend_negation(draft)
    if kind in ("pause", "stop") and "ask" not in draft.marks:
        draft.marks -= VERBS
    if (draft.previous, chunk.typed, draft.ahead()) == ("noun", "(", "noun"):
        # `a threat (Bear or Elf)`
        draft.marks.add("unjoined")
    draft.joins.append(_JOINS[kind])
    draft.open = None
    draft.cued &= _JOINS[kind] in ("and", "or") or "ask" in draft.marks
    if kind == "stop":
        draft.mood = ""


def _trailer(draft: Draft, chunk: Chunk) -> None:
    kind, current = chunk.kind, draft.open
    if kind == "gone" and not current:
        raise UnreadError(f"Say which cards are “{chunk.typed}”, and how many.", chunk.span)
    if kind in ("on_curve", "combined") and draft.found:
        current = draft.found[-1]
    if current and kind == "hand" and current.is_bare and current.noun:
        # `a 2 land hand`
        current.high = current.low
        current.marks |= {"bounded", "hand"}
    elif current and kind != "hand":
        is_direct = draft.previous not in ("in", "out_of", "of", "a", "my", "the")
        if is_direct and kind in ("pile", "deck") and not current.amount:
            current.marks.add("title")
        is_in_deck = kind == "in_bag" or (is_direct and kind in ("pile", "container"))
        current.marks |= {"in_deck" if is_in_deck else kind} | {chunk.value} & {"together"}
    if kind not in ("combined", "left", "on_curve"):
        draft.open = None


def _cue(draft: Draft, chunk: Chunk) -> None:
    """A verb, a negation, or a word that says what the clause is doing."""
    kind = chunk.kind
    if kind == "has" and draft.open and draft.open.has_amount and not draft.open.noun and draft.ahead() == "noun":
        # `5 have nuts`
        draft.open.marks.add("predicate")
        return
    kind = _sense_of(draft, kind)
    if kind == "runs":
        draft.marks |= {draft.previous} & {"deck", "deck_left"}
    if kind == "ask" and draft.mood == "ask" and "ask" in draft.marks:
        return
    if kind in _MOODS and (kind, draft.mood) != ("with", "kept"):
        _spend_negation(draft)
        draft.mood, draft.cued = kind, True
    if kind in ("with", "without") and draft.found:
        draft.joins.append("with")
    if kind in VERBS and draft.open and not draft.open.noun and not draft.open.has_amount:
        # `is it likely I draw`
        draft.open.marks.add(kind)
    else:
        draft.open = None
        draft.marks |= {kind} | {chunk.value} & _TELLING_VALUES


def _sense_of(draft: Draft, cue: str) -> str:
    """`have`, `with` and `play` are said both of the deck and of the draw."""
    is_asking = draft.mood == "ask" and draft.cued
    if cue in ("has", "with") and draft.previous in (*PILES, "in_deck", "in_bag"):
        return "runs"
    if cue == "plays":
        return "played" if is_asking and not (draft.found and draft.found[-1].mood == "ask") else "runs"
    is_of_hand = draft.previous in ("hand", "opener", "hand_of") and draft.mood in ("ask", "kept", "given")
    is_held = is_asking or draft.mood in ("given", "kept") or draft.previous == "not"
    is_of_draw = {"with": is_of_hand, "kept": "ask" in draft.marks, "has": is_held}
    return "reach" if is_of_draw.get(cue) else cue


def _mark(draft: Draft, chunk: Chunk) -> None:
    kind, current = chunk.kind, draft.open
    last = draft.found[-1] if draft.found else None
    if kind in _PRONOUNS:
        is_behind = kind == "same" or chunk.value == "behind"
        fits = bool(current and (not current.noun or kind == "copies" or (is_behind and current.has_amount)))
        draft.extend(chunk, fits).marks.add(kind)
    elif kind in ("further", "other"):
        (current.marks if current else draft.marks).add(kind)
    elif kind in ("of", "out_of", "my", "the", "piece", "thing"):
        if current and not current.noun:
            current.marks.add("of" if kind == "out_of" else kind)
        elif kind == "out_of" and draft.ahead() in ("number", "them"):
            draft.marks.add("from")
        elif kind == "my" and draft.previous != "in":
            draft.open = None
    elif chunk.value == "among" and current and current.amount and not current.noun and draft.ahead() == "noun":
        current.marks |= {"of", "combined"}
    elif last and (kind == "separate" or (kind == "purpose" and last.amount)):
        last.marks.add("played" if kind == "purpose" else kind)
    elif kind == "place" and last and last.mood in ("ask", "") and not (draft.joins or draft.marks):
        last.place = chunk.typed
    elif kind == "in_a_row" and last and last.number:
        _time(draft, replace(chunk, kind="next", numbers=(last.number,)))
    elif kind not in ("in", "usual_left") and not (kind == "in_a_row" and draft.previous in TIMES):
        raise UnreadError(f"I cannot tell what “{chunk.typed}” means here.", chunk.span)


def _spend_negation(draft: Draft, chunk: Chunk | None = None) -> None:
    """`chance I whiff` negates a mention that is left unsaid."""
    if draft.marks & {"not", "whiff"}:
        if "or" in draft.joins and not draft.marks & VERBS and "whiff" not in draft.marks:
            raise UnreadError("Say what comes after “or not”, or leave it out.", draft.chunks[draft.place].span)
        draft.start(chunk or draft.chunks[draft.place]).marks.add("them")
        draft.open = None


def _names_follow(draft: Draft) -> bool:
    kinds = (chunk.kind for chunk in draft.chunks[draft.place + 1 :] if chunk.kind not in ("filler", "my", "the"))
    return next(kinds, "") in ("noun", "a", "any", "has", "with")


def _says_something(mention: Mention) -> bool:
    """A stray `a` or `it` does not, as in `is it likely` and `in a shuffled deck`."""
    if mention.noun or mention.amount or mention.size is not None or mention.marks & _TELLING:
        return True
    return "them" in mention.marks and bool(mention.marks & VERBS or mention.time)


# What each kind of chunk does. The others go to _mark, which refuses what it does not know.
_STEPS: dict[str, Callable[[Draft, Chunk], None]] = {
    **dict.fromkeys((*AMOUNTS, "ordinal", "times"), take_amount),
    **dict.fromkeys(("size", "sizes", "combo"), take_size),
    **dict.fromkeys(QUANTIFIERS, take_quantifier),
    **dict.fromkeys(("or_more", "or_fewer", "precisely"), take_bound),
    **dict.fromkeys(TIMES, _time),
    **dict.fromkeys(_JOINS, _join),
    **dict.fromkeys(_TRAILERS, _trailer),
    **dict.fromkeys((*_MOODS, *VERBS, *NEGATIONS, "plays"), _cue),
    "noun": _noun,
    "solve": _how_many,
    "mulligan": _whether_to_keep,
    "aside": _aside,
    "including": _including,
}
