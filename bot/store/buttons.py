"""State that is too long for a button's `custom_id`."""

import hashlib
from base64 import urlsafe_b64encode
from collections.abc import Sequence

from bot.errors import UserError
from bot.scope import Caller, Scope
from bot.store import limits
from bot.store.database import Database
from bot.store.encoding import now


class Buttons:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def put(self, caller: Caller, payloads: Sequence[str]) -> list[str]:
        """A key of 20 URL-safe characters for each payload. A repeat adds no row, and starts its life again."""
        keys = [_button_key(caller, payload) for payload in payloads]
        if keys:
            async with self._database.write() as transaction:
                for key, payload in zip(keys, payloads, strict=True):
                    await transaction.run(
                        """INSERT INTO buttons (scope, key, owner_id, saved_at, payload) VALUES (?1, ?2, ?3, ?4, ?5)
                        ON CONFLICT DO UPDATE SET saved_at = ?4""",
                        *(caller.scope, key, caller.user_id, now(), payload),
                    )
        return keys

    async def get(self, scope: Scope, key: str) -> str | None:
        return await self._database.text("SELECT payload FROM buttons WHERE scope = ? AND key = ?", scope, key)


def _button_key(caller: Caller, payload: str) -> str:
    encoded = payload.encode(errors="surrogatepass")
    if len(encoded) > limits.MAX_BUTTON_BYTES:
        raise UserError(f"That is too long to keep behind a button (over {limits.MAX_BUTTON_BYTES:,} bytes).")
    # Each person has rows of their own, so that forgetting one breaks nobody else's buttons.
    return urlsafe_b64encode(hashlib.sha256(b"%d:%b" % (caller.user_id, encoded)).digest()[:15]).decode()
