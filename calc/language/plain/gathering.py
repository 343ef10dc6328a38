"""Gathers chunks into mentions, in one pass from left to right."""

from dataclasses import dataclass, field, replace

from calc.language.lexicon import key_of
from calc.language.plain.amounts import AMOUNTS, bounds
from calc.language.plain.card_counts import TIMES
from calc.language.plain.chunks import Chunk, kind_at
from calc.language.plain.mention import NEGATIONS, QUANTIFIERS, VERBS, Mention
from calc.language.plain.nouns import Noun
from calc.language.plain.paraphrase import UnreadError
from calc.language.plain.words import FIRST_PERSON
from calc.language.syntax import OPEN_SIZE

_SILENT = {"game", "other_game", "archetype", "opponent", "opinion", "turns", "curve"}
_PAUSES = ("pause", "colon", "equals")
_JOINS = {"and": "and", "or": "or", "slash": "or", "stop": "stop", "before": "before", "then": "then"} | dict.fromkeys(
    _PAUSES, "pause"
)
_MOODS = {"ask", "runs", "has", "with", "kept", "given", "if"}
_CUES = {*_MOODS, *VERBS, *NEGATIONS, "plays", "including"}
_BOUNDS = {"or_more", "or_fewer", "precisely"}
_DECKS = {"deck", "bag", "deck_left"}
_PILES = {*_DECKS, "pile", "container"}
_TRAILERS = {*_PILES, "in_deck", "in_bag", "left", "in_hand", "gone", "combined", "on_curve", "hand"}
# These stand for cards, as a noun does.
_PRONOUNS = {"copies", "them", "specific", "parts", "rest", "different", "same"}
# With one of these, a mention that has no noun and no number still says something.
_TELLING = (NEGATIONS | QUANTIFIERS | _PRONOUNS | {"outside", "piece", "thing", "from"}) - {"a", "them", "rest"}
# A number before one of these belongs to it.
_COUNTED = {"noun", "copies", "of", "size", "sizes", "specific", "further", "other"}


