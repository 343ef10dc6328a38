"""Commands as typed text: `/odds deck:60 copies:4`."""

import re
from collections.abc import Mapping

from bot.commands.spec import Command
from bot.errors import UserError
from bot.reply import Call, File, Value

_QUOTED = r'"[^"]{0,200}"|“[^”]{0,200}”|\[\[.{0,200}?\]\]'
# Options that only some questions take, with what to do where they are missing.
_ELSEWHERE = (
    dict.fromkeys(("seen", "turn"), "Put it in the question, as in A by turn 3. A table ends at the option to.")
    | dict.fromkeys(("keep", "floor"), "/mulligan counts mulligans.")
    | {"target": "/solve and /turns find where a chance is reached."}
)
_STRAY = re.compile(rf"{_QUOTED}|(?<![^\s,])({'|'.join(_ELSEWHERE)}):", re.IGNORECASE)
_SIZE = re.compile(r"\s*[\d?]")
_WANTS_A_NAME = re.compile(r"(?:\b(?:and|or|nor|not?|with|without|including|given|of|the|both)|[+&|])\s+$", re.I)
_NO_CARD_NAME = ("deck", "seen", "turn", "game", "going")
_CARD_LISTS = ("hand", "gone", "keep")
# Any other `name=4` is a group. The list is closed, so that a new option takes no name away from questions.
_GIVEN_BY_A_NUMBER = (
    *_NO_CARD_NAME,
    *_CARD_LISTS,
    *("to", "target", "floor", "slots", "deals", "seed", "taken", "name", "other", "save", "private", "csv"),
)
_COUNTED_CARDS = re.compile(r"\s*\d+(?:[-+x]\d*)?\s+(?!(?:and|or|by|in|on|with|without|given)\b)[^=,]+(?:,|$)", re.I)
_BEFORE_HAND = re.compile(r"\b(?:opening|starting|card|my) $", re.IGNORECASE)
# A number of something and a further clause: no deck is called that.
_SENTENCE = re.compile(r" +\d+x? [^:,.]+[,.] [^:]*?\w \w")
_ONE_NUMBER = re.compile(r"[\d.,\s]+%?")
# A group with the name of another command's option, which a button may take the question to.
_LIKE_AN_OPTION = re.compile(rf"{_QUOTED}|(?<=[\d),]\s)(target|floor|seed|deals|to)(?= ?=(?!=))", re.IGNORECASE)


def read_call(line: str, commands: Mapping[str, Command]) -> Call:
    """A value runs up to the next known `option:`; text before the first goes to the first option."""
    words = line.strip().removeprefix("/").split(maxsplit=2)
    for length in (2, 1):
        command = commands.get(" ".join(words[:length]).lower())
        if command and len(words) >= length:
            rest = line.strip().removeprefix("/").split(maxsplit=length)[length:]
            return Call(command.name, _read_options("".join(rest), command))
    raise _unknown_command(words, commands)


def write_call(call: Call) -> str:
    """The text that `read_call` reads as this call."""
    options = dict(call.options)
    parts = [f"/{call.command}", "" if "name" in options else str(options.pop("query", ""))]
    parts += [f"{name}:{value.name if isinstance(value, File) else value}" for name, value in options.items()]
    return " ".join(filter(None, parts))


def with_inner_options(command: Command, options: Mapping[str, Value]) -> dict[str, Value]:
    """Discord leaves `seen:10` inside `query` when it is typed in one go: move such options out."""
    merged = dict(options)
    query = merged.get("query")
    if isinstance(query, str):
        del merged["query"]
        lead, inner = _split(query, command, "[:=]")
        if stray := next((match[1].lower() for match in _STRAY.finditer(lead) if match[1]), None):
            raise UserError(f"/{command.name} has no option {stray}. {_ELSEWHERE[stray]}")
        lead = _LIKE_AN_OPTION.sub(lambda match: f'"{match[1]}"' if match[1] else match[0], lead)
        for name, value in [("query", lead), *inner] if lead else inner:
            _add(merged, name, value)
    return merged


