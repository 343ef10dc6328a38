"""The best changes of one card, and what they cost the deck's other goals."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from calc.budget import Budget
from calc.queries.reading import Situation
from calc.queries.tune.advice import Tuning
from calc.queries.tune.kinds import Move
from calc.queries.tune.shifts import Shifts
from calc.queries.tune.tuner import Tuner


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
    """For whoever shows progress. Where every swap can be counted, the first step is the last."""

    tune: Tune

    def answer(self, budget: Budget) -> Tune | Tuning:
        tune, tuner = self.tune, Tuner(self.tune.situation, budget)
        if tune.shifts is not None:
            return tuner.concluded(tune.shifts, tried_all=False)
        if tune.shortlist is not None:
            return replace(tune, shifts=tuner.confirmed(tune.shortlist))
        if (shifts := tuner.all_tried()) is None:
            return replace(tune, shortlist=tuner.shortlist())
        return tuner.concluded(shifts, tried_all=True)
