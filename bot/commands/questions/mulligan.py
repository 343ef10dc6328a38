"""/mulligan: what mulligans are worth, and whether to keep a hand."""

from dataclasses import replace

from bot.charts.spec import Bars
from bot.commands import options
from bot.commands.context import Context
from bot.commands.questions.asking import Ask
from bot.commands.questions.ignored import answer_beside_effects
from bot.commands.questions.main_goal import goal_blocks, read_goal_ask
from bot.commands.questions.replies import (
    figure_data,
    figure_json,
    follow_ups,
    framed,
    other_games,
    precision_blocks,
)
from bot.commands.spec import Command, Option, Options
from bot.errors import UserError
from bot.reply import Block, Reply, Table, Text
from calc.model.figures import Figure
from calc.queries.mulligan import KeepOrMulligan, Mulligan, MulliganResult, Verdict
from calc.queries.reading import AUTO, Reading
from calc.wording.figures import figure_percent, headline
from calc.wording.mulligans import ending_names, held_words, reason_words, rule_lines
from calc.wording.numbers import cell, exact, points
from calc.wording.reading import question_words


async def _mulligan(context: Context, given: Options) -> Reply:
    if "taken" in given and "hand" not in given:
        raise UserError("taken goes with hand: it counts the mulligans before the hand that you hold.")
    by_goal = "query" not in given
    ask = await read_goal_ask(context, {"effects": AUTO, **given} if by_goal else given, "mulligan")
    if "hand" in given:
        verdict = KeepOrMulligan(ask.situation, given.get("taken", 0), by_goal)
        return await answer_beside_effects(context, ask, ask.again("mulligan"), verdict, _verdict_reply)
    plan = Mulligan(ask.situation, given.get("roughly", False), by_goal)
    return await answer_beside_effects(context, ask, ask.again("mulligan"), plan, _reply)


def _reply(ask: Ask, result: MulliganResult) -> Reply:
    reading, figure, without = result.reading, result.figure, result.without
    blocks: list[Block] = [*goal_blocks(reading), *precision_blocks(figure)]
    data, chart, floor = figure_data(figure, reading.seen), None, reading.situation.floor
    if without:
        gain = points(figure.value - without.value)
        blocks.append(Text(f"Without mulligans: {figure_percent(without)}, so they are worth {gain} points."))
        data["without"] = figure_json(without)
        chart = _chart(reading, {"Without mulligans": without, "With mulligans": figure}, marked=1)
    if result.shares:
        shares = dict(zip(ending_names(result), result.shares, strict=True))
        header = "Swap" if ask.source.game.mulligan.kind == "swap" else "Keep"
        rows = [(name, f"{'~' if figure.estimate else ''}{cell(share)}") for name, share in shares.items() if share]
        blocks += [*map(Text, rule_lines(result)), Table((header, "How often"), rows, left=1)]
        data["kept"] = {name: float(share) if figure.estimate else exact(share) for name, share in shares.items()}
    elif without:
        data["mulligan_rate"] = exact(reading.problem.redeal_chance())
    buttons = follow_ups(ask.changed(floor=floor) if floor else ask, working=not floor) + other_games(ask, "mulligan")
    return Reply(headline(figure), framed(ask.source, reading, blocks, figure), data, chart, buttons)


def _verdict_reply(ask: Ask, result: Verdict) -> Reply:
    reading, figure, advice, cards = result.reading, result.figure, result.advice, held_words(result.put_back)
    kind, verdict = ask.source.game.mulligan.kind, "Keep" if result.keeps else "Mulligan"
    data, chart = figure_data(figure, reading.seen) | {"verdict": verdict.lower()}, None
    blocks: list[Block] = []
    if advice:
        choices = {"Keep": advice.keeping}
        if advice.mulligan:
            choices["Best swap" if kind == "swap" else "Mulligan"] = advice.mulligan
        blocks.append(Text(reason_words(result, advice)))
        if kind == "swap":
            verdict = "Keep it all" if result.keeps else f"Swap {cards}"
        elif cards:
            blocks.append(Text(f"{'Put' if result.keeps else 'If you keep, put'} {cards} on the bottom."))
        if advice.mulligan and kind == "london" and "taken" not in ask.options:
            blocks.append(Text("If you have mulliganed already, say how often with taken:.", "small"))
        data |= {"keep": figure_json(advice.keeping), "mulligan": advice.mulligan and figure_json(advice.mulligan)}
        data["put_back"] = "" if kind == "swap" and result.keeps else cards
        chart = _chart(reading, choices, marked=0 if result.keeps else 1)
    else:
        blocks.append(
            Text("It holds a Basic, so it must be kept." if result.keeps else "It holds no Basic, so it must go back.")
        )
    blocks = framed(ask.source, reading, [*blocks, *goal_blocks(reading), *precision_blocks(figure)], figure)
    return Reply(f"{verdict} · {figure_percent(figure)}", blocks, data, chart, other_games(ask, "mulligan"))


def _chart(reading: Reading, bars: dict[str, Figure], marked: int) -> Bars:
    title = f"{'Estimated: ' if any(figure.estimate for figure in bars.values()) else ''}{question_words(reading)}"
    chances = [float(figure.value) for figure in bars.values()]
    return Bars(title, "", list(bars), chances, frozenset([marked]), horizontal=True)


_OPTIONS = (
    replace(options.QUERY, description="What you want to draw (default: the deck's main goal)", required=False),
    options.DECK,
    options.KEEP,
    options.FLOOR,
    options.SEEN,
    options.TURN,
    options.EFFECTS,
    *options.SITUATION,
    options.DETAILS,
    options.ROUGHLY,
    Option("taken", "With hand: the mulligans you took before it (default 0)", "integer", maximum=7),
)
COMMANDS = (
    Command(
        "mulligan",
        "The chance with mulligans, and whether to keep a hand",
        _OPTIONS,
        _mulligan,
        "/mulligan A=8 and 3+ lands=24 turn:3",
    ),
)
