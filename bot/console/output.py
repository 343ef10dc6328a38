"""Showing a reply: as text with its files saved, or as a JSON line."""

import json
import logging
import sys
from pathlib import Path

from bot.commands.call_text import write_call
from bot.commands.dispatch import failure
from bot.console.files import save_file
from bot.console.terminal import printable, say
from bot.layout import table_lines
from bot.reply import Block, Button, Call, Code, File, Form, Menu, Reply, Table

log = logging.getLogger(__name__)

_LONGEST_HINT = 200


def show_json(reply: Reply) -> bool:
    """Whether it was a success."""
    try:
        line = json.dumps(dict(reply.data), allow_nan=False)
    except (TypeError, ValueError) as error:
        return show_json(failure(error))
    say(line)
    return not reply.failed


def show_text(reply: Reply, data: Path) -> bool:
    """Whether it was a success. The text comes first, since loading matplotlib takes a moment."""
    say(reply_text(reply), sys.stderr if reply.failed else sys.stdout)
    saved = [_save(data / "exports", file, "File") for file in reply.files]
    if reply.chart:
        try:
            from bot.charts.draw import render

            png = render(reply.chart)
        except Exception:
            log.exception("The chart could not be drawn")
        else:
            _save(data / "charts", File("chart.png", png), "Chart")
    return all(saved) and not reply.failed


def reply_text(reply: Reply) -> str:
    lines = [reply.title]
    for block in reply.blocks:
        lines += _block_lines(block)
    if hints := list(filter(None, [*map(_hint, reply.menus), *map(_hint, reply.buttons)])):
        lines += ["", *hints]
    spaced = (line for before, line in zip(["", *lines], lines, strict=False) if line or before)
    return "\n".join(spaced).rstrip()


def _block_lines(block: Block) -> list[str]:
    if isinstance(block, Table):
        header, *rows = ([printable(cell) for cell in row] for row in (block.header, *block.rows))
        return ["", *table_lines(Table(header, rows, block.left)), ""]
    if isinstance(block, Code):
        return [f"  {line}" for line in block.text.split("\n")]
    return [block.text]


def _hint(control: Button | Menu) -> str:
    """The command that does what the control does, unless nobody would type it."""
    action = control.action if isinstance(control, Button) else control
    if not isinstance(action, Call):
        asked = (
            [field.option for field in action.fields if field.required] if isinstance(action, Form) else [action.option]
        )
        action = action.call.given(dict.fromkeys(asked, "…"))
    typed = write_call(action)
    if len(typed) > _LONGEST_HINT or "\n" in typed:
        return ""
    return typed if control.label == typed else f"{control.label}: {typed}"


def _save(folder: Path, file: File, kind: str) -> bool:
    try:
        path = save_file(folder, file)
    except OSError as error:
        say(f"{kind} not saved in {folder}: {error.strerror}.", sys.stderr)
        return False
    say(f"{kind} saved: {path}")
    return True
