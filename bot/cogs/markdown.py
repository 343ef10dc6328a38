"""A reply's plain text as Discord's Markdown, cut to fit an embed."""

import re
from collections.abc import Sequence

from bot.layout import table_lines
from bot.reply import Block, Code, Reply, Table, Text

DESCRIPTION_LIMIT = 4096
CUT = "… (cut to fit)"

_SPECIAL = re.compile(
    r"(?P<link>https?://[\w./%?=&#:+-]+)"  # Left alone: a backslash would become part of the address.
    r"|[\\*_~|`\[\]]"
    r"|<(?=[@#:/]|[a-z]+:)"  # Mentions, emoji, timestamps and hidden links.
    r"|(?<![^\n])(?P<lead> *)[#>-]"  # Headings, quotes and lists.
    r"|(?<![^\n])(?P<number> *\d+)\.(?= )"
)
_MENTION = re.compile(r"@(?=everyone|here|[!&]?\d)")
_ZERO_WIDTH_SPACE = "\u200b"
# Nothing can be escaped inside a code block, so a backtick gives way to a letter that looks like one.
_GRAVE = "\u02cb"
_STYLES = {"plain": "{}", "strong": "**{}**", "small": "-# {}"}
_BLOCK_LIMITS = range(DESCRIPTION_LIMIT, 200, -200)


def escape(text: str) -> str:
    return _MENTION.sub(f"@{_ZERO_WIDTH_SPACE}", _SPECIAL.sub(_escaped, text))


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


def _escaped(match: re.Match[str]) -> str:
    if match["link"]:
        return match[0]
    return f"{match[0][:-1]}\\{match[0][-1]}"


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
    return "\n".join(_STYLES[block.style].format(escape(line)) if line else "" for line in _trimmed(text))


def _trimmed(text: str) -> list[str]:
    """Bold does not hold around white space."""
    return [line.strip() for line in text.splitlines()]
