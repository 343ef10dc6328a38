"""/forget: deleting for good, after a confirmation."""

import re
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import partial

from bot.commands.context import Context
from bot.commands.spec import Command, Option, Options
from bot.errors import UserError
from bot.reply import Block, Button, Call, Reply, Text
from bot.store import Holdings
from bot.store.limits import AUTOMATIC_COPY_LIFE, DAILY_BACKUPS
from bot.store.permissions import check_manager
from calc.wording.numbers import plural

_BACKUPS = (
    f"The host's daily backups keep it for {DAILY_BACKUPS} days, and a copy made before an upgrade for up to "
    f"{AUTOMATIC_COPY_LIFE.days + 1}. Replies that are already posted stay."
)
_MEMBER = re.compile(r"(?:<@!?)?([0-9]{1,19})>?")


@dataclass(frozen=True)
class _Target:
    whose: str
    # What the deletion covers, for the confirmation.
    reach: list[Block]
    # The options that choose it again.
    options: Mapping[str, str]
    count: Callable[[], Awaitable[Holdings]]
    delete: Callable[[], Awaitable[Holdings]]


async def forget(context: Context, options: Options) -> Reply:
    target = await _target(context, options)
    if options.get("confirm") is False:
        return Reply("Nothing was deleted", data={"deleted": False})
    if options.get("confirm"):
        gone = await target.delete()
        blocks = [Text(f"Deleted: {_in_words(gone)}."), Text(_BACKUPS, "small")]
        return Reply(f"{target.whose.capitalize()} data is deleted", blocks, {"deleted": True, **vars(gone)})
    return _confirmation(context, target, await target.count())


async def _target(context: Context, options: Options) -> _Target:
    caller, privacy = context.caller, context.store.privacy
    of_server = options.get("whose") == "server"
    if caller.scope.kind != "server" and ("member" in options or (of_server and caller.scope.kind == "person")):
        raise UserError("There is no server's data here. Use /forget in the server itself.")
    if "member" in options:
        return await _member(context, options["member"])
    if of_server or caller.scope.kind == "console":
        check_manager(caller, "delete this server's data")
        return _Target(
            "this server's" if caller.scope.kind == "server" else "the console's",
            [Text("That is everything kept here, whoever saved it.")],
            {"whose": "server"} if context.interactive else {},
            partial(privacy.count_scope, caller.scope),
            partial(privacy.forget_scope, caller.scope),
        )
    return _Target(
        "your",
        [Text("That is what you own in every server and in direct messages. Your id is removed from everything else.")],
        {"whose": "mine"},
        partial(privacy.count_person, caller.user_id),
        partial(privacy.forget_person, caller.user_id),
    )


async def _member(context: Context, typed: str) -> _Target:
    scope, store = context.caller.scope, context.store
    match = _MEMBER.fullmatch(typed)
    if match is None or int(match[1]) >= 2**63:
        raise UserError("member takes a mention: type @ and pick them. /storage has a button for each.", "/storage")
    member_id = int(match[1])
    if member_id != context.caller.user_id:
        check_manager(context.caller, "delete another member's data")
    reach: list[Block] = [Text("In this server only. Owner:" if member_id else "They have no owner.", member=member_id)]
    for label, saved in (("Decks", await store.decks.list(scope)), ("Tables", await store.tables.list(scope))):
        if names := [each.name for each in saved if each.owner_id == member_id]:
            reach.append(Text(f"{label}: {', '.join(names)}"))
    return _Target(
        "this member's",
        reach,
        {"member": str(member_id)},
        partial(store.privacy.count_scope, scope, member_id),
        partial(store.privacy.forget_scope, scope, member_id),
    )


def _confirmation(context: Context, target: _Target, held: Holdings) -> Reply:
    blocks: list[Block] = [
        Text(f"This deletes {_in_words(held)}."),
        *target.reach,
        Text("It cannot be undone.", "strong"),
        Text(
            "Decks go with all their versions, deleted decks too. /deck export takes a copy first, "
            "but leaves deleted decks out: restore any that you want.",
            "small",
        ),
    ]
    actions = {f"Delete {target.whose.replace('your', 'my')} data": {**target.options, "confirm": "true"}}
    if context.interactive:
        actions["Cancel"] = {"confirm": "false"}
    if context.caller.scope.kind == "server" and context.caller.manager and target.whose == "your":
        actions["The server's data instead…"] = {"whose": "server"}
    buttons = [
        Button(label, Call("forget", options), "replace", asker_only=True, danger=options.get("confirm") == "true")
        for label, options in actions.items()
    ]
    return Reply(f"Delete {target.whose} data?", blocks, {"deleted": False, **vars(held)}, buttons=buttons)


def _in_words(held: Holdings) -> str:
    rare = ((held.pools, "live pool"), (held.settings, "setting"), (held.buttons, "stored button"))
    parts = [plural(held.decks, "deck"), plural(held.tables, "table"), *(plural(*kind) for kind in rare if kind[0])]
    return f"{', '.join(parts[:-1])} and {parts[-1]}"


COMMANDS = (
    Command(
        "forget",
        "Delete your data, a member's or this server's, after a confirmation",
        (
            Option("whose", "Your own data (the default), or the server's", choices=("mine", "server")),
            Option("member", "Only what this @member keeps in this server", maximum=100),
            Option("confirm", "Delete without asking again", "flag", hidden=True),
        ),
        forget,
        "/forget",
        private=True,
        shareable=False,
    ),
)
