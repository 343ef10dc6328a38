"""Chooses the moves to try on a deck, and of those tried, the ones to advise."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import permutations, product

from calc.binding.index import DeckIndex
from calc.budget import Budget
from calc.errors import QuestionError
from calc.model.card_sets import venn_regions
from calc.model.figures import Shift
from calc.model.terms import Some
from calc.queries.counting import SIDE_WORK, floor_of
from calc.queries.goals import games_goal
from calc.queries.playing import played_if_it_matters
from calc.queries.reading import Reading, Situation, read
from calc.queries.tune.advice import CLEARLY, Lands, Outright, Swap, Tuning
from calc.queries.tune.kinds import Kind, Move, kinds_of, sets_in
from calc.queries.tune.shifts import Shifts, exact_shifts, shifts_of

_LISTED = 4
_SHORTLISTED = 8
_SAME_CARD = 3
_MOST_KINDS = 100
_MOST_OTHER_GOALS = 3
_MOST_CHOICES = 4
# For each of the three steps: with plain draws, and with effects or mulligans.
_PLAIN_WORK, _SLOW_WORK = 5_000_000, 28_000_000
# The player did not ask for the game's goal, and would not give up a card for less of it than this.
_WORTH_ADVICE = Fraction(1, 400)


class Tuner:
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

    def concluded(self, shifts: Shifts, *, tried_all: bool) -> Tuning:
        if not shifts:
            raise QuestionError("This deck is too small to change by a card.")
        swaps = {move: shift for move, shift in shifts.items() if None not in move}
        least = _WORTH_ADVICE if self.is_guarded else 0
        gains = {move: one.gain for move, one in swaps.items() if one.is_clear and self._net(move, one.gain) > least}
        others = self._other_goals()
        chosen = {self._kindest(move, others.values()): shifts[move] for move in self._best(gains, _LISTED)}
        costs: dict[str, Shifts] = {}
        for name, reading in others.items() if chosen else ():
            with suppress(QuestionError):
                costs[name] = shifts_of(reading, self.floor, list(chosen), self.work // 2 // len(others), self.budget)
        lands = [one for move in self.land_moves for one in (shifts.get(move), self._flood(move)) if one]
        return Tuning(
            self.reading,
            next(iter(shifts.values())).before,
            [self._swap(move, shift, costs) for move, shift in chosen.items()],
            [*self._outright(shifts, is_added=False), *self._outright(shifts, is_added=True)],
            Lands(*lands) if len(lands) == len(Lands._fields) else None,
            self.is_guarded,
            tried_all,
            max((shift.margin for shift in swaps.values()), default=0),
            not self.reading.problem.played and bool(played_if_it_matters(self.reading, every_point=False)),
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

    def _outright(self, shifts: Shifts, *, is_added: bool) -> list[Outright]:
        """The best card, and a spare one."""
        tried = [
            Outright(self.reading.index.cards[entry], is_added, shift, kind.has_room, kind is self.spare)
            for kind in self.kinds
            for move in [_move(kind, None) if is_added else _move(None, kind)]
            for entry in move
            if entry is not None and (shift := shifts.get(move)) and (kind is self.spare or not kind.is_spare)
        ]
        ranked = sorted(tried, key=lambda one: -one.shift.gain)
        return ranked[:1] + [one for one in ranked[1:] if one.is_spare]

    def _net(self, move: Move, gain: Fraction) -> Fraction:
        flood = self._flood(move) if self.is_guarded else None
        return gain - CLEARLY * flood.gain if flood and flood.gain > 0 else gain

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

    def _other_goals(self) -> dict[str, Reading]:
        """Each is asked at its own deadline. In Magic the game's goal is one, to show what cutting a land costs."""
        reading, asked = self.reading, self.reading.problem.asked
        situation, index = reading.situation._replace(seen=None, turn=None), reading.index
        if not isinstance(index, DeckIndex):
            return {}
        goals = index.goals + (index.defaults[:1] if reading.problem.game.mana else [])
        names = [goal.name for goal in goals if not (isinstance(asked, Some) and asked.goal == goal.name)]
        others: dict[str, Reading] = {}
        # A goal may say for itself who goes first. One that cannot be asked has no cost to show.
        for name, going in product(list(dict.fromkeys(names))[:_MOST_OTHER_GOALS], (situation.going, None)):
            with suppress(QuestionError):
                others[name] = others.get(name) or read(situation._replace(question=name, going=going))
        return {name: other for name, other in others.items() if other.problem.is_one_shuffle}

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

    def _swap(self, move: Move, shift: Shift, costs: Mapping[str, Shifts]) -> Swap:
        cards, (add, cut) = self.reading.index.cards, (entry for entry in move if entry is not None)
        alike = [cards[entry] for entry in self.kind[cut].cuts if entry != cut]
        others = {name: shifts[move] for name, shifts in costs.items() if move in shifts}
        has_room, is_spare = self.kind[add].has_room, self.kind[cut].is_spare
        return Swap(cards[add], cards[cut], shift, has_room, alike, is_spare, self._flood(move), others)


def _move(added: Kind | None, cut: Kind | None) -> Move:
    return Move(added.adds[0] if added else None, cut.cuts[0] if cut else None)
