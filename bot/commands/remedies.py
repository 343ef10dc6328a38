"""`calc`'s errors know no commands. This names them."""

from collections.abc import Sequence

from bot.errors import UserError
from bot.reply import Button
from calc.errors import CalcError, DeckError, QuestionError, Remedy

_SENTENCES: dict[Remedy | None, str] = {
    "chance": "/combo gives the chance of any question.",
    "mulligan": "/mulligan judges a hand.",
    "tag": "/deck tag can do that.",
    "record draws": "Record them with /pool draw first.",
}


class RefusalError(QuestionError):
    """A question that cannot be answered, with buttons that lead on."""

    def __init__(self, cause: QuestionError, buttons: Sequence[Button]) -> None:
        super().__init__(cause.message, text=cause.text, span=cause.span, example=cause.example, remedy=cause.remedy)
        self.cause = cause
        self.buttons = buttons


def message_of(error: UserError | CalcError) -> str:
    remedy = _SENTENCES.get(error.remedy) if isinstance(error, CalcError) else None
    return f"{error.message} {remedy}" if remedy else error.message


def example_of(error: UserError | CalcError) -> str:
    if (
        isinstance(error, UserError | DeckError)
        or not error.example
        or error.example.startswith("/")
        or error.remedy == "steps"
    ):
        return error.example
    return f"/{'solve' if error.remedy == 'solve' else 'combo'} {error.example}"
