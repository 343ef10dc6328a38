"""What a button, a pick-list or a box will do, written into its custom id so that it outlives the process.

The id is `1:PLACE:RESULT:ASKER:ACTION`. PLACE keeps the ids of one message apart, and ASKER is in hexadecimal.
ACTION is a JSON array where that fits, else `#` and a key in the store.
Old messages keep their buttons, so this format must stay readable.
"""

import json
import logging
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from bot.errors import UserError
from bot.reply import Call, Choice, Field, Form, Pin, Result
from bot.scope import Caller, Scope
from bot.store import Store

log = logging.getLogger(__name__)

ID_LIMIT = 100
PATTERN = re.compile(r"1:\d+:(?P<result>[nprs]):(?P<asker>[0-9a-f]+):(?P<action>.+)")
# Share copies the message that it is on, so its action is never read.
SHARE_ID = "1:0:s:0:[]"
_RESULTS: dict[str, Result] = {"n": "new", "p": "private", "r": "replace"}


@dataclass(frozen=True)
class Pick:
    """A pick-list's action. Discord holds only the choices' positions, as a value may be too long for it."""

    call: Call
    option: str
    values: Sequence[str]


Action = Call | Form | Pick


@dataclass(frozen=True)
class Ticket:
    action: Action
    result: Result
    # The only person who may use it; 0 for anyone.
    asker: int = 0


def is_share(custom_id: str) -> bool:
    match = PATTERN.fullmatch(custom_id)
    return match is not None and match["result"] == "s"


async def issue(store: Store, caller: Caller, tickets: Sequence[Ticket]) -> list[str | None]:
    """A custom id for each, or None for one that needs the store when the store cannot be written."""
    heads = [f"1:{place}:{ticket.result[0]}:{ticket.asker:x}:" for place, ticket in enumerate(tickets)]
    texts = [_write(ticket.action) for ticket in tickets]
    long = [text for head, text in zip(heads, texts, strict=True) if len(head + text) > ID_LIMIT]
    actions = {text: text for text in texts if text not in long}
    try:
        actions |= {text: f"#{key}" for text, key in zip(long, await store.buttons.put(caller, long), strict=True)}
    except UserError as error:
        log.warning("Some buttons were left out. %s", error)
    return [head + actions[text] if text in actions else None for head, text in zip(heads, texts, strict=True)]


def result_of(match: re.Match[str]) -> Result:
    return _RESULTS[match["result"]]


async def redeem(store: Store, scope: Scope, match: re.Match[str]) -> Ticket:
    action = match["action"]
    text = await store.buttons.get(scope, action[1:]) if action.startswith("#") else action
    if text is None:
        raise UserError("That button has expired. Run the command again.")
    return Ticket(_read(text), result_of(match), int(match["asker"], 16))


def _write(action: Action) -> str:
    call = action if isinstance(action, Call) else action.call
    extras: dict[str, object] = {}
    if pin := _changed(call.pin, Pin()):
        extras["pin"] = pin
    if isinstance(action, Pick):
        extras["pick"] = [action.option, action.values]
    if isinstance(action, Form):
        extras["form"] = [action.title, *(_changed(field, Field("", "")) for field in action.fields)]
    return json.dumps([call.command, dict(call.options), *([extras] if extras else [])], separators=(",", ":"))


def _changed(value: Pin | Field, blank: Pin | Field) -> dict[str, object]:
    return {name: part for name, part in asdict(value).items() if part != getattr(blank, name)}


def _read(text: str) -> Action:
    command, options, *rest = json.loads(text)
    if len(rest) > 1:
        # A box, as the first release wrote it.
        option, title, label, long, hint = rest
        return Form(title, Call(command, options), [Field(option, label, hint, "lines" if long else "line")])
    extras: dict[str, Any] = rest[0] if rest else {}
    call = Call(command, options, Pin(**extras.get("pin", {})))
    if "pick" in extras:
        return Pick(call, *extras["pick"])
    if "form" in extras:
        title, *fields = extras["form"]
        return Form(title, call, list(map(_read_field, fields)))
    return call


def _read_field(parts: dict[str, Any]) -> Field:
    return Field(**{"label": "", **parts, "choices": tuple(Choice(**choice) for choice in parts.get("choices", ()))})
