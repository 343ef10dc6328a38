"""/odds: one group of cards, with its whole distribution."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

from bot.charts.spec import Bars
from bot.commands import options, suggest
from bot.commands.context import Context
from bot.commands.questions.answer import SIDE_WORK, exact_data, follow_ups, fraction_line, headline, other_games
from bot.commands.questions.asking import Ask, read_ask
from bot.commands.questions.reading import point_words, question_words, reading
from bot.commands.questions.sides import chances_nearby, draws_table, first_draw_line
from bot.commands.spec import Command, Option, Options
from bot.commands.spreadsheet import csv_file
from bot.errors import UserError
from bot.reply import Block, Reply, Table, Text, small
from calc import limits
from calc.binding.piles import KnownPile, basics_in
from calc.budget import Budget
from calc.errors import QuestionError
from calc.methods.distribution import Distribution, distribution
from calc.model.card_sets import size_of
from calc.model.terms import Count
from calc.wording.numbers import cell, decimal, exact, plural
from calc.wording.sentences import sentence

_DEFAULT_COPIES = 4
_MOST_ROWS = 16
_MOST_BARS = 41
_AMOUNTS = {"at least": "{}+", "exactly": "exactly {}", "at most": "at most {}"}


async def _odds(context: Context, given: Options) -> Reply:
    return await context.compute(partial(_answer, await read_ask(context, given), not context.interactive))


def _answer(typed: Ask, with_distribution: bool, budget: Budget) -> Reply:
    ask = _as_question(typed)
    problem, now = ask.bind_open()
    count = problem.asked
    if not isinstance(count, Count):
        raise _not_one_group()
    spread = distribution(problem, count, now, budget)
    answer = spread.between(count.low, count.high)
    side = Budget(SIDE_WORK)
    shown = _likely(spread, _MOST_ROWS)
    blocks: list[Block] = [Text(question_words(problem, now), "strong"), *fraction_line(answer)]
    blocks += [*first_draw_line(problem, now, side), _table(spread, shown)]
    blocks.append(Text(f"Mean {decimal(spread.mean)}, variance {decimal(spread.variance)}"))
    blocks += draws_table(problem, now, chances_nearby(problem, now, side))
    data = exact_data(answer, now.cards) | {"mean": exact(spread.mean), "variance": exact(spread.variance)}
    if with_distribution:
        data["distribution"] = [exact(Fraction(ways, spread.total)) for ways in spread.ways]
    return Reply(
        headline(answer),
        blocks + small(reading(ask.source, problem, now)),
        data,
        _chart(spread, count, f"How many {point_words(problem, now)}"),
        follow_ups(ask) + other_games(typed, "odds"),
        [csv_file("distribution", _HEADER, _shares(spread))] if len(shown) < len(spread.ways) else [],
        share=typed.again("odds"),
    )


def _as_question(ask: Ask) -> Ask:
    """The options in the question language, which the engine and the buttons take."""
    given = ask.options
    want = given.get("want", 1)
    amount = _AMOUNTS[given.get("mode", "at least" if want else "exactly")].format(want)
    if "card" in given:
        return ask.changed(query=f"{amount} {_one_group(ask)}")
    game, size, copies = ask.source.game, ask.source.size, given.get("copies", _DEFAULT_COPIES)
    if copies > size:
        raise UserError(f"{plural(copies, 'copy')} cannot fit in a {game.pile} of {plural(size, game.piece)}.")
    query = f"{amount} {'copy' if want == 1 else 'copies'}={copies}"
    if not isinstance(ask.source.deck, int):
        if "hand" in given or "gone" in given:
            raise UserError("With hand or gone on a known deck, name what you want with card, in place of copies.")
        pile = KnownPile.of(ask.source.deck, game)
        if game.prizes and not ask.source.is_pool and (basics := basics_in(pile)):
            query += f" with basics={size_of(basics.card | basics.tag, pile.counts)}"
        ask = Ask(replace(ask.source, deck=size, credit="", missing=""), given).changed(deck=str(size), game=game.id)
    return ask.changed(query=query)


def _one_group(ask: Ask) -> str:
    card, copies = ask.options["card"], ask.options.get("copies")
    if copies is not None:
        card = f"{card}={copies}"
    elif isinstance(ask.source.deck, int) and "=" not in card:
        message = "card names a card or tag of a saved deck. Give that deck too, or say how many with copies."
        raise UserError(message, "/odds deck:60 copies:4 card:Lightning Bolt")
    # Bound as typed first, so that an error points into the player's own words.
    asked = ask.changed(query=card).bind(floating=True).asked
    if isinstance(asked, Count) and (asked.low, asked.high, asked.bare) != (1, None, False):
        raise _not_one_group()
    grouped = f"({card})"
    try:
        problem = ask.changed(query=f"1+ {grouped}").bind(floating=True)
    except QuestionError:
        raise _not_one_group() from None
    if problem.given or not isinstance(problem.asked, Count):
        raise _not_one_group()
    return grouped


def _not_one_group() -> UserError:
    return UserError("card takes one card or tag, with no amount. /combo answers wider questions.")


def _likely(spread: Distribution, most: int) -> range:
    """The numbers of copies nearest the mean."""
    first = max(0, min(round(spread.mean) - most // 2, len(spread.ways) - most))
    return range(first, min(first + most, len(spread.ways)))


def _columns(spread: Distribution, numbers: range) -> list[tuple[int, int, int, int]]:
    """Each number of copies, with the ways to see exactly, at least and at most that many."""
    ways, at_most = spread.ways, spread.at_most()
    return [
        (number, ways[number], spread.total - at_most[number] + ways[number], at_most[number]) for number in numbers
    ]


def _table(spread: Distribution, numbers: range) -> Table:
    rows = [
        (str(number), *(cell(Fraction(ways, spread.total)) for ways in columns))
        for number, *columns in _columns(spread, numbers)
    ]
    return Table(("#", "Exactly", "Or more", "Or less"), rows)


def _shares(spread: Distribution) -> list[tuple[object, ...]]:
    rows = _columns(spread, range(len(spread.ways)))
    return [(number, *(ways / spread.total for ways in columns)) for number, *columns in rows]


def _chart(spread: Distribution, count: Count, title: str) -> Bars:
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
)
COMMANDS = (
    Command("odds", "The exact chance of drawing one card or group", _OPTIONS, _odds, "/odds deck:60 copies:4 seen:7"),
)
