"""What a question says of the deck and the draw, as against the cards that it asks for."""

from dataclasses import dataclass, field, replace

from calc.language.plain.amounts import AMOUNTS
from calc.language.plain.chunks import Chunk
from calc.language.plain.nouns import Noun, kind_at
from calc.language.plain.paraphrase import UnreadError
from calc.model.games import Game, Going

# The kinds of chunk that say how far into the deck a term looks.
TIMES = (
    *("turn", "before_turn", "opener", "hand_of", "seen", "draws", "after_draws", "nth_draw"),
    *("next", "next_turns", "prized", "prizing"),
)
_DECKS = ("deck", "bag", "deck_left", "usual_left")
_GOINGS: dict[str, Going] = {"going_first": "first", "going_second": "second"}
_DECK_SIZES = (30, 40, 41, 42, 50, 60, 99, 100)
_SEEING = ("draw", "look", "choose")
_NAMING = ("noun", "copies", "of", "size", "sizes", "specific", "different", "same", "them", "each", "further", "parts")
# A lone number of cards from here up is the deck; below the first, it is the draw.
_SURELY_DRAW, _LIKELY_DECK, _SURELY_DECK = 16, 30, 40


@dataclass
class Scene:
    game: Game
    # An option names the deck, or the game has its own.
    has_deck: bool
    # The kinds of chunk that the question has.
    kinds: set[str]
    has_outs: bool
    # Things in a bag: where no total is given, the groups are all there is.
    is_bag: bool
    size: int | None = None
    going: Going = "first"
    # The game is under way: sizes are of what is left, and there is no opener.
    midgame: bool = False
    # What the reading will carry.
    options: dict[str, str | int] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @property
    def is_whole_deck(self) -> bool:
        """Whether the deck's size is one that a game starts with."""
        size = self.size
        return not (self.midgame or self.is_bag) and (not size or self.game.is_usual_size(size) or size in _DECK_SIZES)


def read_scene(chunks: list[Chunk], game: Game, has_deck: bool) -> tuple[Scene, list[Chunk]]:
    """The chunks come back with each number of cards settled as the deck or as the draw."""
    kinds = {part.kind for chunk in chunks for part in (chunk, *(chunk.parts if isinstance(chunk, Noun) else ()))}
    has_outs = any(chunk.kind == "noun" and chunk.typed.casefold() in ("out", "outs") for chunk in chunks)
    scene = Scene(game, has_deck, kinds, has_outs, bool(kinds & {"bag", "container", "in_bag", "thing"}))
    chunks = _find_counts([part for chunk in chunks for part in _street(chunk)])
    kinds.update(chunk.kind for chunk in chunks)
    chunks = _settle_counts(chunks, has_outs, scene.is_bag, game)
    for chunk in chunks:
        if chunk.kind in _GOINGS:
            scene.going = _GOINGS[chunk.kind]
            if scene.options.setdefault("going", scene.going) != scene.going:
                raise UnreadError("You go either first or second: ask about one at a time.", chunk.span)
        elif chunk.kind in _DECKS:
            if scene.size not in (None, chunk.number):
                raise UnreadError(f"I read two sizes for the {game.pile}: {scene.size} and {chunk.number}.", chunk.span)
            scene.size = chunk.number
        elif chunk.kind == "percent":
            scene.options["target"] = chunk.number
    if scene.size not in (None, game.size):
        scene.midgame = bool(kinds & {"deck_left", "usual_left", "left"}) or (has_outs and not scene.is_whole_deck)
    return scene, [chunk for chunk in chunks if chunk.kind not in (*_GOINGS, "percent")]


def _street(chunk: Chunk) -> list[Chunk]:
    """`on the river` says both how many cards are unseen and how many come."""
    if chunk.kind != "street":
        return [chunk]
    unseen, coming = map(int, chunk.value.split())
    return [replace(chunk, kind="next", numbers=(coming,)), replace(chunk, kind="usual_left", numbers=(unseen,))]


