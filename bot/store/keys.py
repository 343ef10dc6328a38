"""Finding a deck or a table by name. Keys are stored, so a change to `name_key` or `fold` needs a migration."""

import re

from bot.scope import Scope
from calc.model.deck import fold

# Unicode's default ignorable characters and the blank Braille cell, except the tags that spell a flag such as Wales's.
_INVISIBLE = re.compile(
    "(\U0001f3f4[\U000e0020-\U000e007f]+)"
    "|[\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\u2800\u3164"
    "\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufff8\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)


def name_key(name: str) -> str:
    """The same for names that look the same."""
    return " ".join(_INVISIBLE.sub(r"\1", fold(name)).split())


def named_id(table: str) -> str:
    """SQL for the id of the row that `named` describes. Format 1 kept look-alikes apart, so their own key wins."""
    return f"(SELECT id FROM {table} WHERE scope = ?1 AND key IN (?2, ?3) ORDER BY key != ?2 LIMIT 1)"  # noqa: S608


def named(scope: Scope, name: str) -> tuple[Scope, str, str]:
    return scope, fold(name), name_key(name)
