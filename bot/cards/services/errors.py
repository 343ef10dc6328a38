"""The failures of a download that call for more than a message."""

from bot.errors import UserError


class NotServedError(UserError):
    """The service is up, but has nothing at that address."""


class RateLimitedError(UserError):
    def __init__(self, message: str, seconds: int = 0) -> None:
        super().__init__(message)
        self.seconds = seconds
