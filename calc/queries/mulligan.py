"""What mulligans are worth, and whether to keep a hand."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import Literal

from calc.budget import Budget
from calc.errors import QuestionError
from calc.methods.mulligan.best import Advice, advise, best_strategy
from calc.methods.mulligan.keep_rules import KeepRule
from calc.methods.mulligan.rules import DEFAULT_FLOOR, check_mulligans, check_whole_hand, looks_of
from calc.methods.mulligan.strategy import Strategy
from calc.methods.mulligan.swap import Swap
from calc.methods.mulligan.table_rules import SwapRule, needs_no_rule, swap_rule
from calc.methods.play import estimates as pilot
from calc.methods.play import exact as solver
from calc.model.card_sets import Mask, size_of
from calc.model.figures import Figure
from calc.model.lands import land_entries
from calc.model.played import as_played
from calc.model.problem import Problem
from calc.model.zones import Point
from calc.queries.counting import best_or_piloted, figures, floor_of, if_affordable, rough_figure
from calc.queries.goals import games_goal
from calc.queries.keep_rules import best_rules, holding, sampled_rules
from calc.queries.reading import AUTO, Reading, Situation, read

__all__ = ["DEFAULT_FLOOR", "KeepOrMulligan", "Mulligan", "MulliganResult", "Verdict", "affordable_strategy"]

Objection = Literal["no land or no spell", "costs a card"]
# A rule of thumb: a hand with one card fewer is worth this much of one that meets the game's goal as often.
_WITH_A_CARD_FEWER = Fraction(3, 4)


@dataclass(frozen=True)
class MulliganResult:
    reading: Reading
    figure: Figure
    # None for a rough figure, and where a forced mulligan does not bear on the question.
    without: Figure | None
    # The hand's size at each look; none where the mulligan is forced.
    hand_sizes: Sequence[int] = ()
    # How often play ends at each look; for a swap, how often each number of cards is swapped.
    shares: Sequence[Fraction] = ()
    # For a swap, or for each look but the last; True where it is just to keep the hands that meet the question.
    rule: SwapRule | list[KeepRule] | bool = False


@dataclass(frozen=True)
class Mulligan:
    """From a fresh deal, with the best choices that the situation's keep rule leaves."""

    situation: Situation
    roughly: bool = False
    # The question only stands in for a good game. The game's own goal is then not worth every mulligan that it favours.
    with_sense: bool = False

    def answer(self, budget: Budget) -> MulliganResult:
        reading = _read(self.situation)
        if self.with_sense and games_goal(reading) and not self.situation.has_mulligans:
            reading = _read(self.situation._replace(keep=reading.problem.game.usual_keep))
        problem, point = reading.problem, reading.point
        floor = floor_of(reading.situation)
        if self.roughly:
            return MulliganResult(reading, rough_figure(problem, point, floor, budget), None)
        if not floor:
            without = _plain(replace(problem, opener_rule=None), point, Budget()) if problem.rule_at(point) else None
            return MulliganResult(reading, _plain(problem, point, budget), without)
        check_mulligans(problem, point)
        looks = looks_of(problem, floor)
        sizes = [problem.opener - bottomed for bottomed in looks]
        wants_rule = len(looks) > 1 and not problem.keep
        if played := as_played(problem, point):
            found = best_or_piloted(
                lambda: solver.exact_mulligans(played, point, floor, budget),
                lambda: pilot.estimate_mulligans(played, point, floor),
                budget,
            )
            # What was too wide with mulligans is not tried at length again without.
            again = Budget(budget.limit)
            base = rough_figure(problem, point, None, again) if found.figure.estimate else _plain(problem, point, again)
            rules = wants_rule and sampled_rules(reading, found.keeps)
            return MulliganResult(reading, found.figure, base, sizes, found.shares, rules)
        strategy = affordable_strategy(problem, point, floor, budget)
        without = _plain(problem, point, Budget())
        if strategy:
            rule = None if problem.keep else if_affordable(lambda: _rule(reading, strategy))
            return MulliganResult(reading, Figure(strategy.chance), without, sizes, strategy.shares, rule or False)

        from calc.methods.dealer.estimates import estimate_mulligans, learned_keeps

        estimate, shares = estimate_mulligans(problem, point, looks)
        learned = wants_rule and sampled_rules(reading, partial(learned_keeps, problem, point, looks))
        return MulliganResult(reading, Figure.estimated(estimate), without, sizes, shares, learned)


@dataclass(frozen=True)
class Verdict:
    reading: Reading
    keeps: bool
    # After the better choice.
    figure: Figure
    # The chance after each choice; None where the mulligan is forced.
    advice: Advice | None = None
    # In the names that the player gave the hand.
    put_back: Sequence[tuple[str, int]] = ()
    # Why the choice with the better chance is a bad one. The verdict heeds that only `with_sense`.
    objection: Objection | None = None
    # The hand's cards of each set that bears on the question.
    holding: Sequence[tuple[str, int]] = ()


