"""How a command is defined. Discord's forms, the console and /help all read these definitions."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from bot.reply import Reply

if TYPE_CHECKING:
    from bot.commands.context import Context

# Checked options by name. One that was not given is absent, unless it has a default.
Options = Mapping[str, Any]
# Takes the text typed so far and the other options (unchecked); gives the values to offer.
Suggester = Callable[["Context", str, Options], Awaitable[list[str]]]


def in_public(options: Options) -> dict[str, Any]:
    """The options for a button that runs a command again, which takes its privacy from its own message."""
    return {name: value for name, value in options.items() if name != "private"}


@dataclass(frozen=True)
class Option:
    name: str
    description: str
    kind: Literal["text", "integer", "flag", "file"] = "text"
    required: bool = False
    default: str | int | None = None
    choices: tuple[str, ...] = ()
    # Other spellings of the choices, for typed input.
    synonyms: Mapping[str, str] = field(default_factory=dict)
    # The range of an integer, or the length of text.
    minimum: int = 0
    maximum: int = 6000
    suggest: Suggester | None = None
    # Used by buttons and the console; left out of Discord's form and /help.
    hidden: bool = False


@dataclass(frozen=True)
class Command:
    # One word, or a group and a word: `odds`, `deck save`.
    name: str
    description: str
    options: tuple[Option, ...]
    run: Callable[[Context, Options], Awaitable[Reply]]
    example: str = ""
    # Reached through buttons and the console; not registered with Discord.
    hidden: bool = False
    # Its replies are always private, so a deferral must be too.
    private: bool = False
    # Whether those private replies get a Share button.
    shareable: bool = True
    # It is about the live pool with no deck option to say so. That pool may be a private one.
    reads_pool: bool = False

    def option(self, name: str) -> Option | None:
        return next((option for option in self.options if option.name == name), None)
