"""/simulate: deals real hands, and shows the rate settling beside the exact value."""

import secrets
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from math import floor, log10

from bot.charts.spec import Convergence
from bot.commands import options
from bot.commands.context import Context
from bot.commands.pieces import counted
from bot.commands.questions.answer import estimate_data, estimate_percent, exact_data
from bot.commands.questions.asking import Ask, read_ask
from bot.commands.questions.reading import mulligan_line, question_words, reading
from bot.commands.spec import Command, Option, Options
from bot.errors import UserError
from bot.reply import Block, Button, Reply, Text, small
from calc import limits
from calc.budget import Budget
from calc.errors import TooWideError
from calc.methods.dealer.interval import Estimate
from calc.methods.dealer.run import MOST_WORK, Run, Sample
from calc.methods.engine.counter import chance
from calc.methods.mulligan import DEFAULT_FLOOR, Strategy, find_strategy
from calc.model.problem import Problem
from calc.model.terms import When
from calc.wording.numbers import decimal, percent, plural

# The first job is small enough for the quick lane, and finishes most requests.
_FIRST_WORK = 300_000
_JOB_WORK = 6_000_000
_LONGEST_JOB_WORK = 25_000_000
_SAMPLE_LENGTH = 220
_SEEDS = 1_000_000


@dataclass(frozen=True)
class _Survey:
    """What is known before the first deal."""

    question: str
    reading: list[str]
    seen: int
    # None when the question is too wide to count.
    chance: Fraction | None
    # What every job must spend again to know the mulligan choices.
    strategy_work: int


