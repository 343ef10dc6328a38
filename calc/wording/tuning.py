"""Advice on a deck, in words."""

from calc.queries.tune import Lands, Swap, Tuning
from calc.wording.figures import figure_percent, gain_cell, margin_words
from calc.wording.numbers import decimal
from calc.wording.sentences import sentence


def swap_words(swap: Swap) -> str:
    return f"Add {_added(swap)}, cut {swap.cut.name if swap.cut else ''}"


def swap_line(swap: Swap) -> str:
    """With what it gains, and what it does to anything else that it moves."""
    effects = [f"{name} {gain_cell(shift)}" for name, shift in swap.others.items() if shift.is_clear]
    effects += [f"flood {gain_cell(swap.flood)}"] if swap.flood else []
    also = f" · {', '.join(effects)}" if effects else ""
    return f"{swap_words(swap)}: {figure_percent(swap.shift.after)} ({gain_cell(swap.shift)}){also}"


def alike_lines(tuning: Tuning) -> list[str]:
    """A card that is named only as one of its kind is not thereby the worst in the deck."""
    return [
        f"For this question, {swap.cut.name} is one of {len(swap.alike) + 1} "
        + ("cards that do nothing" if swap.cuts_spare else "cards that are alike")
        + ": cut the one that you would miss least."
        for swap in tuning.swaps[:1]
        if swap.cut and swap.alike
    ]


def no_swap_words(tuning: Tuning) -> str:
    gains = "gains enough to be worth it" if tuning.is_guarded else "gains anything"
    noise = f", beyond the noise of {margin_words(tuning.margin)}" if tuning.margin else ""
    return f"No swap of one card {gains}{noise}."


def outright_line(tuning: Tuning) -> str:
    problem = tuning.reading.problem
    game, lines = problem.game, []
    for verb, size, is_cut in (("Cut", problem.size - 1, True), ("Add", problem.size + 1, False)):
        gains = [
            f"{'a spare card' if swap.cuts_spare or swap.adds_spare else _outright_name(swap)} {gain_cell(swap.shift)}"
            for swap in tuning.outright
            if (swap.add is None) == is_cut
        ]
        is_off_size = game.is_usual_size(problem.size) and not game.is_usual_size(size)
        where = f"{size:,} cards{f', not a size for {game.name}' if is_off_size else ''}"
        lines += [f"{verb} one outright ({where}): {'; '.join(gains)}"] if gains else []
    return "\n".join(lines)


def lands_line(lands: Lands) -> str:
    verdict = {1: "it could use another", 0: "the count is about right", -1: "it could spare one"}[lands.advice]
    more, fewer = (f"{gain_cell(swap.shift)}, flood {gain_cell(swap.flood)}" if swap.flood else "" for swap in lands)
    return f"Lands, for this question: {verdict}. One more: {more}. One fewer: {fewer}."


def method_lines(tuning: Tuning) -> list[str]:
    game, lines = tuning.reading.problem.game, ["Gains are in percentage points."]
    if any(swap.flood for swap in tuning.swaps) or tuning.lands:
        now = next(swap.flood for swap in (*tuning.swaps, *(tuning.lands or ())) if swap.flood).before
        counts = ", and counts against a swap" if tuning.is_guarded else ""
        lines.append(f"Flood is {game.flood} on plain draws, now {decimal(100 * now.value)}%{counts}.")
    if estimate := tuning.today.estimate:
        margin = margin_words(tuning.margin)
        lines.append(f"Estimates from the same {estimate.deals:,} shuffles; each gain is within {margin} (95%).")
    if not tuning.tried_all:
        lines.append("Each card was tried in and out, and then the swaps that promised most.")
    return list(map(sentence, lines))


def _outright_name(swap: Swap) -> str:
    return swap.cut.name if swap.cut else _added(swap)


def _added(swap: Swap) -> str:
    name = swap.add.name if swap.add else ""
    return name if swap.has_room else f"another card like {name}"
