"""Advice on a deck, in words."""

from calc.model.deck import Card
from calc.queries.tune.advice import Lands, Outright, Swap, Tuning
from calc.wording.figures import figure_percent, gain_cell, margin_words


def swap_line(swap: Swap) -> str:
    """With what it gains, and what it does to anything else that it moves."""
    effects = [f"{name} {gain_cell(shift)}" for name, shift in swap.others.items() if shift.is_clear]
    effects += [f"flood {gain_cell(swap.flood)}"] if swap.flood else []
    also = f" · {', '.join(effects)}" if effects else ""
    cards = f"Add {_added(swap.add, swap.has_room)}, cut {swap.cut.name}"
    return f"{cards}: {figure_percent(swap.shift.after)} ({gain_cell(swap.shift)}){also}"


def alike_lines(tuning: Tuning) -> list[str]:
    """A card that is named only as one of its kind is not thereby the worst in the deck."""
    return [
        f"For this question, {swap.cut.name} is one of {len(swap.alike) + 1} "
        + ("cards that do nothing" if swap.cuts_spare else "cards that are alike")
        + ": cut the one that you would miss least."
        for swap in tuning.swaps[:1]
        if swap.alike
    ]


def no_swap_words(tuning: Tuning) -> str:
    gains = "gains enough to be worth it" if tuning.is_guarded else "gains anything"
    noise = f", beyond the noise of {margin_words(tuning.margin)}" if tuning.margin else ""
    return f"No swap of one card {gains}{noise}."


def outright_line(tuning: Tuning) -> str:
    problem = tuning.reading.problem
    game, lines = problem.game, []
    for verb, size, is_added in (("Cut", problem.size - 1, False), ("Add", problem.size + 1, True)):
        gains = [f"{_outright_name(one)} {gain_cell(one.shift)}" for one in tuning.outright if one.is_added == is_added]
        is_off_size = game.is_usual_size(problem.size) and not game.is_usual_size(size)
        where = f"{size:,} cards{f', not a size for {game.name}' if is_off_size else ''}"
        lines += [f"{verb} one outright ({where}): {'; '.join(gains)}"] if gains else []
    return "\n".join(lines)


def lands_line(lands: Lands) -> str:
    verdict = {1: "it could use another", 0: "the count is about right", -1: "it could spare one"}[lands.advice]
    more, more_flood, fewer, fewer_flood = map(gain_cell, lands)
    figures = f"One more: {more}, flood {more_flood}. One fewer: {fewer}, flood {fewer_flood}."
    return f"Lands, for this question: {verdict}. {figures}"


def method_lines(tuning: Tuning) -> list[str]:
    game, lines = tuning.reading.problem.game, ["Gains are in percentage points."]
    floods = [swap.flood for swap in tuning.swaps if swap.flood] + ([tuning.lands.more_flood] if tuning.lands else [])
    if floods:
        counts = ", and counts against a swap" if tuning.is_guarded else ""
        lines.append(f"Flood is {game.flood} on plain draws, now {figure_percent(floods[0].before)}{counts}.")
    if estimate := tuning.today.estimate:
        margin = margin_words(tuning.margin)
        lines.append(f"Estimates from the same {estimate.deals:,} shuffles; each gain is within {margin} (95%).")
    if not tuning.tried_all:
        lines.append("Each card was tried in and out, and then the swaps that promised most.")
    return lines


def _outright_name(one: Outright) -> str:
    return "a spare card" if one.is_spare else _added(one.card, one.has_room or not one.is_added)


def _added(card: Card, has_room: bool) -> str:
    return card.name if has_room else f"another card like {card.name}"
