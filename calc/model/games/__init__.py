"""The games. Each is one TOML file in this folder, named after its id."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib import resources
from typing import Any, Literal

from calc.errors import CalcError
from calc.model.deck import fold

Going = Literal["first", "second"]
GOINGS: tuple[Going, Going] = ("first", "second")
DEFAULT_GAME = "magic"


@dataclass(frozen=True)
class MulliganRule:
    kind: Literal["none", "london", "swap", "redraw", "forced"] = "none"
    # London: mulligans that cost no card.
    free: int = 0
    # Swap: how many cards may go, and whether they are shuffled back or go to the bottom.
    most: int | None = None
    shuffled_back: bool = True


@dataclass(frozen=True)
class PlayRules:
    """How cards are played, when effects are. The names are tags or cards."""

    costs: bool = False
    land_drops: int = 0
    # Mana that needs no card: on the first turn going first and second, what each turn adds, and the most.
    first_mana: tuple[int, int] = (0, 0)
    more_mana: int = 0
    most_mana: int | None = None
    # Going second, one more mana, once.
    coin: bool = False
    # Where the player could do otherwise, what is taken for granted.
    assumed: str = ""
    # Cards that need no effect to be played, and stay in play.
    permanents: tuple[str, ...] = ()
    once: tuple[str, ...] = ()
    # Of those, the ones that the first player cannot play on turn 1.
    not_on_first_turn: tuple[str, ...] = ()
    unplayed: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return *self.permanents, *self.once, *self.unplayed

    def mana_on(self, turn: int, is_second: bool) -> int:
        mana = self.first_mana[is_second] + self.more_mana * (turn - 1)
        return mana if self.most_mana is None else min(mana, self.most_mana)


@dataclass(frozen=True)
class DefaultGoal:
    """For a deck that knows the words in `needs`. `{commander}` is its commander, and `{turn}` when that is on time."""

    name: str
    question: str
    purpose: str
    needs: tuple[str, ...]


@dataclass(frozen=True)
class GameTerm:
    """One of a game's own words for what a hand holds. `says` is how a reply puts it."""

    names: tuple[str, ...]
    says: str
    # It is a question in the short form; or a suit of exactly so many cards;
    means: str = ""
    suit_length: int | None = None
    # or a poker hand, which beats every lower level: so many cards of each of some ranks, in a row, or of one suit.
    level: int = 0
    alike: tuple[int, ...] = ()
    run: int = 0
    suited: int = 0
    # The rank at which the run must start.
    lowest: int | None = None


