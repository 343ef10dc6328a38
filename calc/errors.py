"""The errors that `calc` raises. Their messages are written for players."""

from typing import Literal

Span = tuple[int, int]
# What else the player could do, for whoever shows the error to name the command.
Remedy = Literal["chance", "mulligan", "solve", "tag", "record draws", "steps"]
_CONTEXT = 15


class CalcError(ValueError):
    """Input that cannot be answered. `span` marks the place in `text`; `example` is a question that works."""

    def __init__(
        self, message: str, *, text: str = "", span: Span | None = None, example: str = "", remedy: Remedy | None = None
    ) -> None:
        super().__init__(message)
        self.message = message
        self.text = text
        self.span = span
        self.example = example
        self.remedy = remedy

    def pointer(self) -> str:
        """The text around the fault with carets under it, narrow enough for a phone."""
        if self.span is None or not self.text:
            return ""
        start, end = self.span
        left = max(0, min(start - _CONTEXT, len(self.text) - 2 * _CONTEXT))
        right = left + 2 * _CONTEXT
        shown = "".join(" " if char.isspace() else char for char in self.text[left:right])
        before, after = "…" if left else "", "…" if right < len(self.text) else ""
        carets = " " * (len(before) + start - left) + "^" * max(1, min(end, right) - start)
        return f"{before}{shown}{after}\n{carets}"

    def __str__(self) -> str:
        parts = self.message, self.pointer(), self.example and f"Try: {self.example}"
        return "\n".join(part for part in parts if part)


class QuestionError(CalcError):
    """A question that cannot be read, or that makes no sense for its deck."""


class UnknownError(QuestionError):
    """A name, a cost or a land that more knowledge of the cards might supply."""


class DeckError(CalcError):
    """A deck list that cannot be read."""


class TooWideError(CalcError):
    """Counting would take more work than the budget allows."""

    def __init__(self, message: str = "This question is too wide to count exactly.") -> None:
        super().__init__(message)
