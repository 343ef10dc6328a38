"""/settings."""

from dataclasses import replace

from bot.commands import suggest
from bot.commands.context import Context
from bot.commands.options import GAME
from bot.commands.spec import Command, Options
from bot.reply import Reply, Text
from bot.store.permissions import check_manager
from calc.model.deck import fold
from calc.model.games import DEFAULT_GAME, get_game

_NO_DEFAULT = "none"


async def settings(context: Context, options: Options) -> Reply:
    caller, stored = context.caller, context.store.settings
    if "game" in options:
        check_manager(caller, "change this server's default game")
        chosen = None if fold(options["game"]) == _NO_DEFAULT else get_game(options["game"]).id
        await stored.set_default_game(caller.scope, chosen)
    chosen = await stored.default_game(caller.scope)
    game = get_game(chosen or DEFAULT_GAME)
    who = "A member with Manage Server" if caller.scope.kind == "server" else "You"
    blocks = [
        Text("It applies here whenever neither the question nor its deck names a game."),
        Text(f"{who} can change it with the game option, or clear it with game:{_NO_DEFAULT}.", "small"),
    ]
    title = f"The default game is {'now ' if 'game' in options else ''}{game.name}"
    return Reply(title if chosen else f"{title} (none is set)", blocks, {"game": game.id, "set": bool(chosen)})


async def _default_games(context: Context, typed: str, options: Options) -> list[str]:
    clear = [_NO_DEFAULT] if typed and _NO_DEFAULT.startswith(fold(typed)) else []
    return clear + await suggest.games(context, typed, options)


COMMANDS = (
    Command(
        "settings",
        "Show or set this server's default game",
        (replace(GAME, description="The new default game, or none (needs Manage Server)", suggest=_default_games),),
        settings,
        "/settings game:pokemon",
    ),
)
