"""Turns a typed line into a reply."""

import asyncio
import re
from collections.abc import Callable, Coroutine, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from bot.cards import CardData
from bot.commands.call_text import read_call, write_call
from bot.commands.context import Context, InlineWorkers
from bot.commands.dispatch import dispatch, failure
from bot.commands.spec import Command
from bot.console.files import read_file
from bot.console.progress import ProgressBar
from bot.errors import UserError
from bot.reply import Call, Field, Form, Reply, Value
from bot.scope import CONSOLE
from bot.settings import Settings
from bot.store import Store

T = TypeVar("T")
# Takes a form's title and a field, and gives what the person types.
Ask = Callable[[str, Field], str]

LINE_LENGTH = 100_000
_BAD_BYTES = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class Session:
    commands: Mapping[str, Command]
    context: Context
    loop: asyncio.AbstractEventLoop
    bar: ProgressBar

    def answer(self, line: str, ask: Ask | None = None) -> Reply:
        """A form's required fields are asked for, when there is someone to ask."""
        try:
            reply = self._run(self._read(line))
            while form := reply.form:
                entered = {field.option: self._enter(form, field, ask) for field in form.fields if field.required}
                reply = self._run(form.call.given(entered))
        except UserError as error:
            return failure(error)
        return reply

    def _read(self, line: str) -> Call:
        if not line.strip():
            raise UserError("The line is empty.", "/help")
        if len(line) > LINE_LENGTH:
            raise UserError(f"The line has over {LINE_LENGTH:,} characters. Give a long list with file:PATH.")
        call = read_call(line, self.commands)
        paths = _file_options(self.commands[call.command])
        options: dict[str, Value] = {
            name: read_file(str(value)) if name in paths else _BAD_BYTES.sub("\ufffd", str(value))
            for name, value in call.options.items()
        }
        return Call(call.command, options)

    def _run(self, call: Call) -> Reply:
        try:
            return wait(self.loop, dispatch(self.context, self.commands[call.command], call))
        finally:
            self.bar.clear()

    def _enter(self, form: Form, field: Field, ask: Ask | None) -> str:
        if ask is None:
            ways = [f"{field.option}:…", *(f"{name}:PATH" for name in _file_options(self.commands[form.call.command]))]
            raise UserError(f"{field.label.rstrip('.:')}: add {' or '.join(ways)} to {write_call(form.call)}")
        if not (text := ask(form.title, field)).strip():
            raise UserError("Nothing was entered, so nothing has changed.")
        return text


@contextmanager
def open_session(settings: Settings, commands: Mapping[str, Command], *, as_json: bool = False) -> Iterator[Session]:
    with asyncio.Runner() as runner:
        loop = runner.get_loop()
        cards, bar = CardData(settings, background=False), ProgressBar()
        store = runner.run(Store.open(settings.data))
        try:
            context = Context(CONSOLE, store, cards, InlineWorkers(), shows_text=not as_json)
            yield Session(commands, replace(context, progress=bar.report, preview=bar.preview), loop, bar)
        finally:
            runner.run(store.close())
            runner.run(cards.close())


def wait(loop: asyncio.AbstractEventLoop, work: Coroutine[Any, Any, T]) -> T:
    """Unlike asyncio's runner, this lets Ctrl-C stop a long count at once."""
    task = loop.create_task(work)
    try:
        return loop.run_until_complete(task)
    except KeyboardInterrupt:
        task.cancel()
        loop.run_until_complete(asyncio.gather(task, return_exceptions=True))
        raise


def _file_options(command: Command) -> list[str]:
    return [option.name for option in command.options if option.kind == "file"]
