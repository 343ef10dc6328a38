"""/simulate: deals real hands, and shows the rate settling beside the exact value."""

import secrets
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.charts.spec import Convergence
from bot.commands import options
from bot.commands.context import Context
from bot.commands.questions.asking import Ask, read_ask
from bot.commands.questions.ignored import beside_effects
from bot.commands.questions.replies import figure_data, framed
from bot.commands.spec import Command, Option, Options
from bot.reply import Block, Button, Reply, Text, details, small
from calc import limits
from calc.lists.printings import counted
from calc.model.card_sets import union
from calc.model.figures import Figure
from calc.queries.ignored import Ignored, ignored_effects
from calc.queries.reading import Reading
from calc.queries.simulate import Progress, Sample, Simulate, Simulation
from calc.wording.figures import figure_percent, interval_words
from calc.wording.numbers import percent, plural
from calc.wording.reading import question_words
from calc.wording.stories import story_lines

_SAMPLE_LENGTH = 220
_SEEDS = 1_000_000


async def _simulate(context: Context, given: Options) -> Reply:
    ask = await read_ask(context, given)
    query = Simulate(ask.situation, given["deals"], given.get("seed", secrets.randbelow(_SEEDS)))
    progress, reply, ignored = await ask.answer(context, query, _so_far)
    while not progress.run.is_done:
        if progress.run.work:
            await context.progress(reply, progress.run.tally.deals, progress.run.wanted)
        going_on = replace(query, progress=progress)
        progress, reply, ignored = await ask.answer(context, going_on, _so_far, slow=progress.is_slow)
    return beside_effects(context, reply, ignored, ask.again("simulate"))


def _so_far(ask: Ask, simulation: Simulation) -> tuple[Progress, Reply, Ignored | None]:
    reading, progress = simulation.reading, simulation.progress
    run, answer, blocks = progress.run, progress.chance, _blocks(simulation)
    if not run.is_done:
        title = f"Dealing: {run.tally.deals:,} of {run.wanted:,}"
        return progress, Reply(title, [Text(question_words(reading), "strong"), *blocks]), None
    dealt = Figure.estimated(run.tally)
    data = figure_data(dealt, reading.seen) | {"deals": run.tally.deals, "hits": run.tally.hits, "seed": run.seed}
    if answer is not None:
        data |= figure_data(Figure(answer), reading.seen)
    buttons = [Button("Deal again", ask.again("simulate", without=("seed",)))]
    is_cut_short = run.wanted < ask.options["deals"]
    if 10 * run.wanted <= limits.DEALS and 10 * run.work <= run.most_work and not is_cut_short:
        buttons.append(Button("10× the deals", ask.changed(seed=run.seed, deals=10 * run.wanted).again("simulate")))
    is_conditional = reading.problem.condition(reading.point) and not reading.situation.has_mulligans
    notes = ["Playing the cards is slow, so this is as many deals as one run allows."] if is_cut_short else []
    blocks = framed(ask.source, reading, blocks, dealt if answer is None else None)
    blocks += small([*notes, f"seed:{run.seed} repeats these deals."])
    blocks += details(small(["Only shuffles that meet the condition count as deals."] if is_conditional else []))
    title = f"{figure_percent(dealt)} dealt · {'an estimate' if answer is None else f'{percent(answer)} exact'}"
    ignored = ignored_effects(reading, dealt if answer is None else Figure(answer))
    return progress, Reply(title, blocks, data, _chart(simulation), buttons), ignored and ignored.if_quick()


def _blocks(simulation: Simulation) -> list[Block]:
    run, answer = simulation.progress.run, simulation.progress.chance
    if not (tally := run.tally).deals:
        return []
    low, high = tally.interval
    if answer is None:
        verdict = "This question is too wide to count exactly, so there is only this estimate."
    else:
        place = "inside it" if low <= answer <= high else "outside it, as happens in about 1 run in 20"
        verdict = f"The exact chance, {percent(answer)}, is {place}."
    return [
        Text(
            f"{plural(tally.hits, 'hit')} in {plural(tally.deals, 'deal')}: {figure_percent(Figure.estimated(tally))}"
        ),
        Text(f"95% interval: {interval_words(tally)}"),
        Text(verdict),
        *_samples(simulation),
    ]


def _samples(simulation: Simulation) -> list[Block]:
    if simulation.story:
        return [Text("A sample game", "strong"), Text("\n".join(story_lines(simulation.story)))]
    samples = simulation.progress.run.samples
    heading = Text("The first deals" if len(samples) > 1 else "The deal", "strong")
    return [heading, *(Text(_sample_words(simulation.reading, sample)) for sample in samples)]


def _sample_words(reading: Reading, sample: Sample) -> str:
    def names(entries: Sequence[int], reading: Reading = reading) -> str:
        """The cards that the question is about come first."""
        named = union(reading.named.values())
        in_order = sorted(entries, key=lambda entry: (not named >> entry & 1, entry))
        copies = Counter(reading.index.cards[entry].name for entry in in_order)
        return ", ".join(counted(name, number) for name, number in copies.items())

    parts = ["; then ".join(names(stretch) for stretch in sample.stretches if stretch)]
    parts += [f"{pile}: {names(entries)}" for pile, entries in sample.apart.items()]
    parts += [f"opponent: {names(sample.theirs, reading.opponent)}"] if reading.opponent else []
    words = "; ".join(filter(None, parts)) or "nothing"
    if len(words) > _SAMPLE_LENGTH:
        words = f"{words[:_SAMPLE_LENGTH].rsplit(', ', 1)[0]}, …"
    mulligans = 1 if reading.problem.game.mulligan.kind == "swap" else sample.ending
    after = f" after {plural(mulligans, 'mulligan')}" if sample.ending else ""
    return f"{'✓ Hit' if sample.hit else '✗ Miss'}{after}: {words}"


def _chart(simulation: Simulation) -> Convergence | None:
    marks, answer = simulation.progress.run.marks, simulation.progress.chance
    if len(marks) < 2:
        return None
    return Convergence(
        question_words(simulation.reading),
        [mark.deals for mark in marks],
        [float(mark.rate) for mark in marks],
        [float(mark.interval[0]) for mark in marks],
        [float(mark.interval[1]) for mark in marks],
        None if answer is None else float(answer),
    )


_DEALS = Option("deals", "How many hands to deal", "integer", default=10_000, minimum=1, maximum=limits.DEALS)

COMMANDS = (
    Command(
        "simulate",
        "Shuffle and deal real hands, and watch the rate settle beside the exact chance",
        (
            *(options.QUERY, options.DECK, _DEALS, options.SEED),
            *(options.SEEN, options.TURN, options.KEEP, options.FLOOR, options.EFFECTS, *options.SITUATION),
            options.DETAILS,
        ),
        _simulate,
        "/simulate A=4 and 2+ lands=24 deals:100000",
    ),
)
