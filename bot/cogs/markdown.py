"""A reply's plain text as Discord's Markdown, cut to fit an embed."""

import re
from collections.abc import Sequence

from bot.layout import table_lines
from bot.reply import Block, Code, Reply, Table, Text

DESCRIPTION_LIMIT = 4096
CUT = "… (cut to fit)"

_SPECIAL = re.compile(
    r"[\\*_~|`\[\]]"
    r"|<(?=[@#:/]|[a-z]+:|[^\s<>]+>)"  # Mentions, emoji, timestamps, and addresses in angle brackets.
    r"|(?<![^\n]) *[#>-]"  # Headings, quotes and lists.
    r"|(?<![^\n]) *\d+\.(?= )"
)
# Where a mention, an address or an invitation has to be broken, since a backslash does not stop it.
_BREAK = re.compile(r"@(?=everyone|here|[!&]?\d)|:(?=//)|\bdiscord(?:app)?(?=\.\w+/)", re.IGNORECASE)
_ZERO_WIDTH_SPACE = "\u200b"
# Nothing can be escaped inside a code block, so a backtick gives way to a letter that looks like one.
_GRAVE = "\u02cb"
_STYLES = {"plain": "{}", "strong": "**{}**", "small": "-# {}"}
_BLOCK_LIMITS = range(DESCRIPTION_LIMIT, 200, -200)


def escape(text: str) -> str:
    escaped = _SPECIAL.sub(lambda match: f"{match[0][:-1]}\\{match[0][-1]}", text)
    return _BREAK.sub(rf"\g<0>{_ZERO_WIDTH_SPACE}", escaped)


def length(text: str) -> int:
    """In UTF-16 units, the stricter of the two ways to count."""
    return len(text.encode("utf-16-le", "replace")) // 2


def shorten(text: str, limit: int) -> str:
    if length(text) <= limit:
        return text
    return text.encode("utf-16-le", "replace")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


def describe(blocks: Sequence[Block]) -> tuple[str, bool]:
    """An embed's description, and whether anything was cut. The longest blocks give way first."""
    flat = [_flatten(block) for block in blocks]
    parts: list[str] = []
    for limit in _BLOCK_LIMITS:
        parts = [_markdown(block, limit) for block in flat]
        if length(description := "\n".join(parts)) <= DESCRIPTION_LIMIT:
            return description, any(len(block.text) > limit for block in flat)
    room, kept = DESCRIPTION_LIMIT - length(CUT), []
    for part in parts:
        room -= length(part) + 1
        if room < 0:
            break
        kept.append(part)
    return "\n".join([*kept, CUT]), True


def whole_text(reply: Reply) -> str:
    return "\n\n".join([reply.title, *(_flatten(block).text for block in reply.blocks)]) + "\n"


def _flatten(block: Block) -> Text | Code:
    return Code("\n".join(table_lines(block))) if isinstance(block, Table) else block


def _markdown(block: Text | Code, limit: int) -> str:
    text = block.text
    if len(text) > limit:
        # At the end of a line where there is one, so that no row shows half a number.
        lines, _, _ = text[:limit].rpartition("\n")
        text = f"{lines}\n{CUT}" if len(lines) > limit // 2 else f"{text[:limit]}{CUT}"
    if isinstance(block, Code):
        return f"```\n{text.replace('`', _GRAVE)}\n```"
    if block.style == "link":
        return f"-# {text}"
    # Bold does not hold around white space.
    trimmed = [line.strip() for line in text.splitlines()]
    styled = "\n".join(_STYLES[block.style].format(escape(line)) if line else "" for line in trimmed)
    return f"{styled} <@{block.member}>" if block.member else styled
