"""The Working button: an answer's formula, and how far the tempting shortcuts miss it."""

from bot.commands import options
from bot.commands.context import Context
from bot.commands.questions.asking import Ask, read_ask
from bot.commands.questions.replies import figure_data, framed
from bot.commands.spec import Command, Options
from bot.reply import Block, Code, Reply, Table, Text, small
from calc.model.figures import Figure
from calc.queries.best_line import BestLine
from calc.queries.working import Working, WorkingResult
from calc.wording.figures import figure_percent, precision
from calc.wording.numbers import cell, decimal, percent, points, short_fraction
from calc.wording.played import effect_lines, method_words
from calc.wording.stories import story_lines, use_words
from calc.wording.working import counting_words, kinds_lines, legend, shortcut_words

_USES = 6


async def _working(context: Context, given: Options) -> Reply:
    ask = await read_ask(context, given, by_setting=False)
    return await ask.answer(context, Working(ask.situation), _reply)


def _reply(ask: Ask, result: WorkingResult | BestLine) -> Reply:
    if isinstance(result, BestLine):
        return _line_reply(ask, result)
    blocks = framed(ask.source, result.reading, _formula(result) + _shortcuts(result))
    return Reply(f"Working: {percent(result.chance)}", blocks, figure_data(Figure(result.chance), result.reading.seen))


def _line_reply(ask: Ask, line: BestLine) -> Reply:
    reading, figure = line.reading, line.figure
    blocks: list[Block] = [*map(Text, [method_words(line), *precision(figure)])]
    if line.effects:
        blocks += [Text("What the cards do", "strong"), Text("\n".join(effect_lines(line.effects)))]
    if line.uses:
        blocks += [Text(f"In {line.games} sample games", "strong"), Text("\n".join(map(use_words, line.uses[:_USES])))]
    blocks += [
        Text("A sample game", "strong"),
        Text("\n".join(story_lines(line.story))),
    ]
    blocks = framed(ask.source, reading, blocks, figure)
    return Reply(f"Working: {figure_percent(figure)}", blocks, figure_data(figure, reading.seen))


def _formula(result: WorkingResult) -> list[Block]:
    if formula := result.formula:
        answer = result.chance
        value = f"= {short_fraction(answer)} ≈ {percent(answer)}" if 0 < answer < 1 else f"= {percent(answer)}"
        return [Code("\n".join(formula.lines)), Text(value), *small(legend(result, formula))]
    heading, *kinds = kinds_lines(result)
    listing = [Text(heading), *small(kinds)] if result.kinds else []
    return [
        Text("A formula would have too many terms to help, so here is what was counted."),
        *listing,
        Text(counting_words(result)),
    ]


def _shortcuts(result: WorkingResult) -> list[Block]:
    # A shortcut can pass 100%.
    rows = [
        (name, cell(value) if value <= 1 else f"{decimal(value * 100)}%", points(value - result.chance))
        for name, value, _ in result.shortcuts
    ]
    if not rows:
        return []
    return [
        Text("Tempting shortcuts, with their errors in percentage points", "strong"),
        Table(("Shortcut", "Gives", "Error"), rows, left=1),
        *small([shortcut_words(result, guess) for guess in result.shortcuts]),
    ]


_OPTIONS = (options.QUERY, options.DECK, options.SEEN, options.TURN, options.EFFECTS, *options.SITUATION)
COMMANDS = (Command("working", "The formula behind an answer", _OPTIONS, _working, "/working A=4", hidden=True),)
