"""Whose data a request may see."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Scope:
    """A server, one person (in a DM or a personal install), or the console."""

    kind: Literal["server", "person", "console"]
    id: int = 0


@dataclass(frozen=True)
class Caller:
    """Who is asking, and where."""

    scope: Scope
    user_id: int = 0
    channel_id: int = 0
    # Has Manage Server, or is alone in the scope.
    manager: bool = True


CONSOLE = Caller(Scope("console"))
