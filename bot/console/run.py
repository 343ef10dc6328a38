"""One command, a batch from standard input, or the prompt."""

import codecs
import io
import sys
from collections.abc import Iterator
from functools import partial
from typing import cast

from bot.commands.registry import COMMANDS
from bot.console.output import show_json, show_text
from bot.console.session import LINE_LENGTH, open_session
from bot.console.terminal import is_terminal, say
from bot.reply import Field
from bot.settings import Settings


def run_console(settings: Settings, command: str | None, *, as_json: bool) -> bool:
    """Whether every command succeeded."""
    attended = not as_json and is_terminal(sys.stdin)
    show = show_json if as_json else partial(show_text, data=settings.data)
    with open_session(settings, COMMANDS, as_json=as_json) as session:
        if command is not None:
            return show(session.answer(command, _ask if attended else None))
        if attended and is_terminal(sys.stdout):
            from bot.console.prompt import run_prompt

            return run_prompt(session, settings.data)
        succeeded = True
        for line in _input_lines():
            if as_json:
                succeeded &= show(session.answer(line))
            elif line.strip():
                say(f"> {line[:200]}")
                succeeded &= show(session.answer(line))
                say("")
        return succeeded


def _ask(title: str, field: Field) -> str:
    from bot.console.prompt import ask

    return ask(title, field)


def _input_lines() -> Iterator[str]:
    """Each as soon as it arrives, so that a program can hold a conversation."""
    if sys.stdin is None:
        return
    source = cast("io.BufferedReader", sys.stdin.buffer)
    # Windows PowerShell writes UTF-16.
    wide = source.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    text = io.TextIOWrapper(source, "utf-16" if wide else "utf-8", errors="replace", newline="\n")
    while line := text.readline(2 * LINE_LENGTH):
        rest = line
        while len(rest) == 2 * LINE_LENGTH and not rest.endswith("\n"):
            rest = text.readline(2 * LINE_LENGTH)
        yield line.lstrip("\ufeff").rstrip("\r\n")
