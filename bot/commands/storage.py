"""/storage: how much is kept here, and whose it is."""

from bot.commands.context import Context
from bot.commands.spec import Command, Options
from bot.reply import Block, Button, Call, Reply, Text
from bot.store import Holdings, limits
from calc.wording.numbers import plural

_MEMBERS_SHOWN = 10


async def storage(context: Context, options: Options) -> Reply:
    caller = context.caller
    members = await context.store.privacy.usage(caller.scope)
    totals = {kind: sum(getattr(usage, kind) for usage in members.values()) for kind in ("decks", "tables", "pools")}
    title, room = f"Kept here: {_in_words(Holdings(**totals))}", f"There is room for {limits.MAX_PER_SCOPE:,} of each"
    if caller.scope.kind != "server":
        return Reply(title, [Text(f"{room}.")], totals)
    blocks: list[Block] = [Text(f"{room}, and one member may have {limits.MAX_PER_MEMBER:,}.")]
    buttons = []
    visible = [member_id for member_id in members if caller.manager or member_id == caller.user_id]
    for place, member_id in enumerate(visible[:_MEMBERS_SHOWN], 1):
        owner = "by" if member_id else "with no owner"
        number = f"#{place} " if caller.manager else ""
        blocks.append(Text(f"{number}{_in_words(members[member_id])} {owner}", member=member_id))
        if caller.manager:
            buttons.append(_clear_button(f"Clear #{place}…", member_id))
    if not caller.manager:
        buttons.append(_clear_button("Clear mine…", caller.user_id))
    if len(visible) > _MEMBERS_SHOWN:
        others = plural(len(visible) - _MEMBERS_SHOWN, "more member")
        blocks.append(Text(f"And {others}: /forget member: takes any of them.", "small"))
    blocks.append(Text("Clearing lists what it would delete, and asks first.", "small"))
    return Reply(title, blocks, totals, buttons=buttons)


def _clear_button(label: str, member_id: int) -> Button:
    return Button(label, Call("forget", {"member": str(member_id)}), "private", asker_only=True)


def _in_words(usage: Holdings) -> str:
    return f"{plural(usage.decks, 'deck')}, {plural(usage.tables, 'table')} and {plural(usage.pools, 'pool')}"


COMMANDS = (
    Command(
        "storage",
        "Show how much is saved here, and whose it is",
        (),
        storage,
        "/storage",
        private=True,
        shareable=False,
    ),
)
