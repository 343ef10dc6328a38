"""Seeded games, played move by move: by the solver where there is a budget for it, else by the pilot."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from calc.budget import FULL_WORK, Budget
from calc.methods.mulligan.rules import looks_of
from calc.methods.play.gc_pause import collector_paused
from calc.methods.play.pilot.games import PILOT_WORK, Games
from calc.methods.play.pilot.habits import nature_of
from calc.methods.play.rules.mulligans import keeping, meets_keep, swapping
from calc.methods.play.rules.packed import Cards, Library
from calc.methods.play.rules.playfield import Playfield
from calc.methods.play.rules.position import Position
from calc.methods.play.rules.shuffles import Shuffles, places_of
from calc.methods.play.rules.steps import Option
from calc.methods.play.solver.openings import BestPlay
from calc.methods.play.tabletop import Event, Move, Tabletop
from calc.model.played import PlayedProblem
from calc.model.zones import Point

_GAME_WORK = 400
_MOVE_WORK = 150


@dataclass(frozen=True)
class Story:
    # The hands that were sent back whole, and the one that was played.
    mulligans: list[tuple[str, ...]]
    opener: tuple[str, ...]
    # What happened before turn 1, and then in each turn until the question was decided.
    turns: list[list[Event]]
    hand: tuple[str, ...]
    in_play: tuple[str, ...]
    won: bool


@dataclass(frozen=True)
class Use:
    """How a card was used over some games."""

    card: str
    # The share of the games that were won in which it was played, the likeliest turn, and what it most often took.
    share: Fraction
    turn: int
    takes: str | None


@collector_paused
def sample_games(
    played: PlayedProblem, point: Point, floor: int | None, seed: int, number: int, budget: Budget | None
) -> list[Story]:
    """With a budget they follow the best choices, or raise `TooWideError`. Without, they follow the pilot's."""
    player = _Player(Playfield(played, point, named=True), floor, seed, budget)
    return [player.play(game) for game in range(number)]


@collector_paused
def best_outcomes(
    played: PlayedProblem,
    point: Point,
    floor: int | None,
    seed: int,
    games: int,
    budget: Budget,
    work: int = PILOT_WORK,
) -> list[bool]:
    """Whether each game is won by the best choices. Solving past a full budget counts towards the `work`."""
    player, outcomes = _Player(Playfield(played, point), floor, seed, budget), list[bool]()
    while len(outcomes) < games and player.work + max(0, budget.spent - FULL_WORK) < work:
        outcomes.append(player.play(len(outcomes)).won)
    return outcomes


def uses(stories: Sequence[Story], cards: Sequence[str]) -> list[Use]:
    """How those of the cards that helped to win were played, the commonest first."""
    wins = [story for story in stories if story.won]
    games: Counter[str] = Counter()
    turns: dict[str, Counter[int]] = defaultdict(Counter)
    taken: dict[str, Counter[str]] = defaultdict(Counter)
    for story in wins:
        card, seen = "", []
        for turn, events in enumerate(story.turns):
            for event in events:
                if event.verb in ("play", "use"):
                    card = event.cards[0]
                    turns[card][turn] += 1
                    seen.append(card)
                elif event.verb == "find" or event.to in ("hand", "play", "tapped"):
                    taken[card].update(event.cards)
        games.update(dict.fromkeys(seen, 1))
    return [
        Use(
            card,
            Fraction(number, len(wins)),
            turns[card].most_common(1)[0][0],
            max(taken[card], key=taken[card].__getitem__, default=None),
        )
        for card, number in games.most_common()
        if card in cards
    ]


class _Player:
    def __init__(self, field: Playfield, floor: int | None, seed: int, budget: Budget | None) -> None:
        self.field, self.work = field, 0
        self._swaps = floor is not None and field.problem.game.mulligan.kind == "swap"
        self._looks = [0] if floor is None else looks_of(field.problem, floor)
        self._judge = _BestJudge(field, self._looks, budget) if budget else _PilotJudge(field, floor)
        self._shuffles = Shuffles(field, lambda kind: kind, seed, places_of(field.problem.counts))
        self._chosen: dict[tuple[object, ...], Move] = {}

    def play(self, game: int) -> Story:
        field, sent_back = self.field, []
        for look in range(len(self._looks)):
            hand, shoe = self._shuffles.deal(game, look, is_as_known=not look or not field.problem.hand_size)
            if look == len(self._looks) - 1 or self._keeps(look, hand):
                break
            sent_back.append(hand)
        start = keeping(field, hand, self._looks[look])
        if self._swaps and not (field.problem.keep and meets_keep(field, hand)):
            options = Option(start), Option(swapping(field, hand))
            start = max(options, key=lambda option: self._judge.score(option, shoe.library)).position
        table = Tabletop(field, start, shoe)
        self.work += _GAME_WORK
        while table.position.goal.outcome is None:
            self.work += _MOVE_WORK
            key = *table.position.fields(), shoe.library
            if key not in self._chosen:
                self._chosen[key] = self._choice(table)
            table.make(self._chosen[key])
        mulligans = list(map(table.names, sent_back))
        return Story(mulligans, table.names(hand), table.log, table.hand, table.in_play, table.position.goal.outcome)

    def _keeps(self, look: int, hand: Cards) -> bool:
        if self.field.problem.keep and (look or not self.field.problem.hand_size):
            return meets_keep(self.field, hand)
        return self._judge.keeps(look, hand)

    def _choice(self, table: Tabletop) -> Move:
        """Among equals it plays a land, and otherwise nothing that it has no need of."""
        moves = table.moves()
        self.work += _MOVE_WORK * len(moves)
        if len(moves) == 1:
            return moves[0]
        scores = [self._judge.score(move.option, table.shoe.library) for move in moves]
        if not table.position.steps:
            scores[-1] = self._judge.passing(table.position, table.shoe.library)
        highest = max(scores)
        best = [move for move, score in zip(moves, scores, strict=True) if score == highest]
        if table.position.steps:
            return best[0]
        if best[-1].play is None:
            return next((move for move in best if move.play and move.play.is_land), best[-1])
        return min(best, key=lambda move: nature_of(move.play).rank if move.play else 0)


class _BestJudge:
    def __init__(self, field: Playfield, looks: list[int], budget: Budget) -> None:
        self._field, self._looks, best = field, looks, BestPlay(field, budget)
        self._solver = best.solver
        self._mulligans = best.afresh().london(looks[1:])[0] if len(looks) > 1 else []

    def score(self, option: Option, library: Library) -> float | Fraction:
        return self._solver.score(option, library)

    def passing(self, position: Position, library: Library) -> float | Fraction:
        return self._solver.worth(self._field.turns.ended(position), library)

    def keeps(self, look: int, hand: Cards) -> bool:
        worth = self._solver.worth(keeping(self._field, hand, self._looks[look]), self._field.library - hand)
        return self._solver.chance(worth) >= self._mulligans[look]


class _PilotJudge:
    def __init__(self, field: Playfield, floor: int | None) -> None:
        self._games = Games(field, floor, PILOT_WORK)

    def score(self, option: Option, library: Library) -> float | Fraction:
        return self._games.pilot.score(option)

    def passing(self, position: Position, library: Library) -> float | Fraction:
        return self._games.pilot.score(Option(position), depth=0)

    def keeps(self, look: int, hand: Cards) -> bool:
        return self._games.keeps(look, hand)
