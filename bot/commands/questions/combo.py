"""/combo: the chance of any question."""

import re
from dataclasses import replace
from fractions import Fraction
from functools import partial

from bot.charts.spec import Bars, Chart, Curves, Series
from bot.commands import options
from bot.commands.context import Context
from bot.commands.questions.answer import (
    SIDE_WORK,
    estimate_data,
    estimate_percent,
    exact_data,
    follow_ups,
    fraction_line,
    headline,
    other_games,
    side_chances,
)
from bot.commands.questions.asking import Ask, read_ask
from bot.commands.questions.reading import question_words, reading
from bot.commands.questions.sides import chances_nearby, draws_table, first_draw_line
from bot.commands.spec import Command, Options
from bot.reply import Block, Reply, Table, Text, small
from calc.binding.describe import describe
from calc.budget import Budget
from calc.errors import TooWideError
from calc.methods.engine.counter import chance
from calc.model.problem import Problem
from calc.model.terms import NOW, Count, Node, Some, When, leaves
from calc.wording.numbers import cell, many, percent
from calc.wording.sentences import sentence

_MOST_PARTS = 8


async def _combo(context: Context, given: Options) -> Reply:
    return await context.compute(partial(_answer, await read_ask(context, given)))


def _answer(ask: Ask, budget: Budget) -> Reply:
    problem, now = ask.bind_open()
    try:
        reply = _exact(problem, now, chance(problem, now, budget))
    except TooWideError:
        reply = _estimated(problem, now)
    return replace(
        reply,
        blocks=[Text(question_words(problem, now), "strong"), *reply.blocks, *small(reading(ask.source, problem, now))],
        buttons=follow_ups(ask, working=reply.data["exact"]) + other_games(ask, "combo"),
        share=ask.again("combo"),
    )


def _exact(problem: Problem, now: When, answer: Fraction) -> Reply:
    side = Budget(SIDE_WORK)
    blocks = [*fraction_line(answer), *_exactly_line(problem, now, side), *first_draw_line(problem, now, side)]
    nearby = chances_nearby(problem, now, side)
    parts = _parts(problem, now, side)
    if parts:
        blocks.append(Table(("On its own", "Chance"), [(words, cell(alone)) for words, alone in parts], left=1))
    blocks += draws_table(problem, now, nearby)
    chart = _curve(problem, now, nearby) if len(nearby) > 1 else _parts_chart(parts, answer)
    return Reply(headline(answer), blocks, exact_data(answer, problem.seen(now)), chart)


def _estimated(problem: Problem, now: When) -> Reply:
    from calc.methods.dealer import estimate

    (guess,) = estimate(problem, [now])
    low, high = (f"{float(end):.4%}" if guess.hits in (0, guess.deals) else percent(end) for end in guess.interval)
    note = f"An estimate from {guess.deals:,} shuffles, since this question is too wide to count exactly."
    blocks = [Text(f"{note} 95% interval: {low} to {high}.")]
    return Reply(f"{estimate_percent(guess.rate)} · an estimate", blocks, estimate_data(guess, problem.seen(now)))


def _exactly_line(problem: Problem, now: When, side: Budget) -> list[Block]:
    """`2 lands` is read as two or more, but may have meant exactly two."""
    asked, given = problem.asked, problem.given
    bare = [leaf for node in (asked, given) if node for leaf in leaves(node) if isinstance(leaf, Count) and leaf.bare]
    exactly = replace(problem, asked=_exactly(asked), given=given and _exactly(given))
    if not bare or not (chances := side_chances(exactly, [now], side)):
        return []
    required = asked.parts if isinstance(asked, Some) and asked.needs_all else [asked]
    if not all(leaf in required for leaf in bare):
        return [Text(f"{question_words(exactly)}: {percent(chances[now])}")]
    amounts = " and ".join(dict.fromkeys(describe(replace(leaf, high=leaf.low, when=NOW)) for leaf in bare))
    return [Text(f"With {amounts}: {percent(chances[now])}")]


def _exactly(node: Node) -> Node:
    if isinstance(node, Some):
        return replace(node, parts=[_exactly(part) for part in node.parts])
    return replace(node, high=node.low) if isinstance(node, Count) and node.bare else node


def _parts(problem: Problem, now: When, side: Budget) -> list[tuple[str, Fraction]]:
    asked = problem.asked
    if not isinstance(asked, Some) or asked.label or not 1 < len(asked.parts) <= _MOST_PARTS:
        return []
    # Each part keeps the whole question's condition.
    whole = replace(problem, only_basics=not problem.needs_basic(now))
    chances = [side_chances(replace(whole, asked=part), [now], side) for part in asked.parts]
    if not all(chances):
        return []
    return [(_short(describe(part)), alone[now]) for part, alone in zip(asked.parts, chances, strict=True)]


def _short(words: str) -> str:
    words = re.sub(r"\bat least (\d+)", r"\1+", words)
    return re.sub(r" \([\d,]+ cards?\)", "", words).replace("in the first ", "in ")


def _curve(problem: Problem, now: When, nearby: dict[When, Fraction]) -> Chart:
    def place(point: When) -> int:
        return point.cards if point.turn is None else point.turn

    series = Series("", [place(point) for point in nearby], [float(chance) for chance in nearby.values()])
    axis = f"{sentence(many(problem.game.piece))} seen" if now.turn is None else "Turn"
    return Curves(question_words(problem), axis, [series], marked=place(now))


def _parts_chart(parts: list[tuple[str, Fraction]], answer: Fraction) -> Chart | None:
    if not parts:
        return None
    labels, chances = zip(*parts, ("The whole question", answer), strict=True)
    marked = frozenset([len(parts)])
    return Bars("Each part, and the whole", "", labels, list(map(float, chances)), marked, horizontal=True)


COMMANDS = (
    Command(
        "combo",
        "The exact chance of any question, such as A=4 and 2+ lands=24",
        (options.QUERY, options.DECK, options.SEEN, options.TURN, *options.SITUATION),
        _combo,
        "/combo A=4 and 2+ lands=24 seen:7",
    ),
)