async def _simulate(context: Context, given: Options) -> Reply:
    ask = await read_ask(context, given)
    if ask.has_mulligans and "hand" in given:
        raise UserError(
            "With mulligans, every deal starts from a new hand. Leave out hand, or ask /mulligan about that hand.",
            "/mulligan A=4 turn:3 hand:7 other",
        )
    survey = await context.compute(partial(_survey, ask))
    work = max(_JOB_WORK, min(2 * survey.strategy_work, _LONGEST_JOB_WORK))
    seed = given.get("seed", secrets.randbelow(_SEEDS))
    run = Run(seed, given["deals"], MOST_WORK * work // (work + survey.strategy_work))
    run, hands = await context.compute(partial(_deal, ask, run, _FIRST_WORK), slow=survey.strategy_work > _FIRST_WORK)
    while not run.is_done:
        title = f"Dealing: {run.tally.deals:,} of {run.wanted:,}"
        await context.progress(Reply(title, _blocks(survey, run, hands)), run.tally.deals, run.wanted)
        run, hands = await context.compute(partial(_deal, ask, run, work), slow=True)
    return _result(ask, survey, run, hands)


def _survey(ask: Ask, budget: Budget) -> _Survey:
    problem, now = ask.bind_open()
    lines, strategy_work = reading(ask.source, problem, now), 0
    answer: Fraction | None
    try:
        strategy = _strategy(ask, problem, now, budget)
        answer = strategy.chance if strategy else chance(problem, now, budget)
    except TooWideError:
        if ask.has_mulligans:
            raise UserError(
                "This question is too wide to find the best mulligan choices, so they cannot be played out. "
                "Ask about fewer groups, or leave out keep and floor."
            ) from None
        strategy = answer = None
    if problem.condition(now):
        lines.append("Only shuffles that meet the condition count as deals.")
    if strategy:
        lines.append(mulligan_line(problem, ask.floor or DEFAULT_FLOOR))
        strategy_work = budget.spent
    return _Survey(question_words(problem, now), lines, problem.seen(now), answer, strategy_work)


def _strategy(ask: Ask, problem: Problem, now: When, budget: Budget) -> Strategy | None:
    return None if ask.floor is None else find_strategy(problem, now, budget, ask.floor)


def _deal(ask: Ask, run: Run, work: int, budget: Budget) -> tuple[Run, list[str]]:
    """The run after some more deals, and its sample hands in words."""
    from calc.methods.dealer.dealer import Dealer

    problem, now = ask.bind_open()
    # The survey has shown that the strategy can be afforded, and the dealer pays for asking it.
    strategy = _strategy(ask, problem, now, Budget(MOST_WORK))
    run = run.carry_on(Dealer(problem, [now], strategy), work, budget)
    return run, [_sample_words(problem, sample) for sample in run.samples]


def _sample_words(problem: Problem, sample: Sample) -> str:
    named = 0
    for cards in problem.mentioned.values():
        named |= cards

    def names(entries: list[int]) -> str:
        """The cards that the question is about come first."""
        in_order = sorted(entries, key=lambda entry: (not named >> entry & 1, entry))
        copies = Counter(problem.pile.cards[entry].name for entry in in_order)
        return ", ".join(counted(name, number) for name, number in copies.items())

    parts = ["; then ".join(names(stretch) for stretch in sample.stretches if stretch)]
    parts += [f"prizes: {names(sample.prizes)}"] if sample.prizes else []
    words = "; ".join(filter(None, parts)) or "nothing"
    if len(words) > _SAMPLE_LENGTH:
        words = f"{words[:_SAMPLE_LENGTH].rsplit(', ', 1)[0]}, …"
    after = f" after {plural(sample.mulligans, 'mulligan')}" if sample.mulligans else ""
    return f"{'✓ Hit' if sample.hit else '✗ Miss'}{after}: {words}"


def _result(ask: Ask, survey: _Survey, run: Run, hands: list[str]) -> Reply:
    tally, answer = run.tally, survey.chance
    data = estimate_data(tally, survey.seen) | {"deals": tally.deals, "hits": tally.hits, "seed": run.seed}
    if answer is not None:
        data |= exact_data(answer, survey.seen)
    seeded = ask.changed(seed=run.seed)
    buttons = [Button("Deal again", ask.again("simulate", without=("seed",)))]
    if 10 * run.wanted <= limits.DEALS and 10 * run.work <= run.most_work:
        buttons.append(Button("10× the deals", seeded.changed(deals=10 * run.wanted).again("simulate")))
    notes = [*survey.reading, f"seed:{run.seed} repeats these deals."]
    return Reply(
        f"{_rate_words(tally)} dealt · {'an estimate' if answer is None else f'{percent(answer)} exact'}",
        [*_blocks(survey, run, hands), *small(notes)],
        data,
        _chart(survey, run),
        buttons,
        share=seeded.again("simulate"),
    )


def _blocks(survey: _Survey, run: Run, hands: list[str]) -> list[Block]:
    blocks: list[Block] = [Text(survey.question, "strong")]
    if (tally := run.tally).deals:
        count = f"{plural(tally.hits, 'hit')} in {plural(tally.deals, 'deal')}: {_rate_words(tally)}"
        blocks += [Text(count), Text(f"95% interval: {_interval_words(tally)}"), Text(_verdict(survey, run))]
        blocks += [Text("The first deals" if len(hands) > 1 else "The deal", "strong"), *map(Text, hands)]
    return blocks


def _verdict(survey: _Survey, run: Run) -> str:
    if survey.chance is None:
        return "This question is too wide to count exactly, so there is only this estimate."
    low, high = run.tally.interval
    place = "inside it" if low <= survey.chance <= high else "outside it, as happens in about 1 run in 20"
    return f"The exact chance, {percent(survey.chance)}, is {place}."


def _rate_words(tally: Estimate) -> str:
    return f"~{percent(tally.rate)}" if 0 < tally.rate < 1 else estimate_percent(tally.rate)


def _interval_words(tally: Estimate) -> str:
    """A narrow interval gets the digits that tell its ends apart."""
    low, high = tally.interval
    places = max(2, 1 - floor(log10(100 * (high - low))))
    return f"{decimal(100 * low, places)}% to {decimal(100 * high, places)}%"


def _chart(survey: _Survey, run: Run) -> Convergence | None:
    if len(run.marks) < 2:
        return None
    intervals = [mark.interval for mark in run.marks]
    return Convergence(
        survey.question,
        [mark.deals for mark in run.marks],
        [float(mark.rate) for mark in run.marks],
        [float(low) for low, _ in intervals],
        [float(high) for _, high in intervals],
        None if survey.chance is None else float(survey.chance),
    )


_DEALS = Option("deals", "How many hands to deal", "integer", default=10_000, minimum=1, maximum=limits.DEALS)

COMMANDS = (
    Command(
        "simulate",
        "Shuffle and deal real hands, and watch the rate settle beside the exact chance",
        (
            *(options.QUERY, options.DECK, _DEALS, options.SEED),
            *(options.SEEN, options.TURN, options.KEEP, options.FLOOR, *options.SITUATION),
        ),
        _simulate,
        "/simulate A=4 and 2+ lands=24 deals:100000",
    ),
)
