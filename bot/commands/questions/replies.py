"""The parts that answers share: the JSON, the small print, the figures beside the answer and the buttons."""

from typing import Any

from bot.commands.deck_lookup import DeckSource
from bot.commands.questions.asking import Ask
from bot.reply import Block, Button, Call, Table, Text, small
from calc.model.figures import Figure
from calc.model.games import all_games
from calc.queries.chance import Beside
from calc.queries.reading import Reading
from calc.wording.mulligans import mulligan_line
from calc.wording.numbers import cell, exact
from calc.wording.reading import assumptions, question_words
from calc.wording.sentences import listed, sentence

_COMMANDER_SIZES = range(98, 101)
_UNKNOWN_LISTED = 5
_DRAWS_TABLED = 5


def figure_json(figure: Figure) -> str | float:
    """An estimate is a JSON number, where an exact figure is a string."""
    return float(figure.value) if figure.estimate else exact(figure.value)


def figure_data(figure: Figure, seen: int) -> dict[str, Any]:
    data = {"probability": figure_json(figure), "exact": not figure.estimate, "seen": seen}
    return data | ({"interval": [float(end) for end in figure.estimate.interval]} if figure.estimate else {})


def framed(source: DeckSource, reading: Reading, blocks: list[Block], figure: Figure | None = None) -> list[Block]:
    """The question goes above an answer's blocks, and how it was read below them."""
    lines = small_print(source, reading, is_estimate=bool(figure and figure.estimate))
    return [Text(question_words(reading), "strong"), *blocks, *small(lines)]


def small_print(source: DeckSource, reading: Reading, *, going: bool = True, is_estimate: bool = False) -> list[str]:
    name = sentence(source.label) if source.is_pool else source.label
    lines = assumptions(reading, name, game_assumed=source.game_assumed, going=going) + _card_data_lines(
        source, reading
    )
    return [*lines, mulligan_line(reading, is_estimate=is_estimate)] if reading.situation.has_mulligans else lines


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


def _card_data_lines(source: DeckSource, reading: Reading) -> list[str]:
    """Card data does not matter to a question about single cards, nor its absence to one about the player's tags."""
    if reading.has_groups or not (source.missing or source.credit):
        return []
    cards = source.deck.cards if not isinstance(source.deck, int) else ()
    own_tags = () if source.credit else (tag for card in cards for tag in card.tags)
    if set(reading.named) <= {*(card.name for card in cards), *own_tags}:
        return []
    lines = [source.missing]
    if unknown := source.unknown:
        lines.append(f"Not in the card data, so counted by your own tags alone: {listed(unknown, _UNKNOWN_LISTED)}.")
    return list(filter(None, [*lines, source.credit]))
