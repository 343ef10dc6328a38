"""Gathers chunks into mentions: each is an amount of some cards, with what the words around it say of its role."""

from dataclasses import dataclass, field, replace

from calc.errors import Span
from calc.language.plain.amounts import AMOUNTS, ONE_NUMBER, bounds
from calc.language.plain.chunks import Chunk
from calc.language.plain.nouns import Noun, kind_at
from calc.language.plain.paraphrase import UnreadError
from calc.language.plain.scene import TIMES
from calc.language.syntax import OPEN_SIZE

VERBS = ("draw", "look", "choose", "get", "open", "reach", "cast")
# Each says how many by itself.
_QUANTIFIERS = ("a", "any", "none", "another", "all", "both", "either", "neither", "each")
_TRAILING = ("in_deck", "in_bag", "left", "in_hand", "gone", "combined", "on_curve")
_NEGATIONS = ("not", "whiff", "without")


@dataclass(slots=True, eq=False)
class Mention:
    span: Span
    # What stands between it and the mention before: and, or, pause, stop, with.
    joins: list[str]
    # What the clause is doing: ask, runs, has, with, kept, given or if. It is `cued` until a comma.
    mood: str
    cued: bool
    # The kinds of word that led up to it or followed it.
    marks: set[str]
    amount: Chunk | None = None
    low: int = 1
    high: int | None = None
    noun: Noun | None = None
    size: int | None = None
    # The time that follows it at once.
    time: Chunk | None = None

    @property
    def number(self) -> int | None:
        """A number that could be an amount or a size."""
        is_plain = self.amount and self.amount.kind in ONE_NUMBER and self.size is None
        return self.amount.number if self.amount and is_plain and not self.marks & {"further", "bounded"} else None

    @property
    def is_bare(self) -> bool:
        return bool(self.amount and self.amount.kind == "number" and self.low and "bounded" not in self.marks)

    @property
    def has_amount(self) -> bool:
        return bool(self.amount or self.marks.intersection(_QUANTIFIERS))


