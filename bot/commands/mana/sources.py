"""/mana sources: how many lands of each colour a cost needs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import Any

from bot.charts.spec import Bars, Chart, Curves, Series
from bot.commands.context import Context
from bot.commands.mana.deck import colour_name, doubts, land_notes, no_lands, read_mana_ask
from bot.commands.options import DECK, GAME, PRIVATE, TARGET, read_target
from bot.commands.questions.asking import Ask
from bot.commands.spec import Command, Option, Options
from bot.errors import UserError
from bot.reply import Block, Button, Reply, Table, Text, small
from calc import limits
from calc.budget import Budget
from calc.methods.mana.base import ManaBase
from calc.methods.mana.sources import (
    COMMANDER_SIZE,
    PUBLISHED_LANDS,
    Model,
    SourceOdds,
    pips_by_colour,
    usual_lands,
    usual_target,
)
from calc.model.costs import Cost, lands_needed, read_cost
from calc.model.deck import Deck
from calc.wording.numbers import cell, decimal, exact, one_in, percent, plural, short_fraction

_NAME = "mana sources"
_CREDIT = "Model: Frank Karsten, “How Many Sources Do You Need to Consistently Cast Your Spells? A 2022 Update”."
_MOST_COLOURS = 10
# Counts on each side of the answer.
_TABLED, _CHARTED = 2, 4


@dataclass(frozen=True)
class _Need:
    symbol: str
    sources: int
    # By number of sources.
    chances: dict[int, Fraction]
    # In the saved deck.
    has: int | None

    @property
    def chance(self) -> Fraction:
        return self.chances[self.sources]

    @property
    def letters(self) -> str:
        return "/".join(self.symbol)

    def around(self, reach: int) -> list[int]:
        return [count for count in range(self.sources - reach, self.sources + reach + 1) if count in self.chances]


async def _run(context: Context, options: Options) -> Reply:
    return await context.compute(partial(_answer, await read_mana_ask(context, options)))


def _answer(ask: Ask, budget: Budget) -> Reply:
    source, options = ask.source, ask.options
    if "//" in options["cost"]:
        raise UserError("Give one half of a split card's cost at a time.")
    cost = read_cost(options["cost"])
    payment = min(cost.payments, key=lands_needed)
    pips = pips_by_colour(payment)
    if len(pips) > _MOST_COLOURS:
        raise UserError(f"That cost has {len(pips)} kinds of coloured symbol; the limit is {_MOST_COLOURS}.")
    base = ManaBase(source.deck, source.game) if isinstance(source.deck, Deck) else None
    model, whence = _model(ask, base, lands_needed(payment))
    target = read_target(options["target"]) if "target" in options else usual_target(model.turn)
    # A deck with no known land says nothing of its sources.
    base = base if base and base.sources() else None

    enough_lands = SourceOdds(model, 0, budget).enough_lands
    if not enough_lands:
        reply = _out_of_reach(cost, model, target)
    elif not pips:
        reply = _no_colours(cost, model, enough_lands)
    else:
        needs = [_need(model, symbol, number, target, base, budget) for symbol, number in pips.items()]
        reply = _needs_reply(ask, cost, model, target, needs)
    warnings = map(Text, doubts(source, base) if base else ())
    notes = [*_reading(ask, cost, model, whence), _CREDIT, *(land_notes(source, base) if base else ())]
    data = {"exact": True, "seen": model.seen, "lands": model.lands, "target": exact(target), **reply.data}
    buttons = [Button("Every spell on curve", ask.call("mana curve"))] if base else []
    blocks = [*warnings, *reply.blocks, *small(notes)]
    return replace(reply, blocks=blocks, data=data, buttons=buttons, share=ask.again(_NAME))


def _model(ask: Ask, base: ManaBase | None, turn: int) -> tuple[Model, str]:
    """The model, and where its land count came from unless the player gave it."""
    size = ask.source.size
    commander = ask.source.game.id == "commander" or size == COMMANDER_SIZE
    if "lands" in ask.options:
        lands, whence = ask.options["lands"], ""
    elif base:
        lands, whence = base.sources(), ""
        if not lands:
            raise no_lands(ask.source, "Or give their number with lands.")
    else:
        lands, like = usual_lands(size, commander), COMMANDER_SIZE if commander else 60
        scaled = f" (in proportion to {PUBLISHED_LANDS[like]} in {like})"
        whence = " (the model's default)" if size in PUBLISHED_LANDS else scaled
    return Model(size, lands, turn, commander), whence


def _need(model: Model, symbol: str, pips: int, target: Fraction, base: ManaBase | None, budget: Budget) -> _Need:
    odds = SourceOdds(model, pips, budget)
    sources = odds.fewest(target)
    has = base.sources(symbol) if base else None
    counts = {*range(max(0, sources - _CHARTED), sources + _CHARTED + 1), sources if has is None else has}
    return _Need(symbol, sources, {count: odds.chance(count) for count in sorted(counts) if count <= model.lands}, has)


def _out_of_reach(cost: Cost, model: Model, target: Fraction) -> Reply:
    words = (
        f"With {plural(model.lands, 'land')} you never have the {model.turn} that {cost.text} takes, "
        f"whatever their colours. Raise lands."
    )
    title = f"{_target_words(target)} is out of reach: the best possible is 0%"
    return Reply(title, [Text(words)], {"solution": {}, "probability": "0"})


def _no_colours(cost: Cost, model: Model, enough_lands: Fraction) -> Reply:
    words = f"Any lands pay it. You have {model.turn} by turn {model.turn} in {percent(enough_lands)} of games."
    blocks = [Text(words if model.turn else "It takes no land at all.")]
    return Reply(f"{cost.text} needs no coloured sources", blocks, {"solution": {}, "probability": "1"})


def _needs_reply(ask: Ask, cost: Cost, model: Model, target: Fraction, needs: Sequence[_Need]) -> Reply:
    goal = f"on turn {model.turn}, given {model.turn}+ lands by then. The target is {_target_words(target)}."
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


def _one_colour(cost: Cost, need: _Need, goal: str) -> tuple[str, list[Block]]:
    title = f"{plural(need.sources, f'{colour_name(need.symbol)} source')} for {cost.text}: {percent(need.chance)}"
    rows = [[str(count), cell(need.chances[count]), "◀" * (count == need.sources)] for count in need.around(_TABLED)]
    blocks: list[Block] = [Text(f"The chance to pay {goal}"), Table(["Sources", "Chance", ""], rows)]
    if need.chance < 1:
        odds = f"With {need.sources}: {one_in(need.chance)}. Exactly {short_fraction(need.chance)}."
        blocks.append(Text(odds, "small"))
    return title, blocks


def _several_colours(cost: Cost, model: Model, needs: Sequence[_Need], goal: str) -> tuple[str, list[Block]]:
    counts = ", ".join(f"{need.sources} {colour_name(need.symbol)}" for need in needs)
    rows = [
        [need.letters, str(count), cell(need.chances[count]), "◀" * (count == need.sources)]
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


def _has_words(need: _Need, has: int) -> str:
    chance = f" ({percent(need.chances[has])})" if has in need.chances else ""
    verdict = f"{need.sources - has} short" if has < need.sources else "enough"
    return f"{plural(has, f'{colour_name(need.symbol)} source')}{chance}, {verdict}"


def _colour_data(need: _Need) -> dict[str, Any]:
    chances = {str(count): exact(chance) for count, chance in need.chances.items()}
    return {"sources": need.sources, "probability": exact(need.chance), "has": need.has, "chances": chances}


def _chart(cost: Cost, needs: Sequence[_Need], target: Fraction) -> Chart:
    series = [
        Series(colour_name(need.symbol), counts, [float(need.chances[count]) for count in counts])
        for need in needs
        for counts in [need.around(_CHARTED)]
    ]
    if len(needs) > 1:
        return Curves(f"Each colour of {cost.text} on curve", "Sources", series, target=float(target))
    [only] = series
    marked = frozenset({list(only.x).index(needs[0].sources)})
    axis = f"{only.label.capitalize()} sources"
    return Bars(f"Paying {cost.text} on curve", axis, list(map(str, only.x)), only.chances, marked, float(target))


def _reading(ask: Ask, cost: Cost, model: Model, whence: str) -> list[str]:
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


def _target_words(target: Fraction) -> str:
    return f"{decimal(target * 100, 10).rstrip('0').rstrip('.')}%"


COMMAND = Command(
    _NAME,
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
