"""Tells of the effects that a plain answer leaves out. The played figure comes at once if it can, else as an edit."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from bot.commands.context import Context
from bot.commands.questions.asking import Ask
from bot.commands.questions.replies import figure_data, figure_json
from bot.reply import Block, Button, Call, Reply, Sequel, Text, details, small
from calc.queries import Query
from calc.queries.chance import ChanceResult
from calc.queries.distribution import DistributionResult
from calc.queries.ignored import Ignored, ignored_effects
from calc.queries.mulligan import MulliganResult, Verdict
from calc.queries.reading import ON
from calc.wording.played import beside_lines, ignored_words

Result = TypeVar("Result", bound=ChanceResult | DistributionResult | MulliganResult | Verdict)


async def answer_beside_effects(
    context: Context, ask: Ask, again: Call, query: Query[Result], show: Callable[[Ask, Result], Reply]
) -> Reply:
    plain, ignored = await ask.answer(context, query, partial(_plain, show))
    return beside_effects(context, plain, ignored, again)


def beside_effects(context: Context, plain: Reply, ignored: Ignored | None, again: Call) -> Reply:
    """`again` asks the same question of a command that takes effects."""
    first = _with_ignored(plain, ignored, again)
    if not (ignored and ignored.is_pending and context.shows_text):
        return first

    async def played() -> Reply:
        return _with_ignored(plain, await context.compute(ignored.answer, slow=True), again)

    return replace(first, sequel=Sequel("Playing the cards", played))


def _with_ignored(reply: Reply, ignored: Ignored | None, again: Call) -> Reply:
    if not ignored:
        return reply
    data = dict(reply.data)
    lines: list[Block] = [Text(ignored_words(ignored))]
    notes: list[Block] = []
    if ignored.reading and ignored.figure and (not ignored.before or ignored.before.figure):
        data["played"] = figure_data(ignored.figure, ignored.reading.seen)
        reply = replace(reply, played=ignored.reading)
        if ignored.before and ignored.before.figure:
            data["played"]["before"] = figure_json(ignored.before.figure)
        figure, basis, *background = beside_lines(ignored, ignored.reading, ignored.figure)
        lines, notes = [Text(figure, "strong"), Text(basis, "small")], details(small(background))
    if ignored.changes_nothing:
        # A what-if may still want the figure.
        return replace(reply, data=data)
    data["ignored_effects"] = list(ignored.cards)
    button = [] if ignored.obstacle else [Button("With effects", again.given({"effects": ON}))]
    small_print = (at for at, block in enumerate(reply.blocks) if isinstance(block, Text) and block.style == "small")
    at = next(small_print, len(reply.blocks))
    return replace(
        reply,
        title=f"{reply.title} without effects" if ignored.is_decisive else reply.title,
        blocks=[*reply.blocks[:at], *lines, *reply.blocks[at:], *notes],
        data=data,
        buttons=[*button, *reply.buttons],
    )


def _plain(show: Callable[[Ask, Result], Reply], ask: Ask, result: Result) -> tuple[Reply, Ignored | None]:
    taken = ask.options.get("taken", 0) if isinstance(result, Verdict) and result.advice else None
    ignored = ignored_effects(result.reading, result.figure, taken)
    reply = show(ask, result)
    if result.reading.problem.played and not isinstance(result, Verdict):
        reply = replace(reply, played=result.reading)
    return reply, ignored and ignored.if_quick()
