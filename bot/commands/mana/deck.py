"""The deck that a /mana command is about, and what was taken for granted of its cards."""

from collections.abc import Sequence

from bot.commands.context import Context
from bot.commands.deck_lookup import DeckSource
from bot.commands.questions.asking import Ask, read_ask
from bot.commands.spec import Options
from bot.errors import UserError
from calc.model.costs import COLOURS, SNOW
from calc.queries.mana import ManaBase
from calc.wording.sentences import listed

BY_HAND = "4 Hallowed Fountain #land #W #U\n4 Wrath of God #mana_cost=2WW"
_NAMES_LISTED = 5
_LONGEST_NAME = 40


async def read_mana_ask(context: Context, options: Options) -> Ask:
    """A server whose default game has no mana means Magic here."""
    ask = await read_ask(context, options)
    source = ask.source
    if source.game.mana:
        return ask
    if "game" in options or source.is_pool or (source.saved and source.saved.deck.game):
        raise UserError(f"{source.game.name} has no lands. /mana is for the games magic, limited and commander.")
    return await read_ask(context, {**options, "game": "magic"})


def colour_name(symbol: str) -> str:
    return " or ".join("snow" if letter == SNOW else COLOURS[letter] for letter in symbol)


def a_few(names: Sequence[str]) -> str:
    return listed([name[:_LONGEST_NAME] for name in names], _NAMES_LISTED)


def doubts(source: DeckSource, base: ManaBase) -> list[str]:
    """What may make the counts of lands and sources too low."""
    lines = []
    if unmarked := base.unmarked():
        lines += [f"Unknown cards, taken to be no lands: {a_few(unmarked)}.", source.missing]
    if colourless := base.lands_without_colour():
        lines.append(f"Lands with no known colour, which pay only generic costs: {a_few(colourless)}.")
    return list(filter(None, lines))


def land_notes(source: DeckSource, base: ManaBase) -> list[str]:
    notes = []
    if backs := base.lands_tagged("mdfc"):
        notes.append(f"Counted as lands for their backs: {a_few(backs)}.")
    if judged := base.lands_tagged("conditional"):
        notes.append(f"Colours that depend on play: {a_few(judged)}. /deck show tells what I took.")
    return [*notes, source.credit] if source.credit else notes