@dataclass
class Mentions:
    """The mentions and the times, each in the order of the text."""

    chunks: list[Chunk]
    found: list[Mention] = field(default_factory=list)
    times: list[Chunk] = field(default_factory=list)
    _open: Mention | None = None
    _mood: str = ""
    _cued: bool = False
    _joins: list[str] = field(default_factory=list)
    _marks: set[str] = field(default_factory=set)
    _previous: str = ""

    def read(self) -> "Mentions":
        for place, chunk in enumerate(self.chunks):
            if chunk.kind not in ("filler", "game", "other_game", "turns", "mean"):
                self._read(chunk, place)
                self._previous = chunk.kind
        self._spend_negation()
        if "or" in self._joins and self.found:
            raise UnreadError("The question stops after “or”.", self.chunks[-1].span)
        self.found = [mention for mention in self.found if not self._says_nothing(mention)]
        return self

    def _says_nothing(self, mention: Mention) -> bool:
        """A stray `a` or `it`, as in `is it likely` and `in a shuffled deck`."""
        is_empty = not (mention.noun or mention.amount or mention.size is not None)
        if not is_empty or mention.marks & {
            *_NEGATIONS,
            *_QUANTIFIERS[1:],
            "specific",
            "same",
            "different",
            "outside",
            "copies",
            "piece",
            "thing",
            "parts",
        }:
            return False
        return not (
            (mention.marks.intersection(VERBS) and "them" in mention.marks)
            or (mention.time and "them" in mention.marks)
        )

    def _read(self, chunk: Chunk, place: int) -> None:
        kind = chunk.kind
        if isinstance(chunk, Noun):
            self._noun(chunk)
        elif kind == "solve":
            self._marks.add(kind)
            self._start(chunk).size = OPEN_SIZE
        elif kind == "statistic" and chunk.typed.startswith("K"):
            self._start(chunk).size = chunk.number
        elif kind == "mulligan":
            self._mood, self._cued = "kept", True
        elif kind in (*AMOUNTS, "ordinal", "times"):
            self._amount(chunk, place)
        elif kind in ("size", "sizes", "combo"):
            self._size(chunk)
        elif kind in _QUANTIFIERS:
            self._quantifier(chunk, place)
        elif kind in TIMES:
            self._time(chunk)
        elif kind in ("and", "or", "pause", "stop", "colon", "slash", "equals"):
            self._join(kind, place)
        elif kind in (
            *_TRAILING,
            "or_more",
            "or_fewer",
            "precisely",
            "deck",
            "bag",
            "deck_left",
            "pile",
            "container",
            "hand",
        ):
            self._trailer(chunk, place)
        elif kind in (*VERBS, *_NEGATIONS, "ask", "runs", "plays", "has", "with", "kept", "given", "if", "including"):
            self._cue(chunk, place)
        else:
            self._mark(chunk)

    def _start(self, chunk: Chunk) -> Mention:
        self._open = Mention(chunk.span, self._joins, self._mood, self._cued, self._marks)
        self._joins, self._marks = [], set()
        self.found.append(self._open)
        return self._open

    def _extend(self, chunk: Chunk, fits: bool) -> Mention:
        if not (self._open and fits):
            return self._start(chunk)
        self._open.span = self._open.span[0], max(self._open.span[1], chunk.span[1])
        return self._open

    def _noun(self, noun: Noun) -> None:
        self._extend(noun, bool(self._open and not self._open.noun)).noun = noun

    def _amount(self, chunk: Chunk, place: int) -> None:
        held, is_number = self._open, chunk.kind == "number"
        unnamed = bool(held and not held.noun)
        if is_number and (
            self._previous == "my"
            or (held and unnamed and self._previous in ("of", "out_of", "the", "slash") and held.has_amount)
        ):
            if held and held.size is not None and unnamed:
                raise UnreadError("I cannot tell what this number counts.", chunk.span)
            mention = self._extend(chunk, unnamed)
            mention.size = chunk.number
            mention.marks |= {"my"} if self._previous == "my" else set()
            return
        # `Bolt x4`, `lands: 24`, `lands >= 2`
        follows = kind_at(self.chunks, place + 1) not in (
            "noun",
            "copies",
            "of",
            "size",
            "sizes",
            "specific",
            "further",
        )
        is_signed = chunk.kind == "times" or self._previous in ("colon", "equals") or not chunk.typed[0].isalnum()
        is_behind = bool(held and not held.has_amount and held.size is None and follows and is_signed)
        takes_over = bool(held and unnamed and not held.amount and held.size is None and "copies" not in held.marks)
        mention = self._extend(chunk, is_behind or takes_over)
        if is_behind and self._previous == "equals":
            mention.size = chunk.number
            return
        mention.marks -= {"a", "both"}
        mention.amount = replace(chunk, kind="number") if chunk.kind == "times" else chunk
        mention.low, mention.high = (chunk.number, None) if chunk.kind == "ordinal" else bounds(mention.amount)

    def _size(self, chunk: Chunk) -> None:
        held = self._open
        mention = self._extend(chunk, bool(held and held.size is None and (not held.noun or not held.has_amount)))
        mention.marks.add(chunk.kind)
        mention.size = chunk.number

    def _quantifier(self, chunk: Chunk, place: int) -> None:
        held, kind = self._open, chunk.kind
        if kind == "a" and kind_at(self.chunks, place + 1) in (
            "deck",
            "bag",
            "pile",
            "container",
            "game",
            "hand",
            "deck_left",
            *TIMES,
        ):
            return
        is_behind = kind == "each" and held is not None and (not held.noun or kind_at(self.chunks, place + 1) != "noun")
        # `one of the`, `they are all red`
        is_inside = bool(
            held and not held.noun and held.size is None and (self._previous in ("of", "them") or not held.has_amount)
        )
        follows_quantifier = bool(held and self._previous in ("a", "both", "either", "neither"))
        mention = self._extend(chunk, is_behind or is_inside or follows_quantifier)
        if follows_quantifier and self._previous == "both":
            mention.marks.remove("both")
        mention.marks.add(kind)
        if kind in ("none", "neither"):
            mention.low = mention.high = 0

    def _time(self, chunk: Chunk) -> None:
        if "not" in self._marks and self.found and not self._joins and not self._marks.intersection(VERBS):
            self._marks.remove("not")
            self.found[-1].marks.add("outside")
        elif chunk.kind != "prizing":
            self._spend_negation(chunk)
        if (
            self._previous in ("or", "and")
            and self.times
            and (not self.found or self.found[-1].span < self.times[-1].span)
        ):
            self._joins.pop()
        if (
            self.found
            and not self._joins
            and not self.found[-1].time
            and not self.found[-1].marks & {"deck", "bag", "deck_left"}
            and not self._marks.intersection((*VERBS, "ask"))
        ):
            self.found[-1].time = chunk
        self.times.append(chunk)
        self._open = None

    def _join(self, kind: str, place: int) -> None:
        held = self._open
        if (
            kind in ("colon", "equals")
            and held
            and not held.has_amount
            and kind_at(self.chunks, place + 1) in AMOUNTS
            and kind_at(self.chunks, place + 2) not in ("noun", "copies")
        ):
            return
        if kind == "slash" and held and not held.noun and kind_at(self.chunks, place + 1) == "number":
            return
        if {kind, self._previous} == {"and", "or"}:
            raise UnreadError("Write “and” or “or” here, not both.", self.chunks[place].span)
        if kind != "or":
            self._spend_negation()
        self._joins.append({"colon": "pause", "equals": "pause", "slash": "or"}.get(kind, kind))
        self._open = None
        self._cued &= kind in ("and", "or", "slash") or "ask" in self._marks
        if kind == "stop":
            self._mood = ""

    def _trailer(self, chunk: Chunk, place: int) -> None:
        kind, held = chunk.kind, self._open
        if kind in ("or_more", "or_fewer", "precisely"):
            if not (self.found and self.found[-1].number is not None):
                raise UnreadError(f"“{chunk.typed}” needs a number.", chunk.span)
            held = self.found[-1]
            held.marks.add("bounded")
            held.low, held.high = 0 if kind == "or_fewer" else held.low, None if kind == "or_more" else held.low
            return
        if kind in ("on_curve", "combined") and self.found and not held:
            held = self.found[-1]
        if held and kind == "hand" and held.is_bare and held.noun:
            # `a 2 land hand`
            held.high = held.low
            held.marks |= {"bounded", "hand"}
        elif held and kind != "hand":
            is_direct = self._previous not in ("in", "out_of", "of", "a", "my", "the")
            held.marks |= {"title"} if is_direct and kind in ("pile", "deck") and not held.amount else set()
            held.marks.add(
                "in_deck" if kind in ("in_bag", "pile", "container") and (is_direct or kind == "in_bag") else kind
            )
        if kind not in ("combined", "left", "on_curve"):
            self._open = None

    def _cue(self, chunk: Chunk, place: int) -> None:
        kind = chunk.kind
        is_asking = self._mood == "ask" and self._cued
        if kind in ("has", "with") and self._previous in (
            "deck",
            "bag",
            "pile",
            "container",
            "in_deck",
            "in_bag",
            "deck_left",
        ):
            kind = "runs"
        elif kind == "plays":
            kind = "played" if is_asking and not (self.found and self.found[-1].mood == "ask") else "runs"
        elif (
            kind == "with"
            and self._previous in ("hand", "opener", "hand_of")
            and self._mood in ("ask", "kept", "given")
        ) or (kind == "has" and (is_asking or self._mood in ("given", "kept"))):
            kind = "reach"
        if kind == "ask" and self._mood == "ask" and "ask" in self._marks:
            return
        if kind in ("ask", "runs", "given", "if", "kept") or (kind == "with" and self._mood != "kept") or kind == "has":
            self._spend_negation()
            self._mood, self._cued = kind, True
        if kind in ("with", "without") and self.found:
            self._joins.append("with")
        # `2 are drawn`
        if not (kind in VERBS and self._open and not self._open.noun and not self._open.has_amount):
            self._open = None
        self._marks.add(kind)

    def _mark(self, chunk: Chunk) -> None:
        kind, held = chunk.kind, self._open
        if kind in ("copies", "them", "specific", "parts", "rest", "different", "same"):
            is_its_own = bool(held and (not held.noun or kind == "copies" or (kind == "same" and held.has_amount)))
            self._extend(chunk, is_its_own).marks.add(kind)
        elif kind in ("of", "out_of", "further", "my", "the", "piece", "thing"):
            if held and not held.noun:
                held.marks.add("of" if kind == "out_of" else kind)
            elif kind == "my":
                self._open = None
        elif kind not in ("in", "usual_left"):
            raise UnreadError(f"I cannot tell what “{chunk.typed}” means here.", chunk.span)

    def _spend_negation(self, chunk: Chunk | None = None) -> None:
        """`chance I whiff` negates a mention that is left unsaid."""
        if self._marks & {"not", "whiff"} and not (chunk and self._names_follow(chunk)):
            self._start(chunk or self.chunks[-1]).marks.add("them")
            self._open = None

    def _names_follow(self, chunk: Chunk) -> bool:
        after = self.chunks[next(place for place, other in enumerate(self.chunks) if other is chunk) + 1 :]
        return next((other.kind for other in after if other.kind not in ("filler", "my", "the")), "") in (
            "noun",
            "a",
            "any",
            "has",
            "with",
        )
