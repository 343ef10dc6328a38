"""Real deals beside the exact chance. A long run comes a piece at a time, so that it can be shown as it goes."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TYPE_CHECKING

from calc.budget import Budget
from calc.errors import QuestionError
from calc.methods.dealer.run import MOST_WORK, Run, Sample
from calc.methods.engine.counter import chance
from calc.methods.mulligan.best import best_strategy
from calc.methods.mulligan.rules import check_mulligans, looks_of
from calc.methods.play.estimates import PILOT_WORK, pilot_outcomes
from calc.methods.play.stories import Story, best_outcomes
from calc.model.played import PlayedProblem, as_played
from calc.queries.best_line import most_telling, told_games
from calc.queries.counting import counted, floor_of, if_affordable
from calc.queries.mulligan import affordable_strategy
from calc.queries.reading import Reading, Situation, read

if TYPE_CHECKING:
    from calc.methods.dealer.dealer import Dealer

__all__ = ["Progress", "Run", "Sample", "Simulate", "Simulation"]

# The first piece is small enough to be quick, and finishes most requests.
_FIRST_WORK = 300_000
_PIECE_WORK = 6_000_000
_LONGEST_PIECE_WORK = 25_000_000
# The game that is told is picked from these.
_STORIES = 12


@dataclass(frozen=True)
class Progress:
    run: Run
    # None when the question is too wide to count.
    chance: Fraction | None
    # What every piece must spend again to know the mulligan choices.
    setup_work: int

    @property
    def piece_work(self) -> int:
        return max(_PIECE_WORK, min(2 * self.setup_work, _LONGEST_PIECE_WORK))

    @property
    def is_slow(self) -> bool:
        """Whether the next piece is a long one."""
        return bool(self.run.work) or self.setup_work > _FIRST_WORK


@dataclass(frozen=True)
class Simulation:
    reading: Reading
    progress: Progress
    # With effects, a finished run tells one game.
    story: Story | None = None


@dataclass(frozen=True)
class Simulate:
    """The first answer has only the exact chance. Ask again with its progress until the run is done."""

    situation: Situation
    deals: int = 10_000
    seed: int = 0
    progress: Progress | None = None

    def answer(self, budget: Budget) -> Simulation:
        reading, progress = read(self.situation), self.progress
        if played := as_played(reading.problem, reading.point):
            return self._played(reading, played, budget)
        if not progress:
            return Simulation(reading, self._survey(reading, budget))
        work = progress.piece_work if progress.run.work else _FIRST_WORK
        run = progress.run.carry_on(self._dealer(reading, progress), work, budget)
        return Simulation(reading, replace(progress, run=run))

    def _played(self, reading: Reading, played: PlayedProblem, budget: Budget) -> Simulation:
        """Games cost far more than deals, so there are only as many as one piece of work allows."""
        point, floor = reading.point, self._floor(reading)
        if not self.progress:
            found = if_affordable(lambda: counted(reading.problem, [point], floor, budget))
            return Simulation(
                reading, Progress(Run(self.seed, self.deals), found[point].value if found else None, _PIECE_WORK)
            )
        is_solved = self.progress.chance is not None
        if is_solved:
            # The survey has shown that the best choices can be afforded.
            outcomes = best_outcomes(played, point, floor, self.seed, self.deals, Budget(MOST_WORK))
        else:
            outcomes = pilot_outcomes(played, point, floor, self.deals, PILOT_WORK, seed=self.seed)
        stories = told_games(played, floor, self.seed, _STORIES, budget, is_solved=is_solved)
        progress = replace(self.progress, run=Run.of_games(self.seed, outcomes))
        return Simulation(reading, progress, most_telling(stories, reading.cards_played))

    def _floor(self, reading: Reading) -> int | None:
        if floor := floor_of(self.situation):
            if reading.problem.hand_size:
                message = "With mulligans, every deal starts from a new hand. Leave out hand."
                raise QuestionError(message, remedy="mulligan")
            check_mulligans(reading.problem, reading.point)
        return floor

    def _survey(self, reading: Reading, budget: Budget) -> Progress:
        problem, point, floor = reading.problem, reading.point, self._floor(reading)
        run = Run(self.seed, self.deals)
        if floor is None:
            return Progress(run, if_affordable(lambda: chance(problem, point, budget)), 0)
        strategy = affordable_strategy(problem, point, floor, budget)
        progress = Progress(run, strategy.chance, budget.spent) if strategy else Progress(run, None, _PIECE_WORK)
        most_work = MOST_WORK * progress.piece_work // (progress.piece_work + progress.setup_work)
        return replace(progress, run=replace(run, most_work=most_work))

    def _dealer(self, reading: Reading, progress: Progress) -> Dealer:
        from calc.methods.dealer.best_choices import BestChoices
        from calc.methods.dealer.dealer import Dealer, MulliganDealer
        from calc.methods.dealer.estimates import learn
        from calc.methods.dealer.mulligans import Mulligans

        problem, point, floor = reading.problem, reading.point, floor_of(self.situation)
        if floor is None:
            return Dealer(problem, [point])
        games = Mulligans(problem, point)
        if progress.chance is None:
            return MulliganDealer(games, learn(games, looks_of(problem, floor)))
        # The survey has shown that the strategy can be afforded, and the dealer pays for asking it.
        return MulliganDealer(games, BestChoices(games, best_strategy(problem, point, floor, Budget(MOST_WORK))))
