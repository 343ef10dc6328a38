"""/settings."""

from dataclasses import replace

from bot.commands import suggest
from bot.commands.context import Context
from bot.commands.options import GAME
from bot.commands.spec import Command, Option, Options
from bot.reply import Reply, Text
from bot.store.permissions import check_manager
from calc.model.deck import fold
from calc.model.games import DEFAULT_GAME, get_game
from calc.queries.reading import OFF, ON

_NO_DEFAULT = "none"
_ON_WORDS = "on: a saved deck's cards are played wherever they bear on the question."
_OFF_WORDS = "off: a question's own figure plays no card, unless it says effects:on."


async def settings(context: Context, options: Options) -> Reply:
    caller, stored = context.caller, context.store.settings
    if "game" in options:
        check_manager(caller, "change this server's default game")
        chosen = None if fold(options["game"]) == _NO_DEFAULT else get_game(options["game"]).id
        await stored.set_default_game(caller.scope, chosen)
    if "effects" in options:
        check_manager(caller, "change whether this server plays effects")
        await stored.set_plays_effects(caller.scope, options["effects"] == ON)
    plays = await stored.plays_effects(caller.scope)
    chosen = await stored.default_game(caller.scope)
    game = get_game(chosen or DEFAULT_GAME)
    who = "A member with Manage Server" if caller.scope.kind == "server" else "You"
    blocks = [
        Text("It applies here whenever neither the question nor its deck names a game."),
        Text(f"Effects are {'now ' if 'effects' in options else ''}{_ON_WORDS if plays else _OFF_WORDS}"),
        Text(f"{who} can change these with the game and effects options. game:{_NO_DEFAULT} clears the game.", "small"),
    ]
    title = f"The default game is {'now ' if 'game' in options else ''}{game.name}"
    data = {"game": game.id, "set": bool(chosen), "effects": plays}
    return Reply(title if chosen else f"{title} (none is set)", blocks, data)


async def _default_games(context: Context, typed: str, options: Options) -> list[str]:
    clear = [_NO_DEFAULT] if typed and _NO_DEFAULT.startswith(fold(typed)) else []
    return clear + await suggest.games(context, typed, options)


COMMANDS = (
    Command(
        "settings",
        "Show or set this server's default game, and whether it plays cards' effects",
        (
            replace(GAME, description="The new default game, or none (needs Manage Server)", suggest=_default_games),
            Option(
                "effects",
                "Whether questions play the cards' effects unasked (needs Manage Server)",
                choices=(ON, OFF),
                synonyms={"true": ON, "yes": ON, "false": OFF, "no": OFF},
            ),
        ),
        settings,
        "/settings game:pokemon",
    ),
)
