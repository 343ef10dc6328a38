"""/tune: the best changes of one card."""

from collections.abc import Sequence
from dataclasses import replace

from bot.commands import options
from bot.commands.context import Context
from bot.commands.questions.asking import Ask
from bot.commands.questions.main_goal import goal_blocks, read_goal_ask
from bot.commands.questions.replies import figure_data, figure_json, framed
from bot.commands.spec import Command, Options
from bot.layout import cut
from bot.reply import Block, Button, Call, Choice, Menu, Reply, Text, small
from calc.lists.editing.trying import change_text
from calc.queries.reading import ON
from calc.queries.tune import NextStep, Tune
from calc.queries.tune.advice import Swap, Tuning
from calc.wording.figures import figure_percent
from calc.wording.tuning import alike_lines, lands_line, method_lines, no_swap_words, outright_line, swap_line

_DOING = ("Trying each card in and out", "Trying the best swaps again", "Checking what they cost")
_LONGEST_NAME = 30
_MOST_CHOICES = 25
_LONGEST_VALUE = 100


async def _tune(context: Context, given: Options) -> Reply:
    ask = await read_goal_ask(context, given, "tune")
    state: Tune | Reply = Tune(ask.situation)
    while isinstance(state, Tune):
        if state.steps_done or "effects" in ask.options or ask.situation.has_mulligans:
            await context.progress(
                Reply("Tuning", [Text(f"{_DOING[state.steps_done]}…")]), state.steps_done, Tune.STEPS
            )
        state = await ask.answer(context, NextStep(state), _so_far, slow=state.steps_done == 1)
    return state


def _so_far(ask: Ask, state: Tune | Tuning) -> Tune | Reply:
    return state if isinstance(state, Tune) else _reply(ask, state)


def _reply(ask: Ask, tuning: Tuning) -> Reply:
    reading, swaps = tuning.reading, tuning.swaps
    best = swaps[0].shift.after if swaps else tuning.today
    lines = [f"{place}. {swap_line(swap)}" for place, swap in enumerate(swaps, 1)] or [no_swap_words(tuning)]
    blocks: list[Block] = [*goal_blocks(reading), Text("\n".join(lines)), *map(Text, alike_lines(tuning))]
    blocks += [Text(lands_line(tuning.lands))] if tuning.lands else []
    blocks += [Text(outright_line(tuning)), *small([" ".join(method_lines(tuning))])]
    data = figure_data(tuning.today, reading.seen) | {
        "best": figure_json(best),
        "swaps": list(map(_swap_json, swaps)),
        "outright": [
            {"add" if one.is_added else "cut": one.card.name, "probability": figure_json(one.shift.after)}
            for one in tuning.outright
        ],
    }
    title = f"{figure_percent(tuning.today)} now"
    title += f" · {figure_percent(best)} with one swap" if swaps else " · no swap to advise"
    buttons, menus = _ways_to_apply(ask, swaps)
    if tuning.unplayed:
        blocks.append(Text("Card effects are not played here, so ramp, draws and searches look like spare cards."))
        buttons.insert(0, Button("With effects", ask.changed(effects=ON).again("tune")))
    return Reply(title, framed(ask.source, reading, blocks, tuning.today), data, buttons=buttons, menus=menus)


def _swap_json(swap: Swap) -> dict[str, object]:
    return {
        "add": swap.add.name,
        "cut": swap.cut.name,
        "probability": figure_json(swap.shift.after),
        "at_limit": not swap.has_room,
        "goals": {name: figure_json(shift.after) for name, shift in swap.others.items()},
    }


def _ways_to_apply(ask: Ask, swaps: Sequence[Swap]) -> tuple[list[Button], list[Menu]]:
    """A button for each swap that needs no new card, and for the first a list of the other cards that could go."""
    buttons, menus = list[Button](), list[Menu]()
    for place, swap in enumerate(swaps, 1):
        if not (ask.source.saved and swap.has_room):
            continue
        edit, adding = Call("deck edit", {"name": ask.source.saved.name}), change_text(swap.add, 1)
        buttons.append(Button(f"Apply {place}", edit.given({"changes": f"{adding}, {change_text(swap.cut, -1)}"})))
        texts = {card.name: f"{adding}, {change_text(card, -1)}" for card in swap.alike[:_MOST_CHOICES]}
        choices = [Choice(name, text) for name, text in texts.items() if len(text) <= _LONGEST_VALUE]
        if choices and not menus:
            label = f"Add {cut(swap.add.name, _LONGEST_NAME)}, and cut another card"
            menus.append(Menu(label, edit, "changes", choices))
    return buttons, menus


_OPTIONS = (
    replace(options.QUERY, description="What to tune for (default: the deck's main goal)", required=False),
    options.DECK,
    *(options.EFFECTS, options.KEEP, options.FLOOR, options.SEEN, options.TURN),
    *(options.GAME, options.GOING, options.PRIVATE, options.DETAILS),
)
COMMANDS = (
    Command(
        "tune",
        "Find the swaps of one card that help most",
        _OPTIONS,
        _tune,
        "/tune starter=9 and no brick=2 game:yugioh",
    ),
)
