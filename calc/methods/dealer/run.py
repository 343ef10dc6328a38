"""A simulation that can be carried on a piece at a time, in any process, to the same result."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from calc.budget import Budget
from calc.errors import TooWideError
from calc.methods.dealer.refusals import too_many_deals, too_rare, too_wide_to_deal
from calc.model.figures import Estimate

if TYPE_CHECKING:
    from calc.methods.dealer.dealer import Batch, Dealer

MOST_WORK = 300_000_000
_SAMPLES = 4
_MARKS = 200
# A run's cost is foretold from this many deals, or from a tenth of them once this much work is done.
_TRIAL_DEALS = 100
_TRIAL_WORK = 15_000_000


class Step(NamedTuple):
    """Which batch comes next, and its size."""

    batch: int = 0
    shuffles: int = 256


class Sample(NamedTuple):
    """One deal, as the entries of its cards, cut at the question's deadlines."""

    stretches: list[list[int]]
    apart: dict[str, list[int]]
    # The look that was kept, or the cards that were swapped.
    ending: int
    hit: bool
    # The cards from an opponent's own deck, as its entries.
    theirs: Sequence[int] = ()


@dataclass(frozen=True)
class Run:
    seed: int
    wanted: int
    most_work: int = MOST_WORK
    tally: Estimate = field(default=Estimate(0, 0))
    # The tally at even steps along the way, and at the end.
    marks: tuple[Estimate, ...] = ()
    samples: tuple[Sample, ...] = ()
    step: Step = field(default=Step())
    shuffles: int = 0
    work: int = 0
    is_affordable: bool = False

    @property
    def is_done(self) -> bool:
        return self.tally.deals == self.wanted

    @classmethod
    def of_games(cls, seed: int, outcomes: Sequence[bool]) -> Run:
        """A finished run of games that were played out."""
        hits, gap = list(accumulate(outcomes, initial=0)), -(-len(outcomes) // _MARKS)
        marks = tuple(Estimate(hits[mark], mark) for mark in (*range(gap, len(outcomes), gap), len(outcomes)))
        return cls(seed, len(outcomes), tally=marks[-1], marks=marks)

    def carry_on(self, dealer: Dealer, work: int, budget: Budget) -> Run:
        """The run after about that much more work. One that could not finish in fair time is refused early."""
        run = self
        while not run.is_done and run.work < self.work + work:
            try:
                batch = dealer.deal(run.seed, run.step, budget)
            except TooWideError:
                raise too_wide_to_deal() from None
            is_full_size = batch.following.shuffles == run.step.shuffles
            run = run._adding(batch, dealer)
            if is_full_size and not run.is_affordable and not run.is_done:
                run = run._vetted(batch)
        return run

    def _adding(self, batch: Batch, dealer: Dealer) -> Run:
        before, gap = self.tally, -(-self.wanted // _MARKS)
        outcomes = batch.hits[0][: self.wanted - before.deals]
        deals, running = before.deals + len(outcomes), outcomes.cumsum()
        marked = list(range(before.deals - before.deals % gap + gap, deals + 1, gap))
        if deals == self.wanted and deals % gap:
            marked.append(deals)
        marks = [Estimate(before.hits + int(running[mark - before.deals - 1]), mark) for mark in marked]
        samples = [dealer.sample(batch, nth) for nth in range(min(deals, _SAMPLES) - before.deals)]
        return replace(
            self,
            tally=Estimate(before.hits + int(outcomes.sum()), deals),
            marks=(*self.marks, *marks),
            samples=(*self.samples, *samples),
            step=batch.following,
            shuffles=self.shuffles + self.step.shuffles,
            work=self.work + batch.work,
        )

    def _vetted(self, batch: Batch) -> Run:
        deals = self.tally.deals
        if deals < _TRIAL_DEALS and self.work < _TRIAL_WORK:
            return self
        if deals < _TRIAL_DEALS // 10:
            raise too_rare(deals, self.shuffles)
        fitting = self.most_work * self.step.shuffles * deals // (batch.work * self.shuffles)
        if self.wanted > fitting:
            raise too_many_deals(self.wanted, fitting)
        return replace(self, is_affordable=True)