def _read_options(text: str, command: Command) -> dict[str, Value]:
    # Discord leaves such a line whole in `query`, where `seen=10` is an option wherever it stands.
    starts_with_query = bool(command.options) and command.options[0].name == "query"
    lead, named = _split(text, command, "[:=]" if starts_with_query else ":")
    options: dict[str, Value] = {}
    if lead:
        if not command.options:
            raise UserError(f"/{command.name} takes no options.", f"/{command.name}")
        options[command.options[0].name] = lead
    for name, value in named:
        _add(options, name, value)
    return options


def _split(text: str, command: Command, separator: str) -> tuple[str, list[tuple[str, str]]]:
    names = "|".join(option.name for option in command.options) or "(?!)"
    pattern = re.compile(rf"{_QUOTED}|(?<![^\s,])({names}) ?({separator})(?!=)", re.IGNORECASE)
    marks = [match for match in pattern.finditer(text) if match[1] and not _is_prose(match, command)]
    spelled_out = {match[1].lower() for match in marks if match[2] == ":"}
    following = [match.start() for match in marks[1:]] + [len(text)]
    marks = [
        match
        for match, end in zip(marks, following, strict=False)
        if match[2] == ":" or not (match[1].lower() in spelled_out or _is_size(match, text[match.end() : end]))
    ]
    ends = [match.start() for match in marks] + [len(text)]
    values = [(match[1].lower(), text[match.end() : end]) for match, end in zip(marks, ends[1:], strict=True)]
    return _trim(text[: ends[0]]), [(name, _trim(value)) for name, value in values]


def _is_prose(mark: re.Match[str], command: Command) -> bool:
    """Whether a colon is only a sentence's, as in `40 card deck: 17 lands, 3 in my opener`."""
    if not command.option("query") or not mark.string[mark.end() :].startswith(" "):
        return False
    before, after = mark.string[max(0, mark.start() - 20) : mark.start()], mark.string[mark.end() :]
    if mark[1].lower() == "hand":
        return bool(_BEFORE_HAND.search(before))
    return mark[1].lower() == "deck" and bool(_SENTENCE.match(after))


def _is_size(mark: re.Match[str], value: str) -> bool:
    """Whether `hand=4` or `target=4` says how many cards of that name the deck holds."""
    name, before = mark[1], mark.string[: mark.start()]
    if not _SIZE.match(value):
        return False
    if name.lower() not in _GIVEN_BY_A_NUMBER:
        return True
    if not before.strip() and name.lower() not in _NO_CARD_NAME:
        return True
    if _WANTS_A_NAME.search(before[-20:]) or (name.istitle() and before.rstrip()[-1:].isalpha()):
        return True
    if name.lower() in _CARD_LISTS:
        return not _COUNTED_CARDS.match(value)
    return name.lower() not in _NO_CARD_NAME and not _ONE_NUMBER.fullmatch(_trim(value))


def _trim(value: str) -> str:
    return value.strip().rstrip(",").rstrip()


def _add(options: dict[str, Value], name: str, value: str) -> None:
    if name in options and str(options[name]).casefold() != value.casefold():
        raise UserError(f"The option {name} is given twice, with different values. Keep one.")
    options[name] = value


def _unknown_command(words: list[str], commands: Mapping[str, Command]) -> UserError:
    from rapidfuzz import process

    listed = [name for name, command in commands.items() if not command.hidden]
    first = words[0].lower()[:40] if words else ""
    if members := [name for name in listed if name.startswith(f"{first} ")]:
        choices = ", ".join(name.split()[1] for name in members)
        return UserError(f"/{first} needs one of: {choices}.", commands[members[0]].example)
    nearest = process.extractOne(first, listed, score_cutoff=60)
    return UserError(f"There is no command /{first}.", commands[nearest[0]].example if nearest else "/help")
