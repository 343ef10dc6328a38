"""What /pool and /deal share: both need real cards or tiles, not just a number of them."""

from bot.commands.context import Context
from bot.commands.deck_lookup import Source, find_source
from bot.commands.pins import checksum
from bot.commands.spec import Option, Options
from bot.errors import UserError
from calc.model.deck import Deck, fold
from calc.model.games import game_ids

MARK = Option("mark", "What a button's message showed, to notice a change since", "integer", maximum=2**32, hidden=True)


async def find_pieces(context: Context, options: Options, command: str) -> tuple[Source, Deck]:
    deck, game = options.get("deck"), options.get("game")
    # In `/deal scrabble`, the game lands in the first option.
    if deck and not game and fold(deck) in game_ids() and not await context.store.decks.get(context.caller.scope, deck):
        game = fold(deck)
        deck = None
    source = await find_source(context, deck, game)
    if isinstance(source.deck, int):
        cause = "A size does not say which cards there are" if deck else f"{source.game.name} has no fixed set of cards"
        raise UserError(
            f"{cause}. Give deck the name of a saved deck, or choose a game that has its own set. "
            "A rough deck is quick to save: /deck save name:test list:24 lands, 4 combo size:60",
            f"/{command} game:scrabble",
        )
    return source, source.deck


def counted(name: str, number: int) -> str:
    """The × keeps the number apart from a name such as `3 of dots`."""
    return name if number == 1 else f"{number:,} × {name}"


mark_of = checksum
