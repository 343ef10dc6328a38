"""Failures that a player or a host can act on."""


class UserError(Exception):
    """A request that is refused. The message names the cause; `example` is a command that works."""

    def __init__(self, message: str, example: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.example = example


class StartError(Exception):
    """The program cannot start. The message is one line that says what to do."""
