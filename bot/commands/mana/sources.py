"""/mana sources: how many lands of each colour a cost needs."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from bot.charts.spec import Bars, Chart, Curves, Series
from bot.commands.context import Context
from bot.commands.mana.deck import colour_name, doubts, land_notes, read_mana_ask
from bot.commands.options import DECK, GAME, PRIVATE, TARGET, target_of
from bot.commands.questions.asking import Ask
from bot.commands.spec import Command, Option, Options
from bot.reply import Block, Button, Reply, Table, Text, small
from calc import limits
from calc.model.costs import Cost
from calc.queries.mana import ManaSources, Model, Need, SourcesResult
from calc.wording.numbers import cell, exact, one_in, percent, plural, short_fraction, target_percent

_CREDIT = "Model: Frank Karsten, “How Many Sources Do You Need to Consistently Cast Your Spells? A 2022 Update”."
# Counts on each side of the answer.
_TABLED = 2


async def _run(context: Context, options: Options) -> Reply:
    ask = await read_mana_ask(context, options)
    query = ManaSources(options["cost"], ask.source.deck, ask.source.game, options.get("lands"), target_of(options))
    return await ask.answer(context, query, _reply)


def _reply(ask: Ask, result: SourcesResult) -> Reply:
    source, cost, model, target, base = ask.source, result.cost, result.model, result.target, result.base
    if not result.enough_lands:
        reply = _out_of_reach(cost, model, target)
    elif not result.needs:
        reply = _no_colours(cost, model, result.enough_lands)
    else:
        reply = _needs_reply(ask, cost, model, target, result.needs)
    warnings = map(Text, doubts(source, base) if base else ())
    notes = [*_reading(ask, cost, model, result.usual), _CREDIT, *(land_notes(source, base) if base else ())]
    data = {"exact": True, "seen": model.seen, "lands": model.lands, "target": exact(target), **reply.data}
    buttons = [Button("Every spell on curve", ask.call("mana curve"))] if base else []
    return replace(reply, blocks=[*warnings, *reply.blocks, *small(notes)], data=data, buttons=buttons)


def _out_of_reach(cost: Cost, model: Model, target: Fraction) -> Reply:
    words = (
        f"With {plural(model.lands, 'land')} you never have the {model.turn} that {cost.text} takes, "
        f"whatever their colours. Raise lands."
    )
    title = f"{target_percent(target)} is out of reach: the best possible is 0%"
    return Reply(title, [Text(words)], {"solution": {}, "probability": "0"})


def _no_colours(cost: Cost, model: Model, enough_lands: Fraction) -> Reply:
    words = f"Any lands pay it. You have {model.turn} by turn {model.turn} in {percent(enough_lands)} of games."
    blocks = [Text(words if model.turn else "It takes no land at all.")]
    return Reply(f"{cost.text} needs no coloured sources", blocks, {"solution": {}, "probability": "1"})


def _needs_reply(ask: Ask, cost: Cost, model: Model, target: Fraction, needs: Sequence[Need]) -> Reply:
    goal = f"on turn {model.turn}, given {model.turn}+ lands by then. The target is {target_percent(target)}."
    if len(needs) == 1:
        title, blocks = _one_colour(cost, needs[0], goal)
    else:
        title, blocks = _several_colours(cost, model, needs, goal)
    data = {
        "solution": {need.letters: need.sources for need in needs},
        "probability": exact(min(need.chance for need in needs)),
        "colours": {need.letters: _colour_data(need) for need in needs},
    }
    has = "; ".join(_has_words(need, need.has) for need in needs if need.has is not None)
    now = [Text(f"Now in {ask.source.label}: {has}.", "strong")] if has else []
    return Reply(title, [*now, *blocks], data, _chart(cost, needs, target))


def _one_colour(cost: Cost, need: Need, goal: str) -> tuple[str, list[Block]]:
    title = f"{plural(need.sources, f'{colour_name(need.symbol)} source')} for {cost.text}: {percent(need.chance)}"
    rows = [
        [str(count), cell(need.chances[count]), "◀" if count == need.sources else ""] for count in need.around(_TABLED)
    ]
    blocks: list[Block] = [Text(f"The chance to pay {goal}"), Table(["Sources", "Chance", ""], rows)]
    if need.chance < 1:
        odds = f"With {need.sources}: {one_in(need.chance)}. Exactly {short_fraction(need.chance)}."
        blocks.append(Text(odds, "small"))
    return title, blocks


def _several_colours(cost: Cost, model: Model, needs: Sequence[Need], goal: str) -> tuple[str, list[Block]]:
    counts = ", ".join(f"{need.sources} {colour_name(need.symbol)}" for need in needs)
    rows = [
        [need.letters, str(count), cell(need.chances[count]), "◀" if count == need.sources else ""]
        for need in needs
        for count in need.around(1)
    ]
    blocks: list[Block] = [
        Text(f"Each figure is per colour: the chance of that colour alone {goal}"),
        Table(["Colour", "Sources", "Chance", ""], rows, left=1),
        Text("Having them all at once is less likely. Karsten's rule of thumb is one more source of each."),
    ]
    total = sum(need.sources for need in needs)
    if total > model.lands and all(len(need.symbol) == 1 for need in needs):
        blocks.append(Text(f"That is {total} sources from {model.lands} lands, so some must make several colours."))
    return f"Sources for {cost.text}: {counts}", blocks


def _has_words(need: Need, has: int) -> str:
    chance = f" ({percent(need.chances[has])})" if has in need.chances else ""
    verdict = f"{need.sources - has} short" if has < need.sources else "enough"
    return f"{plural(has, f'{colour_name(need.symbol)} source')}{chance}, {verdict}"


def _colour_data(need: Need) -> dict[str, Any]:
    chances = {str(count): exact(chance) for count, chance in need.chances.items()}
    return {"sources": need.sources, "probability": exact(need.chance), "has": need.has, "chances": chances}


def _chart(cost: Cost, needs: Sequence[Need], target: Fraction) -> Chart:
    series = [
        Series(colour_name(need.symbol), counts, [float(need.chances[count]) for count in counts])
        for need in needs
        for counts in [need.around()]
    ]
    if len(needs) > 1:
        return Curves(f"Each colour of {cost.text} on curve", "Sources", series, target=float(target))
    [only] = series
    marked = frozenset({list(only.x).index(needs[0].sources)})
    axis = f"{only.label.capitalize()} sources"
    return Bars(f"Paying {cost.text} on curve", axis, list(map(str, only.x)), only.chances, marked, float(target))


def _reading(ask: Ask, cost: Cost, model: Model, usual: tuple[int, int] | None) -> list[str]:
    whence = ""
    if usual:
        whence = " (the model's default)" if usual[1] == model.size else f" (in proportion to {usual[0]} in {usual[1]})"
    rules = (
        "99-card rules: a free first mulligan and a draw on turn 1" if model.commander else "On the play"
    ) + f", {model.seen} cards seen. London mulligans by land count; all lands untapped, no ramp."
    lines = [f"{ask.source.label or 'Deck'}: {model.size:,} cards, {plural(model.lands, 'land')}{whence}. {rules}"]
    if any(letter in cost.text for letter in "XYZ"):
        lines.append("X counts as 0; for more, add it to the generic part.")
    if "/P" in cost.text:
        lines.append("Phyrexian symbols are paid with life.")
    if len(cost.payments) > 1:
        lines.append("A symbol such as 2/W is paid the way that takes the fewest lands.")
    return lines


COMMAND = Command(
    "mana sources",
    "How many lands of each colour a cost needs, by Frank Karsten's model",
    (
        Option("cost", "A mana cost, such as 1WW or {2}{B}{G}", required=True, maximum=200),
        DECK,
        Option(
            "lands", "Lands in the deck (default: a saved deck's, or 25 in 60)", "integer", maximum=limits.DECK_SIZE
        ),
        replace(TARGET, description="The chance to reach, in percent (default: 89 plus the mana value)"),
        GAME,
        PRIVATE,
    ),
    _run,
    "/mana sources cost:1WW deck:60 lands:25",
)
