"""Long lists, a page at a time in Discord and whole at the console."""

from collections.abc import Sequence
from dataclasses import replace

from bot.commands.context import Context
from bot.commands.spec import Options, in_public
from bot.reply import Block, Button, Call, Reply, Text

PAGE_LINES = 50
# Leaves half of an embed for the notes under the list.
PAGE_CHARACTERS = 2_000


def paged(context: Context, command: str, options: Options, lines: Sequence[str], reply: Reply) -> Reply:
    """The reply with one page of `lines` above its blocks. Buttons turn the page."""
    pages = _pages(lines) if context.interactive else [list(lines)]
    number = min(options["page"], len(pages))
    blocks: list[Block] = [Text("\n".join(pages[number - 1]))]
    if len(pages) > 1:
        blocks.append(Text(f"Page {number} of {len(pages)}", "small"))
    asked = in_public(options)
    turns = [
        Button(label, Call(command, asked | {"page": page}), "replace")
        for label, page in (("Previous", number - 1), ("Next", number + 1))
        if 1 <= page <= len(pages)
    ]
    return replace(reply, blocks=[*blocks, *reply.blocks], buttons=[*turns, *reply.buttons])


def _pages(lines: Sequence[str]) -> list[list[str]]:
    pages: list[list[str]] = [[]]
    used = 0
    for line in lines:
        if pages[-1] and (len(pages[-1]) == PAGE_LINES or used + len(line) > PAGE_CHARACTERS):
            pages.append([])
            used = 0
        pages[-1].append(line)
        used += len(line) + 1
    return pages