@dataclass(frozen=True)
class KeepOrMulligan:
    """For the situation's hand, after `taken` mulligans."""

    situation: Situation
    taken: int = 0
    # The question only stands in for a good game, so a choice that meets it more often may still be the wrong one.
    with_sense: bool = False

    def answer(self, budget: Budget) -> Verdict:
        reading = _read(self.situation)
        problem, point = reading.problem, reading.point
        weighs_cards = self.with_sense and games_goal(reading) and problem.game.mulligan.kind == "london"
        # This hand is set against the next alone: a chance that is bought with still more cards would flatter it.
        next_size = problem.opener - max(0, self.taken + 1 - problem.game.mulligan.free)
        if weighs_cards and self.situation.floor is None:
            reading.situation = self.situation._replace(floor=max(1, next_size))
        # A verdict is about the hand that will be played, never the first deal.
        problem.about_first_deal = False
        check_whole_hand(problem)
        if not (floor := floor_of(reading.situation)):
            return _forced_verdict(reading, budget)
        check_mulligans(problem, point)
        looks = looks_of(problem, floor)
        if self.taken >= len(looks):
            raise QuestionError(
                f"taken is at most {len(looks) - 1} here{', unless floor is lower' if looks[-1] else ''}."
            )
        try:
            advice = self._advice(problem, point, floor, budget)
        except QuestionError:
            if self.situation.effects_switch != AUTO or not problem.played:
                raise
            # A hand such as “2 land, 5 other” is too vague to play, and nobody asked for that.
            return replace(self, situation=self.situation._replace(effects="")).answer(budget)
        keeps = advice.keeps
        objection: Objection | None = None
        if advice.mulligan and _is_unkeepable(reading):
            keeps, objection = keeps and not self.with_sense, "no land or no spell" if keeps else None
        elif advice.mulligan and not keeps and weighs_cards and next_size < problem.opener:
            keeps = advice.keeping.value >= _WITH_A_CARD_FEWER * advice.mulligan.value
            objection = "costs a card" if keeps else None
        figure = advice.mulligan if advice.mulligan and not keeps else advice.keeping
        return Verdict(reading, keeps, figure, advice, _by_name(reading, advice), objection, holding(reading))

    def _advice(self, problem: Problem, point: Point, floor: int, budget: Budget) -> Advice:
        if played := as_played(problem, point):
            return best_or_piloted(
                lambda: solver.exact_advice(played, point, floor, self.taken, budget),
                lambda: pilot.estimate_advice(played, point, floor, self.taken),
                budget,
            )
        if advice := if_affordable(lambda: advise(problem, point, floor, self.taken, budget)):
            return advice

        from calc.methods.dealer.estimates import estimate_advice

        return estimate_advice(problem, point, looks_of(problem, floor), self.taken)


def affordable_strategy(problem: Problem, point: Point, floor: int, budget: Budget) -> Strategy | None:
    def played_out() -> Strategy:
        strategy = best_strategy(problem, point, floor, budget)
        strategy.chance  # noqa: B018 - a question that is too wide must say so here
        return strategy

    return if_affordable(played_out)


def _read(situation: Situation) -> Reading:
    """With mulligans switched on, unless the game leaves no choice."""
    reading = read(situation)
    if reading.problem.game.mulligan.kind != "forced":
        reading.situation = situation._replace(floor=situation.floor or DEFAULT_FLOOR)
    return reading


def _plain(problem: Problem, point: Point, budget: Budget) -> Figure:
    return figures(problem, [point], None, budget)[point]


def _rule(reading: Reading, strategy: Strategy) -> SwapRule | list[KeepRule] | bool:
    if isinstance(strategy, Swap):
        return swap_rule(reading, strategy)
    return needs_no_rule(strategy) or best_rules(reading, strategy)


def _forced_verdict(reading: Reading, budget: Budget) -> Verdict:
    """A hand with no Basic must go back, and any other must stay."""
    problem = reading.problem
    if not problem.opener_rule:
        message = "The mulligan is for an opener with no Basic, so the deck needs a group or tag basics."
        raise QuestionError(message, example="A=4 with basics=10 game:pokemon")
    keeps = _holds(reading, problem.opener_rule.mask) if problem.hand or problem.played else True
    fresh = replace(problem, hand=(), hand_size=0, hand_condition=None)
    return Verdict(reading, keeps, _plain(problem if keeps else fresh, reading.point, budget))


def _is_unkeepable(reading: Reading) -> bool:
    """Only where the hand's names leave no doubt."""
    if not reading.problem.game.mana or not (lands := land_entries(reading.index.cards)):
        return False
    return all(not item.mask & lands for item in reading.hand) or all(not item.mask & ~lands for item in reading.hand)


def _holds(reading: Reading, cards: Mask) -> bool:
    """Where effects are played, the hand is known by its names and not by entry."""
    if reading.problem.hand:
        return size_of(cards, reading.problem.hand) > 0
    return any(item.mask & cards for item in reading.hand)


def _by_name(reading: Reading, advice: Advice) -> list[tuple[str, int]]:
    named = []
    for mask, wanted in advice.put_back:
        for item in reversed(reading.hand):
            if wanted and item.mask & mask and _holds(reading, item.mask & mask):
                named.append((item.label, min(wanted, item.number)))
                wanted -= min(wanted, item.number)
    return named
