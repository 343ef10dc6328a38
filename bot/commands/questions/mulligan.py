"""/mulligan: what mulligans are worth, and whether to keep a hand."""

from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import groupby

from bot.charts.spec import Bars
from bot.commands import options
from bot.commands.context import Context
from bot.commands.questions.answer import exact_data, follow_ups, fraction_line, headline, other_games
from bot.commands.questions.asking import Ask, read_ask
from bot.commands.questions.reading import mulligan_line, no_basic_chance, question_words, reading
from bot.commands.spec import Command, Option, Options
from bot.errors import UserError
from bot.reply import Block, Reply, Table, Text, small
from calc.budget import Budget
from calc.errors import TooWideError
from calc.methods.engine.counter import chance
from calc.methods.mulligan import DEFAULT_FLOOR, Advice, Strategy, advise, find_strategy
from calc.methods.mulligan.advice import check_whole_hand
from calc.methods.mulligan.swap import Swap
from calc.methods.mulligan.words import KeepRule, keep_rules, swap_rule
from calc.model.card_sets import size_of
from calc.model.problem import Problem
from calc.model.terms import When
from calc.wording.numbers import cell, exact, percent, points

TOO_WIDE = (
    "That is too wide to play out exactly with mulligans. It fits more easily with fewer names, or about the opener "
    "alone. /combo gives the chance without mulligans."
)
_ASK_ABOUT_A_HAND = "For a hand of your own, add hand:."


async def _mulligan(context: Context, given: Options) -> Reply:
    if "taken" in given and "hand" not in given:
        raise UserError("taken goes with hand: it counts the mulligans before the hand that you hold.")
    return await context.compute(partial(_answer, await read_ask(context, given)))


def _answer(ask: Ask, budget: Budget) -> Reply:
    problem, now = ask.bind_open()
    floor = ask.options.get("floor", DEFAULT_FLOOR)
    if problem.hand_size:
        # A verdict is about the hand that will be played, never the first deal.
        problem = replace(problem, only_basics=False)
    lines = reading(ask.source, problem, now)
    try:
        if problem.game.mulligan.kind == "forced" and not ask.has_mulligans:
            play = _forced_verdict if problem.hand_size else _forced
            reply = replace(play(problem, now, budget), buttons=[] if problem.hand_size else follow_ups(ask))
        else:
            lines.append(mulligan_line(problem, floor))
            if problem.hand_size:
                reply = _advice(problem, now, advise(problem, now, budget, floor, ask.options.get("taken", 0)))
            else:
                reply = _strategy(problem, now, find_strategy(problem, now, budget, floor))
                reply = replace(reply, buttons=follow_ups(ask.changed(floor=floor), working=False))
    except TooWideError:
        raise UserError(TOO_WIDE) from None
    return replace(
        reply,
        blocks=[Text(question_words(problem, now), "strong"), *reply.blocks, *small(lines)],
        buttons=[*reply.buttons, *other_games(ask, "mulligan")],
        share=ask.again("mulligan"),
    )


def _strategy(problem: Problem, now: When, strategy: Strategy) -> Reply:
    without = chance(problem, now, Budget())
    if isinstance(strategy, Swap):
        header, labels = "Swap", [str(number) for number in range(strategy.most + 1)]
    else:
        header, labels = "Keep", _look_names(problem, strategy)
    rows = [(label, cell(share)) for label, share in zip(labels, strategy.shares, strict=True) if share]
    shares = Table((header, "How often"), rows, left=1)
    reply = _compared(problem, now, strategy.chance, without)
    data = {**reply.data, "kept": dict(zip(labels, map(exact, strategy.shares), strict=True))}
    return replace(reply, blocks=[*reply.blocks, *_rule(problem, strategy, labels), shares], data=data)


def _compared(problem: Problem, now: When, answer: Fraction, without: Fraction) -> Reply:
    gain = Text(f"Without mulligans: {percent(without)}, so they are worth {points(answer - without)} points.")
    chart = Bars(
        question_words(problem, now),
        "",
        ["Without mulligans", "With mulligans"],
        [float(without), float(answer)],
        frozenset([1]),
        horizontal=True,
    )
    data = exact_data(answer, problem.seen(now)) | {"without": exact(without)}
    return Reply(headline(answer), [*fraction_line(answer), gain], data, chart)


def _look_names(problem: Problem, strategy: Strategy) -> list[str]:
    sizes = [problem.opener - bottomed for bottomed in strategy.looks]
    return [f"second {size}" if look and size == sizes[0] else str(size) for look, size in enumerate(sizes)]


def _rule(problem: Problem, strategy: Strategy, looks: list[str]) -> list[Block]:
    if problem.keep or len(looks) == 1:
        return []
    try:
        if isinstance(strategy, Swap):
            return _swap_rule(problem, strategy)
        # Where a card can hurt, putting it back may mend a hand; and a hopeless mulligan is never taken.
        if not strategy.outlook.later and strategy.outlook.is_monotone and strategy.shares[-1]:
            spare = " and can spare the cards that go back" * (strategy.looks[-2] > 0)
            return [Text(f"Best rule: keep a hand that has it{spare}, and mulligan any other.")]
        rules = keep_rules(problem, strategy)
    except TooWideError:
        rules = []
    if not rules:
        return [Text(f"The best rule has too many cases to list. {_ASK_ABOUT_A_HAND}")]
    lines: list[Block] = [Text("Best rule, counting the cards before any go back:")]
    for rule, alike in groupby(zip(looks, rules, strict=False), key=lambda pair: pair[1]):
        lines.append(Text(_keep_words(" or ".join(look for look, _ in alike), rule)))
    return lines


