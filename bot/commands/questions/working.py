"""The Working button: an answer's formula, and how far the tempting shortcuts miss it."""

from contextlib import suppress
from fractions import Fraction
from functools import partial

from bot.commands import options
from bot.commands.context import Context
from bot.commands.questions.answer import exact_data
from bot.commands.questions.asking import Ask, read_ask
from bot.commands.questions.reading import question_words, reading
from bot.commands.spec import Command, Options
from bot.reply import Block, Code, Reply, Table, Text, small
from calc.budget import Budget
from calc.errors import TooWideError
from calc.methods.engine.counter import possible_odds
from calc.methods.working.draws import Draws
from calc.methods.working.shortcuts import Shortcut, shortcuts
from calc.model.terms import leaves, sets_of, whens_of
from calc.wording.numbers import cell, decimal, digits, percent, plural, points, short_fraction

_MOST_KINDS_LISTED = 10
_LONGEST_NUMBER = 24


async def _working(context: Context, given: Options) -> Reply:
    return await context.compute(partial(_answer, await read_ask(context, given)))


def _answer(ask: Ask, budget: Budget) -> Reply:
    problem, now = ask.bind_open()
    ((favourable, possible),) = possible_odds(problem, [now], budget)
    answer = Fraction(favourable, possible)
    draws = Draws(problem, now, budget)
    blocks: list[Block] = [Text(question_words(problem, now), "strong")]
    blocks += _formula(draws, answer) or _what_was_counted(draws, favourable, possible)
    blocks += _shortcuts(shortcuts(draws), answer)
    return Reply(
        f"Working: {percent(answer)}",
        blocks + small(reading(ask.source, problem, now)),
        exact_data(answer, problem.seen(now)),
        share=ask.again("working"),
    )


def _formula(draws: Draws, answer: Fraction) -> list[Block]:
    from calc.methods.working.formula import formula

    with suppress(TooWideError):
        if found := formula(draws):
            result = f"= {short_fraction(answer)} ≈ {percent(answer)}" if 0 < answer < 1 else f"= {percent(answer)}"
            return [Code("\n".join(found.lines)), Text(result), *small(found.legend)]
    return []


def _what_was_counted(draws: Draws, favourable: int, possible: int) -> list[Block]:
    piece = draws.problem.game.piece
    nodes = [node for node in (draws.problem.asked, draws.condition) if node]
    blocks: list[Block] = [Text("A formula would have too many terms to help, so here is what was counted.")]
    with suppress(TooWideError):
        blocks += _kinds(
            draws, draws.kinds(cards for node in nodes for leaf in leaves(node) for cards in sets_of(leaf))
        )
    how = "Each mix of kinds was weighed by its number of ways, a product of binomials"
    if len({draws.place(when) for when in whens_of(*nodes)}) > 1:
        how += ", for each stretch of draws between deadlines"
    among = f"ways to deal the {piece}s" + (" that meet the condition" if draws.condition else "")
    return [*blocks, Text(f"{how}. Of the {_number(possible)} {among}, {_number(favourable)} succeed.")]


def _kinds(draws: Draws, kinds: list[int]) -> list[Block]:
    """The largest kinds of card, and those that the question does not mention."""
    piece = draws.problem.game.piece
    sizes = sorted(((draws.left(kind), kind) for kind in kinds), key=lambda pair: -pair[0])
    lines = [f"{size:,} × {draws.name(kind)}" for size, kind in sizes[:_MOST_KINDS_LISTED]]
    if rest := sizes[_MOST_KINDS_LISTED:]:
        lines.append(f"{sum(size for size, _ in rest):,} in {plural(len(rest), 'more kind')}")
    if others := draws.size - sum(size for size, _ in sizes):
        lines.append(f"{others:,} × anything else")
    cards = plural(draws.size, f"unknown {piece}" if draws.known else piece)
    return [Text(f"To this question, the {cards} are of {plural(len(kinds) + bool(others), 'kind')}:"), *small(lines)]


def _number(ways: int) -> str:
    text = digits(ways)
    return f"{ways:,}" if len(text) <= _LONGEST_NUMBER else f"{text[:6]}…{text[-6:]} ({len(text):,} digits)"


def _shortcuts(guesses: list[Shortcut], answer: Fraction) -> list[Block]:
    if not guesses:
        return []
    rows = [(guess.name, _guessed(guess.value), points(guess.value - answer)) for guess in guesses]
    return [
        Text("Tempting shortcuts, with their errors in percentage points", "strong"),
        Table(("Shortcut", "Gives", "Error"), rows, left=1),
        *small([_verdict(guess, answer) for guess in guesses]),
    ]


def _guessed(value: Fraction) -> str:
    """A shortcut can pass 100%."""
    return cell(value) if value <= 1 else f"{decimal(value * 100)}%"


def _verdict(guess: Shortcut, answer: Fraction) -> str:
    if guess.value == answer:
        return f"{guess.name} happens to be right here."
    return f"{guess.name} is too {'high' if guess.value > answer else 'low'}. {guess.flaw}"


_OPTIONS = (options.QUERY, options.DECK, options.SEEN, options.TURN, *options.SITUATION)
COMMANDS = (Command("working", "The formula behind an answer", _OPTIONS, _working, "/working A=4", hidden=True),)
