"""The pilot's answers. The same question always gets the same games, and none is ever refused."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate

from calc.budget import Budget
from calc.methods.mulligan.best import Advice
from calc.methods.mulligan.rules import looks_of
from calc.methods.play.collector import collector_paused
from calc.methods.play.mulligans import Mulligans, as_sets, keeping, known_hand, meets_keep, most_swapped, swapping
from calc.methods.play.openers import Openers
from calc.methods.play.packed import BOTTOM, Cards, size
from calc.methods.play.pilot import Pilot
from calc.methods.play.playfield import Playfield
from calc.methods.play.position import Position
from calc.methods.play.resolving import Option
from calc.methods.play.shoe import Shoe, Shuffles, places_of
from calc.model.figures import Estimate, Figure
from calc.model.played import PlayedProblem
from calc.model.zones import Point

PILOT_WORK = 40_000_000
_WIDEST = Fraction(1, 100)
_ROUND = 100
_FEWEST_GAMES = 20
# Even a chance near 0 or 1 gets this many, so that its first digits mean something.
_ENOUGH_GAMES = 2_000
_MOST_GAMES = 100_000
_GAME_WORK = 60
# The keep rule is fitted on games of its own, with at most this many hands of each size, and this share of the work.
_FITTING_GAMES = 1_000
_FITTING_SHARE = 4
_FITTING_LOOK = 100


@collector_paused
def estimate_chance(played: PlayedProblem, point: Point, work: int = PILOT_WORK) -> Estimate:
    """With no mulligan."""
    return Games(Playfield(played, point), None, work).tally(work)


@collector_paused
def estimate_mulligans(played: PlayedProblem, point: Point, floor: int, work: int = PILOT_WORK) -> Mulligans:
    games = Games(Playfield(played, point), floor, work)
    tally = games.tally(work)
    return Mulligans(Figure.estimated(tally), [Fraction(ends, tally.deals) for ends in games.endings])


@collector_paused
def pilot_keeps(played: PlayedProblem, point: Point, floor: int, hands: Sequence[Sequence[int]]) -> list[list[bool]]:
    """For each look but the last, whether `estimate_mulligans` keeps each of these lists of entries."""
    field = Playfield(played, point)
    games = Games(field, floor, PILOT_WORK)
    held = [games.pilot.merger.all_at_start(sum(field.entries[entry].one for entry in hand)) for hand in hands]
    return [[games.keeps(look, hand) for hand in held] for look in range(len(games.looks) - 1)]


@collector_paused
def estimate_advice(played: PlayedProblem, point: Point, floor: int, taken: int, work: int = PILOT_WORK) -> Advice:
    field = Playfield(played, point)
    games = Games(field, floor, work, taken + 1)
    hand, pilot = known_hand(field, Openers(field, Budget()), games.pilot.merger), games.pilot
    is_swap = played.problem.game.mulligan.kind == "swap"
    choice = swapping(field, hand) if is_swap else keeping(field, hand, looks_of(played.problem, floor)[taken])
    cards = pilot.pick(choice).change >> BOTTOM if choice.steps else 0

    def putting_back(number: int) -> bool:
        held, shoe = games.shuffles.deal(number)
        choice.hand = held
        position, change = next(field.resolver.picking(choice, pilot.merger.all_at_start(cards)))
        shoe.change(change)
        return pilot.wins(position, shoe)

    def whole(number: int) -> bool:
        held, shoe = games.shuffles.deal(number)
        return pilot.wins(field.start(held), shoe)

    kept = games.tally(games.work + work // 4, putting_back if cards and not is_swap else whole)
    if is_swap:
        other = games.tally(work, putting_back) if cards else None
    else:
        other = games.tally(work) if games.looks else None
    return Advice(Figure.estimated(kept), Figure.estimated(other) if other else None, as_sets(field, cards))


@collector_paused
def pilot_outcomes(
    played: PlayedProblem, point: Point, floor: int | None, games: int, work: int, seed: int = 0
) -> list[bool]:
    """Whether each game is won, for as many as the work allows."""
    return variant_outcomes(played, point, [played.problem.counts], floor, work, games, seed)[0]


@collector_paused
def variant_outcomes(
    played: PlayedProblem,
    point: Point,
    variants: Sequence[Sequence[int]],
    floor: int | None,
    work: int,
    games: int = _MOST_GAMES,
    seed: int = 0,
) -> list[list[bool]]:
    """For each variant of the deck's counts, whether each game is won. All get the same shuffles and the same pilot.

    A game is played again only if a card in which the variant differs from the first had a part in it.
    """
    every = [max(counts) for counts in zip(*variants, strict=True)]
    field = Playfield(replace(played, problem=replace(played.problem, counts=every, size=sum(every))), point)
    places = places_of(variants[0]) + [None] * (max(map(sum, variants)) - sum(variants[0]))
    run = Games(field, floor, work, seed=seed, places=places)
    others = [run.shuffles.variant(places_of(counts, places)) for counts in variants[1:]]
    outcomes: list[list[bool]] = [[] for _ in variants]
    while (game := len(outcomes[0])) < games and run.goes_on(game, work):
        won, shoes = run.play(game, run.shuffles)
        met, sought = {place for shoe in shoes for place in shoe.met}, set(shoes[-1].sought)
        outcomes[0].append(won)
        for found, other in zip(outcomes[1:], others, strict=True):
            found.append(run.play(game, other.shuffles)[0] if other.differs(met, sought) else won)
    return outcomes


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
