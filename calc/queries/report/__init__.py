"""A deck's report: many small questions, chosen by its game's plan, and what stands out among their answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from calc.budget import Budget
from calc.model.deck import Deck, Goal
from calc.model.games import Game
from calc.queries.counting import give_up
from calc.queries.report.facts import Facts, Missing, short_name
from calc.queries.report.findings import Finding, findings, loss, strain
from calc.queries.report.measuring import Measure, Measurer, Probe
from calc.queries.report.sheets import Filler, Row, Sheet

__all__ = ["Finding", "Measure", "Missing", "Probe", "Report", "ReportResult", "Row", "Sheet", "loss", "strain"]

# No question is begun once this much work has been done.
_PLAIN_WORK, _PLAYED_WORK = 16_000_000, 75_000_000


@dataclass(frozen=True)
class ReportResult:
    game: Game
    sheets: Sequence[Sheet]
    findings: Sequence[Finding]
    goals: Sequence[Goal]
    broken_goals: Sequence[str]
    # The size of each of the plan's sets, and how many cards have each cost.
    makeup: Mapping[str, int]
    costs: Mapping[int, int]
    commanders: Sequence[str]
    missing: Sequence[Missing]
    # How many cards the card data does not know, and whether that leaves it fit to use.
    unknown: int
    trusts_data: bool
    # Only basic lands are known to be lands, and other cards may be too.
    may_lack_lands: bool
    colourless_lands: int
    # Playing the cards would change or add figures.
    can_play: bool
    # Some figures were left out, or left unplayed, for lack of work.
    is_cut_short: bool
    known: Mapping[Probe, Measure | None]


@dataclass(frozen=True)
class Report:
    deck: Deck
    game: Game
    # Where `deck` has card data: the deck without it, and the cards that it does not know.
    listed: Deck | None = None
    unknown: tuple[str, ...] = ()
    # Only this page's tables.
    page: str | None = None
    plays: bool = False
    # An earlier result's, so that nothing is counted twice.
    known: Mapping[Probe, Measure | None] = field(default_factory=dict)

    def answer(self, budget: Budget) -> ReportResult:
        facts = Facts(self.deck, self.game, self.listed or self.deck, self.unknown)
        if self.plays:
            give_up(budget)
            budget = Budget(2 * _PLAYED_WORK)
        measurer = Measurer(self.deck, self.game, budget, _PLAYED_WORK if self.plays else _PLAIN_WORK, self.known)
        filler = Filler(facts, measurer, self.plays)
        sheets = list(filler.sheets(table for table in facts.plan.tables if self.page in (None, table.page)))
        return ReportResult(
            self.game,
            sheets,
            findings(sheets),
            facts.goals,
            facts.broken_goals,
            {name: facts.size_of(mask) for name, (mask, _) in facts.sets.items()},
            facts.costs,
            list(map(short_name, facts.commanders)),
            list(facts.missing()),
            facts.unknown,
            facts.trusts_data,
            facts.may_lack_lands,
            facts.colourless_lands,
            filler.would_play and not self.plays,
            measurer.ran_out,
            measurer.known,
        )
