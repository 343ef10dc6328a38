"""What a button or a paste box will do, written into its custom id so that it outlives the process.

The id is `1:PLACE:RESULT:ASKER:ACTION`. PLACE keeps the ids of one message apart, and ASKER is in hexadecimal.
ACTION is a JSON array where that fits, else `#` and a key in the store.
Old messages keep their buttons, so this format must stay readable.
"""

import json
import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from bot.errors import UserError
from bot.reply import Call, Form
from bot.scope import Caller, Scope
from bot.store import Store

log = logging.getLogger(__name__)

# `share` is a new public message that names whoever pressed.
Result = Literal["new", "private", "replace", "share"]

ID_LIMIT = 100
PATTERN = re.compile(r"1:\d+:(?P<result>[nprs]):(?P<asker>[0-9a-f]+):(?P<action>.+)")
_RESULTS: dict[str, Result] = {"n": "new", "p": "private", "r": "replace", "s": "share"}


@dataclass(frozen=True)
class Ticket:
    result: Result
    # The only person who may use it; 0 for anyone.
    asker: int
    action: str

    @classmethod
    def read(cls, match: re.Match[str]) -> "Ticket":
        return cls(_RESULTS[match["result"]], int(match["asker"], 16), match["action"])

    async def redeem(self, store: Store, scope: Scope) -> Call | Form:
        text = await store.buttons.get(scope, self.action[1:]) if self.action.startswith("#") else self.action
        if text is None:
            raise UserError("That button has expired. Run the command again.")
        command, options, *form = json.loads(text)
        call = Call(command, options)
        if not form:
            return call
        option, title, label, long, placeholder = form
        return Form(title, label, call, option, bool(long), placeholder)


@dataclass(frozen=True)
class Draft:
    """A ticket before it has an id."""

    action: Call | Form
    result: Result
    asker: int = 0


async def issue(store: Store, caller: Caller, drafts: Sequence[Draft]) -> list[str | None]:
    """A custom id for each, or None for one that needs the store when the store cannot be written."""
    heads = [f"1:{place}:{draft.result[0]}:{draft.asker:x}:" for place, draft in enumerate(drafts)]
    texts = [_write(draft.action) for draft in drafts]
    long = [text for head, text in zip(heads, texts, strict=True) if len(head + text) > ID_LIMIT]
    actions = {text: text for text in texts if text not in long}
    try:
        actions |= {text: f"#{key}" for text, key in zip(long, await store.buttons.put(caller, long), strict=True)}
    except UserError as error:
        log.warning("Some buttons were left out. %s", error)
    return [head + actions[text] if text in actions else None for head, text in zip(heads, texts, strict=True)]


def _write(action: Call | Form) -> str:
    call = action.call if isinstance(action, Form) else action
    fields: list[object] = [call.command, dict(call.options)]
    if isinstance(action, Form):
        fields += [action.option, action.title, action.label, int(action.long), action.placeholder]
    return json.dumps(fields, separators=(",", ":"))
