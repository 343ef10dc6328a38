"""Tab completion of commands, options and their values."""

import re
from collections.abc import AsyncGenerator, Iterator, Mapping
from contextlib import suppress

from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document

from bot.commands.call_text import read_call
from bot.commands.context import Context
from bot.commands.spec import Command, Option
from bot.console.terminal import printable
from bot.errors import UserError
from bot.reply import Call
from calc.errors import CalcError


class CommandCompleter(Completer):
    def __init__(self, commands: Mapping[str, Command], context: Context) -> None:
        self._commands = commands
        self._context = context

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        """Those that need no look-up."""
        text = document.text_before_cursor.lstrip()
        for name, command in self._commands.items():
            if not command.hidden and name.startswith(text.removeprefix("/").lower()):
                yield Completion(f"/{name} ", -len(text), display_meta=command.description)
        call = self._read(text)
        if call is None:
            return
        if current := self._current(text, call):
            option, value = current
            if option.kind == "file":
                yield from PathCompleter(expanduser=True).get_completions(Document(value), complete_event)
            choices = ("true", "false") if option.kind == "flag" else option.choices
            yield from (Completion(choice, -len(value)) for choice in choices if choice.startswith(value.lower()))
        word = re.split(r"\s", text)[-1]
        for option in self._commands[call.command].options:
            if not option.hidden and option.name.startswith(word.lower()) and f"{option.name}:" not in text.lower():
                yield Completion(f"{option.name}:", -len(word), display_meta=option.description)

    async def get_completions_async(
        self, document: Document, complete_event: CompleteEvent
    ) -> AsyncGenerator[Completion, None]:
        for completion in self.get_completions(document, complete_event):
            yield completion
        text = document.text_before_cursor.lstrip()
        if (call := self._read(text)) and (current := self._current(text, call)):
            option, value = current
            with suppress(UserError, CalcError):
                for offer in await option.suggest(self._context, value, call.options) if option.suggest else ():
                    if offer != value.strip():
                        yield Completion(printable(offer), -len(value))

    def _read(self, text: str) -> Call | None:
        """Nothing until the command's name is finished."""
        try:
            call = read_call(text, self._commands)
        except UserError:
            return None
        return call if call.options or text[-1].isspace() else None

    def _current(self, text: str, call: Call) -> tuple[Option, str] | None:
        """The option that is being typed, and its value so far."""
        options = self._commands[call.command].options
        name, value = next(reversed(dict(call.options).items()), (options[0].name if options else "", ""))
        option = self._commands[call.command].option(name)
        return (option, text[text.rfind(str(value)) :]) if option else None
