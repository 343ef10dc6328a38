"""Keeps a reply to a phone's screen: its details go behind a button, which runs the command again."""

from dataclasses import replace

from bot.commands.options import DETAILS, SEED
from bot.commands.spec import Command, Options, in_public
from bot.reply import Button, Call, Code, Reply


def shortened(reply: Reply, command: Command, options: Options) -> Reply:
    if DETAILS not in command.options:
        return reply
    if options.get(DETAILS.name):
        return replace(reply, chart=None, buttons=(), menus=())
    kept = [block for block in reply.blocks if isinstance(block, Code) or not block.is_detail]
    if len(kept) == len(reply.blocks):
        return reply
    same_deals = {SEED.name: reply.data[SEED.name]} if SEED in command.options else {}
    more = Button("Details", Call(command.name, {**in_public(options), **same_deals, DETAILS.name: True}), "private")
    return replace(reply, blocks=kept, buttons=[more, *reply.buttons])
