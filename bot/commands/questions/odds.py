"""/odds: one group of cards, with its whole distribution."""

from fractions import Fraction
from functools import partial

from bot.charts.spec import Bars
from bot.commands import options, suggest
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
from bot.commands.spec import Command, Option, Options
from bot.commands.spreadsheet import csv_file
from bot.errors import UserError
from bot.reply import Block, Reply, Table, Text
from calc import limits
from calc.model.terms import Count
from calc.queries.distribution import Distribution, DistributionResult, Spread
from calc.wording.numbers import cell, decimal, exact
from calc.wording.reading import alternative_words, point_words
from calc.wording.sentences import sentence

_DEFAULT_COPIES = 4
_MOST_ROWS = 16
_MOST_BARS = 41
_AMOUNTS = {"at least": "{}+", "exactly": "exactly {}", "at most": "at most {}"}


async def _odds(context: Context, given: Options) -> Reply:
    ask, card, want = await read_ask(context, given, by_setting=False), given.get("card"), given.get("want", 1)
    mode = given.get("mode", "at least" if want else "exactly")
    if card and "copies" in given:
        card = f"{card}={given['copies']}"
    elif card and isinstance(ask.source.deck, int) and "=" not in card:
        message = "card names a card or tag of a saved deck. Give that deck too, or say how many with copies."
        raise UserError(message, "/odds deck:60 copies:4 card:Lightning Bolt")
    low, high = 0 if mode == "at most" else want, None if mode == "at least" else want
    copies = None if card else given.get("copies", _DEFAULT_COPIES)
    query = Distribution(
        ask.situation._replace(question=card or ("copy" if want == 1 else "copies")), low, high, copies
    )
    amount = _AMOUNTS[mode].format(want)
    again = ask.call("combo", query=f"{amount} ({card})")
    return await answer_beside_effects(context, ask, again, query, partial(_reply, amount, not context.interactive))


def _reply(amount: str, with_distribution: bool, ask: Ask, result: DistributionResult) -> Reply:
    reading, spread, figure = result.reading, result.spread, result.figure
    shown = _likely(spread, _MOST_ROWS)
    blocks: list[Block] = [
        *precision_blocks(figure),
        *(Text(alternative_words(other)) for other in result.beside.alternatives),
    ]
    blocks += [_table(spread, shown), Text(f"Mean {decimal(spread.mean)}, variance {decimal(spread.variance)}")]
    data = figure_data(figure, reading.seen) | {"mean": exact(spread.mean), "variance": exact(spread.variance)}
    if with_distribution:
        data["distribution"] = [exact(Fraction(ways, spread.total)) for ways in spread.ways]
    # The buttons lead to commands that take a question.
    question = ask.changed(query=f"{amount} ({reading.text})" if "card" in ask.options else f"{amount} {reading.text}")
    if reading.has_groups and not isinstance(ask.source.deck, int):
        question = question.changed(deck=str(ask.source.size), game=ask.source.game.id)
    return Reply(
        title_of(reading, figure, result.beside),
        framed(ask.source, reading, blocks + draws_table(reading, result.beside)),
        data,
        _chart(spread, result.count, f"How many {point_words(reading)}"),
        follow_ups(question, working=reading.problem.is_one_shuffle) + other_games(ask, "odds"),
        [csv_file("distribution", _HEADER, _shares(spread))] if len(shown) < len(spread.ways) else [],
    )


def _likely(spread: Spread, most: int) -> range:
    """The numbers of copies nearest the mean."""
    first = max(0, min(round(spread.mean) - most // 2, len(spread.ways) - most))
    return range(first, min(first + most, len(spread.ways)))


def _columns(spread: Spread, numbers: range) -> list[tuple[int, int, int, int]]:
    """Each number of copies, with the ways to see exactly, at least and at most that many."""
    ways, at_most = spread.ways, spread.at_most()
    return [
        (number, ways[number], spread.total - at_most[number] + ways[number], at_most[number]) for number in numbers
    ]


def _table(spread: Spread, numbers: range) -> Table:
    rows = [
        (str(number), *(cell(Fraction(ways, spread.total)) for ways in columns))
        for number, *columns in _columns(spread, numbers)
    ]
    return Table(("#", "Exactly", "Or more", "Or less"), rows)


def _shares(spread: Spread) -> list[tuple[object, ...]]:
    rows = _columns(spread, range(len(spread.ways)))
    return [(number, *(ways / spread.total for ways in columns)) for number, *columns in rows]


def _chart(spread: Spread, count: Count, title: str) -> Bars:
    numbers = _likely(spread, _MOST_BARS)
    high = numbers.stop if count.high is None else count.high
    axis = "Copies" if count.label in ("copy", "copies") else sentence(count.label)
    marked = frozenset(place for place, number in enumerate(numbers) if count.low <= number <= high)
    chances = [spread.ways[number] / spread.total for number in numbers]
    return Bars(title, axis, [str(number) for number in numbers], chances, marked)


_HEADER = ("copies", "exactly", "at_least", "at_most")
_SYNONYMS = {"atleast": "at least", ">=": "at least", "or more": "at least", "exact": "exactly", "==": "exactly"}
_OPTIONS = (
    options.DECK,
    Option("copies", "How many copies the deck holds (default 4)", "integer", maximum=limits.DECK_SIZE),
    options.SEEN,
    Option("want", "How many you want to see (default 1; 0 means none)", "integer", maximum=limits.DECK_SIZE),
    Option(
        "mode",
        "At least (the default), exactly or at most that many",
        choices=tuple(_AMOUNTS),
        synonyms=_SYNONYMS | {"atmost": "at most", "<=": "at most", "or less": "at most", "or fewer": "at most"},
    ),
    Option("card", "A card or tag of a saved deck, in place of copies", maximum=300, suggest=suggest.card_names),
    options.TURN,
    *options.SITUATION,
    options.DETAILS,
)
COMMANDS = (
    Command("odds", "The exact chance of drawing one card or group", _OPTIONS, _odds, "/odds deck:60 copies:4 seen:7"),
)
