"""/solve: the question backwards."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

from bot.charts.spec import Bars, Chart, Curves, Series
from bot.commands import options
from bot.commands.context import Context
from bot.commands.questions.asking import Ask, read_ask
from bot.commands.questions.ignored import beside_effects
from bot.commands.questions.replies import figure_data, framed, other_games, precision_blocks
from bot.commands.spec import Command, Option, Options
from bot.reply import Block, Reply, Table, Text
from calc import limits
from calc.queries.ignored import Ignored
from calc.queries.solve import Solve, SolveResult
from calc.wording.figures import figure_cell, figure_percent, gain_cell
from calc.wording.numbers import many, plural, target_percent
from calc.wording.reading import terms_words
from calc.wording.sentences import listed, sentence

_NEIGHBOURS = 3
_CHART_REACH = 20
_MOST_SPLITS = 8


async def _solve(context: Context, given: Options) -> Reply:
    target, ask = options.target_of(given), await read_ask(context, given)
    plain, ignored = await ask.answer(
        context, Solve(ask.situation, target, given.get("slots")), partial(_reply, target)
    )
    return beside_effects(context, plain, ignored, ask.again("solve"))


def _reply(target: Fraction | None, ask: Ask, result: SolveResult) -> tuple[Reply, Ignored | None]:
    reading, figure = result.reading, result.figure
    answer = dict(zip(reading.open_sets or ["seen"], result.best, strict=True))
    if reading.open_sets:
        title, lines = ", ".join(f"{name} ×{size:,}" for name, size in answer.items()), _trade_lines(result)
    else:
        title, lines = f"See {plural(reading.point.seen, ask.source.game.piece)}", _turn_lines(result)
    table, chart = (_splits if len(answer) > 1 else _counts)(result, float(target) if target else None)
    blocks: list[Block] = [*map(Text, [_verdict(ask, result, target), *lines]), *precision_blocks(figure), table]
    data = (
        {"solution": answer}
        | figure_data(figure, reading.seen)
        | ({"reached": figure.value >= target} if target else {})
    )
    blocks = framed(ask.source, reading, blocks, figure)
    reply = Reply(f"{title} · {figure_percent(figure)}", blocks, data, chart, other_games(ask, "solve"))
    return reply, result.ignored and result.ignored.if_quick()


def _verdict(ask: Ask, result: SolveResult, target: Fraction | None) -> str:
    if target is None:
        words = "this gives the best chance."
    elif result.figure.value < target and result.figure.estimate:
        words = f"{target_percent(target)} seems out of reach. This is the best of those tried."
    elif result.figure.value < target:
        words = f"{target_percent(target)} is out of reach. This is the best that can be had."
    else:
        which = "best split, and it" if "slots" in ask.options else "fewest that"
        words = f"this is the {which} reaches {target_percent(target)}."
    if rivals := ["/".join(map(str, sizes)) for sizes in result.found.rivals(target)]:
        return f"By estimates, {words} It is too close to tell from {listed(rivals, _MOST_SPLITS)}."
    return f"By estimates, {words}" if result.figure.estimate else sentence(words)


def _turn_lines(result: SolveResult) -> list[str]:
    if result.reading.problem.played:
        return []
    game, going = result.reading.problem.game, result.reading.problem.going
    turn, side = game.turn_for(result.reading.point.seen, going), f", going {going}" if game.going_matters else ""
    lines = [f"That is turn {turn}{side}." if turn else f"The opening {game.held} has that many."]
    if result.outruns_land_drops:
        lines.append("That counts the lands seen. At one land a turn, playing them takes longer.")
    return lines


def _trade_lines(result: SolveResult) -> list[str]:
    lines = []
    for name, has, like, staying in result.trades:
        cards = f"Cards like {like}" if like else "Cards"
        lines.append(f"{name} is at {has:,} now. {cards} are traded for ones the question does not mention.")
        if staying and len(result.trades) == 1:
            lines[-1] += f" The other {staying:,} stay, so no lower count is tried."
    return lines


def _counts(result: SolveResult, target: float | None) -> tuple[Table, Chart]:
    reading, (best,), figures = result.reading, result.best, {count: one for (count,), one in result.chances.items()}
    rows = [
        (
            f"{'>' if count == best else ''}{count:,}",
            figure_cell(figure),
            gain_cell(result.found.shift((count - 1,), (count,))) if count - 1 in figures else "",
        )
        for count, figure in figures.items()
        if abs(count - best) <= _NEIGHBOURS
    ]
    near = {count: float(figure.value) for count, figure in figures.items() if abs(count - best) <= _CHART_REACH}
    name = next(iter(reading.open_sets), None)
    axis = f"Copies of {name}" if name else f"{sentence(many(reading.problem.game.piece))} seen"
    title = f"{'Estimated: ' if result.figure.estimate else ''}{terms_words(reading)}"
    chart = Curves(title, axis, [Series("", list(near), list(near.values()))], best, target)
    return Table(("Copies" if name else "Seen", "Chance", "Gain"), rows), chart


def _splits(result: SolveResult, target: float | None) -> tuple[Table, Chart]:
    ranked = sorted(result.chances.items(), key=lambda pair: -pair[1].value)[:_MOST_SPLITS]
    figures, names = {"/".join(map(str, sizes)): figure for sizes, figure in ranked}, "/".join(result.reading.open_sets)
    title = f"{'Estimated: the' if result.figure.estimate else 'The'} best split and its neighbours"
    chances = [float(figure.value) for figure in figures.values()]
    chart = Bars(title, names, list(figures), chances, frozenset([0]), target, horizontal=True)
    return Table((names, "Chance"), [(label, figure_cell(figure)) for label, figure in figures.items()], 1), chart


_OPTIONS = (
    replace(options.QUERY, description="A question with ? for the copies to find, such as: 2-4 lands=?"),
    options.DECK,
    options.TARGET,
    Option("slots", "Cards to split between several ?", "integer", minimum=1, maximum=limits.DECK_SIZE),
    options.SEEN,
    options.TURN,
    options.KEEP,
    options.FLOOR,
    options.EFFECTS,
    *options.SITUATION,
    options.DETAILS,
)
COMMANDS = (
    Command("solve", "How many copies, or cards seen, it takes to get there", _OPTIONS, _solve, "/solve A=? target:50"),
)
