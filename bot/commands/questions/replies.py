"""The parts that answers share: the JSON, the small print, the figures beside the answer and the buttons."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import chain
from typing import Any

from bot.commands.deck_lookup import DeckSource
from bot.commands.questions.asking import Ask
from bot.reply import Block, Button, Call, Table, Text, details, small
from calc.model.figures import Estimate, Figure
from calc.model.games import all_games
from calc.queries.chance import Beside
from calc.queries.reading import Reading
from calc.wording.figures import headline, precision
from calc.wording.mulligans import mulligan_line
from calc.wording.numbers import cell, exact, percent, read_exact
from calc.wording.reading import SmallPrint, assumptions, question_words
from calc.wording.sentences import listed, sentence

_COMMANDER_SIZES = range(98, 101)
_UNKNOWN_LISTED = 5
_DRAWS_TABLED = 5
_MOST_DIGITS_SHOWN = 20


def figure_json(figure: Figure) -> str | float:
    """An estimate is a JSON number, where an exact figure is a string."""
    return float(figure.value) if figure.estimate else exact(figure.value)


def figure_data(figure: Figure, seen: int) -> dict[str, Any]:
    data: dict[str, Any] = {"probability": figure_json(figure), "exact": not figure.estimate, "seen": seen}
    if estimate := figure.estimate:
        data |= {"interval": [float(end) for end in estimate.interval], "hits": estimate.hits, "deals": estimate.deals}
    return data


def figure_in(data: Mapping[str, Any]) -> Figure:
    """The reverse of `figure_data`."""
    if data["exact"]:
        return Figure(read_exact(data["probability"]))
    return Figure.estimated(Estimate(data["hits"], data["deals"]))


def precision_blocks(figure: Figure) -> list[Block]:
    is_long = not figure.estimate and len(exact(figure.value)) > _MOST_DIGITS_SHOWN + len("/")
    return [Text(line, is_detail=is_long) for line in precision(figure)]


def framed(source: DeckSource, reading: Reading, blocks: list[Block], figure: Figure | None = None) -> list[Block]:
    """The question goes above an answer's blocks, and how it was read below. Only the first table is no detail."""
    setting, warnings, background = _small_print(source, reading, is_estimate=bool(figure and figure.estimate))
    stated = warnings or background[:1]
    tables = [block for block in blocks if isinstance(block, Table)]
    return [
        Text(question_words(reading), "strong"),
        *(
            replace(block, is_detail=True) if isinstance(block, Table) and block is not tables[0] else block
            for block in blocks
        ),
        *map(Text, stated),
        *small(setting),
        *details(small([line for line in background if line not in stated] + _credit(source, reading))),
    ]


def small_print(source: DeckSource, reading: Reading, *, going: bool = True, is_estimate: bool = False) -> list[str]:
    """All of it, for a reply that has no Details button."""
    return [*chain(*_small_print(source, reading, going=going, is_estimate=is_estimate)), *_credit(source, reading)]


def _small_print(source: DeckSource, reading: Reading, *, going: bool = True, is_estimate: bool = False) -> SmallPrint:
    name = sentence(source.label) if source.is_pool else source.label
    lines = assumptions(reading, name, game_assumed=source.game_assumed, going=going, is_estimate=is_estimate)
    if reading.situation.has_mulligans:
        lines.setting.append(mulligan_line(reading, is_estimate=is_estimate))
    if _uses_card_data(source, reading):
        lines.warnings.extend(filter(None, [source.missing, source.outdated if reading.problem.played else ""]))
        if source.unknown:
            unknown = listed(source.unknown, _UNKNOWN_LISTED)
            lines.warnings.append(f"Not in the card data, so counted by your own tags alone: {unknown}.")
    return lines


def _credit(source: DeckSource, reading: Reading) -> list[str]:
    return [source.credit] if source.credit and _uses_card_data(source, reading) else []


def title_of(reading: Reading, figure: Figure, beside: Beside) -> str:
    """With no mulligan to decide on, the opener matters no more than the hand after the first draw."""
    drawn = next((other for other in beside.alternatives if other.kind == "first draw"), None)
    if not drawn or reading.problem.game.mulligan.kind != "none":
        return headline(figure)
    return f"{percent(figure.value)} in {reading.seen} cards · {percent(drawn.chance)} in {drawn.reading.seen}"


def draws_table(reading: Reading, beside: Beside) -> list[Block]:
    later = [(point, chance) for point, chance in beside.nearby.items() if point >= reading.point][:_DRAWS_TABLED]
    if len(later) < 2:
        return []
    if reading.point.turn is None:
        return [Table(("Seen", "Chance"), [(f"{point.seen:,}", cell(chance)) for point, chance in later])]
    rows = [(f"{point.turn}", f"{point.seen:,}", cell(chance)) for point, chance in later]
    return [Table(("Turn", "Seen", "Chance"), rows)]


def follow_ups(ask: Ask, *, working: bool = True) -> list[Button]:
    buttons = [Button("Working", ask.call("working"), "private")] if working else []
    buttons.append(Button("By turn", ask.call("turns", without=("seen", "turn"))))
    return [*buttons, Button("Simulate", ask.call("simulate"))]


def other_games(ask: Ask, command: str) -> list[Button]:
    """When nobody chose the game and the deck's size suggests another."""
    source = ask.source
    if not source.game_assumed or source.is_pool or source.size == source.game.size:
        return []
    size = 99 if source.size in _COMMANDER_SIZES else source.size
    again = ask.again(command, without=("save",))
    return [
        Button(f"As {game.name}", Call(command, {**again.options, "game": game.id}))
        for game in all_games()
        if game.size == size and not game.contents
    ]


def _uses_card_data(source: DeckSource, reading: Reading) -> bool:
    """Card data does not matter to a plain question about single cards, nor its absence to one about own tags."""
    if reading.has_groups or not (source.missing or source.credit):
        return False
    if reading.problem.played:
        return True
    cards = () if isinstance(source.deck, int) else source.deck.cards
    own_tags = () if source.credit else (tag for card in cards for tag in card.tags)
    return not set(reading.named) <= {*(card.name for card in cards), *own_tags}