@dataclass
class Gathering:
    """The mentions and the times, each in the order of the text."""

    chunks: list[Chunk]
    found: list[Mention] = field(default_factory=list)
    times: list[Chunk] = field(default_factory=list)
    # The mention that the next chunk may add to.
    _open: Mention | None = None
    # What the next mention starts with.
    _mood: str = ""
    _cued: bool = False
    _joins: list[str] = field(default_factory=list)
    _marks: set[str] = field(default_factory=set)
    _place: int = 0
    _previous: str = ""
    _player: str = ""

    def read(self) -> "Gathering":
        for place, chunk in enumerate(self.chunks):
            self._place = place
            self._note_player(chunk)
            if chunk.value == "predicate" and self._open and self._open.has_amount and not self._open.noun:
                self._open.marks.add("predicate")
            elif chunk.kind == "filler":
                self._pass_over(chunk)
            elif chunk.kind not in _SILENT:
                self._read(chunk)
                self._previous = chunk.kind
        self._spend_negation()
        if self.found and ("or" in self._joins or self._marks & {"without", "given", "further", "other"}):
            raise UnreadError("The question stops too soon.", self.chunks[-1].span)
        self.found = [mention for mention in self.found if _says_something(mention)]
        return self

    def _note_player(self, chunk: Chunk) -> None:
        """Another player has what follows, until `I` or a full stop. `on my opponent's rack` looks back."""
        if chunk.kind == "opponent":
            player = chunk.value or "opponent"
            is_behind = bool(self.found) and not self._joins and self._ahead() == "hand"
            for mention in self.found if is_behind else ():
                mention.player = player if mention.mood == self.found[-1].mood else mention.player
            self._player, self._open = "" if is_behind else player, None
        elif chunk.kind in ("stop", "my") or not FIRST_PERSON.isdisjoint(key_of(chunk.typed).split()):
            self._player = ""

    def _pass_over(self, filler: Chunk) -> None:
        """Filler means nothing, unless it is all that relates two things: `removal for a 2 drop`, `ideally a Forest`."""
        is_between = self._previous == "noun" and self._ahead() in ("noun", "a", "my", "number")
        if is_between or (filler.value == "hedge" and self.found):
            self._marks.add("unjoined")

    def _ahead(self, steps: int = 1) -> str:
        return kind_at(self.chunks, self._place + steps)

    def _read(self, chunk: Chunk) -> None:
        kind = chunk.kind
        if isinstance(chunk, Noun):
            self._extend(chunk, bool(self._open and not self._open.noun)).noun = chunk
        elif kind == "solve":
            self._marks.add(kind)
            self._start(chunk).size = OPEN_SIZE
        elif kind == "statistic" and chunk.typed.startswith("K"):
            self._start(chunk).size = chunk.number
        elif kind == "mulligan":
            self._mood, self._cued = "kept", True
        elif kind in (*AMOUNTS, "ordinal", "times"):
            self._amount(chunk)
        elif kind == "aside" and self._previous == "noun":
            # `Fatal Push (4)`
            self.found[-1].size = chunk.number
            self.found[-1].marks.add("size")
        elif kind == "aside" and self._previous in TIMES:
            self._time(replace(chunk, kind="seen"))
        elif kind in ("size", "sizes", "combo"):
            self._size(chunk)
        elif kind in QUANTIFIERS:
            self._quantifier(chunk)
        elif kind in TIMES:
            self._time(chunk)
        elif kind in _JOINS:
            self._join(chunk)
        elif kind in _BOUNDS:
            self._bound(chunk)
        elif kind in _TRAILERS:
            self._trailer(chunk)
        elif kind == "including" and self._open and not self._open.noun:
            # `one of these`
            self._open.marks |= {"of", "them"}
        elif kind == "including" and chunk.value == "of" and self._ahead() not in AMOUNTS:
            self._start(chunk).marks |= {"from", "them"}
        elif kind in _CUES:
            self._cue(kind)
            self._marks |= {chunk.value} & {"avoid", "question", "off the top", "never"}
        else:
            self._mark(chunk)

    def _start(self, chunk: Chunk) -> Mention:
        self._open = Mention(chunk.span, self._joins, self._mood, self._cued, self._marks)
        self._open.player = self._player
        self._joins, self._marks = [], set()
        self.found.append(self._open)
        return self._open

    def _extend(self, chunk: Chunk, fits: bool) -> Mention:
        if not (self._open and fits):
            return self._start(chunk)
        self._open.span = self._open.span[0], max(self._open.span[1], chunk.span[1])
        return self._open

    def _amount(self, chunk: Chunk) -> None:
        current = self._open
        unnamed = current if current and not current.noun else None
        is_share = unnamed and unnamed.has_amount and self._previous in ("of", "out_of", "the", "slash")
        is_the_one = self._previous == "the" and chunk.numbers == (1,) and self._ahead() == "noun"
        if chunk.kind == "number" and (self._previous == "my" or is_share or is_the_one):
            # `my 4 Bolts`, `one of 8`
            if unnamed and unnamed.size is not None:
                raise UnreadError("I cannot tell what this number counts.", chunk.span)
            mention = self._extend(chunk, bool(unnamed))
            mention.size = chunk.number
            mention.marks |= {"my"} & {self._previous}
            return
        # `Bolt x4`, `lands: 24`, `lands >= 2`
        is_signed = chunk.kind == "times" or self._previous in ("colon", "equals") or not chunk.typed[0].isalnum()
        has_room = bool(current and not current.has_amount and current.size is None)
        is_behind = has_room and is_signed and self._ahead() not in _COUNTED
        takes_over = bool(unnamed and not unnamed.amount and unnamed.size is None and "copies" not in unnamed.marks)
        mention = self._extend(chunk, is_behind or takes_over)
        if is_behind and self._previous == "equals":
            mention.size = chunk.number
            return
        if chunk.kind == "ordinal" and self._ahead() in ("game", "archetype", "pile"):
            # `my first Commander deck`
            return
        if mention.marks & {"none", "neither"}:
            if (chunk.kind, chunk.number) != ("number", 1):
                raise UnreadError("I cannot tell what this number counts.", chunk.span)
            return
        mention.marks -= {"a", "both"}
        mention.amount = replace(chunk, kind="number") if chunk.kind == "times" else chunk
        mention.low, mention.high = (chunk.number, None) if chunk.kind == "ordinal" else bounds(mention.amount)
        self._close_choice_of_numbers()

    def _close_choice_of_numbers(self) -> None:
        """In `0, 1, 6 or 7 lands` and `1 or 5 lands`, each number is exact, and the commas mean `or`."""
        *others, last = self.found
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

    def _size(self, chunk: Chunk) -> None:
        current = self._open
        if chunk.kind == "sizes" and current and current.size and not current.noun:
            # `either of two 4-ofs`
            number, current.size = current.size, None
            current.marks.add("them")
            current = self._start(chunk)
            current.amount, current.low = replace(chunk, kind="number", numbers=(number,)), number
        fits = bool(current and current.size is None and not (current.noun and current.has_amount))
        mention = self._extend(chunk, fits)
        mention.marks.add(chunk.kind)
        mention.size = chunk.number

    def _quantifier(self, chunk: Chunk) -> None:
        current, kind = self._open, chunk.kind
        if kind == "a" and self._ahead() in (*_PILES, "game", "archetype", "hand", *TIMES):
            return
        fits = False
        if current:
            is_behind = kind == "each" and not (current.noun and self._ahead() == "noun")
            # `one of the`, `they are all red`
            has_room = self._previous in ("of", "them") or not current.has_amount or "predicate" in current.marks
            is_inside = has_room and not current.noun and current.size is None
            fits = is_behind or is_inside or self._previous in ("a", "both", "either", "neither")
        mention = self._extend(chunk, fits)
        if fits and self._previous == "both":
            mention.marks.remove("both")
        mention.marks |= {kind, chunk.value} - {""}
        if kind in ("none", "neither"):
            mention.low = mention.high = 0

    def _time(self, chunk: Chunk) -> None:
        last = self.found[-1] if self.found else None
        if last and "not" in self._marks and not self._joins and not self._marks & {*VERBS, "ask"}:
            # `it is not in my opener`
            self._marks.remove("not")
            last.marks.add("outside")
        elif chunk.kind != "prizing" and not self._names_follow():
            self._spend_negation(chunk)
        last = self.found[-1] if self.found else None
        if self._previous in ("or", "and") and self.times and not (last and last.span > self.times[-1].span):
            # `my opener plus 2 draws`
            self._joins.pop()
        if last and not (self._joins or last.time or last.marks & _DECKS or self._marks & {*VERBS, "ask"}):
            last.time = chunk
        self.times.append(chunk)
        # `4 of my opening 7 are lands`
        if self._open and "of" in self._open.marks and not self._open.noun and self._open.size is None:
            self._open.marks |= {"throughout"} if "all" in self._open.marks else set()
        else:
            self._open = None

    def _join(self, chunk: Chunk) -> None:
        current, kind = self._open, chunk.kind
        gives_a_number = self._ahead() in AMOUNTS and self._ahead(2) not in ("noun", "copies")
        if kind in ("colon", "equals") and current and not current.has_amount and gives_a_number:
            return
        unnamed = current.marks if current and not current.noun else None
        # `one of each: A, B`
        opens_list = (kind, self._ahead()) == ("colon", "noun") and unnamed and unnamed & {"each", "of"}
        if opens_list or ((kind, self._ahead()) == ("slash", "number") and unnamed is not None):
            return
        if {kind, self._previous} == {"and", "or"}:
            raise UnreadError("Write “and” or “or” here, not both.", chunk.span)
        if kind != "or":
            self._spend_negation()
        if kind in ("pause", "stop") and "ask" not in self._marks:
            self._marks -= VERBS
        if (self._previous, chunk.typed, self._ahead()) == ("noun", "(", "noun"):
            # `a threat (Bear or Elf)`
            self._marks.add("unjoined")
        self._joins.append(_JOINS[kind])
        self._open = None
        self._cued &= _JOINS[kind] in ("and", "or") or "ask" in self._marks
        if kind == "stop":
            self._mood = ""

    def _bound(self, chunk: Chunk) -> None:
        """`2 lands or more`"""
        last = self.found[-1] if self.found else None
        if last and not last.amount and chunk.kind == "or_more" and last.high is None:
            if chunk.typed.casefold().endswith(("better", "higher", "above")):
                raise UnreadError(f"I cannot tell what counts as “{chunk.typed}”. Test it, as in rank>=11.", chunk.span)
            return
        if not last or last.number is None:
            raise UnreadError(f"“{chunk.typed}” needs a number.", chunk.span)
        last.marks.add("bounded")
        last.high = None if chunk.kind == "or_more" else last.low
        last.low = 0 if chunk.kind == "or_fewer" else last.low

    def _trailer(self, chunk: Chunk) -> None:
        kind, current = chunk.kind, self._open
        if kind == "gone" and not current:
            raise UnreadError(f"Say which cards are “{chunk.typed}”, and how many.", chunk.span)
        if kind in ("on_curve", "combined") and self.found:
            current = self.found[-1]
        if current and kind == "hand" and current.is_bare and current.noun:
            # `a 2 land hand`
            current.high = current.low
            current.marks |= {"bounded", "hand"}
        elif current and kind != "hand":
            is_direct = self._previous not in ("in", "out_of", "of", "a", "my", "the")
            if is_direct and kind in ("pile", "deck") and not current.amount:
                current.marks.add("title")
            is_in_deck = kind == "in_bag" or (is_direct and kind in ("pile", "container"))
            current.marks.add("in_deck" if is_in_deck else kind)
        if kind not in ("combined", "left", "on_curve"):
            self._open = None

    def _cue(self, kind: str) -> None:
        if kind == "has" and self._open and self._open.has_amount and not self._open.noun and self._ahead() == "noun":
            # `5 have nuts`
            self._open.marks.add("predicate")
            return
        kind = self._sense_of(kind)
        if kind == "runs":
            self._marks |= {self._previous} & {"deck", "deck_left"}
        if kind == "ask" and self._mood == "ask" and "ask" in self._marks:
            return
        if kind in _MOODS and (kind, self._mood) != ("with", "kept"):
            self._spend_negation()
            self._mood, self._cued = kind, True
        if kind in ("with", "without") and self.found:
            self._joins.append("with")
        if kind in VERBS and self._open and not self._open.noun and not self._open.has_amount:
            # `is it likely I draw`
            self._open.marks.add(kind)
        else:
            self._open = None
            self._marks.add(kind)

    def _sense_of(self, cue: str) -> str:
        """`have`, `with` and `play` are said both of the deck and of the draw."""
        is_asking = self._mood == "ask" and self._cued
        if cue in ("has", "with") and self._previous in (*_PILES, "in_deck", "in_bag"):
            return "runs"
        if cue == "plays":
            return "played" if is_asking and not (self.found and self.found[-1].mood == "ask") else "runs"
        is_of_hand = self._previous in ("hand", "opener", "hand_of") and self._mood in ("ask", "kept", "given")
        is_held = is_asking or self._mood in ("given", "kept") or self._previous == "not"
        is_of_draw = {"with": is_of_hand, "kept": "ask" in self._marks, "has": is_held}
        return "reach" if is_of_draw.get(cue) else cue

    def _mark(self, chunk: Chunk) -> None:
        kind, current = chunk.kind, self._open
        last = self.found[-1] if self.found else None
        if kind in _PRONOUNS:
            is_behind = kind == "same" or chunk.value == "behind"
            fits = bool(current and (not current.noun or kind == "copies" or (is_behind and current.has_amount)))
            self._extend(chunk, fits).marks.add(kind)
        elif kind in ("further", "other"):
            (current.marks if current else self._marks).add(kind)
        elif kind in ("of", "out_of", "my", "the", "piece", "thing"):
            if current and not current.noun:
                current.marks.add("of" if kind == "out_of" else kind)
            elif kind == "out_of" and self._ahead() in ("number", "them"):
                self._marks.add("from")
            elif kind == "my" and self._previous != "in":
                self._open = None
        elif chunk.value == "among" and current and current.amount and not current.noun and self._ahead() == "noun":
            current.marks |= {"of", "combined"}
        elif last and (kind == "separate" or (kind == "purpose" and last.amount)):
            last.marks.add("played" if kind == "purpose" else kind)
        elif kind == "place" and last and last.mood in ("ask", "") and not (self._joins or self._marks):
            last.place = chunk.typed
        elif kind == "in_a_row" and last and last.number:
            self._time(replace(chunk, kind="next", numbers=(last.number,)))
        elif kind not in ("in", "usual_left") and not (kind == "in_a_row" and self._previous in TIMES):
            raise UnreadError(f"I cannot tell what “{chunk.typed}” means here.", chunk.span)

    def _spend_negation(self, chunk: Chunk | None = None) -> None:
        """`chance I whiff` negates a mention that is left unsaid."""
        if self._marks & {"not", "whiff"}:
            if "or" in self._joins and not self._marks & VERBS and "whiff" not in self._marks:
                raise UnreadError("Say what comes after “or not”, or leave it out.", self.chunks[self._place].span)
            self._start(chunk or self.chunks[self._place]).marks.add("them")
            self._open = None

    def _names_follow(self) -> bool:
        kinds = (chunk.kind for chunk in self.chunks[self._place + 1 :] if chunk.kind not in ("filler", "my", "the"))
        return next(kinds, "") in ("noun", "a", "any", "has", "with")


def _says_something(mention: Mention) -> bool:
    """A stray `a` or `it` does not, as in `is it likely` and `in a shuffled deck`."""
    if mention.noun or mention.amount or mention.size is not None or mention.marks & _TELLING:
        return True
    return "them" in mention.marks and bool(mention.marks & VERBS or mention.time)
