"""/settings and /forget."""

from dataclasses import replace

from bot.commands import suggest
from bot.commands.context import Context
from bot.commands.options import GAME
from bot.commands.spec import Command, Option, Options
from bot.errors import UserError
from bot.reply import Block, Button, Call, Reply, Text
from bot.store import Holdings
from bot.store.limits import AUTOMATIC_COPY_LIFE, DAILY_BACKUPS
from calc.model.deck import fold
from calc.model.games import DEFAULT_GAME, get_game
from calc.wording.numbers import plural

_NO_DEFAULT = "none"
_BACKUPS = (
    f"The host's daily backups keep it for {DAILY_BACKUPS} days, and a copy made before an upgrade for up to "
    f"{AUTOMATIC_COPY_LIFE.days + 1}. Replies that are already posted stay."
)


async def settings(context: Context, options: Options) -> Reply:
    caller, stored = context.caller, context.store.settings
    if "game" in options:
        _check_manager(context, "change this server's default game")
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


async def forget(context: Context, options: Options) -> Reply:
    caller, privacy = context.caller, context.store.privacy
    at_console = caller.scope.kind == "console"
    of_server = options.get("whose") == "server"
    if of_server and caller.scope.kind == "person":
        raise UserError("There is no server's data here. Use /forget in the server itself.")
    if of_server:
        _check_manager(context, "delete this server's data")
    whose = "the console's" if at_console else "this server's" if of_server else "your"
    whole_scope = of_server or at_console
    if options.get("confirm") is False:
        return Reply("Nothing was deleted", data={"deleted": False})
    if options.get("confirm"):
        gone = await (privacy.forget_scope(caller.scope) if whole_scope else privacy.forget_person(caller.user_id))
        blocks = [Text(f"Deleted: {_in_words(gone)}."), Text(_BACKUPS, "small")]
        return Reply(f"{whose.capitalize()} data is deleted", blocks, {"deleted": True, **vars(gone)})
    held = await (privacy.count_scope(caller.scope) if whole_scope else privacy.count_person(caller.user_id))
    return _confirmation(context, whose, held, whole_scope=whole_scope)


def _confirmation(context: Context, whose: str, held: Holdings, *, whole_scope: bool) -> Reply:
    reach = (
        "That is everything kept here, whoever saved it."
        if whole_scope
        else "That is what you own in every server and in direct messages. Your id is removed from everything else."
    )
    blocks: list[Block] = [
        Text(f"This deletes {_in_words(held)}. {reach}"),
        Text("It cannot be undone.", "strong"),
        Text("Decks go with all their versions, deleted decks too. /deck export takes a copy first.", "small"),
    ]
    chosen = {"whose": "server" if whole_scope else "mine"} if context.interactive else {}
    actions = [(f"Delete {whose.replace('your', 'my')} data", Call("forget", {**chosen, "confirm": "true"}), True)]
    if context.interactive:
        actions.append(("Cancel", Call("forget", {"confirm": "false"}), False))
    if context.caller.scope.kind == "server" and context.caller.manager and not whole_scope:
        actions.append(("The server's data instead…", Call("forget", {"whose": "server"}), False))
    buttons = [Button(label, call, "replace", asker_only=True, danger=danger) for label, call, danger in actions]
    return Reply(f"Delete {whose} data?", blocks, {"deleted": False, **vars(held)}, buttons=buttons)


def _check_manager(context: Context, action: str) -> None:
    if not context.caller.manager:
        raise UserError(f"Only a member with Manage Server may {action}.")


def _in_words(held: Holdings) -> str:
    rare = ((held.pools, "live pool"), (held.settings, "setting"), (held.buttons, "stored button"))
    parts = [plural(held.decks, "deck"), plural(held.tables, "table"), *(plural(*kind) for kind in rare if kind[0])]
    return f"{', '.join(parts[:-1])} and {parts[-1]}"


async def _default_games(context: Context, typed: str, options: Options) -> list[str]:
    clear = [_NO_DEFAULT] if typed and _NO_DEFAULT.startswith(fold(typed)) else []
    return clear + await suggest.games(context, typed, options)


COMMANDS: tuple[Command, ...] = (
    Command(
        "settings",
        "Show or set this server's default game",
        (replace(GAME, description="The new default game, or none (needs Manage Server)", suggest=_default_games),),
        settings,
        "/settings game:pokemon",
    ),
    Command(
        "forget",
        "Delete your data, or this server's, after a confirmation",
        (
            Option("whose", "Your own data (the default), or the server's", choices=("mine", "server")),
            Option("confirm", "Delete without asking again", "flag", hidden=True),
        ),
        forget,
        "/forget",
        private=True,
    ),
)
