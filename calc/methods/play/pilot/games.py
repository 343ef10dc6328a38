"""Seeded games for the pilot: its mulligans, and how many games to play."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import accumulate

from calc.methods.mulligan.rules import looks_of
from calc.methods.play.pilot.choosing import Pilot
from calc.methods.play.rules.mulligans import (
    keeping,
    meets_keep,
    most_swapped,
    swapping,
)
from calc.methods.play.rules.packed import Cards, size
from calc.methods.play.rules.playfield import Playfield
from calc.methods.play.rules.position import Position
from calc.methods.play.rules.shuffles import Shoe, Shuffles, places_of
from calc.methods.play.rules.steps import Option
from calc.model.figures import Estimate

PILOT_WORK = 32_000_000
_WIDEST = Fraction(1, 100)
_ROUND = 100
_FEWEST_GAMES = 20
# Even a chance near 0 or 1 gets this many, so that its first digits mean something.
_ENOUGH_GAMES = 2_000
_GAME_WORK = 60
# The keep rule is fitted on games of its own, with at most this many hands of each size, and this share of the work.
_FITTING_GAMES = 1_000
_FITTING_SHARE = 5
_FITTING_LOOK = 100


class Games:
    """With a `floor`, the pilot takes mulligans; `taken` of them are past."""

    def __init__(
        self,
        field: Playfield,
        floor: int | None,
        work: int,
        taken: int = 0,
        seed: int = 0,
        places: Sequence[int | None] = (),
    ) -> None:
        self.field, self.pilot = field, Pilot(field)
        self.shuffles = Shuffles(field, self.pilot.merger.at_start, seed, places or places_of(field.problem.counts))
        self._is_as_known = not taken
        self._swaps = floor is not None and field.problem.game.mulligan.kind == "swap"
        self.looks = [0] if floor is None else looks_of(field.problem, floor)[taken:]
        self.endings = [0] * (most_swapped(field) + 1 if self._swaps else len(self.looks))
        self._dealt = 0
        self._swapped: dict[Cards, Option] = {}
        # For each look but the last, the lowest score that is a keep.
        self._bars = [] if field.problem.keep or len(self.looks) < 2 else self._fitted(work // _FITTING_SHARE)

    @property
    def work(self) -> int:
        return self.pilot.work + self._dealt * (_GAME_WORK + self.field.problem.size // 4)

    def goes_on(self, games: int, work: int) -> bool:
        """The first few games may overdraw the work."""
        return not games or self.work < (max(work, PILOT_WORK) if games < _FEWEST_GAMES else work)

    def tally(self, work: int, wins: Callable[[int], bool] | None = None) -> Estimate:
        """Plays until the interval is narrow, or the work has all been done."""
        hits = games = 0
        while self.goes_on(games, work):
            hits += (wins or self.wins)(games)
            games += 1
            if games >= _ENOUGH_GAMES and not games % _ROUND:
                low, high = (tally := Estimate(hits, games)).interval
                if max(tally.rate - low, high - tally.rate) <= _WIDEST:
                    break
        self.pilot.forget()
        return Estimate(hits, games)

    def wins(self, game: int) -> bool:
        return self.play(game, self.shuffles)[0]

    def play(self, game: int, shuffles: Shuffles) -> tuple[bool, list[Shoe]]:
        """Whether it is won, and the shoe of each look."""
        shoes = []
        for look in range(len(self.looks)):
            self._dealt += 1
            hand, shoe = shuffles.deal(game, look, self._is_as_known)
            shoes.append(shoe)
            if self._swaps:
                position, change = self.swap(hand)
                shoe.change(change)
                self.endings[size(change)] += 1
                return self.pilot.wins(position, shoe), shoes
            if self.keeps(look, hand):
                break
        self.endings[look] += 1
        return self.pilot.wins(keeping(self.field, hand, self.looks[look]), shoe), shoes

    def keeps(self, look: int, hand: Cards) -> bool:
        if look == len(self.looks) - 1:
            return True
        if self.field.problem.keep:
            return meets_keep(self.field, hand)
        return self._score(keeping(self.field, hand, self.looks[look])) >= self._bars[look]

    def swap(self, hand: Cards) -> Option:
        if hand not in self._swapped:
            options = [Option(self.field.start(hand))]
            if not (self.field.problem.keep and meets_keep(self.field, hand)):
                options.append(self.pilot.pick(swapping(self.field, hand)))
            self._swapped[hand] = max(options, key=self.pilot.score)
        return self._swapped[hand]

    def _score(self, position: Position) -> float:
        return self.pilot.score(Option(position))

    def _fitted(self, work: int) -> list[float]:
        """From the last look back: keep the best hands, down to where they win less than the next look does."""
        puts = sorted(set(self.looks))
        trials = {put: self._trials(put, work * share // len(puts)) for share, put in enumerate(puts, 1)}
        last = trials[self.looks[-1]]
        bars, chance = list[float](), sum(won for _, won in last) / len(last)
        for put in reversed(self.looks[:-1]):
            hands = trials[put]
            gains = list(accumulate(won - chance for _, won in hands))
            # Hands of one score are kept or sent back together.
            cuts = [at for at in range(len(hands)) if at == len(hands) - 1 or hands[at][0] > hands[at + 1][0]]
            best = max(reversed(cuts), key=gains.__getitem__)
            bars.insert(0, hands[best][0])
            chance += max(0, gains[best]) / len(hands)
        return bars

    def _trials(self, put: int, work: int) -> list[tuple[float, bool]]:
        """Hands that are all kept, the best first: each one's score, and whether it won."""
        trials: list[tuple[float, bool]] = []
        while len(trials) < _FITTING_GAMES and self.goes_on(len(trials), work):
            self._dealt += 1
            hand, shoe = self.shuffles.deal(len(trials), _FITTING_LOOK + put, is_as_known=False)
            position = keeping(self.field, hand, put)
            trials.append((self._score(position), self.pilot.wins(position, shoe)))
        return sorted(trials, key=lambda trial: -trial[0])
