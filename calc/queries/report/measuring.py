"""Answers a report's questions, each as it would be answered alone, within one allowance of work."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from calc.budget import Budget
from calc.errors import CalcError
from calc.model.deck import Deck
from calc.model.figures import Figure
from calc.model.games import Game, Going
from calc.queries.counting import floor_of, rough_figure
from calc.queries.reading import AUTO, ON, Situation, read

# Reading one question, and for each entry of the deck.
_READING_WORK, _ENTRY_WORK = 4_000, 30


class Probe(NamedTuple):
    """A situation without its deck."""

    question: str
    going: Going | None = None
    turn: int | None = None
    seen: int | None = None
    gone: str = ""
    keep: str = ""
    floor: int | None = None
    effects: str = ""


@dataclass(frozen=True)
class Measure:
    # What gives this very figure, asked roughly.
    probe: Probe
    figure: Figure


class Measurer:
    """Once the `budget` has spent `allowance`, only what is `known` has an answer."""

    def __init__(
        self, deck: Deck, game: Game, budget: Budget, allowance: int, known: Mapping[Probe, Measure | None]
    ) -> None:
        self._deck, self._game, self._budget, self._allowance = deck, game, budget, allowance
        self.known = dict(known)
        self.ran_out = False

    def measure(self, probe: Probe) -> Measure | None:
        """None also for a question that this deck cannot be asked, such as one about a turn that it never reaches."""
        if probe not in self.known:
            if self._budget.spent > self._allowance:
                self.ran_out = True
                return None
            self.known[probe] = None
            with suppress(CalcError):
                self.known[probe] = self._measured(probe)
        return self.known[probe]

    def _measured(self, probe: Probe) -> Measure | None:
        self._budget.spend(_READING_WORK + _ENTRY_WORK * len(self._deck.cards))
        situation = Situation(deck=self._deck, game=self._game, **probe._asdict())
        reading = read(situation)
        if probe.effects == AUTO and not reading.problem.played:
            return self.measure(probe._replace(effects=""))
        if reading.problem.played and probe.effects in ("", AUTO):
            probe = probe._replace(effects=ON)
        return Measure(probe, rough_figure(reading.problem, reading.point, floor_of(situation), self._budget))