@dataclass(frozen=True, eq=False)
class Game:
    id: str
    name: str
    size: int
    # Pairs hold the figure going first, then going second.
    opener: tuple[int, int]
    first_draw: tuple[int, int] = (1, 1)
    draw: int = 1
    # Whether the deal is the whole hand, so that more draws mean nothing unless they are asked for.
    hand_is_final: bool = False
    # The smallest and largest draw deck that is usual, where that is not just `size`.
    usual: tuple[int, int] | None = None
    mulligan: MulliganRule = MulliganRule()
    play: PlayRules = PlayRules()
    # The most copies of one card in a deck, and the tags of cards that come only singly.
    copies: int | None = None
    single: tuple[str, ...] = ()
    # A deck with no goal has the first of these that fits it.
    goals: tuple[DefaultGoal, ...] = ()
    # Questions that say when a player has drawn too many lands, and which openers are usually kept.
    flood: str = ""
    usual_keep: str = ""
    # The plans in `reports` that its decks get, beside those that all decks do.
    report: tuple[str, ...] = ("costs", "searchers")
    prizes: int = 0
    life: int = 0
    # How many unseen pieces one player of two cannot draw.
    out_of_reach: int = 0
    # Whether all players draw from one pile, though the game brings none.
    one_pile: bool = False
    # Names for the turns, in a game where they turn up cards that all players share. There are no later ones.
    streets: tuple[str, ...] = ()
    terms: tuple[GameTerm, ...] = ()
    # The ranks as they follow each other in a run.
    rank_order: tuple[int, ...] = ()
    # The attribute that `-2 or better` goes by, where pieces are named after its values.
    graded_by: str = ""
    # Attributes that an amount adds up without the word `total`.
    totals: tuple[str, ...] = ()
    # Whether `4-4-3-2` and `3-2 split` are terms, and whether `123m` in a list is 1m, 2m and 3m.
    has_shapes: bool = False
    digit_runs: bool = False
    # Said under every answer.
    remark: str = ""
    # Names for the cards of which an opener must hold one, and for those that it always holds.
    opener_needs: tuple[str, ...] = ()
    starts_in_opener: tuple[str, ...] = ()
    mana: bool = False
    letters: bool = False
    # What players call one piece, all of them, and those they hold.
    piece: str = "card"
    pile: str = "deck"
    held: str = "hand"
    # Whole commands that show what can be asked.
    examples: tuple[str, ...] = ()
    # The page of help for a game with no rules to list: sentences, and whole commands.
    guide: tuple[str, ...] = ()
    nicknames: tuple[str, ...] = ()
    # What its players say, for the reader of plain questions.
    words: Mapping[str, Any] = field(default_factory=dict)
    # A fixed set's contents, in our own list format.
    contents: str = ""
    # The id of a game whose file fills in this one's.
    based_on: str = ""

    def __reduce__(self) -> tuple[object, tuple[str]]:
        """There is one of each game, in every process."""
        return get_game, (self.id,)

    def seen(self, turn: int, going: Going = "first") -> int:
        """Cards seen by a turn; turn 0 is the opener."""
        side = going == "second"
        return self.opener[side] + (self.first_draw[side] + self.draw * (turn - 1) if turn else 0)

    def turn_for(self, seen: int, going: Going = "first") -> int:
        """The first turn by which that many cards are seen."""
        if seen <= self.seen(0, going):
            return 0
        return 1 + max(0, -((self.seen(1, going) - seen) // self.draw))

    @cached_property
    def last_card(self) -> int | None:
        """How many cards a whole deal shows a player, in a game with streets."""
        return self.seen(len(self.streets)) if self.streets else None

    @property
    def is_shared(self) -> bool:
        return self.one_pile or bool(self.contents)

    @property
    def going_matters(self) -> bool:
        return len(set(self.opener)) > 1 or len(set(self.first_draw)) > 1

    def is_like(self, other: "Game") -> bool:
        """Whether they are played with the same cards, as Commander and Limited are."""
        return bool(self.words.get("like", self.id) == other.words.get("like", other.id))

    def is_usual_size(self, size: int) -> bool:
        low, high = self.usual or (self.size, self.size)
        return low <= size <= high


@cache
def game_ids() -> tuple[str, ...]:
    names = (entry.name for entry in resources.files(__name__).iterdir())
    return tuple(sorted(name.removesuffix(".toml") for name in names if name.endswith(".toml")))


def all_games() -> list[Game]:
    """Deck games, then fixed sets."""
    return sorted(map(_load, game_ids()), key=lambda game: (bool(game.contents), game.id != DEFAULT_GAME))


def get_game(name: str) -> Game:
    """The game with this id, name or nickname, in any case and spelling of its punctuation."""
    if name in game_ids():
        return _load(name)
    for game in all_games():
        if _squeeze(name) in (game.id, _squeeze(game.name), *game.nicknames):
            return game
    from rapidfuzz import fuzz, process

    nearest = process.extractOne(_squeeze(name[:50]), game_ids(), scorer=fuzz.ratio, score_cutoff=75)
    advice = f"Did you mean {nearest[0]}?" if nearest else f"The games are: {', '.join(game_ids())}."
    raise CalcError(f"There is no game called “{name[:50]}”. {advice}")


def _squeeze(name: str) -> str:
    return "".join(filter(str.isalnum, fold(name)))


def _frozen(table: dict[str, Any]) -> dict[str, Any]:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in table.items()}


def _read(game_id: str) -> dict[str, Any]:
    """A game that is `based_on` another has the keys that it lacks from there, and adds to its contents."""
    data: dict[str, Any] = tomllib.loads(resources.files(__name__).joinpath(f"{game_id}.toml").read_text("utf-8"))
    if "based_on" not in data:
        return data
    base = {key: value for key, value in _read(data["based_on"]).items() if key not in ("nicknames", "words")}
    return base | data | {"contents": base["contents"] + data.get("contents", "")}


@cache
def _load(game_id: str) -> Game:
    data = _read(game_id)
    for key in ("opener", "first_draw"):
        if isinstance(data.get(key), int):
            data[key] = [data[key]] * 2
    fields = _frozen(data)
    fields["play"] = PlayRules(**_frozen(data.get("play", {})))
    fields["goals"] = tuple(DefaultGoal(**_frozen(goal)) for goal in data.get("goals", ()))
    fields["terms"] = tuple(GameTerm(**_frozen(term)) for term in data.get("terms", ()))
    fields["mulligan"] = MulliganRule(**data.get("mulligan", {}))
    return Game(id=game_id, **fields)
