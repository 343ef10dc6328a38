"""The prompt, with history, and the box that stands in for Discord's forms."""

import os
import sys
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.history import FileHistory, InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.output import create_output

from bot.console.completion import CommandCompleter
from bot.console.output import show_text
from bot.console.session import Session, wait
from bot.console.terminal import printable, say
from bot.reply import Field

_GREETING = "deckodds: try /odds deck:60 copies:4 seen:7, or /help. Tab completes; Ctrl-D leaves."


def run_prompt(session: Session, data: Path) -> bool:
    """Whether every command succeeded."""
    history = data / "history"
    writable = os.access(history if history.exists() else data, os.W_OK)
    prompt: PromptSession[str] = PromptSession(
        "deckodds> ",
        history=FileHistory(history) if writable else InMemoryHistory(),
        completer=CommandCompleter(session.commands, session.context),
        complete_while_typing=False,
        interrupt_exception=_AbandonedError,
    )
    say(_GREETING)
    succeeded = True
    while True:
        try:
            # On the session's loop, so that completion can look up saved decks.
            text = wait(session.loop, prompt.prompt_async()).strip()
        except EOFError:
            return succeeded
        except _AbandonedError:
            if prompt.default_buffer.text:
                continue
            return succeeded
        if text.lower().removeprefix("/") in ("exit", "quit"):
            return succeeded
        try:
            for line in _commands_in(text):
                succeeded &= show_text(session.answer(line, ask), data)
                say("")
        except KeyboardInterrupt:
            say("\nStopped.")


def ask(title: str, field: Field) -> str:
    keys = KeyBindings()

    @keys.add("c-d")
    def finish(event: KeyPressEvent) -> None:
        event.current_buffer.validate_and_handle()

    long = field.kind == "lines"
    how = " (paste or type, then press Ctrl-D):\n" if long else ": "
    say(title, sys.stderr)
    box: PromptSession[str] = PromptSession(multiline=long, key_bindings=keys, output=create_output(sys.stderr))
    return box.prompt(printable(field.label) + how)


class _AbandonedError(Exception):
    """Ctrl-C at the prompt."""


def _commands_in(text: str) -> list[str]:
    """A paste is several commands when each line is one; otherwise it is one command with a long value."""
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    return lines if all(line.startswith("/") and not line.startswith("//") for line in lines) else [text]
