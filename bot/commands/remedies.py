"""`calc`'s errors know no commands. This names them."""

from bot.errors import UserError
from calc.errors import CalcError, Remedy

_SENTENCES: dict[Remedy | None, str] = {
    "chance": "/combo gives the chance of any question.",
    "mulligan": "/mulligan judges a hand.",
    "tag": "/deck tag can do that.",
    "record draws": "Record them with /pool draw first.",
}


def message_of(error: UserError | CalcError) -> str:
    remedy = _SENTENCES.get(error.remedy) if isinstance(error, CalcError) else None
    return f"{error.message} {remedy}" if remedy else error.message


def example_of(error: UserError | CalcError) -> str:
    if isinstance(error, UserError) or not error.example or error.example.startswith("/"):
        return error.example
    return f"/{'solve' if error.remedy == 'solve' else 'combo'} {error.example}"