def _keep_words(sizes: str, rule: KeepRule) -> str:
    if not rule.cases:
        return f"• At {sizes}: " + ("always mulligan." if rule.share == 1 else f"no short rule. {_ASK_ABOUT_A_HAND}")
    rest = f" That is {percent(rule.share)} of the keeps; the others are rarer mixes." * (rule.share < 1)
    return f"• Keep {sizes} with {', or with '.join(rule.cases)}.{rest}"


def _swap_rule(problem: Problem, strategy: Swap) -> list[Block]:
    rule = swap_rule(problem, strategy)
    if rule.kept is None:
        cases = [Text(f"• With {hand}, keep {'all' if kept == hand else kept}.") for hand, kept in rule.common]
        return [Text("Best play with the commonest hands:"), *cases, Text(_ASK_ABOUT_A_HAND)]
    rest = "the rest" if strategy.most == problem.opener else f"{strategy.most} of the rest"
    return [Text(f"Best rule: keep up to {', '.join(rule.kept) or 'nothing'}, and swap {rest}.")]


def _advice(problem: Problem, now: When, advice: Advice) -> Reply:
    cards = _named(problem, advice.put_back)
    is_swap = problem.game.mulligan.kind == "swap"
    if is_swap:
        verdict, other = ("Keep it all" if advice.keeps else f"Swap {cards}"), "Best swap"
    else:
        verdict, other = ("Keep" if advice.keeps else "Mulligan"), "Mulligan"
    choices = {"Keep": advice.keeping} | ({} if advice.mulligan is None else {other: advice.mulligan})
    blocks: list[Block] = [Table(("", "Chance"), [(name, cell(odds)) for name, odds in choices.items()], left=1)]
    if cards and not is_swap:
        blocks.append(Text(f"{'Put' if advice.keeps else 'If you keep, put'} {cards} on the bottom."))
    if advice.mulligan is None:
        blocks.append(Text("No mulligan is left."))
    elif problem.game.mulligan.kind == "london" and not cards:
        blocks.append(Text("If you have mulliganed already, say how often with taken:."))
    data = exact_data(advice.chance, problem.seen(now)) | {
        "verdict": "keep" if advice.keeps else "mulligan",
        "keep": exact(advice.keeping),
        "mulligan": None if advice.mulligan is None else exact(advice.mulligan),
        "put_back": "" if is_swap and advice.keeps else cards,
    }
    chances, marked = list(map(float, choices.values())), frozenset([not advice.keeps])
    chart = Bars(question_words(problem, now), "", list(choices), chances, marked, horizontal=True)
    return Reply(f"{verdict} · {percent(advice.chance)}", blocks + fraction_line(advice.chance), data, chart)


def _named(problem: Problem, sets: list[tuple[int, int]]) -> str:
    """In the names that the player gave the hand."""
    named = []
    for cards, wanted in sets:
        for label, item, held in reversed(problem.hand_items):
            if wanted and size_of(item & cards, problem.hand):
                named.append(f"{min(wanted, held)} {label}")
                wanted -= min(wanted, held)
    return ", ".join(named)


def _forced(problem: Problem, now: When, budget: Budget) -> Reply:
    """Pokémon. Where the mulligan is left out, the reading says why."""
    answer = chance(problem, now, budget)
    if not problem.needs_basic(now):
        return Reply(headline(answer), fraction_line(answer), exact_data(answer, problem.seen(now)))
    reply = _compared(problem, now, answer, chance(replace(problem, basics=None), now, budget))
    return replace(reply, data={**reply.data, "mulligan_rate": exact(no_basic_chance(problem))})


def _forced_verdict(problem: Problem, now: When, budget: Budget) -> Reply:
    """A hand with no Basic must go back, and any other must stay."""
    if problem.basics is None:
        example = "/mulligan A=4 with basics=10 game:pokemon"
        raise UserError(
            "The mulligan is for an opener with no Basic, so the deck needs a group or tag basics.", example
        )
    check_whole_hand(problem)
    keeps = not problem.hand or size_of(problem.basics, problem.hand) > 0
    answer = chance(problem if keeps else replace(problem, hand=(), hand_size=0), now, budget)
    reason = "It holds a Basic, so it must be kept." if keeps else "It holds no Basic, so it must go back."
    data = exact_data(answer, problem.seen(now)) | {"verdict": "keep" if keeps else "mulligan"}
    return Reply(f"{'Keep' if keeps else 'Mulligan'} · {percent(answer)}", [Text(reason), *fraction_line(answer)], data)


_OPTIONS = (
    options.QUERY,
    options.DECK,
    options.KEEP,
    options.FLOOR,
    options.SEEN,
    options.TURN,
    *options.SITUATION,
    Option("taken", "With hand: the mulligans you took before it (default 0)", "integer", maximum=7),
)
COMMANDS = (
    Command(
        "mulligan",
        "The chance with mulligans, and whether to keep a hand",
        _OPTIONS,
        _mulligan,
        "/mulligan A=8 and 3+ lands=24 turn:3",
    ),
)
