"""/deck rename, delete, history and restore."""

from collections.abc import Sequence
from dataclasses import replace

from bot.commands.context import Context
from bot.commands.deck_lookup import changes_between, find_saved
from bot.commands.decks.options import NAME, PAGE, PAST_NAME, VERSION
from bot.commands.decks.pages import paged
from bot.commands.decks.revise import Outcome, report, undo_button
from bot.commands.decks.view import view_of
from bot.commands.options import PRIVATE
from bot.commands.spec import Command, Option, Options
from bot.errors import UserError
from bot.reply import Block, Reply, Text
from bot.store import DeckVersion
from calc.wording.numbers import plural

_DONE = {"save": "saved", "rename": "renamed", "delete": "deleted", "restore": "restored"}


async def rename(context: Context, options: Options) -> Reply:
    before = await find_saved(context, options["name"])
    after = await context.store.decks.rename(context.caller, before.name, options["to"])
    context.pins.note_deck(after)
    data = {"name": after.name, "was": before.name, "version": after.version}
    if after.name == before.name:
        return Reply(f"No change to {after.name}", [Text("That is its name already.")], data)
    undo = undo_button(context, after.name, after.version - 1)
    return Reply(
        f"Renamed {before.name} to {after.name}", [Text("It keeps its history and tables.")], data, None, [undo]
    )


async def delete(context: Context, options: Options) -> Reply:
    name = (await find_saved(context, options["name"])).name
    tables = await context.store.tables.for_deck(context.caller.scope, name)
    saved = await context.store.decks.delete(context.caller, name)
    # The deletion is a version too.
    context.pins.note_deck(replace(saved, version=saved.version + 1))
    blocks: list[Block] = [Text("/deck restore brings it back. /forget deletes for good.")]
    if tables:
        blocks.append(Text(f"Kept, with the last figures: {plural(len(tables), 'saved table')} of this deck."))
    undo = undo_button(context, saved.name, saved.version)
    return Reply(f"Deleted {saved.name}", blocks, {"name": saved.name, "deleted": True}, buttons=[undo])


async def history(context: Context, options: Options) -> Reply:
    versions = await _versions(context, options["name"])
    name = (await find_saved(context, options["name"], versions[0].version)).name
    data = {"name": name, "versions": list(map(_version_data, versions))}
    hint = Text("Times are UTC. /deck show and /deck restore take a version's number.", "small")
    lines = [_version_line(context, version) for version in versions]
    return paged(context, HISTORY.name, options, lines, Reply(f"History of {name}", [hint], data))


async def restore(context: Context, options: Options) -> Reply:
    newest, version = (await _versions(context, options["name"]))[0], options.get("version")
    name = (await find_saved(context, options["name"], newest.version)).name
    if options.get("undo") and version != newest.version - 1:
        raise UserError(
            f"{name} has changed again since then, so nothing was undone. You can still pick a version to restore.",
            f"/deck history name:{name}",
        )
    # The first release's Undo buttons hold only a name and a version.
    by_name_alone = options.get("undo") and not context.pins.held.deck
    if by_name_alone and await context.store.decks.count_once_named(context.caller.scope, name, newest.version) > 1:
        raise UserError(
            f"More than one deck has been called {name}, and that button does not say which it is for. "
            "Nothing was undone. You can still pick a version to restore.",
            f"/deck history name:{name}",
        )
    before, after = await context.store.decks.restore(context.caller, name, version)
    view, remarks = await view_of(context, after), []
    if before and (moved := await changes_between((await view_of(context, before)).shown, view.shown)):
        remarks.append(f"Since version {before.version}: {moved}.")
    return await report(context, "Restored", Outcome(before, view, remarks))


async def _versions(context: Context, name: str) -> Sequence[DeckVersion]:
    """Newest first, of a deleted deck too."""
    while not (versions := await context.store.decks.history(context.caller.scope, name)):
        # Raises the error that suggests the nearest names, unless the deck has only just been saved.
        await find_saved(context, name)
    return versions


def _version_line(context: Context, version: DeckVersion) -> str:
    in_server = context.caller.scope.kind == "server"
    by = " by you" if in_server and version.author_id == context.caller.user_id else ""
    when = f"{version.saved_at.day} {version.saved_at:%b %Y %H:%M}"
    note = f": {version.note}" if version.note else ""
    return f"v{version.version} · {when} · {plural(version.size, 'card')} · {_DONE[version.action]}{by}{note}"


def _version_data(version: DeckVersion) -> dict[str, object]:
    fields = {key: vars(version)[key] for key in ("version", "name", "size", "action", "note")}
    return fields | {"saved_at": version.saved_at.isoformat()}


RENAME = Command(
    "deck rename",
    "Give a saved deck another name",
    (NAME, Option("to", "The new name", required=True, maximum=100)),
    rename,
    "/deck rename name:burn to:Mono Red",
)
DELETE = Command("deck delete", "Delete a saved deck; it can be restored", (NAME,), delete, "/deck delete name:burn")
HISTORY = Command(
    "deck history", "List a deck's versions", (PAST_NAME, PRIVATE, PAGE), history, "/deck history name:burn"
)
RESTORE = Command(
    "deck restore",
    "Bring back an earlier version or a deleted deck",
    (
        PAST_NAME,
        replace(VERSION, description="A version's number, from /deck history (default: undo the last change)"),
        Option("undo", "Refuse unless that version is the one before the newest", "flag", hidden=True),
    ),
    restore,
    "/deck restore name:burn version:1",
)