def _find_counts(chunks: list[Chunk]) -> list[Chunk]:
    """Marks numbers that count cards of any kind. `value` holds the kind of word before one."""
    out: list[Chunk] = []
    place = 0
    while place < len(chunks):
        chunk = chunks[place]
        place += 1
        back = len(out) - 1
        while kind_at(out, back) in ("my", "the", "a", "filler") and chunk.kind != "a":
            back -= 1
        before, has_piece = kind_at(out, back), kind_at(chunks, place) in ("piece", "thing")
        after = kind_at(chunks, place + has_piece)
        is_one = chunk.kind == "a" and has_piece and before in _SEEING
        if chunk.kind not in ("number", "only") and not is_one:
            out.append(chunk)
            continue
        counted = replace(chunk, kind="count", numbers=chunk.numbers or (1,), value=before)
        is_share = before in ("slash", "out_of") and kind_at(out, back - 1) in AMOUNTS
        if is_share and after == "noun" and back == len(out) - 1 and _is_share_of_deck(out[back - 1], out[back], chunk):
            out[back:] = [chunks[place + has_piece], replace(counted, kind="deck")]
            place += 1 + has_piece
        elif has_piece and after == "noun" and kind_at(chunks, place + 2) == "pile" and chunk.number >= _LIKELY_DECK:
            # `40 card aggro deck`
            out.append(replace(counted, kind="deck"))
            place += 3
        elif after in _NAMING and not (has_piece and after in ("each", "them")):
            out.append(chunk)
        elif (
            has_piece
            or before in ("in", "slash")
            or (before == "out_of" and (not is_share or chunk.number >= _LIKELY_DECK))
        ):
            place += has_piece
            if before in ("of", "out_of") and kind_at(out, back - 1) in (*AMOUNTS, "all", "none"):
                # `24 of my 60 cards are lands`
                noun = next((p for p in (place, place + 1) if kind_at(chunks, p) == "noun"), None)
                out[back:] = [chunks[noun]] if noun else []
                place = noun + 1 if noun else place
            out.append(counted)
        elif (
            (before in _SEEING and _is_a_draw(chunks, place, out, back))
            or (before == "of" and kind_at(out, back - 1) == "noun")
            or (before in ("kept", "open") and chunk.number == 7)
        ):
            out.append(counted)
        else:
            out.append(chunk)
    return out


def _is_share_of_deck(part: Chunk, sign: Chunk, whole: Chunk) -> bool:
    """`17/40 lands` gives two sizes, where `2 out of 4 Bolts` asks for two."""
    return part.kind == "number" and whole.number >= _LIKELY_DECK and (sign.kind == "slash" or part.number > 7)


def _is_a_draw(chunks: list[Chunk], after: int, earlier: list[Chunk], verb: int) -> bool:
    """`draw 3` says how many are seen, unless it is what is asked: `odds I draw 3 by turn 5`."""
    if any(chunk.kind in TIMES for chunk in chunks):
        return False
    cue = next((chunk.kind for chunk in reversed(earlier[:verb]) if chunk.kind not in ("filler", "of", "my")), "")
    return cue != "ask" or any(
        chunk.kind in (*AMOUNTS, "a", "none") for chunk in chunks[after:] if kind_at(chunks, after) == "and"
    )


def _settle_counts(chunks: list[Chunk], has_outs: bool, is_bag: bool, game: Game) -> list[Chunk]:
    counts = [chunk for chunk in chunks if chunk.kind == "count"]
    kinds = {chunk.kind for chunk in chunks}
    largest = max((chunk.number for chunk in chunks if chunk.kind in ("number", "size", "only")), default=0)

    def is_deck(count: Chunk) -> bool:
        number = count.number
        if kinds.intersection(_DECKS) or count.value in (*_SEEING, "kept", "open") or number < largest:
            return False
        if len({other.number for other in counts}) > 1:
            return number == max(other.number for other in counts) and (
                number >= _SURELY_DRAW or (len(counts) == 2 and not kinds.intersection(TIMES))
            )
        if kinds & {"seen", "draws", "next", "next_turns", "after_draws"}:
            return all(number > chunk.number for chunk in chunks if chunk.kind in TIMES and chunk.numbers)
        if kinds.intersection(TIMES):
            return number >= _LIKELY_DECK
        if count.value == "in":
            return number >= _SURELY_DECK or number == game.size or (has_outs and number >= _SURELY_DRAW)
        return number >= _SURELY_DRAW or has_outs or (count.value == "out_of" and not is_bag)

    settled = {
        id(count): "deck" if is_deck(count) else "hand_of" if count.value in ("kept", "open") else "seen"
        for count in counts
    }
    return [replace(chunk, kind=settled[id(chunk)]) if chunk.kind == "count" else chunk for chunk in chunks]
