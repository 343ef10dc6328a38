"""Mulligans in words: the game's rule, the player's, and the best one."""

from collections.abc import Sequence
from itertools import groupby

from calc.binding.reading import Reading
from calc.methods.mulligan.best import Advice
from calc.methods.mulligan.keep_rules import KeepRule
from calc.methods.mulligan.rules import DEFAULT_FLOOR
from calc.methods.mulligan.table_rules import SwapRule
from calc.model.figures import Shift
from calc.model.games import MulliganRule
from calc.model.terms import TESTED, Count
from calc.queries.mulligan import MulliganResult, Verdict
from calc.wording.figures import figure_percent
from calc.wording.terms import Phrasing

_GOOD_NOT_BEST = "The choices are good ones, so best play may do a little better."
_CLOSE = 0.03
_ASK_ABOUT_A_HAND = "For a hand of your own, add hand:."


def mulligan_words(rule: MulliganRule) -> str:
    return {
        "none": "none",
        "london": "London, the first one free" if rule.free else "London",
        "swap": f"swap {f'up to {rule.most}' if rule.most else 'any'} cards, once",
        "redraw": "redraw the whole hand, once",
        "forced": "forced, until the opener holds a Basic",
    }[rule.kind]


def mulligan_line(reading: Reading, *, is_estimate: bool = False) -> str:
    problem, floor = reading.problem, reading.situation.floor or DEFAULT_FLOOR
    rule = problem.game.mulligan
    choice = {"london": f", down to {floor}, putting back the best cards", "swap": ", choosing the best ones"}
    keeping = "You keep whenever that is better."
    if problem.keep:
        hand = f"a hand with {Phrasing().words(problem.keep, dated=False)}"
        later = f" After a mulligan, you keep {hand}." if rule.kind == "london" else ""
        keeping = (
            f"This hand is judged by its chances, not by your keep rule.{later}"
            if problem.hand_size
            else f"You keep {hand}."
        )
    line = f"Mulligan: {mulligan_words(rule)}{choice.get(rule.kind, '')}. {keeping}"
    return f"{line} {_GOOD_NOT_BEST}" if is_estimate and not reading.cards_played else line


def held_words(held: Sequence[tuple[str, int]]) -> str:
    return ", ".join(f"{number} {name}" for name, number in held)


def ending_names(result: MulliganResult) -> list[str]:
    """What to call each of the result's shares."""
    if result.reading.problem.game.mulligan.kind == "swap":
        return [str(number) for number in range(len(result.shares))]
    sizes = result.hand_sizes
    return [f"second {size}" if look and size == sizes[0] else str(size) for look, size in enumerate(sizes)]


def rule_lines(result: MulliganResult) -> list[str]:
    rule, problem = result.rule, result.reading.problem
    if problem.keep or len(result.shares) < 2:
        return []
    if isinstance(rule, SwapRule):
        return _swap_lines(rule, len(result.shares) - 1, problem.opener)
    if not isinstance(rule, list) or not rule:
        spare = " and can spare the cards that go back" if result.hand_sizes[-2:][0] < problem.opener else ""
        simple = f"Best rule: keep a hand that has it{spare}, and mulligan any other."
        return [simple if rule else f"The best rule has too many cases to list. {_ASK_ABOUT_A_HAND}"]
    alike = groupby(zip(ending_names(result), map(_keep_words, rule), strict=False), key=lambda pair: pair[1])
    cases = [f"• At {' or '.join(name for name, _ in looks)}, {words}." for words, looks in alike]
    agreement, about = min(one.agreement for one in rule), "about " if rule[0].is_sampled else ""
    if agreement == 1 and not about:
        return ["Best rule, counting the cards before any go back:", *cases]
    right = f"It makes the right call on {about}{min(99, int(100 * agreement))}% of hands or more"
    return [f"A rule for the table, counting the cards before any go back. {right}:", *cases]


def reason_words(verdict: Verdict, advice: Advice) -> str:
    """Why, in a line: what the hand holds, and the chance after each choice."""
    rule = verdict.reading.problem.game.mulligan
    held = ", ".join(f"{number or 'no'} {Phrasing().counted(label, number)}" for label, number in verdict.holding)
    reason = f"{f'With {held}, keeping' if held else 'Keeping'} gives {figure_percent(advice.keeping)}"
    if not advice.mulligan:
        return f"{reason}, and {'no swap does better' if rule.kind == 'swap' else 'no mulligan is left'}."
    reason += f"; {'the best swap' if rule.kind == 'swap' else 'a mulligan'} gives {figure_percent(advice.mulligan)}."
    if verdict.objection == "costs a card":
        return f"{reason} That gain is not worth starting with a card fewer."
    if verdict.objection:
        which = "a hand with no land, or nothing but lands,"
        if verdict.keeps:
            return f"{reason} That is for your question alone: {which} is no keep in a real game."
        return f"{reason} But {which} is no keep, whatever the goal says."
    shift = Shift.between(advice.keeping, advice.mulligan)
    is_close = abs(shift.gain) <= max(shift.margin, _CLOSE) and 0 < advice.best.value < 1
    return f"{reason} It is close, so go by what else the hand does." if is_close else reason


def _keep_words(rule: KeepRule) -> str:
    cases = [" and ".join(map(_term_words, case)) or "any hand" for case in rule.cases]
    return f"keep {'; or '.join(cases)}" if cases else "mulligan"


def _term_words(term: Count) -> str:
    """As it would be typed in a keep rule."""
    label = Phrasing().counted(term.label, term.high or term.low)
    if (term.low, term.high) == (1, None) and term.mask:
        return f"a {label}" if term.label.startswith(TESTED) else label
    is_range = term.high is not None and 0 < term.low < term.high
    return f"{f'{term.low}-{term.high}' if is_range else Phrasing(is_brief=True).amount(term.low, term.high)} {label}"


def _swap_lines(rule: SwapRule, most: int, opener: int) -> list[str]:
    if rule.kept is not None:
        rest = "the rest" if most == opener else f"{most} of the rest"
        return [f"Best rule: keep up to {held_words(rule.kept) or 'nothing'}, and swap {rest}."]
    cases = [
        f"• With {held_words(hand)}, keep {'all' if kept == hand else held_words(kept) or 'nothing'}."
        for hand, kept in rule.common
    ]
    return ["Best play with the commonest hands:", *cases, _ASK_ABOUT_A_HAND]
