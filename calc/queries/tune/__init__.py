"""The best changes of one card, and what they cost the deck's other goals."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import permutations, product
from typing import NamedTuple

from calc.binding.bind import game_and_deck
from calc.budget import Budget
from calc.errors import QuestionError
from calc.model.card_sets import venn_regions
from calc.model.deck import Card, Deck
from calc.model.figures import Figure, Shift
from calc.model.terms import Some
from calc.queries.counting import SIDE_WORK, floor_of
from calc.queries.goals import games_goal, goals_of
from calc.queries.playing import played_if_it_matters
from calc.queries.reading import Reading, Situation, read
from calc.queries.tune.kinds import Kind, Move, kinds_of, sets_in
from calc.queries.tune.shifts import Shifts, exact_shifts, shifts_of

_LISTED = 4
_SHORTLISTED = 8
_SAME_CARD = 3
_MOST_KINDS = 100
_MOST_OTHER_GOALS = 3
_MOST_CHOICES = 4
# For each of the three steps: with plain draws, and with effects or mulligans.
_PLAIN_WORK, _SLOW_WORK = 8_000_000, 36_000_000
# Flood is a rough measure, so the number of lands should change only for a gain of this many times the cost.
_CLEARLY = Fraction(3, 2)
# The player did not ask for the game's goal, and would not give up a card for less of it than this.
_WORTH_ADVICE = Fraction(1, 400)


@dataclass(frozen=True)
class Swap:
    """One card in for one out, or only either."""

    add: Card | None
    cut: Card | None
    shift: Shift
    # False where the game allows no more copies of `add`, so that it would take another card like it.
    has_room: bool = True
    # The cards that could go in place of `cut`, and whether the question has no use for any of them.
    alike: Sequence[Card] = ()
    cuts_spare: bool = False
    adds_spare: bool = False
    # What it does to the deck's other goals, by name, and to the chance of flooding.
    others: Mapping[str, Shift] = field(default_factory=dict)
    flood: Shift | None = None


class Lands(NamedTuple):
    """A land in place of a spare card, and the reverse."""

    more: Swap
    fewer: Swap

    @property
    def advice(self) -> int:
        """1 for more lands, -1 for fewer, and 0 if neither clearly gains more than it costs."""
        more, fewer = self
        if more.flood and more.shift.is_clear and more.shift.gain > _CLEARLY * more.flood.gain:
            return 1
        return -1 if fewer.flood and fewer.flood.gain < _CLEARLY * fewer.shift.gain else 0


@dataclass(frozen=True)
class Tuning:
    reading: Reading
    today: Figure
    # The best first. Each gains more than the noise.
    swaps: Sequence[Swap]
    # The best card to cut and to add, and a spare card for each.
    outright: Sequence[Swap]
    lands: Lands | None
    # Whether swaps were ranked by their gain less the flooding that they add.
    is_guarded: bool
    # Whether every swap was tried, and not only those whose two halves promised most.
    tried_all: bool
    # Of the swaps that were tried; 0 if they were exact.
    margin: float
    # Whether effects that bear on the question were left out.
    unplayed: bool


@dataclass(frozen=True)
class Tune:
    """It takes up to `STEPS` steps, each with its own allowance of work. The other fields hold what they have found."""

    situation: Situation
    shortlist: Sequence[Move] | None = None
    shifts: Shifts | None = None

    STEPS = 3

    def answer(self, budget: Budget) -> Tuning:
        state = NextStep(self).answer(budget)
        return state if isinstance(state, Tuning) else state.answer(Budget())

    @property
    def steps_done(self) -> int:
        return (self.shortlist is not None) + (self.shifts is not None)


@dataclass(frozen=True)
class NextStep:
    """For whoever shows progress. Quick steps run together."""

    tune: Tune

    def answer(self, budget: Budget) -> Tune | Tuning:
        tune, tuner = self.tune, _Tuner(self.tune.situation, budget)
        if tune.shifts is not None:
            return tuner.concluded(tune.shifts, tune.shortlist)
        if tune.shortlist is not None:
            return replace(tune, shifts=tuner.confirmed(tune.shortlist))
        if (shifts := tuner.all_tried()) is None:
            return replace(tune, shortlist=tuner.shortlist())
        return tuner.concluded(shifts, None)


class _Tuner:
    def __init__(self, situation: Situation, budget: Budget) -> None:
        if situation.hand or situation.gone or situation.drawn is not None:
            raise QuestionError("A deck is tuned from a fresh deal, with no cards in hand or gone.")
        self.reading, self.floor, self.budget = read(situation), floor_of(situation), budget
        problem = self.reading.problem
        problem.check_one_shuffle("Tuning")
        self.work = _SLOW_WORK if problem.played or self.floor else _PLAIN_WORK
        budget.spend(30 * len(problem.counts) * (1 + min(len(sets_in(problem)), _MOST_KINDS)))
        self.kinds = kinds = kinds_of(self.reading)
        if not 1 < len(kinds) <= _MOST_KINDS:
            raise QuestionError(f"Tuning takes 2 to {_MOST_KINDS} kinds of card, and this question has {len(kinds):,}.")
        self.kind = {entry: kind for kind in kinds for entry in kind.adds}
        self.swaps = [_move(added, cut) for added, cut in permutations(kinds, 2)]
        spare = (kind for kind in kinds if kind.is_spare and not kind.is_land)
        self.spare = max(spare, key=lambda kind: kind.size, default=None)
        land = max((k for k in kinds if k.is_land), key=lambda k: (k.has_room, k.size), default=None)
        self.land_moves = [_move(land, self.spare), _move(self.spare, land)] if land and self.spare else []
        self.floods = self._floods()
        game, deck = game_and_deck(situation)
        self.goals = goals_of(deck, game) if isinstance(deck, Deck) else []
        self.goal = problem.asked.goal if isinstance(problem.asked, Some) else ""
        self.is_guarded = bool(self.floods) and bool(games_goal(self.reading))

    def all_tried(self) -> Shifts | None:
        outright = [move for kind in self.kinds for move in (_move(kind, None), _move(None, kind))]
        return exact_shifts(self.reading, self.floor, [*self.swaps, *outright], self.work, self.budget)

    def shortlist(self) -> list[Move]:
        """A swap gains about as much as its two halves do, each against the same third card."""
        third = self.spare or max(self.kinds, key=lambda kind: kind.size)
        others = [kind for kind in self.kinds if kind is not third]
        halves = [move for kind in others for move in (_move(kind, third), _move(third, kind))]
        # Without effects, leaving out the mulligans makes this exact and quick.
        floor = self.floor if self.reading.problem.played else None
        found = shifts_of(self.reading, floor, halves, self.work, self.budget, seed=1)
        gains = {move: shift.gain for move, shift in found.items()} | {_move(third, third): Fraction()}
        promised = {
            move: gains[adding] + gains[cutting]
            for move in self.swaps
            if (adding := move._replace(cut=third.cuts[0])) in gains
            and (cutting := move._replace(add=third.adds[0])) in gains
        }
        best = self._best(promised, _SHORTLISTED)
        ends = [Move(best[0].add, None), Move(None, best[0].cut)] if best else []
        ends += [_move(self.spare, None), _move(None, self.spare)] if self.spare else []
        return list(dict.fromkeys([*best, *ends, *self.land_moves]))

    def confirmed(self, shortlist: Sequence[Move]) -> Shifts:
        """On other games than those that picked them, which would flatter them."""
        return shifts_of(self.reading, self.floor, shortlist, self.work, self.budget)

    def concluded(self, shifts: Shifts, shortlist: Sequence[Move] | None) -> Tuning:
        if not shifts:
            raise QuestionError("This deck is too small to change by a card.")
        gains = {move: shift.gain for move, shift in shifts.items() if shift.is_clear and None not in move}
        least = _WORTH_ADVICE if self.is_guarded else 0
        best = self._best({move: gain for move, gain in gains.items() if self._net(move, gain) > least}, _LISTED)
        others = dict(self._other_goals())
        chosen = {move: self._kindest(move, others.values()) for move in best}
        work = self.work // 2 // max(1, len(others))
        costs = {
            name: shifts_of(reading, self.floor, list(chosen.values()), work, self.budget)
            for name, reading in others.items()
            if chosen
        }
        swaps = [
            replace(
                self._swap(move, shifts[tried]), others={name: of[move] for name, of in costs.items() if move in of}
            )
            for tried, move in chosen.items()
        ]
        lands = [self._swap(move, shifts[move]) for move in self.land_moves if move in shifts]
        return Tuning(
            self.reading,
            next(iter(shifts.values())).before,
            swaps,
            [self._swap(move, shifts[move]) for move in self._outright(shifts)],
            Lands(*lands) if len(lands) == 2 and self.floods else None,
            self.is_guarded,
            shortlist is None,
            max((shift.margin for move, shift in shifts.items() if None not in move), default=0),
            not self.reading.problem.played and bool(played_if_it_matters(self.reading, False)),
        )

    def _best(self, gains: Mapping[Move, Fraction], most: int) -> list[Move]:
        """Not one card over and over, and with one that needs no new card, if any such gains."""

        def has_room(move: Move) -> bool:
            return move.add is not None and self.kind[move.add].has_room

        ranked = sorted(gains, key=lambda move: (-self._net(move, gains[move]), not has_room(move)))
        best: list[Move] = []
        for move in ranked:
            repeats = sum(move.add == other.add for other in best)
            if len(best) < most and repeats < (_SAME_CARD if has_room(move) else 1):
                best.append(move)
        if not any(map(has_room, best)) and (at_hand := next(filter(has_room, ranked), None)):
            return [*best[: most - 1], at_hand]
        return best

    def _outright(self, shifts: Shifts) -> list[Move]:
        moves: list[Move] = []
        for end, spare in enumerate([_move(None, self.spare), _move(self.spare, None)]):
            best = max((move for move in shifts if move[end] is None), key=lambda move: shifts[move].gain, default=None)
            is_spare = best and self.spare and any(self.kind[entry].is_spare for entry in best if entry is not None)
            moves += [spare] if is_spare or not best else [best, spare]
        return [move for move in moves if move in shifts]

    def _net(self, move: Move, gain: Fraction) -> Fraction:
        flood = self._flood(move) if self.is_guarded else None
        return gain - _CLEARLY * flood.gain if flood and flood.gain > 0 else gain

    def _flood(self, move: Move) -> Shift | None:
        added, cut = (entry is not None and self.kind[entry].is_land for entry in move)
        return self.floods.get(added - cut) if None not in move else None

    def _floods(self) -> dict[int, Shift]:
        """By how many lands a swap adds. It is counted on plain draws, since a player could dodge it by not drawing."""
        situation, game = self.reading.situation, self.reading.problem.game
        land, other = (next((kind for kind in self.kinds if kind.is_land == wanted), None) for wanted in (True, False))
        if land and other and game.flood and not self.reading.has_groups:
            with suppress(QuestionError):
                flood = read(Situation(game.flood, situation.deck, game, self.reading.problem.going))
                moves = {1: _move(land, other), -1: _move(other, land)}
                found = exact_shifts(flood, None, list(moves.values()), SIDE_WORK, Budget()) or {}
                return {lands: found[move] for lands, move in moves.items() if move in found}
        return {}

    def _other_goals(self) -> Iterator[tuple[str, Reading]]:
        """Each is asked at its own deadline. One that can no longer be asked has no cost to show."""
        situation = self.reading.situation._replace(seen=None, turn=None)
        for goal in [goal for goal in self.goals if goal.name != self.goal][:_MOST_OTHER_GOALS]:
            for going in (situation.going, None):
                with suppress(QuestionError):
                    yield goal.name, read(situation._replace(question=goal.name, going=going))
                    break

    def _kindest(self, move: Move, others: Iterable[Reading]) -> Move:
        """Of the cards that are alike for the question, those that do most for the other goals, on plain draws."""
        plain = [replace(one, problem=replace(one.problem, played=None)) for one in others]
        regions = venn_regions([*(cards for one in plain for cards in sets_in(one.problem)), -1])

        def one_of_each(entries: Sequence[int]) -> list[int]:
            firsts = (next((entry for entry in entries if region >> entry & 1), None) for region in regions)
            return sorted((entry for entry in firsts if entry is not None), key=entries.index)[:_MOST_CHOICES]

        added, cut = (self.kind[entry] for entry in move if entry is not None)
        adds = added.adds[: added.with_room] or added.adds
        moves = [Move(*pair) for pair in product(one_of_each(adds), one_of_each(cut.cuts))]
        found = [exact_shifts(one, None, moves, SIDE_WORK, Budget()) or {} for one in plain]
        return max(moves, key=lambda move: sum(shifts[move].gain for shifts in found if move in shifts))

    def _swap(self, move: Move, shift: Shift) -> Swap:
        cards = self.reading.index.cards
        swap = Swap(None, None, shift, flood=self._flood(move))
        if move.add is not None:
            kind = self.kind[move.add]
            swap = replace(swap, add=cards[move.add], has_room=kind.has_room, adds_spare=kind.is_spare)
        if move.cut is not None:
            kind = self.kind[move.cut]
            alike = [cards[entry] for entry in kind.cuts if entry != move.cut]
            swap = replace(swap, cut=cards[move.cut], alike=alike, cuts_spare=kind.is_spare)
        return swap


def _move(added: Kind | None, cut: Kind | None) -> Move:
    return Move(added.adds[0] if added else None, cut.cuts[0] if cut else None)
