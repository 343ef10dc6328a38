"""/combo: the chance of any question."""

from fractions import Fraction

from bot.charts.spec import Bars, Chart, Curves, Series
from bot.commands import options
from bot.commands.context import Context
from bot.commands.questions.asking import Ask, read_ask
from bot.commands.questions.ignored import answer_beside_effects
from bot.commands.questions.replies import (
    draws_table,
    figure_data,
    follow_ups,
    framed,
    other_games,
    precision_blocks,
    title_of,
)
from bot.commands.spec import Command, Options
from bot.reply import Block, Button, Reply, Table, Text
from calc.model.terms import Count
from calc.queries.chance import Chance, ChanceResult
from calc.wording.numbers import cell, exact, many
from calc.wording.reading import alternative_words, mean_words, terms_words
from calc.wording.sentences import sentence
from calc.wording.terms import Phrasing


async def _combo(context: Context, given: Options) -> Reply:
    ask = await read_ask(context, given)
    return await answer_beside_effects(
        context, ask, ask.again("combo"), Chance(ask.situation, given.get("roughly", False)), _reply
    )


def _reply(ask: Ask, result: ChanceResult) -> Reply:
    reading, figure, beside = result.reading, result.figure, result.beside
    brief = Phrasing(ask.source.game.piece, counts_turns=False, is_brief=True)
    parts = [(brief.describe(part), alone) for part, alone in beside.parts]
    blocks: list[Block] = [
        *precision_blocks(figure),
        *(Text(alternative_words(other)) for other in beside.alternatives),
    ]
    data = figure_data(figure, reading.seen)
    if beside.mean:
        term, mean = beside.mean
        data["mean"] = exact(mean)
        # Nobody asks after the average number of one card in a deck.
        blocks.append(Text(mean_words(term, mean), is_detail=isinstance(term, Count)))
    if parts:
        blocks.append(Table(("On its own", "Chance"), [(words, cell(alone)) for words, alone in parts], left=1))
    others = [Button(one.label, ask.call("combo", query=one.reading.text)) for one in beside.alternatives if one.label]
    has_working = reading.problem.is_one_shuffle and (not figure.estimate or bool(reading.problem.played))
    return Reply(
        title_of(reading, figure, beside),
        framed(ask.source, reading, blocks + draws_table(reading, beside), figure),
        data,
        _curve(result) if len(beside.nearby) > 1 else _parts_chart(parts, figure.value),
        others + follow_ups(ask, working=has_working) + other_games(ask, "combo"),
    )


def _curve(result: ChanceResult) -> Chart:
    reading, nearby = result.reading, result.beside.nearby
    places = {point: point.seen if point.turn is None else point.turn for point in (*nearby, reading.point)}
    series = Series("", [places[point] for point in nearby], [float(chance) for chance in nearby.values()])
    axis = f"{sentence(many(reading.problem.game.piece))} seen" if reading.point.turn is None else "Turn"
    return Curves(terms_words(reading), axis, [series], marked=places[reading.point])


def _parts_chart(parts: list[tuple[str, Fraction]], answer: Fraction) -> Chart | None:
    if not parts:
        return None
    labels, chances = zip(*parts, ("The whole question", answer), strict=True)
    marked = frozenset([len(parts)])
    return Bars("Each part, and the whole", "", labels, list(map(float, chances)), marked, horizontal=True)


COMMANDS = (
    Command(
        "combo",
        "The exact chance of any draw, asked in your own words",
        (
            options.QUERY,
            options.DECK,
            options.SEEN,
            options.TURN,
            options.EFFECTS,
            *options.SITUATION,
            options.DETAILS,
            options.ROUGHLY,
        ),
        _combo,
        "/combo I run 24 lands, chance of at least 3 by turn 3?",
    ),
)
