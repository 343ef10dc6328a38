"""What a question says of the deck and the draw, as against the cards that it asks for."""

from dataclasses import dataclass, field, replace

from calc.language.plain.card_counts import DECKS, find_counts, settle_counts
from calc.language.plain.chunks import Chunk
from calc.language.plain.dealt_cards import take_dealt_cards
from calc.language.plain.nouns import Noun
from calc.language.plain.paraphrase import UnreadError
from calc.model.games import Game, Going

_GOINGS: dict[str, Going] = {"going_first": "first", "going_second": "second"}
_DECK_SIZES = (30, 40, 41, 42, 50, 60, 99, 100)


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
    # Only its jargon says that the question is about this game.
    is_hinted: bool = False
    # Nothing says which game it is about.
    is_assumed: bool = False
    # What the paraphrase will carry.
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
    has_outs |= any(chunk.value == "off the top" for chunk in chunks)
    kinds |= {"open-ended" for chunk in chunks if chunk.value == "open-ended" or chunk.kind == "choose"}
    scene = Scene(game, has_deck, kinds, has_outs, bool(kinds & {"bag", "container", "in_bag", "thing"}))
    hand, chunks = take_dealt_cards(chunks)
    scene.options |= ({"hand": hand} if hand else {}) | ({"replace": "true"} if "replace" in kinds else {})
    chunks = [chunk for chunk in chunks if chunk.kind != "replace"]
    chunks = find_counts([part for chunk in chunks for part in _street(chunk)], game.seen(0, "first"))
    kinds.update(chunk.kind for chunk in chunks)
    chunks = settle_counts(chunks, has_outs, scene.is_bag, game.size)
    kinds.update(chunk.kind for chunk in chunks)
    for chunk in chunks:
        if chunk.kind in _GOINGS:
            scene.going = _GOINGS[chunk.kind]
            if scene.options.setdefault("going", scene.going) != scene.going:
                raise UnreadError("You go either first or second: ask about one at a time.", chunk.span)
        elif chunk.kind in DECKS:
            if scene.size not in (None, chunk.number):
                raise UnreadError(f"I read two sizes for the {game.pile}: {scene.size} and {chunk.number}.", chunk.span)
            scene.size = chunk.number
        elif chunk.kind == "percent":
            scene.options["target"] = chunk.number
    if scene.size not in (None, game.size):
        is_under_way = has_outs or bool(kinds & {"kept", "in_hand", "gone"})
        scene.midgame = bool(kinds & {"deck_left", "usual_left", "left"}) or (is_under_way and not scene.is_whole_deck)
    if scene.midgame and chunks[0].kind == "turn":
        # `turn 5, 48 cards left` only says how far the game has come.
        chunks = chunks[1:]
    return scene, [chunk for chunk in chunks if chunk.kind not in (*_GOINGS, "percent")]


def _street(chunk: Chunk) -> list[Chunk]:
    """`on the river` says both how many cards are unseen and how many come."""
    if chunk.kind != "street":
        return [chunk]
    unseen, coming = map(int, chunk.value.split())
    return [replace(chunk, kind="next", numbers=(coming,)), replace(chunk, kind="usual_left", numbers=(unseen,))]
