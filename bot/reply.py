"""What a command answers. Every string is plain text: whoever shows it escapes it."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from bot.charts.spec import Chart
from calc.queries.reading import Reading


@dataclass(frozen=True)
class File:
    name: str
    content: bytes


Value = str | int | bool | File


@dataclass(frozen=True)
class Pin:
    """What a button's message was about. Names move to other decks, so ids stand for them; 0 is for none."""

    deck: int = 0
    # None follows the deck or the pool as it changes.
    version: int | None = None
    pool: int = 0
    # How many moves the pool had had, and their checksum.
    moves: int | None = None
    checksum: int = 0
    # The default game, where it decided the rules; empty if none was set.
    game: str | None = None
    # The further saved decks that options named: each option, with its deck and version.
    others: Sequence[tuple[str, int, int | None]] = ()


@dataclass(frozen=True)
class Call:
    """A command with its options as they were given, such as `Call("deck save", {"name": "burn"})`."""

    command: str
    options: Mapping[str, Value] = field(default_factory=dict)
    # Set by `dispatch` on the calls of a reply's buttons.
    pin: Pin = field(default=Pin(), compare=False)

    def given(self, more: Mapping[str, Value]) -> "Call":
        return replace(self, options={**self.options, **more})


@dataclass(frozen=True)
class Text:
    text: str
    # Only in a `link`, which is small too, can an address be followed.
    style: Literal["plain", "strong", "small", "link"] = "plain"
    # The id of a member whose name Discord shows after the text, without a ping.
    member: int = 0
    # Goes behind the Details button, in a command that has one.
    is_detail: bool = False


@dataclass(frozen=True)
class Code:
    """Fixed-width text."""

    text: str


@dataclass(frozen=True)
class Table:
    """Shown in fixed width, within 32 columns: the first `left` columns hold names and are cut to fit."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    left: int = 0
    is_detail: bool = False


Block = Text | Code | Table


def details(blocks: Sequence[Block]) -> list[Block]:
    return [block if isinstance(block, Code) else replace(block, is_detail=True) for block in blocks]


def small(lines: Sequence[str]) -> list[Block]:
    return [Text(line, "small") for line in lines]


@dataclass(frozen=True)
class Choice:
    label: str
    value: str
    # Selected from the start.
    chosen: bool = False


@dataclass(frozen=True)
class Field:
    """A part of a form, which gives one option. With `choices`, it is a pick-list of at most 25."""

    option: str
    label: str
    hint: str = ""
    kind: Literal["line", "lines", "file"] = "line"
    required: bool = True
    choices: Sequence[Choice] = ()
    # How many choices may be picked.
    most: int = 1
    # The text that it starts with.
    text: str = ""


@dataclass(frozen=True)
class Form:
    """A box of up to five fields. Those that are filled in join the options of `call`, which then runs."""

    title: str
    call: Call
    fields: Sequence[Field]


# Where a press's result goes: a new message (as private as this one), a private one, or over this one.
Result = Literal["new", "private", "replace"]


@dataclass(frozen=True)
class Button:
    """Runs a call, or opens a form, as whoever presses it."""

    label: str
    action: Call | Form
    result: Result = "new"
    asker_only: bool = False
    danger: bool = False
    # Takes its deck or pool as it is when pressed, not as this reply saw it.
    follows: bool = False


@dataclass(frozen=True)
class Menu:
    """A pick-list. The values that are picked, with commas between them, become `option` of `call`, which then runs."""

    label: str
    call: Call
    option: str
    choices: Sequence[Choice]
    # How many must be picked, and how many may be.
    least: int = 1
    most: int = 1
    result: Result = "new"
    asker_only: bool = False
    follows: bool = False


@dataclass(frozen=True)
class Sequel:
    """A slower and better answer, which takes the place of the reply that holds it."""

    # Shown meanwhile, such as "Playing the effects".
    doing: str
    run: Callable[[], Awaitable["Reply"]]


@dataclass(frozen=True)
class Reply:
    title: str
    blocks: Sequence[Block] = ()
    # The console's JSON object. A failure holds `error`.
    data: Mapping[str, Any] = field(default_factory=dict)
    chart: Chart | None = None
    buttons: Sequence[Button] = ()
    files: Sequence[File] = ()
    private: bool = False
    # Opened at once in place of a message.
    form: Form | None = None
    menus: Sequence[Menu] = ()
    sequel: Sequel | None = None
    # Whether it gets a Share button when it is private.
    shareable: bool = True
    # The question behind its figure with effects, for a what-if to play against another deck.
    played: Reading | None = None

    @property
    def failed(self) -> bool:
        return "error" in self.data
