"""Long lists, a page at a time in Discord and whole at the console."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from bot.commands.context import Context
from bot.commands.spec import Options, in_public
from bot.reply import Block, Button, Call, Reply, Text

PAGE_LINES = 50
# Leaves half of an embed for the notes under the list.
PAGE_CHARACTERS = 2_000


def paged(context: Context, command: str, options: Options, lines: Sequence[str], reply: Reply) -> Reply:
    """The reply with one page of `lines` above its blocks. Buttons turn the page."""
    pages = _pages(context, lines)
    number = min(options["page"], len(pages))
    blocks: list[Block] = [Text("\n".join(lines[pages[number - 1]]))]
    if len(pages) > 1:
        blocks.append(Text(f"Page {number} of {len(pages)}", "small"))
    asked = in_public(options)
    turns = [
        Button(label, Call(command, asked | {"page": page}), "replace")
        for label, page in (("Previous", number - 1), ("Next", number + 1))
        if 1 <= page <= len(pages)
    ]
    return replace(reply, blocks=[*blocks, *reply.blocks], buttons=[*turns, *reply.buttons])


def page_of(context: Context, options: Options, lines: Sequence[str]) -> slice:
    """The lines that `paged` shows."""
    return _pages(context, lines)[: options["page"]][-1]


def _pages(context: Context, lines: Sequence[str]) -> list[slice]:
    starts, used = [0], 0
    for at, line in enumerate(lines if context.interactive else ()):
        if at > starts[-1] and (at - starts[-1] == PAGE_LINES or used + len(line) > PAGE_CHARACTERS):
            starts.append(at)
            used = 0
        used += len(line) + 1
    return [slice(start, end) for start, end in pairwise([*starts, len(lines)])]
