"""/mana curve: a saved deck's land drops, and the chance to pay for each spell on time."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from bot.charts.spec import Bars
from bot.commands import suggest
from bot.commands.context import Context
from bot.commands.mana.deck import BY_HAND, a_few, colour_name, doubts, land_notes, read_mana_ask
from bot.commands.options import GAME, GOING, PRIVATE
from bot.commands.questions.asking import Ask
from bot.commands.spec import Command, Option, Options
from bot.errors import UserError
from bot.reply import Block, Button, Code, Reply, Table, Text, small
from calc.model.costs import COLOURS
from calc.model.deck import Deck
from calc.model.games import Going
from calc.queries.mana import Curve, CurveResult, ManaBase, ManaCurve, OnCurve
from calc.wording.numbers import cell, exact, percent, plural
from calc.wording.reading import rules_words

_NAME = "mana curve"
_SPELLS_SHOWN = 12
_MODEL = "One land a turn, all untapped, no ramp, no mulligans. On curve is the turn of the lands needed; X is 0."


async def _run(context: Context, options: Options) -> Reply:
    ask = await read_mana_ask(context, options)
    if not isinstance(ask.source.deck, Deck):
        example = "/deck save name:mine list:12 Plains, 12 Island, 4 Wrath #mana_cost=2WW size:60"
        raise UserError("/mana curve needs a saved deck, not a size.", example)
    every_spell = options.get("all", False) or not context.interactive
    query = ManaCurve(ask.source.deck, ask.source.game, options.get("going", "first"))
    return await ask.answer(context, query, partial(_reply, every_spell))


def _reply(every_spell: bool, ask: Ask, result: CurveResult) -> Reply:
    source, base, curve, going = ask.source, result.base, result.curve, ask.options.get("going", "first")
    shown = curve.spells if every_spell else curve.spells[:_SPELLS_SHOWN]
    drops = [[str(drop.turn), str(drop.seen), cell(drop.chance)] for drop in curve.drops]
    blocks = [
        *map(Text, doubts(source, base)),
        *(_spell_blocks(base, curve, shown) if shown else ()),
        Text("Every land drop up to each turn:"),
        Table(["Turn", "Cards", "Chance"], drops),
        *_left_out(base, curve),
        *small([_deck_line(ask, base, going), *_notes(base, curve), *land_notes(source, base)]),
    ]
    more = Button(f"All {len(curve.spells)} spells", ask.call(_NAME, all=True), "private")
    buttons = [more] if len(shown) < len(curve.spells) else []
    return Reply(_title(curve), blocks, _data(curve), _chart(curve, shown), buttons)


def _title(curve: Curve) -> str:
    if curve.spells:
        worst = curve.spells[0]
        return f"Hardest on curve: {worst.spell.name}, {percent(worst.chance)} on turn {worst.spell.turn}"
    last = curve.drops[-1]
    return f"{plural(last.turn, 'land')} by turn {last.turn}: {percent(last.chance)}"


def _spell_blocks(base: ManaBase, curve: Curve, shown: Sequence[OnCurve]) -> list[Block]:
    rows = [
        [
            row.spell.name,
            str(row.spell.turn),
            cell(row.chance),
            "–" if row.given_lands is None else cell(row.given_lands),
            "".join(dict.fromkeys("".join(row.short))),
        ]
        for row in shown
    ]
    which = f"The worst {len(shown)} of {len(curve.spells)}" if len(shown) < len(curve.spells) else "Worst first"
    return [
        Text(_colour_trouble(base, curve), "strong"),
        Text(f"{which}, each given that it is in hand:"),
        Table(["Spell", "T", "Pay", "Colour", ""], rows, left=1),
        Text(
            "Pay: the chance by turn T. Colour: the same if you have enough lands, then the colour most often short.",
            "small",
        ),
    ]


def _colour_trouble(base: ManaBase, curve: Curve) -> str:
    troubled = [(row.given_lands, row) for row in curve.spells if row.short and row.given_lands is not None]
    if not troubled:
        return "No colour is short: only the number of lands matters."
    chance, row = min(troubled, key=lambda pair: pair[0])
    colours = " and ".join(f"{colour_name(symbol)} ({plural(base.sources(symbol), 'source')})" for symbol in row.short)
    return (
        f"Shortest colour: {colours}. With enough lands, you can pay {row.spell.cost.text} "
        f"for {row.spell.name} {percent(chance)} of the time."
    )


def _left_out(base: ManaBase, curve: Curve) -> list[Block]:
    reasons = {
        "No known cost, so left out": curve.uncosted,
        "Left out, since their turn never comes": curve.too_late,
        "Left out as too wide to count here (ask /combo about each)": curve.too_wide,
    }
    blocks: list[Block] = [Text(f"{reason}: {a_few(names)}.") for reason, names in reasons.items() if names]
    if curve.uncosted or base.lands_without_colour():
        blocks += [Text("To give land colours and costs by hand, save a list such as:"), Code(BY_HAND)]
    return blocks


def _deck_line(ask: Ask, base: ManaBase, going: Going) -> str:
    source = ask.source
    rules = rules_words(source.game, going if source.game.going_matters else None, assumed=source.game_assumed)
    sources = ", ".join(f"{base.sources(letter)} {letter}" for letter in COLOURS if base.sources(letter))
    line = f"{rules}. {source.label}: {plural(source.size, 'card')}, {plural(base.sources(), 'land')}."
    return f"{line} Sources: {sources}." if sources else line


def _notes(base: ManaBase, curve: Curve) -> list[str]:
    notes = [_MODEL]
    if any(not row.spell.mask for row in curve.spells):
        notes.append("The commander is always at hand.")
    if both := [row.spell.name for row in curve.spells if base.has_land(row.spell.mask)]:
        notes.append(f"Counted as a land even for its own cost: {a_few(both)}. “cast” in /combo keeps them apart.")
    return notes


def _data(curve: Curve) -> dict[str, Any]:
    lead = curve.spells[0] if curve.spells else curve.drops[-1]
    return {
        "probability": exact(lead.chance),
        "exact": True,
        "seen": lead.seen,
        "land_drops": [
            {"turn": drop.turn, "seen": drop.seen, "probability": exact(drop.chance)} for drop in curve.drops
        ],
        "spells": list(map(_spell_data, curve.spells)),
        "no_cost": curve.uncosted,
        "not_counted": curve.too_late + curve.too_wide,
    }


def _spell_data(row: OnCurve) -> dict[str, Any]:
    return {
        "name": row.spell.name,
        "cost": row.spell.cost.text,
        "commander": not row.spell.mask,
        "turn": row.spell.turn,
        "seen": row.seen,
        "probability": exact(row.chance),
        "given_lands": None if row.given_lands is None else exact(row.given_lands),
        "short": ["/".join(symbol) for symbol in row.short],
    }


def _chart(curve: Curve, shown: Sequence[OnCurve]) -> Bars:
    if not shown:
        turns = [str(drop.turn) for drop in curve.drops]
        return Bars("Every land drop up to each turn", "Turn", turns, [float(drop.chance) for drop in curve.drops])
    labels = [f"T{row.spell.turn} {row.spell.name}" for row in shown]
    return Bars("Paying on curve", "Worst first", labels, [float(row.chance) for row in shown], horizontal=True)


COMMAND = Command(
    _NAME,
    "A saved deck's chance of each land drop, and of paying for each spell on curve",
    (
        Option("deck", "A saved deck's name", required=True, maximum=100, suggest=suggest.deck_names),
        GAME,
        GOING,
        PRIVATE,
        Option("all", "Show every spell", "flag", hidden=True),
    ),
    _run,
    "/mana curve deck:mine",
)
