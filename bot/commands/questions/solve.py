"""/solve: the question backwards."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

from bot.charts.spec import Bars, Chart, Curves, Series
from bot.commands import options
from bot.commands.context import Context
from bot.commands.options import read_target
from bot.commands.questions.answer import exact_data, fraction_line, other_games
from bot.commands.questions.asking import Ask, read_ask
from bot.commands.questions.reading import mulligan_line, question_words, reading
from bot.commands.spec import Command, Option, Options
from bot.errors import UserError
from bot.reply import Block, Reply, Table, Text, small
from calc import limits
from calc.binding.piles import names_in
from calc.budget import Budget
from calc.errors import TooWideError
from calc.methods.solve import Sizes, Solution, Trades, solve_copies, solve_seen, solve_split
from calc.model.card_sets import size_of
from calc.model.problem import Problem
from calc.model.terms import NOW, Match, When, leaves
from calc.wording.numbers import cell, many, percent, plural, points, target_percent
from calc.wording.sentences import sentence

_NEIGHBOURS = 3
_CHART_REACH = 20
_MOST_SPLITS = 8


async def _solve(context: Context, given: Options) -> Reply:
    target = read_target(given["target"]) if "target" in given else None
    return await context.compute(partial(_answer, await read_ask(context, given), target))


def _answer(ask: Ask, target: Fraction | None, budget: Budget) -> Reply:
    problem, now = ask.bind_open(solving=True)
    unknowns = len(problem.open_sets)
    if "slots" in ask.options and unknowns < 2:
        raise UserError("slots is shared between two or more “?”.", "/solve A=? and 2+ B=? slots:20")
    try:
        reply = _sizes(ask, problem, now, target, budget) if unknowns else _seen(ask, target, budget)
    except TooWideError:
        less = "fewer slots or names" if unknowns > 1 else "a smaller deck, or fewer names or deadlines"
        more = ", or leave out keep and floor" * ask.has_mulligans
        raise UserError(f"That is too wide to solve exactly. Try {less}{more}. /simulate can try one deck.") from None
    return replace(reply, buttons=other_games(ask, "solve"), share=ask.again("solve"))


def _seen(ask: Ask, target: Fraction | None, budget: Budget) -> Reply:
    if ask.has_point:
        raise UserError("With no “?”, /solve finds the cards seen, so leave out seen and turn. For copies, write A=?.")
    problem = ask.bind(floating=True)
    solution = solve_seen(problem, target, ask.floor, budget)
    seen, game = solution.best, problem.game
    turn = game.turn_for(seen, problem.going)
    going = f", going {problem.going}" * game.going_matters
    blocks: list[Block] = [Text(f"That is turn {turn}{going}." if turn else f"The opening {game.held} has that many.")]
    if any(isinstance(leaf, Match) and leaf.when == NOW and leaf.lands > turn for leaf in leaves(problem.asked)):
        blocks.append(Text("That counts the lands seen. At one land a turn, playing them takes longer."))
    reply = _reply(ask, problem, When(seen), f"See {plural(seen, game.piece)}", solution.chance, target, blocks)
    return _with_counts(reply, {"seen": seen}, "Seen", f"{sentence(many(game.piece))} seen", solution, target, problem)


def _sizes(ask: Ask, problem: Problem, now: When, target: Fraction | None, budget: Budget) -> Reply:
    names, slots = [name for name, _ in problem.open_sets], ask.options.get("slots")
    if len(names) == 1:
        solution = solve_copies(problem, now, target, ask.floor, budget)
    elif slots is None and target is None:
        raise UserError("Several “?” need slots to share, or a target to reach.", "/solve A=? and 2+ B=? slots:20")
    else:
        solution = solve_split(problem, now, slots, target, ask.floor, budget)
    trades = Trades(problem)
    solved = replace(problem, counts=trades.counts(solution.best) or [])
    title = ", ".join(f"{name} ×{size:,}" for name, size in zip(names, solution.best, strict=True))
    reply = _reply(ask, solved, now, title, solution.chance, target, _trade_lines(problem, trades))
    sizes = dict(zip(names, solution.best, strict=True))
    if len(names) > 1:
        return _with_splits(reply, sizes, solution, target)
    by_count = Solution(solution.best[0], {size: chance for (size,), chance in solution.chances.items()})
    return _with_counts(reply, sizes, "Copies", f"Copies of {names[0]}", by_count, target, problem)


def _reply(
    ask: Ask, problem: Problem, now: When, title: str, chance: Fraction, target: Fraction | None, more: list[Block]
) -> Reply:
    if target is None:
        verdict = "This gives the best chance."
    elif chance < target:
        verdict = f"{target_percent(target)} is out of reach. This is the best that can be had."
    else:
        verdict = f"This is the {'best split, and it' if 'slots' in ask.options else 'fewest that'} reaches "
        verdict += f"{target_percent(target)}."
    blocks = [Text(question_words(problem, now), "strong"), Text(verdict), *more, *fraction_line(chance)]
    lines = reading(ask.source, problem, now) + ([mulligan_line(problem, ask.floor)] if ask.floor else [])
    data = exact_data(chance, problem.seen(now)) | ({"reached": chance >= target} if target else {})
    return Reply(f"{title} · {percent(chance)}", blocks + small(lines), data)


def _trade_lines(problem: Problem, trades: Trades) -> list[Block]:
    lines: list[Block] = []
    for (name, cards), kind in zip(problem.open_sets, trades.kinds, strict=False):
        like = f" like {names_in(kind, problem.pile)[0]}" * (kind != cards)
        now = size_of(cards, problem.pile.counts)
        line = f"{name} is at {now:,} now. Cards{like} are traded for ones the question does not mention."
        if len(problem.open_sets) == 1 and (staying := size_of(cards & ~kind, problem.pile.counts)):
            line += f" The other {staying:,} stay, so no lower count is tried."
        lines.append(Text(line))
    return lines


def _with_counts(
    reply: Reply,
    answer: dict[str, int],
    header: str,
    axis: str,
    solution: Solution[int],
    target: Fraction | None,
    problem: Problem,
) -> Reply:
    best, chances = solution.best, solution.chances
    rows = [
        (f"{'>' * (count == best)}{count:,}", cell(chance), points(chance - chances.get(count - 1, chance)))
        for count, chance in chances.items()
        if abs(count - best) <= _NEIGHBOURS
    ]
    rows = [row if index or best - _NEIGHBOURS - 1 in chances else (*row[:2], "") for index, row in enumerate(rows)]
    near = {count: float(chance) for count, chance in chances.items() if abs(count - best) <= _CHART_REACH}
    series = Series("", list(near), list(near.values()))
    chart = Curves(question_words(problem, NOW), axis, [series], best, float(target) if target else None)
    return _with_table(reply, answer, Table((header, "Chance", "Gain"), rows), chart)


def _with_splits(reply: Reply, answer: dict[str, int], solution: Solution[Sizes], target: Fraction | None) -> Reply:
    ranked = sorted(solution.chances.items(), key=lambda pair: -pair[1])[:_MOST_SPLITS]
    labels, names = ["/".join(map(str, sizes)) for sizes, _ in ranked], "/".join(answer)
    table = Table((names, "Chance"), [(label, cell(pair[1])) for label, pair in zip(labels, ranked, strict=True)], 1)
    chances, line = [float(chance) for _, chance in ranked], float(target) if target else None
    chart = Bars("The best split and its neighbours", names, labels, chances, frozenset([0]), line, horizontal=True)
    return _with_table(reply, answer, table, chart)


def _with_table(reply: Reply, answer: dict[str, int], table: Table, chart: Chart) -> Reply:
    """The table goes above the small print."""
    main = [block for block in reply.blocks if not (isinstance(block, Text) and block.style == "small")]
    blocks = [*main, table, *reply.blocks[len(main) :]]
    return replace(reply, blocks=blocks, data={"solution": answer, **reply.data}, chart=chart)


_OPTIONS = (
    replace(options.QUERY, description="A question with ? for the copies to find, such as: 2-4 lands=?"),
    options.DECK,
    options.TARGET,
    Option("slots", "Cards to split between several ?", "integer", minimum=1, maximum=limits.DECK_SIZE),
    options.SEEN,
    options.TURN,
    options.KEEP,
    options.FLOOR,
    *options.SITUATION,
)
COMMANDS = (
    Command("solve", "How many copies, or cards seen, it takes to get there", _OPTIONS, _solve, "/solve A=? target:50"),
)
